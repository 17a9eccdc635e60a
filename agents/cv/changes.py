"""Typed edits, and the person's say on them. A draft is the original and a list of these, so each can be undone."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ..documents.model import BlockKind
from .model import Line, Record, Section


class Edit(Record):
    """One of three things. The kinds reword, add and skill are only found in runs of format 1.

    write: `line` is a new id. It takes the place of the lines in `replaces`, which may be drafted ones. With `after`
        it stands behind that line instead, and with neither it joins `entry` or `section`. Each line break in `text`
        starts another line.
    cut: removes `line`, and any in `replaces`.
    move: the lines in `order` trade places. Headings take their sections along, and entries their lines.
    """

    kind: Literal["write", "cut", "move", "reword", "add", "skill"]
    line: str
    text: str = ""
    order: tuple[str, ...] = ()
    section: Section = "other"
    entry: str | None = None
    why: str = ""
    rests_on: tuple[str, ...] = ()  # ids of original lines and of facts
    serves: tuple[str, ...] = ()  # ids of requirements
    ask_first: bool = False
    replaces: tuple[str, ...] = ()
    after: str | None = None
    role: BlockKind | None = None  # of the new line; by default that of the line whose place it takes
    fallback: str = ""  # its share of a line that several edits divide, in the person's words, for when it is not used
    runs_on: bool = False
    checked_as: str = ""  # the text without the advert's own names, which the truth check has no source for
    mechanical: bool = False  # code made it and can vouch for it, so its meaning needs no check

    @property
    def slot(self) -> str:
        """Two edits with one slot are alternatives."""
        return f"{self.kind}:{self.line}"

    @property
    def removes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.line, *self.replaces))) if self.kind == "cut" else self.replaces

    @property
    def fallback_id(self) -> str:
        return fallback_id(self.line)

    @property
    def new_ids(self) -> tuple[str, ...]:
        """Of the lines that it writes."""
        if self.kind != "write":
            return ()
        return (self.line, *(f"{self.line}.{number}" for number in range(2, self.text.count("\n") + 2)))


class Change(Edit):
    """An edit with the truth check's verdict, and perhaps the person's."""

    id: str
    status: Literal["applied", "held", "blocked", "rejected"]
    reason: str = ""  # why it is held or blocked, or a warning about the person's own typing
    gain: float = 0.0
    decided: bool = False  # by the person, so the tailor leaves its lines alone
    typed: bool = False  # the person's own words, cut or move
    to_fit: bool = False  # a cut for a page limit
    batch: int = 0  # changes proposed together may divide a line between them; others that share one are rivals

    def rivals(self, other: "Change") -> bool:
        shares_a_line = self.batch != other.batch and not set(self.removes).isdisjoint(other.removes)
        took_its_fallback = self.fallback_id in other.removes or other.fallback_id in self.removes
        same_slot = self.slot == other.slot and (self.kind != "move" or not self.batch)
        return self.id != other.id and (shares_a_line or took_its_fallback or same_slot)

    def builds_on(self, other: "Change") -> bool:
        return any(line.partition(".")[0] == other.line for line in self.removes) and other.kind == "write"


class Draft(Record):
    text: str
    changes: tuple[Change, ...] = ()


class Choice(Record):
    action: Literal["accept", "reject", "retype"]
    text: str = ""
    warning: str = ""


def with_choices(changes: Iterable[Change], choices: Iterable[tuple[str, Choice]]) -> tuple[Change, ...]:
    """Choices count in the order in which they were made. The person may overrule any verdict."""
    result = {change.id: change for change in changes}

    def reject(change: Change) -> None:
        result[change.id] = result[change.id].model_copy(update={"status": "rejected"})
        for other in [other for other in result.values() if other.status == "applied" and other.builds_on(change)]:
            reject(other)

    def accept(change: Change) -> None:
        for other in list(result.values()):
            if other.status == "applied" and other.rivals(change):
                reject(other)
            elif other.status != "applied" and change.builds_on(other):
                accept(other)
        result[change.id] = result[change.id].model_copy(update={"status": "applied"})

    for change_id, choice in choices:
        if change := result.get(change_id):
            update: dict[str, object] = {"decided": True}
            if choice.action == "retype":
                text = tidied(choice.text) if change.kind == "write" else " ".join(choice.text.split())
                update |= {"text": text, "typed": True, "reason": choice.warning}
            result[change_id] = change.model_copy(update=update)
            (reject if choice.action == "reject" else accept)(change)
    return tuple(result.values())


def fallback_id(line: str) -> str:
    return f"{line}-own"


def tidied(text: str) -> str:
    """Without blank lines or runs of spaces."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def next_number(changes: Sequence[Change]) -> int:
    """Change C7 writes line N7, so one count serves both."""
    return 1 + max((int(change.id[1:]) for change in changes), default=0)


def is_editable(line: Line | None) -> bool:
    """Names, contact details, headings, titles, employers and dates are copied, not written."""
    return line is not None and (line.kind == "headline" or (line.kind in ("bullet", "text") and not line.margin))
