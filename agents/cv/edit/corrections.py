"""Lasting corrections to an uploaded CV. With them it is the master CV, from which each application starts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from ...documents.model import BlockKind
from ..model import Cv, Line, Record
from .sheet import with_heads_read


class Correction(Record):
    """It finds its line by the words, as ids differ between uploads of one CV."""

    id: str
    was: str
    nth: int = 0  # where several lines have those words
    text: str  # none removes the line
    adds: BlockKind | None = None  # the kind of a new line, which stands below `was`


def correction_of(uploaded: Cv, line: Line, text: str, adds: BlockKind | None = None) -> Correction:
    """One for each line, so a new one replaces the old."""
    nth = [other.id for other in uploaded.lines if other.text == line.text].index(line.id)
    key = f"{line.text}|{nth}|{text if adds else ''}".encode(errors="replace")
    return Correction(id="K" + blake2b(key, digest_size=6).hexdigest(), was=line.text, nth=nth, text=text, adds=adds)


def located(uploaded: Cv, corrections: Iterable[Correction]) -> Iterator[tuple[Line, Correction]]:
    """Less those whose line this upload no longer has."""
    seen, lines = Counter[str](), {}
    for line in uploaded.lines:
        lines[line.text, seen[line.text]] = line
        seen[line.text] += 1
    return ((lines[item.was, item.nth], item) for item in corrections if (item.was, item.nth) in lines)


def added_lines(uploaded: Cv, corrections: Iterable[Correction]) -> dict[str, tuple[Line, Correction]]:
    """By the id that each has in the corrected CV, with the line above it."""
    added = (pair for pair in located(uploaded, corrections) if pair[1].adds)
    return {f"L{number}": pair for number, pair in enumerate(added, len(uploaded.lines))}


def corrected(uploaded: Cv, corrections: Iterable[Correction]) -> Cv:
    corrections = list(corrections)
    texts = {line.id: item.text for line, item in located(uploaded, corrections) if not item.adds}
    below: dict[str, list[Line]] = {}
    for line_id, (above, item) in added_lines(uploaded, corrections).items():
        section = above.section
        new = Line(id=line_id, text=item.text, kind=item.adds or "text", section=section, entry=above.entry)
        below.setdefault(above.id, []).append(new)
    if not texts and not below:
        return uploaded
    own = (line.model_copy(update={"text": texts.get(line.id, line.text)}) for line in uploaded.lines)
    lines = tuple(line for first in own for line in (first, *below.get(first.id, ())) if line.text)
    return with_heads_read(uploaded.model_copy(update={"lines": lines}), uploaded)
