"""A draft with the lines that are not in it, each in its place."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from ...errors import InputError
from ..changes import Change, is_editable
from ..drafting import every_line
from ..model import Cv, Line
from ..parse.heads import read_entries

OUT_OF_DATE = "The CV has changed since this was shown, perhaps in another tab. Nothing was done; try again."


class Sheet:
    def __init__(self, original: Cv, changes: Iterable[Change], stored_text: str = "") -> None:
        self.original, self.changes = original, tuple(changes)
        self.lines, self.visible = every_line(original, self.changes, stored_text)
        self.by_id = {line.id: line for line in self.lines}
        self.shown = {line.id for line in self.visible}

    def line(self, line_id: str) -> Line:
        if line_id not in self.shown:
            raise InputError(OUT_OF_DATE)
        return self.by_id[line_id]

    @cached_property
    def headings(self) -> dict[str, str | None]:
        """For each line, the heading that it is printed under."""
        found, heading = {}, None
        for line in self.lines:
            heading = line.id if line.kind == "heading" and line.id in self.shown else heading
            found[line.id] = heading
        return found

    @cached_property
    def _parents(self) -> dict[str, str | None]:
        return {entry.id: entry.parent for entry in self.original.entries}

    def block(self, line: Line) -> list[Line]:
        """What goes along with a line: a heading's section, or an entry's lines and roles."""
        if line.kind == "heading":
            below = self.lines[self.lines.index(line) + 1 :]
            return [line, *takewhile(lambda other: other.kind != "heading", below)]
        if line.id == line.entry:
            return [other for other in self.lines if line.id in (other.entry, self._parents.get(other.entry or ""))]
        return [line]

    @cached_property
    def _peers(self) -> dict[object, list[Line]]:
        groups: dict[object, list[Line]] = {}
        for line in self.visible:
            groups.setdefault(self._rank(line), []).append(line)
        return groups

    def peers(self, line: Line) -> list[Line]:
        """The lines with which it can trade places, and itself."""
        return self._peers[self._rank(line)]

    def _rank(self, line: Line) -> object:
        if line.kind == "heading":
            return "sections"
        if line.id == line.entry:
            return "entries", self.headings[line.id], line.section, self._parents.get(line.id)
        if line.kind in ("bullet", "text") and is_editable(line):
            return "lines", self.headings[line.id], line.section, line.entry
        return line.id

    def last_head(self, line: Line) -> Line:
        """The line that an entry's or a section's own lines follow."""
        below = self.visible[[other.id for other in self.visible].index(line.id) + 1 :]
        return [line, *takewhile(lambda other: other.kind == "entry" and other.entry == line.entry, below)][-1]

    def origin(self, line: Line) -> str | None:
        """The one line that this line alone stands for, which may be itself."""
        old = line.replaces or (line.id,)
        shared = any(old[0] in other.replaces for other in self.visible if other.id != line.id)
        return old[0] if len(old) == 1 and not shared else None


def with_heads_read(cv: Cv, before: Cv) -> Cv:
    """Writers take the name, titles and dates from these fields, so they must follow a line that was retyped."""

    def heads(lines: Sequence[Line], entry: str) -> list[str]:
        return [line.text for line in lines if line.entry == entry and line.kind == "entry"]

    changed = {entry.id for entry in cv.entries if heads(cv.lines, entry.id) != heads(before.lines, entry.id)}
    read = {entry.id: entry for entry in read_entries(cv.lines)} if changed else {}
    entries = filter(None, (read.get(entry.id) if entry.id in changed else entry for entry in cv.entries))
    was, now = (next((line.text for line in version.lines if line.kind == "name"), None) for version in (before, cv))
    return cv.model_copy(update={"entries": tuple(entries), "name": cv.name if now == was else now})
