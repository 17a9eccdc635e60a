"""What the person does to a draft. Each action is a revision: changes of their own, and choices about others."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import Field

from ...documents.model import BlockKind
from ...errors import InputError
from ..changes import Change, Choice, Edit, is_editable, next_number, tidied, with_choices
from ..drafting import written
from ..model import Fact, Line, Record
from ..verify import check_facts
from .corrections import Correction
from .sheet import OUT_OF_DATE, Sheet

LONGEST_TEXT = 2000


class Revision(Record):
    """Runs store these, so add fields only with defaults."""

    changes: tuple[Change, ...] = ()
    choices: tuple[tuple[str, Choice], ...] = ()
    dropped: tuple[str, ...] = ()  # changes that go without a trace: the cuts for an earlier page limit
    facts: tuple[Fact, ...] = ()
    lasting: dict[str, Correction] = Field(default_factory=dict)  # for the master CV, by the id of the change
    pages: int | None = None  # a new page limit; 0 lifts it

    def then(self, later: "Revision") -> "Revision":
        """Both as one, which is undone in one go."""
        joined = {key: getattr(self, key) + getattr(later, key) for key in ("changes", "choices", "dropped", "facts")}
        return Revision(**joined, lasting=self.lasting | later.lasting)

    def after(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        kept = (change for change in changes if change.id not in self.dropped)
        return with_choices((*kept, *self.changes), self.choices)


def decide(sheet: Sheet, ids: Sequence[str], accept: bool) -> Revision:
    if not {change.id for change in sheet.changes}.issuperset(ids):
        raise InputError(OUT_OF_DATE)
    return Revision(choices=tuple((key, Choice(action="accept" if accept else "reject")) for key in ids))


def retype(sheet: Sheet, line_id: str, text: str, facts: Sequence[Fact] = ()) -> Revision:
    line = sheet.line(line_id)
    text = _typed(text) if is_editable(line) else _typed(" ".join(text.split()))
    if text == line.text:
        return Revision()
    return _write(sheet, text, facts, line, replaces=(line.id,), rests_on=grounds(sheet, line, facts))


def retype_suggestion(sheet: Sheet, change_id: str, text: str, facts: Sequence[Fact] = ()) -> Revision:
    """It is used, in the person's words."""
    change = next((change for change in sheet.changes if change.id == change_id), None)
    if change is None:
        raise InputError(OUT_OF_DATE)
    warning = _warning(sheet, change.model_copy(update={"text": _typed(text)}), facts)
    return Revision(choices=((change_id, Choice(action="retype", text=text, warning=warning)),))


def add_below(sheet: Sheet, line_id: str, text: str, facts: Sequence[Fact] = ()) -> Revision:
    above, kind = place_below(sheet, sheet.line(line_id))
    return _write(sheet, _typed(text), facts, after=above.id, role=kind)


def add_section(sheet: Sheet, heading: str, text: str, facts: Sequence[Fact] = ()) -> Revision:
    last = next(line for line in reversed(sheet.lines) if not line.margin)
    top = _write(sheet, _typed(" ".join(heading.split())), facts, after=last.id, role="heading")
    opened = Sheet(sheet.original, top.after(sheet.changes))
    lines = _write(opened, _typed(text), facts, after=top.changes[0].line, role="bullet")
    return Revision(changes=(*top.changes, *lines.changes))


def remove(sheet: Sheet, line_id: str) -> Revision:
    """A heading takes its section along, and the first line of a job the whole job."""
    block = [line.id for line in sheet.block(sheet.line(line_id))]
    shown = tuple(key for key in block if key in sheet.shown)
    if len(shown) == len(sheet.shown):
        raise InputError("That would leave nothing of your CV, so it was kept.")
    revision = own(sheet, Edit(kind="cut", line=line_id, replaces=shown[1:], why="You removed this."), typed=True)
    moot = [change.id for change in sheet.changes if change.status == "held" and change.line in block]
    return revision.model_copy(update={"choices": (*revision.choices, *decide(sheet, moot, False).choices)})


def move(sheet: Sheet, line_id: str, up: bool) -> Revision:
    line = sheet.line(line_id)
    peers = sheet.peers(line)
    top = peers.index(line) - up
    if not 0 <= top < len(peers) - 1:
        raise InputError(OUT_OF_DATE)
    order = tuple(key for peer in (peers[top + 1], peers[top]) for key in _travelling(sheet, peer))
    return own(sheet, Edit(kind="move", line=line_id, order=order, why="You moved this."), typed=True)


def move_under(sheet: Sheet, line_id: str, place: str, facts: Sequence[Fact] = ()) -> Revision:
    """To the top of another job or section."""
    line, (above, kind) = sheet.line(line_id), place_below(sheet, sheet.line(place))
    if not is_editable(line):
        raise InputError(OUT_OF_DATE)
    rests_on = grounds(sheet, line, facts)
    return _write(sheet, line.text, facts, replaces=(line.id,), rests_on=rests_on, after=above.id, role=kind)


def own(sheet: Sheet, *edits: Edit, **fields: Any) -> Revision:
    """A batch of the person's. It settles any suggestion that waited on the same lines."""
    number, batch = next_number(sheet.changes), 1 + max((change.batch for change in sheet.changes), default=0)
    changes = tuple(
        Change(**dict(edit), id=f"C{n}", status="applied", decided=True, batch=batch, **fields)
        for n, edit in enumerate(edits, number)
    )
    moot = [old.id for old in sheet.changes if old.status == "held" and any(map(old.rivals, changes))]
    return Revision(changes=changes, choices=decide(sheet, moot, False).choices)


def place_below(sheet: Sheet, line: Line) -> tuple[Line, BlockKind]:
    """The line that a new one follows, and its kind."""
    if line.kind in ("name", "contact", "headline"):
        return line, "contact"
    if is_editable(line):
        return line, line.kind
    kinds = (other.kind for other in sheet.block(line) if is_editable(other) and other.id in sheet.shown)
    return (sheet.last_head(line), "bullet") if line.entry else (line, next(kinds, "text"))


def _travelling(sheet: Sheet, line: Line) -> list[str]:
    """An employer takes its roles along. A line takes its earlier wordings, so that an undo leaves it in place."""
    if not is_editable(line):
        return [other.id for other in sheet.block(line) if other == line or (line.entry and other.id == other.entry)]
    earlier = {line.id}
    for change in reversed(sheet.changes):
        if earlier.intersection(change.new_ids):
            earlier.update(change.replaces)
    beside = (other for other in sheet.lines if (other.section, other.entry) == (line.section, line.entry))
    return [other.id for other in beside if other.id in earlier and (other == line or other.id not in sheet.shown)]


def _typed(text: str) -> str:
    if not (text := tidied(text)):
        raise InputError("Type some words first. To take a line out, use Remove.")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is too long for a CV: the limit is {LONGEST_TEXT:,} characters at a time.")
    return text


def grounds(sheet: Sheet, line: Line, facts: Sequence[Fact]) -> tuple[str, ...]:
    """A line that the person added rests on nothing but itself."""
    return tuple(key for key in line.rests_on if sheet.original.line(key) or any(fact.id == key for fact in facts))


def _write(sheet: Sheet, text: str, facts: Sequence[Fact], before: Line | None = None, **fields: Any) -> Revision:
    edit = Edit(kind="write", line=f"N{next_number(sheet.changes)}", text=text, **fields)
    revision = own(sheet, edit, typed=True)
    warning = _warning(sheet, revision.changes[0], facts)
    if before and warning == check_facts(before, sheet.original, facts).reason:
        warning = next((c.reason for c in sheet.changes if c.typed and before.id in c.new_ids), "")
    return revision.model_copy(update={"changes": (revision.changes[0].model_copy(update={"reason": warning}),)})


def _warning(sheet: Sheet, typed: Change, facts: Sequence[Fact]) -> str:
    """Only where a fact differs from the CV's. What their own words mean is for the person to say."""
    place = sheet.original.line(typed.line) or Line(id=typed.line, text="", kind="text", section=typed.section)
    lines = written(sheet.original, sheet.changes, typed) or [place.model_copy(update={"text": typed.text})]
    claims = (line for line in lines if line.kind not in ("heading", "name", "contact"))
    findings = (check_facts(line, sheet.original, facts) for line in claims)
    return next((finding.reason for finding in findings if finding.status == "unfounded"), "")
