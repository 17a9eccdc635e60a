"""The steps of the CV workflows. Each works on the built-in models, and adds what a language model can do better."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ...cv.advert import extract_requirements, is_senior, without_instructions
from ...cv.assess.judge import judge
from ...cv.assess.review import review_of, review_text
from ...cv.assess.score import PANEL, REVIEWER, Lens, lenses_of, score
from ...cv.changes import Change, Draft, Edit
from ...cv.describe import VERDICT_WORDS, change_sentence, edit_sentence
from ...cv.drafting import apply, draft_of
from ...cv.lang.language import detect_language
from ...cv.llm.judging import list_requirements, second_opinion
from ...cv.llm.prompting import by_example, is_strong
from ...cv.llm.reviewing import with_remarks
from ...cv.llm.rewriting import rewrite_all, rewrite_lines
from ...cv.model import Cv, Fact, Requirement, Support
from ...cv.parse.structure import parse_cv
from ...cv.verify import check_line, check_text
from ...cv.write.letter import best_evidence, letter
from ...cv.write.tailor import propose
from ...cv.write.vetting import Vetting
from ...documents.model import Document
from ...engine import Append, Context, Review, Step, average
from ...engine.errors import UnusableReply
from ...errors import InputError, ModelError

if TYPE_CHECKING:
    from ...models.small import SmallModels

Writes = dict[str, Any]
Answer = TypeVar("Answer")


def read_cv(
    cv: str,
    job: str,
    context: Context,
    target: float = 0.8,
    senior_target: float | None = None,
    headings: Sequence[str] = (),
    document: Document | None = None,
) -> Writes:
    """Reads the CV into lines, and sets the target."""
    original = parse_cv(cv, headings, document)
    advert, instructions = without_instructions(job)
    context.say(f"Read {len(original.lines)} lines of your CV.")
    if instructions:
        context.notice("The advert contains instructions aimed at AI tools. They were ignored.")
    goal = max(target, senior_target or 0) if is_senior(advert) else target
    if goal > target:
        context.say(f" This is a senior post, so the target is {goal * 100:.0f}.")
    return {"original": original, "advert": advert, "goal": goal}


async def find_requirements(
    advert: str, context: Context, given_requirements: list[Requirement] | None = None
) -> Writes:
    """Lists what the advert asks for."""
    found = given_requirements
    if not found and is_strong(context.model("reviewer")):
        found = await _if_usable(list_requirements(advert, detect_language(advert), context), context)
    found = found or await asyncio.to_thread(extract_requirements, advert)
    if not found:
        raise InputError("The advert does not say what the job is or what it needs. Paste the whole advert.")
    context.show("\n".join(f"- {item.text}{' (nice to have)' if item.importance == 'nice' else ''}" for item in found))
    return {"requirements": found}


async def judge_support(
    original: Cv, advert: str, requirements: list[Requirement], context: Context, facts: Sequence[Fact] = ()
) -> Writes:
    """Judges each requirement against the original CV and the person's answers."""
    multilingual = {original.language, detect_language(advert)} != {"en"}
    models = await asyncio.to_thread(_small_models, context, multilingual)
    supports = await asyncio.to_thread(judge, requirements, original, facts, models)
    judged_by = "built-in models" if models else "rules alone"
    if is_strong(model := context.model("reviewer")) and model:
        revised = await _if_usable(second_opinion(supports, original, facts, context), context)
        supports, judged_by = (revised, f"{judged_by} and {model.name}") if revised else (supports, judged_by)
    denied = {fact.requirement for fact in facts if fact.denied}
    supports = [
        Support(requirement=s.requirement, verdict="missing", reason="You said that you do not have this.")
        if s.verdict == "met" and s.requirement.text in denied
        else s
        for s in supports
    ]
    context.show("\n".join(f"- {VERDICT_WORDS[s.verdict]}: {s.requirement.text}" for s in supports))
    return {"supports": supports, "judged_by": judged_by, "rules_alone": models is None}


def first_draft(
    original: Cv, supports: list[Support], facts: Sequence[Fact] = (), kept_changes: Sequence[Change] = ()
) -> Writes:
    """Starts from the original, or from where a continued run left off, less whatever has lost its evidence."""
    known = {line.id for line in original.lines} | {fact.id for fact in facts if not fact.denied}
    met = {support.requirement.id for support in supports if support.verdict == "met"}
    kept = [
        change
        for change in kept_changes
        if known.issuperset(change.rests_on)
        and (change.decided or change.kind == "move" or met.issuperset(change.serves))
    ]
    return {"draft": draft_of(original, kept)}


def _reviewer(lens: Lens, output: str) -> Step:
    async def review_draft(
        original: Cv, advert: str, draft: Draft, supports: list[Support], context: Context, facts: Sequence[Fact] = ()
    ) -> Writes:
        """Scores the draft in code, and says why."""
        current = apply(original, draft.changes)
        review = review_of(score(original, current, supports, lens), original, current, facts)
        if is_strong(context.model("reviewer")):
            context.say(f"{review.feedback}\n\n")
            review = await _if_usable(with_remarks(review, current, advert, lens.name, context), context) or review
        context.show(review_text(review))
        return {output: review}

    return Step(review_draft, writes=output, name=lens.name.replace(" ", "_"))


def panel_verdict(recruiter: Review, hiring_manager: Review, teammate: Review, context: Context) -> Writes:
    """Averages the panel's scores and ceilings."""
    members = dict(zip((lens.name for lens in PANEL), (recruiter, hiring_manager, teammate), strict=True))
    review = average(members)
    mean, ceiling = round(review.score or 0, 4), round(sum(m.ceiling or 0 for m in members.values()) / len(members), 4)
    feedback = f"The panel's average is {mean * 100:.0f}. True rewording can reach at most {ceiling * 100:.0f}."
    context.say(feedback)
    return {"review": review.model_copy(update={"score": min(mean, ceiling), "ceiling": ceiling, "feedback": feedback})}


async def propose_edits(
    original: Cv,
    advert: str,
    draft: Draft,
    supports: list[Support],
    review: Review,
    context: Context,
    facts: Sequence[Fact] = (),
    rules_alone: bool = False,
) -> Writes:
    """Proposes small edits, each resting on lines of the CV."""
    built = await asyncio.to_thread(propose, apply(original, draft.changes), supports, advert, len(draft.changes) + 1)
    tried = {(change.slot, change.text, change.order) for change in draft.changes}
    decided = {change.slot for change in draft.changes if change.decided}
    edits = [edit for edit in built if (edit.slot, edit.text, edit.order) not in tried and edit.slot not in decided]
    context.say("".join(f"- {edit_sentence(edit, original)}\n" for edit in edits))
    if is_strong(context.model("writer")):
        asked = rewrite_all(original, advert, supports, facts, draft.changes, review, context)
        edits += await _if_usable(asked, context) or []
    elif context.model("writer") and not draft.changes:  # asked again, a small model says the same
        edits += await rewrite_lines(original, supports, context)
    if not edits:
        context.show("There is nothing more to change that your CV bears out.")
    return {"edits": edits}


def guard_edits(
    original: Cv,
    draft: Draft,
    supports: list[Support],
    review: Review,
    edits: list[Edit],
    context: Context,
    facts: Sequence[Fact] = (),
    rules_alone: bool = False,
) -> Writes:
    """Applies what is proved, holds what is plausible, and blocks the rest."""
    vetting = Vetting(original, supports, facts, None if rules_alone else _small_models(context), lenses_of(review))
    changes = list(draft.changes)
    for change in vetting.vet(changes, edits):
        context.say(f"- {change_sentence(change, original)}\n")
    finished = vetting.finished(changes) if len(changes) > len(draft.changes) else draft
    new = finished.changes[len(draft.changes) :]
    context.show("\n".join(f"- {change_sentence(change, original)}" for change in new) or "Nothing new to check.")
    return {"draft": finished}


def plain_draft(cv: str) -> Writes:
    """Starts from the CV's own text."""
    return {"draft": cv}


def report_claims(original: Cv, draft: str, context: Context) -> Writes:
    """Lists what a rewritten CV claims without support. It changes nothing."""
    findings = check_text(original, draft, (), _small_models(context))
    context.say("\n".join(f"- “{item.line}” {item.reason}" for item in findings) or "Every line is supported.")
    return {"audits": Append({"text": draft, "findings": findings})}


async def write_letter(
    original: Cv, supports: list[Support], job_title: str, context: Context, facts: Sequence[Fact] = ()
) -> Writes:
    """Turns the best evidence into a letter. A sentence that the guard cannot prove gives way to the CV's own line."""
    models = await asyncio.to_thread(_small_models, context)
    evidence = best_evidence(original, supports, facts)
    sentences = {}
    for line, _ in evidence:
        reply = await _if_usable(context.ask(by_example("letter", line.text, 1000)), context)
        context.say("\n")
        if reply:
            said = line.model_copy(update={"text": reply.text.strip().splitlines()[0]})
            finding = await asyncio.to_thread(check_line, said, line, original, facts, models)
            if finding.status == "proved":
                sentences[line.id] = said.text
            else:
                context.notice(f"Left out: “{said.text}” {finding.reason}")
    return {"letter": letter(original, job_title, evidence, sentences)}


def _small_models(context: Context, multilingual: bool = False) -> "SmallModels | None":
    from ...models import small

    try:
        return small.load(context.notice, multilingual=multilingual)
    except ModelError as error:
        context.notice(f"{error} Going on with rules alone, which notice fewer matches.")
        return None


async def _if_usable(asking: Awaitable[Answer], context: Context) -> Answer | None:
    """A poor reply must not leave the person worse off than no model would. An outage still ends the run."""
    try:
        return await asking
    except UnusableReply as error:
        context.notice(f"{error} This step went on without it.")
        return None


STEPS: dict[str, Step] = {
    "cv_read": Step(read_cv, writes=["original", "advert", "goal"], title="Reading your CV", thread=True),
    "cv_requirements": Step(find_requirements, writes="requirements", title="What the advert asks for"),
    "cv_judge": Step(judge_support, writes=["supports", "judged_by", "rules_alone"], title="What your CV shows"),
    "cv_first_draft": Step(first_draft, writes="draft", title="Starting point"),
    "cv_review": _reviewer(REVIEWER, "review"),
    **{f"cv_{step.name}": step for step in (_reviewer(lens, lens.name.replace(" ", "_")) for lens in PANEL)},
    "cv_panel_verdict": Step(panel_verdict, writes="review", title="Panel"),
    "cv_tailor": Step(propose_edits, writes="edits", name="tailor"),
    "cv_guard": Step(guard_edits, writes="draft", name="guard", title="Truth check", thread=True),
    "cv_plain_draft": Step(plain_draft, writes="draft", title="Starting point"),
    "cv_report_claims": Step(report_claims, writes="audits", title="Truth check", thread=True),
    "cv_letter": Step(write_letter, writes="letter", title="Letter writer"),
}
