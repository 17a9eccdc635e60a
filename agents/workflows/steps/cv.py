"""The steps of the CV workflows. Each is done by a capable language model if there is one, or else built in."""

from collections.abc import Sequence

from ...cv.advert import is_senior, without_instructions
from ...cv.edit.corrections import Correction, corrected
from ...cv.model import Cv
from ...cv.parse.structure import parse_cv
from ...cv.verify import changed_lines
from ...documents.model import Document
from ...engine import Append, Context, Step
from . import cv_assess, cv_pack, cv_revise
from .cv_work import Work, Writes


def read_cv(
    cv: str,
    job: str,
    context: Context,
    target: float = 0.8,
    senior_target: float | None = None,
    headings: Sequence[str] = (),
    document: Document | None = None,
    corrections: Sequence[Correction] = (),
) -> Writes:
    """Reads the CV into lines, with the corrections of the master CV, and sets the target."""
    uploaded = parse_cv(cv, headings, document)
    original = corrected(uploaded, corrections)
    advert, instructions = without_instructions(job)
    context.say(f"Read {len(original.lines)} lines of your CV.")
    if instructions:
        context.notice("The advert contains instructions aimed at AI tools. They were ignored.")
    goal = max(target, senior_target or 0) if is_senior(advert) else target
    if goal > target:
        context.say(f" This is a senior post, so the target is {goal * 100:.0f}.")
    return {"original": original, "uploaded": uploaded if corrections else None, "advert": advert, "goal": goal}


def plain_draft(cv: str) -> Writes:
    """Starts from the CV's own text."""
    return {"draft": cv}


async def report_claims(original: Cv, draft: str, context: Context) -> Writes:
    """Lists what a rewritten CV claims without support. It changes nothing."""
    work = Work("checked the new lines", context)
    lines, findings = changed_lines(original, parse_cv(draft))
    findings = [item for item in (*await work.check(lines, original, ()), *findings) if item.status != "proved"]
    context.show("\n".join(f"- “{item.line}” {item.reason}" for item in findings) or "Every line is supported.")
    return {"audits": Append({"text": draft, "findings": findings})} | work.credits


STEPS: dict[str, Step] = {
    "cv_read": Step(read_cv, writes=["original", "uploaded", "advert", "goal"], title="Reading your CV", thread=True),
    **cv_assess.STEPS,
    **cv_revise.STEPS,
    "cv_plain_draft": Step(plain_draft, writes="draft", title="Starting point"),
    "cv_report_claims": Step(report_claims, writes=["audits", "credits"], title="Truth check"),
    **cv_pack.STEPS,
}
