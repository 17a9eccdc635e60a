"""The steps of the CV workflows. Each is done by a capable language model if there is one, or else built in."""

from collections.abc import Sequence
from functools import partial

from ...cv.advert import is_senior, without_instructions
from ...cv.edit.corrections import Correction, corrected
from ...cv.llm.prompting import by_example
from ...cv.model import Cv, Fact, Support
from ...cv.parse.structure import parse_cv
from ...cv.verify import changed_lines
from ...cv.write.letter import best_evidence, letter
from ...documents.model import Document
from ...engine import Append, Context, Step
from . import cv_assess, cv_revise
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


async def write_letter(
    original: Cv, supports: list[Support], job_title: str, context: Context, facts: Sequence[Fact] = ()
) -> Writes:
    """Turns the best evidence into a letter. A sentence that fails the truth check gives way to the CV's own line."""
    work, evidence = Work("wrote the letter", context, "writer"), best_evidence(original, supports, facts)
    said = []
    for line, _ in evidence:
        asked = by_example("letter", line.text, 1000)
        if reply := await work.by_model(partial(context.ask, asked), even_small=True):
            said.append(line.model_copy(update={"text": reply.text.strip().splitlines()[0], "sources": (line.id,)}))
        context.say("\n")
    sentences = {}
    for line, finding in zip(said, await work.check(said, original, facts), strict=True):
        if finding.status == "proved":
            sentences[line.id] = line.text
        else:
            context.notice(f"Left out: “{line.text}” {finding.reason}")
    return {"letter": letter(original, job_title, evidence, sentences)}


STEPS: dict[str, Step] = {
    "cv_read": Step(read_cv, writes=["original", "uploaded", "advert", "goal"], title="Reading your CV", thread=True),
    **cv_assess.STEPS,
    **cv_revise.STEPS,
    "cv_plain_draft": Step(plain_draft, writes="draft", title="Starting point"),
    "cv_report_claims": Step(report_claims, writes=["audits", "credits"], title="Truth check"),
    "cv_letter": Step(write_letter, writes="letter", title="Letter writer"),
}
