"""Turns proposed edits into changes: applied if they are true, held if the person must say, blocked if not."""

from collections.abc import Mapping, Sequence

from ..assess.review import CvReview
from ..assess.score import blend
from ..assess.writing import writing_score
from ..changes import Change, Edit, is_editable, next_number
from ..drafting import apply, written
from ..model import Cv, Finding, Line

_WORST_LAST = ("proved", "unproved", "unfounded")
_STATUS = {"proved": "applied", "unproved": "held", "unfounded": "blocked"}


def decided_lines(changes: Sequence[Change]) -> set[str]:
    """What the person has typed, accepted or put back. No tailor touches these."""
    decided = [change for change in changes if change.decided]
    kept = [change.new_ids if change.status == "applied" else () for change in decided]
    # A corrected title or heading keeps the id of the line that it replaces.
    return {line for ids in (*kept, *(change.removes for change in decided)) for line in ids}


def proposed(original: Cv, earlier: Sequence[Change], edits: Sequence[Edit]) -> list[Change]:
    """The edits as one batch, less those that change nothing, were tried before, or undo the person's decision."""
    batch, keep = 1 + max((change.batch for change in earlier), default=0), decided_lines(earlier)
    tried = {(change.kind, change.removes, change.text, change.order) for change in earlier}
    refused_moves = [set(c.order) for c in earlier if c.kind == "move" and c.decided]
    numbers = [int(edit.line[1:]) for edit in edits if _is_numbered(edit)]
    spare = max(next_number(earlier), max(numbers, default=0) + 1)
    new: list[Change] = []
    for edit in edits:
        if (edit.kind, edit.removes, edit.text, edit.order) in tried or keep.intersection(edit.removes):
            continue
        if any(len(order.intersection(edit.order)) > 1 for order in refused_moves):
            continue
        own = _is_numbered(edit)
        change = Change(**dict(edit), id=f"C{edit.line[1:] if own else spare}", status="applied", batch=batch)
        if edit.kind != "move" or apply(original, [*earlier, *new, change]) != apply(original, [*earlier, *new]):
            new.append(change)
            spare += not own
    return new


def _is_numbered(edit: Edit) -> bool:
    """Change C7 writes line N7. A line that states a fact has the fact's id instead."""
    return edit.kind == "write" and edit.line.startswith("N")


def claims(original: Cv, earlier: Sequence[Change], new: Sequence[Change]) -> list[tuple[str, Line]]:
    """The lines whose truth must be checked, each with its change's id."""
    own_words = {(line.id, line.text) for line in original.lines}
    found = []
    for index, change in enumerate(new):
        if change.kind == "write" and not change.mechanical:
            for line in written(original, [*earlier, *new[:index]], change):
                source = original.line(line.rests_on[0])
                if not (source and (source.id, line.text) in own_words and source.entry == line.entry):
                    found.append((change.id, line.model_copy(update={"text": change.checked_as or line.text})))
    return found


def settled(
    original: Cv,
    earlier: Sequence[Change],
    new: Sequence[Change],
    findings: Sequence[tuple[str, Finding]],
    review: CvReview | None = None,
) -> list[Change]:
    """All the changes, once each new one has its verdict."""
    ranked = sorted(findings, key=lambda pair: _WORST_LAST.index(pair[1].status))
    judged = [_judged(change, dict(ranked).get(change.id), review or CvReview()) for change in new]
    judged = _sparing_jobs(original, earlier, judged)
    applied = [change for change in judged if change.status == "applied"]
    outdated = {"status": "rejected", "reason": "A later change replaced it."}
    return [
        *(
            change.model_copy(update=outdated)
            if change.status == "held" and any(map(change.rivals, applied))
            else change
            for change in earlier
        ),
        *judged,
    ]


def _judged(change: Change, finding: Finding | None, review: CvReview) -> Change:
    update: Mapping[str, object]
    if finding and finding.status != "proved":
        update = {"status": _STATUS[finding.status], "reason": finding.reason}
    elif change.ask_first:
        update = {"status": "held", "reason": "Only you can say whether this is right."}
    else:
        left = [flaw for flaw in review.flaws if flaw.line not in change.removes]
        before, after = (blend(review.match or 0, writing_score(flaws)) for flaws in (review.flaws, left))
        update = {"gain": round(after - before, 4)}
    return change.model_copy(update=update)


def _sparing_jobs(original: Cv, earlier: Sequence[Change], new: list[Change]) -> list[Change]:
    """A writer may trim a job, but only the person may empty one."""
    before, after = apply(original, earlier), apply(original, [*earlier, *new])
    emptied = _described_jobs(before) - _described_jobs(after)
    theirs = {line.id for line in before.lines if line.entry in emptied}
    held = {"status": "held", "reason": "This job would have no lines left.", "gain": 0}
    return [c.model_copy(update=held) if c.kind == "cut" and not c.mechanical and c.line in theirs else c for c in new]


def _described_jobs(cv: Cv) -> set[str]:
    return {line.entry for line in cv.lines if line.entry and line.section == "experience" and is_editable(line)}
