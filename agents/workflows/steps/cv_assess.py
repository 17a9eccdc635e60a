"""The advert reader, the judge and the reviewers."""

import asyncio
from collections.abc import Sequence

from ...cv.advert import extract_requirements
from ...cv.advert.prompted import list_requirements
from ...cv.assess.declined import with_declined
from ...cv.assess.judge import judge
from ...cv.assess.notes import Notes
from ...cv.assess.prompted_judge import judge_all
from ...cv.assess.prompted_review import review_new_lines
from ...cv.assess.review import CvReview, panel_review, review_of, review_text
from ...cv.assess.score import PANEL, REVIEWER, Lens, score
from ...cv.changes import Draft
from ...cv.describe import VERDICT_WORDS
from ...cv.drafting import apply
from ...cv.lang.language import detect_language
from ...cv.llm.prompting import instruction
from ...cv.model import Cv, Fact, Requirement, Support
from ...engine import Context, Step
from ...errors import InputError
from .cv_work import Work, Writes
from .instructed import InstructedStep


async def find_requirements(
    advert: str, context: Context, instructions: str, given_requirements: list[Requirement] | None = None
) -> Writes:
    """Lists what the advert asks for."""
    work = Work("read the advert", context)
    found = given_requirements or await work.by_model(lambda: list_requirements(advert, context, instructions))
    if not found:
        models = await work.small_models(multilingual=detect_language(advert) != "en")
        found = await asyncio.to_thread(extract_requirements, advert, models)
    if not found:
        raise InputError("The advert does not say what the job is or what it needs. Paste the whole advert.")
    context.show("\n".join(f"- {item.text}{' (nice to have)' if item.importance == 'nice' else ''}" for item in found))
    return {"requirements": found} | work.credits


async def judge_support(
    original: Cv,
    advert: str,
    requirements: list[Requirement],
    context: Context,
    instructions: str,
    facts: Sequence[Fact] = (),
) -> Writes:
    """Judges each requirement against the original CV and the person's answers."""
    work = Work("judged what your CV shows", context)
    supports = await work.by_model(lambda: judge_all(requirements, original, facts, context, instructions))
    models = None
    if supports is None:
        models = await work.small_models(multilingual={original.language, detect_language(advert)} != {"en"})
        supports = await asyncio.to_thread(judge, requirements, original, [f for f in facts if not f.shown_by], models)
    supports = [_as_the_person_says(support, original, facts) for support in supports]
    supports = await asyncio.to_thread(with_declined, supports, facts, models)
    context.show("\n".join(f"- {VERDICT_WORDS[s.verdict]}: {s.requirement.text}" for s in supports))
    return {"supports": supports, "judged_by": work.done_by, "rules_alone": work.rules_alone} | work.credits


def _as_the_person_says(support: Support, original: Cv, facts: Sequence[Fact]) -> Support:
    asked = support.requirement
    for fact in (fact for fact in facts if fact.requirement == asked.text):
        if fact.denied and (support.verdict == "met" or support.unsure):
            return Support(requirement=asked, verdict="missing", reason="You said that you do not have this.")
        if fact.shown_by and original.line(fact.shown_by):
            reason = "You said that this line shows it."
            return Support(requirement=asked, verdict="met", evidence=(fact.shown_by,), reason=reason)
        if not fact.denied and not fact.shown_by and support.verdict == "missing":  # the answer was a yes
            return Support(requirement=asked, verdict="partial", evidence=(fact.id,), reason="You told us this.")
    return support


async def first_look(
    original: Cv, advert: str, context: Context, instructions: str, kept_notes: dict[str, Notes] | None = None
) -> Writes:
    """Reads the CV for faults of writing while the requirements are being judged, so the first review is quick."""
    work = Work("reviewed the writing", context)
    notes = (kept_notes or {}).get(REVIEWER.name) or await work.by_model(
        lambda: review_new_lines(original, advert, (), Notes(), context, instructions)
    )
    context.show(context.shown or "Looked over the writing.")
    return {"first_notes": notes or Notes()} | work.credits


def _reviewer(lens: Lens, output: str) -> Step:
    async def review_draft(
        original: Cv,
        advert: str,
        draft: Draft,
        supports: list[Support],
        context: Context,
        instructions: str,
        facts: Sequence[Fact] = (),
        review: CvReview | None = None,
        first_notes: Notes | None = None,
        kept_notes: dict[str, Notes] | None = None,
    ) -> Writes:
        """Finds faults in the lines that are new, and scores the draft in code."""
        work, current = Work("reviewed the writing", context), apply(original, draft.changes)
        earlier = CvReview.of(review.members.get(lens.name, review)) if review else None
        notes = earlier.notes if earlier else (kept_notes or {}).get(lens.name) or first_notes or Notes()
        if notes.unseen(current):
            seen = notes
            notes = (
                await work.by_model(lambda: review_new_lines(current, advert, supports, seen, context, instructions))
                or notes
            )
        result = await asyncio.to_thread(score, original, current, supports, notes, advert, lens)
        new = review_of(result, current, facts, notes, earlier)
        context.show(review_text(new))
        return {output: new} | work.credits

    said = instruction(lens.name.replace(" ", "_"))
    return InstructedStep(review_draft, said, writes=[output, "credits"], title=lens.name.capitalize())


def panel_verdict(recruiter: CvReview, hiring_manager: CvReview, teammate: CvReview, context: Context) -> Writes:
    """Averages the panel's scores and ceilings."""
    review = panel_review(dict(zip((lens.name for lens in PANEL), (recruiter, hiring_manager, teammate), strict=True)))
    context.say(review.feedback)
    return {"review": review}


STEPS: dict[str, Step] = {
    "cv_requirements": InstructedStep(
        find_requirements,
        instruction("advert_reader"),
        writes=["requirements", "credits"],
        title="What the advert asks for",
    ),
    "cv_judge": InstructedStep(
        judge_support,
        instruction("judge"),
        writes=["supports", "judged_by", "rules_alone", "credits"],
        title="What your CV shows",
    ),
    "cv_first_look": InstructedStep(
        first_look, instruction("reviewer"), writes=["first_notes", "credits"], title="A first look at the writing"
    ),
    "cv_review": _reviewer(REVIEWER, "review"),
    **{f"cv_{key}": _reviewer(lens, key) for lens in PANEL for key in [lens.name.replace(" ", "_")]},
    "cv_panel_verdict": Step(panel_verdict, writes="review", title="Panel"),
}
