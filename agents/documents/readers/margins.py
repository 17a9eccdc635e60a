"""What stands in a page's side margin: periods broken over several lines, and headings set a little low."""

from collections.abc import Sequence
from dataclasses import replace

from ..periods import is_period
from ..plain import YEAR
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
        stack = [first]
        for piece in short[index + 1 :]:
            drop = piece.baseline - stack[-1].baseline
            if len(stack) == _MOST_PERIOD_LINES or drop > first.look.size * 2.3:
                break
            if drop > 1 and overlap(stack[-1], piece) and not piece.bullet:
                stack.append(piece)
        for count in range(len(stack), 1, -1):
            text = " ".join(piece.text for piece in stack[:count])
            if YEAR.search(text) and is_period(text):
                mended.update(dict.fromkeys(map(id, stack[:count])))
                mended[id(first)] = replace(first, text=text, depth=stack[count - 1].baseline - first.baseline)
                break
    return _renumbered([kept for piece in pieces if (kept := mended.get(id(piece), piece))])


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
