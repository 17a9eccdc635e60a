"""A draft as an editor shows it: each line with its story, and what was cut or suggested in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..changes import Change
from ..describe import quotes
from ..model import Fact, Flaw, Line
from .sheet import Sheet

State = Literal["same", "changed", "typed", "cut", "held", "blocked", "unused", "empty"]
_OFFERS: dict[str, State] = {"held": "held", "blocked": "blocked", "rejected": "unused"}


@dataclass
class Row:
    """`changes` bear on it, the one that wrote it first. `was` is what it stands for in the person's CV."""

    line: Line
    state: State
    changes: list[Change] = field(default_factory=list)
    was: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)

    @property
    def prints(self) -> bool:
        return self.state in ("same", "changed", "typed")


def marked(sheet: Sheet, facts: Sequence[Fact] = (), flaws: Sequence[Flaw] = ()) -> list[Row]:
    rows = _printed_and_cut(sheet)
    offers: dict[str, list[Row]] = {}
    told = {change.id for row in rows.values() for change in row.changes}
    for change in (change for change in sheet.changes if change.id not in told):
        if change.kind == "move":
            _note_move(sheet, change, rows)
        elif change.status == "applied" or _is_moot(sheet, change):
            continue
        elif (target := _target(sheet, change)) and (change.kind == "cut" or change.status == "rejected"):
            rows[target].changes.append(change)
        elif change.kind != "cut" and (change.status != "rejected" or not change.replaces):
            place, line = _offered(sheet, change)
            offers.setdefault(place, []).append(Row(line, _OFFERS[change.status], [change]))
    for flaw in flaws:
        if flaw.line in rows and flaw.advice not in rows[flaw.line].advice:
            rows[flaw.line].advice.append(flaw.advice)
    found: list[Row] = []
    for line in sheet.lines:
        empty = Row(line, "empty") if line.kind == "heading" else None
        found += filter(None, (rows.get(line.id, empty), *offers.get(line.id, ())))
    for row in found:
        _trace(sheet, row, facts)
    return [row for row, below in zip(found, [*found[1:], None], strict=True) if not _heads_nothing(row, below)]


def earlier_versions(sheet: Sheet, change: Change) -> list[Change]:
    """The changes that it was built on, back to the person's own line."""
    found = [change]
    for other in reversed(sheet.changes):
        if other.status == "applied" and any(later.builds_on(other) for later in found):
            found.append(other)
    return found[1:]


def _printed_and_cut(sheet: Sheet) -> dict[str, Row]:
    rows = {line.id: Row(line, "same") for line in sheet.visible}
    for change in (change for change in sheet.changes if change.status == "applied"):
        if change.kind == "cut":
            gone = (sheet.by_id[key] for key in change.removes if key in sheet.by_id)
            rows |= {line.id: Row(line, "cut", [change]) for line in gone}
        for key in _written(sheet, change):
            rows[key] = Row(rows[key].line, "typed" if change.typed else "changed", [change])
    return rows


def _written(sheet: Sheet, change: Change) -> list[str]:
    """A retyped title or heading keeps its id, and so does a line that a run of format 1 reworded."""
    if change.kind == "skill":
        listed = (line for line in sheet.visible if line.section == "skills" and line.kind != "heading")
        return [line.id for line in listed if change.text.casefold() in line.text.casefold()][:1]
    in_place = change.replaces if change.kind == "write" and change.line not in sheet.by_id else ()
    keys = (change.line,) if change.kind in ("reword", "add") else (*change.new_ids, *in_place)
    return [key for key in keys if key in sheet.shown]


def _is_moot(sheet: Sheet, change: Change) -> bool:
    """Nobody is asked about a wording that the tailor has since bettered."""
    if change.status == "rejected":
        return not change.decided
    later = (other for other in sheet.changes if other.batch > change.batch and other.status == "applied")
    return change.status == "blocked" and any(not other.decided and change.rivals(other) for other in later)


def _target(sheet: Sheet, change: Change) -> str | None:
    """The printed line that it would take away."""
    keys = (change.fallback_id, *change.removes, *[change.line] * (change.kind == "reword"))
    return next((key for key in keys if key in sheet.shown), None)


def _offered(sheet: Sheet, change: Change) -> tuple[str, Line]:
    """The line after which a suggestion is shown, and the suggestion as a line."""
    near = [line for line in sheet.lines if (line.entry == change.entry and line.section == change.section)]
    known = (sheet.by_id[key] for key in (change.line, *change.replaces) if key in sheet.by_id)
    like = next(known, None) or (near or sheet.lines)[-1]
    replaces = like.replaces if like.id == change.line and change.kind == "write" else change.replaces
    update = {"id": change.id, "text": change.text, "sources": change.rests_on, "replaces": replaces}
    return _target(sheet, change) or like.id, like.model_copy(update=update)


def _note_move(sheet: Sheet, change: Change, rows: dict[str, Row]) -> None:
    """On the head of the job or section whose lines it reorders."""
    moved = [line for line in sheet.visible if line.id in change.order]
    if len(moved) < 2 or change.typed or (change.status == "rejected" and not change.decided):
        return
    first = moved[0]
    head = first.id if first.kind in ("heading", "entry") else first.entry or sheet.headings[first.id] or first.id
    rows[head if head in rows else first.id].changes.append(change)


def _trace(sheet: Sheet, row: Row, facts: Sequence[Fact]) -> None:
    if row.state not in ("same", "cut", "empty"):
        row.was = quotes(row.line.replaces, sheet.original)
        others = [key for key in row.line.sources if key not in row.line.replaces]
        as_said = [fact.model_copy(update={"text": fact.said or fact.text}) for fact in facts]
        row.sources = quotes(others, sheet.original, as_said)


def _heads_nothing(row: Row, below: Row | None) -> bool:
    return row.state == "empty" and (below is None or below.line.kind == "heading")
