"""The tailor and the fact-checker."""

import asyncio
from collections.abc import Sequence

from ...cv.assess.questions import fact_as_edit
from ...cv.assess.review import CvReview
from ...cv.changes import Change, Draft, Edit, next_number
from ...cv.describe import change_sentence, edit_sentence
from ...cv.drafting import apply, draft_of
from ...cv.llm.prompting import instruction, is_strong
from ...cv.model import Cv, Fact, Support
from ...cv.write.prompted import is_worth_a_call, reword_lines, rewrite_cv
from ...cv.write.tailor import propose
from ...cv.write.vetting import claims, proposed, settled
from ...engine import Context, Step
from .cv_work import Work, Writes
from .instructed import InstructedStep


def first_draft(
    original: Cv, supports: list[Support], facts: Sequence[Fact] = (), kept_changes: Sequence[Change] = ()
) -> Writes:
    """Starts from the original, or from where a continued run left off, less whatever has lost its evidence."""
    known = {line.id for line in original.lines} | {fact.id for fact in facts if not fact.denied}
    met = {support.requirement.id for support in supports if support.verdict == "met"}
    kept: list[Change] = []
    lost: list[Change] = []
    for change in kept_changes:
        grounded = known.issuperset(change.rests_on) and not any(map(change.builds_on, lost))
        wanted = change.decided or change.kind == "move" or met.issuperset(change.serves)
        (kept if grounded and wanted else lost).append(change)
    return {"draft": draft_of(original, kept)}


async def propose_edits(
    original: Cv,
    advert: str,
    draft: Draft,
    supports: list[Support],
    review: CvReview,
    context: Context,
    instructions: str,
    facts: Sequence[Fact] = (),
) -> Writes:
    """Proposes edits, each resting on lines of the CV."""
    work, changes = Work("rewrote your CV", context, "writer"), draft.changes
    if review.match is None and review.feedback:  # from a reviewer of the person's own, which lists no flaws
        review = review.model_copy(update={"unshown": (*review.unshown, review.feedback)})
    edits: list[Edit] | None = []
    if not is_strong(context.model("writer")) or is_worth_a_call(changes, review):
        edits = await work.by_model(
            lambda: rewrite_cv(original, advert, supports, facts, changes, review, context, instructions)
        )
    if edits is None:
        current, number = apply(original, changes), next_number(changes)
        edits = [
            *await asyncio.to_thread(propose, current, supports, advert, number),
            *_unstated(supports, facts, changes),
        ]
        if not is_strong(context.model("writer")) and not changes:  # asked again, a small model says the same
            work = Work("offered new wordings", context, "writer")
            mended = {line for edit in edits for line in edit.removes}
            flaws = [flaw for flaw in review.flaws if flaw.line not in mended]
            number += len(edits)
            edits += await work.by_model(lambda: reword_lines(current, flaws, number, context), even_small=True) or []
    new = proposed(original, changes, edits)
    said = (f"- {edit_sentence(change, original, [*changes, *new])}" for change in new)
    context.show("\n".join(said) or "There is nothing more to change that your CV bears out.")
    return {"edits": edits} | work.credits


def _unstated(supports: Sequence[Support], facts: Sequence[Fact], changes: Sequence[Change]) -> list[Edit]:
    """What the person told us before, and this advert has a use for."""
    used = {source for change in changes for source in change.rests_on}
    served = {line: support.requirement for support in reversed(supports) for line in support.evidence}
    return [fact_as_edit(fact, served[fact.id]) for fact in facts if fact.id in served.keys() - used]


async def check_edits(
    original: Cv,
    draft: Draft,
    review: CvReview,
    edits: list[Edit],
    context: Context,
    instructions: str,
    facts: Sequence[Fact] = (),
    rules_alone: bool = False,
) -> Writes:
    """Applies what is supported, holds what is doubtful, and blocks the rest."""
    work = Work("checked the new lines", context, rules_alone=rules_alone)
    new = proposed(original, draft.changes, edits)
    claimed = claims(original, draft.changes, new)
    findings = await work.check([line for _, line in claimed], original, facts, instructions)
    found = [(change, finding) for (change, _), finding in zip(claimed, findings, strict=True)]
    changes = settled(original, draft.changes, new, found, review)
    context.show(_report(changes[len(draft.changes) :], original, changes))
    return {"draft": draft_of(original, changes)} | work.credits


def _report(new: Sequence[Change], original: Cv, changes: Sequence[Change]) -> str:
    stopped = [f"- {change_sentence(change, original, changes)}" for change in new if change.status != "applied"]
    if not new:
        return "Nothing new to check."
    passed = len(new) - len(stopped)
    return "\n".join([f"Changes that your own words bear out: {passed} of {len(new)}.", *stopped])


STEPS: dict[str, Step] = {
    "cv_first_draft": Step(first_draft, writes="draft", title="Starting point"),
    "cv_tailor": InstructedStep(propose_edits, instruction("tailor"), writes=["edits", "credits"], title="Tailor"),
    "cv_guard": InstructedStep(
        check_edits, instruction("fact_checker"), writes=["draft", "credits"], title="Truth check"
    ),
}
