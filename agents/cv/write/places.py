"""The parts of a CV that a rewrite can name."""

from collections.abc import Sequence
from itertools import takewhile

from ..model import Cv, Line

TOP = "top"


def places_in(cv: Cv) -> dict[str, list[Line]]:
    """The lines that can be rewritten, by the heading or the entry that they stand under."""
    places: dict[str, list[Line]] = {TOP: []}
    heading = TOP
    for line in cv.lines:
        heading = line.id if line.kind == "heading" else heading
        own = places.setdefault(line.entry or heading, [])
        if line.kind in ("bullet", "text") and not line.margin:
            own.append(line)
    return places


def above_the_first_heading(cv: Cv) -> Sequence[Line]:
    ends = (index for index, line in enumerate(cv.lines) if line.kind in ("heading", "entry"))
    return cv.lines[: next(ends, None)]


def section_under(cv: Cv, heading: str) -> list[Line]:
    """With the heads of its entries."""
    start = next(index for index, line in enumerate(cv.lines) if line.id == heading) + 1
    below = takewhile(lambda line: line.kind != "heading", cv.lines[start:])
    return [line for line in below if line.kind in ("entry", "bullet", "text") and not line.margin]
