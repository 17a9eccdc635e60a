"""What stands in a page's side margin: periods broken over several lines, and headings set a little low."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from ..periods import is_period
from ..plain import YEAR, join_wrapped
from ..sections import section_of
from .columns import Piece, overlap

_MOST_PERIOD_LINES = 4


def whole_periods(pieces: Sequence[Piece]) -> list[Piece]:
    """One piece for "August / 2015 - December / 2019", where its first line stood."""
    short = sorted((piece for piece in pieces if len(piece.text) < 30), key=lambda piece: piece.baseline)
    mended: dict[int, Piece | None] = {}
    for index, first in enumerate(short):
        if id(first) in mended:
            continue
        stack = _stack(first, short[index + 1 :])
        for count in range(len(stack), 1, -1):
            if text := _period(stack[:count], pieces):
                mended.update(dict.fromkeys(map(id, stack[:count])))
                mended[id(first)] = replace(first, text=text, depth=stack[count - 1].baseline - first.baseline)
                break
    return _renumbered([kept for piece in pieces if (kept := mended.get(id(piece), piece))])


def _stack(first: Piece, lower: Sequence[Piece]) -> list[Piece]:
    stack = [first]
    for piece in lower:
        drop = piece.baseline - stack[-1].baseline
        if len(stack) == _MOST_PERIOD_LINES or drop > first.look.size * 3.2:
            break
        if drop > 1 and overlap(stack[-1], piece) and not piece.bullet:
            stack.append(piece)
    return stack


def _period(stack: Sequence[Piece], pieces: Sequence[Piece]) -> str | None:
    text = reduce(join_wrapped, (piece.text for piece in stack))
    if not YEAR.search(text):
        return None
    if is_period(text):
        return text
    # A timeline shows one date over another, in either order and with no dash to read.
    start, *ends = sorted((piece.text for piece in stack), key=lambda date: YEAR.findall(date) or ["now"])
    if len(ends) > 1 or not (YEAR.search(start) and is_period(text := f"{start} – {ends[0]}")):
        return None
    upper, lower = (
        {other.look for other in pieces if other.left > date.right and abs(other.baseline - date.baseline) < 5}
        for date in stack
    )
    return text if upper and not upper & lower else None  # beside a list of single years, all lines look the same


def level_headings(pieces: Sequence[Piece]) -> None:
    """Raises each heading in the left margin to the first line that it stands beside."""
    for heading in [piece for piece in pieces if section_of(piece.text)]:
        near = [piece for piece in pieces if -1 < heading.baseline - piece.baseline < heading.look.size * 0.8]
        if heading.order is not None:  # what the file gives next may start higher still
            following = (piece for piece in pieces if piece.order == heading.order + 1)
            near += [piece for piece in following if 0 < heading.baseline - piece.baseline < heading.look.size * 1.5]
        above = (piece for piece in pieces if 0 < heading.baseline - piece.baseline < heading.look.size * 1.6)
        if all(piece is heading or piece.left > heading.right for piece in (*near, *above)):
            heading.baseline = min(piece.baseline for piece in near)


def _renumbered(pieces: list[Piece]) -> list[Piece]:
    """Closes the gaps in `order`, so that pieces written one after the other have neighbouring numbers."""
    written = sorted((piece for piece in pieces if piece.order is not None), key=lambda piece: piece.order or 0)
    for order, piece in enumerate(written):
        piece.order = order
    return pieces
