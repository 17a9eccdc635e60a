"""What a line may draw on: its own job's lines and answers, or the whole CV for a summary or a skill."""

from collections.abc import Sequence
from functools import cached_property

from ..model import Cv, Fact, Line
from .words import Wordstock, gist

_MOST_SOURCES = 4


class Basis:
    def __init__(self, cv: Cv, facts: Sequence[Fact] = ()) -> None:
        self.cv, self.language = cv, cv.language
        stated = (
            Line(id=f.id, text=f.text, kind="text", section="other", entry=f.entry) for f in facts if not f.denied
        )
        self.lines = {line.id: line for line in (*cv.lines, *stated)}
        self._parents = {entry.id: entry.parent for entry in cv.entries}

    @cached_property
    def stock(self) -> Wordstock:
        return Wordstock([line.text for line in self.lines.values()], self.language)

    def open_to(self, line: Line) -> list[Line]:
        """Under a job, a line from outside any job counts only if it is cited. Another job's line never does."""
        if line.entry is None:
            return list(self.lines.values())
        return [old for old in self.lines.values() if self._shares(line.entry, old) or self._is_loose(line, old)]

    def cited(self, line: Line) -> list[Line]:
        return [old for old in self.open_to(line) if old.id in line.rests_on]

    def _shares(self, entry: str, old: Line) -> bool:
        return old.entry is not None and (
            old.entry in (entry, self._parents.get(entry)) or self._parents.get(old.entry) == entry
        )

    def _is_loose(self, line: Line, old: Line) -> bool:
        return old.entry is None and old.id in line.rests_on


def covering(text: str, texts: Sequence[str], language: str, favoured: int = 0) -> list[int]:
    """The places of the `texts` that hold most of the words of `text`, best first. The first `favoured` win ties."""
    wanted, chosen = gist(text, language), list[int]()

    def gain(place: int) -> float:
        has = gist(texts[place], language)
        return len(has & wanted) * (1.5 if place < favoured else 1) - len(has - wanted) / (len(has) + 10)

    while texts and len(chosen) < _MOST_SOURCES:
        best = max(range(len(texts)), key=gain)
        if not wanted & gist(texts[best], language):
            break
        chosen.append(best)
        wanted -= gist(texts[best], language)
    return chosen
