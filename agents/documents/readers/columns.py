"""Find a page's columns. Dates or labels in a margin are not a column: they belong to the rows beside them."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from ..plain import YEAR, starts_lower
from ..sections import section_of
from .paragraphs import Look

_UNKNOWN = 10_000  # switches, where the file gives no order


@dataclass
class Piece:
    """Words that sit close together on one line. Lengths are in points, from the top left."""

    text: str
    left: float
    right: float
    baseline: float
    look: Look
    order: int | None = None  # its place in the file, which is often the order in which it was written
    bullet: bool = False
    first_word: float = 0.0  # width
    edges: tuple[Look, Look] | None = None  # the looks of its first and last word
    depth: float = 0.0  # from its baseline to that of its last line, if it was put together from several
    runs: tuple[tuple[str, Look], ...] = ()  # its words, where their type or links are known
    margin: bool = False  # a running header or footer


Row = list[Piece]


@dataclass
class Region:
    rows: list[Row] = field(default_factory=list)
    aside: bool = False  # a sidebar


def split_columns(pieces: Sequence[Piece], aside: bool = False) -> list[Region]:
    """Parts of the page in reading order. Each can be read row by row."""
    rows = as_rows(pieces)
    looks = {piece.look for piece in pieces if section_of(piece.text)}
    if lists := _side_by_side(rows):
        x, start, end = lists
        # Unless it stands in one column of a page that has two.
        if not any(top < start < foot for _, _, top, foot in _bands(rows[:start] + rows[end:], looks)):
            above, below = ([piece for row in part for piece in row] for part in (rows[:start], rows[end:]))
            parts = (above, *_sides(rows[start:end], x), below)
            return [region for part in parts for region in split_columns(part, aside)]
    best = max(_bands(rows, looks), key=lambda band: band[0], default=None)
    if best is None:
        return [Region(rows, aside)] if rows else []
    _, x, start, end = best
    left, right = _sides(rows[start:end], x)
    narrow = min(left, right, key=_width)
    is_sidebar = len(narrow) > 4 and end - start > 9 and _width(narrow) < 0.8 * max(_width(left), _width(right))
    is_sidebar = is_sidebar and not any(section_of(piece.text) == "experience" for piece in narrow[:1])
    if start > 0 and len(rows) - end > 3:  # between full-width text, one section in two columns stays in its place
        is_sidebar = is_sidebar and sum(bool(section_of(piece.text)) for piece in narrow) > 1
    return [
        *split_columns([piece for row in rows[:start] for piece in row], aside),
        *split_columns(left, aside or (is_sidebar and narrow is left)),
        *split_columns(right, aside or (is_sidebar and narrow is right)),
        *split_columns([piece for row in rows[end:] for piece in row], aside),
    ]


def as_rows(pieces: Sequence[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < 0.45 * min(piece.look.size, rows[-1][0].look.size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def overlap(first: Piece, second: Piece) -> bool:
    """Whether one would stand above the other."""
    return first.left < second.right and second.left < first.right


def _side_by_side(rows: list[Row]) -> tuple[float, int, int] | None:
    """One list set in columns, which may be only two items long: the gap, and the first and end row."""
    row_of = {id(piece): index for index, row in enumerate(rows) for piece in row}
    written = sorted((piece for row in rows for piece in row if piece.order is not None), key=lambda p: p.order or 0)
    for turn, (last, first) in enumerate(pairwise(written), 1):
        jumps = last.right < first.left and first.baseline < last.baseline - 2 and last.look == first.look
        if jumps and (items := _list_around(written, turn)):
            places = [row_of[id(piece)] for piece in items]
            start, end = min(places), max(places) + 1
            if sum(map(len, rows[start:end])) == len(items):
                return first.left - 2, start, end
    return None


def _list_around(written: list[Piece], turn: int) -> list[Piece]:
    """The items before and after the place where the file goes up to another column, if they are one list."""
    last, first = written[turn - 1 : turn + 1]

    def is_item(piece: Piece, column: Piece) -> bool:
        heads = section_of(piece.text) and (piece.baseline < first.baseline + 2 or piece.look != column.look)
        plain = piece.bullet or not (YEAR.search(piece.text) or heads or piece.text.endswith((":", "：")))
        return plain and piece.look.size == column.look.size and abs(piece.left - column.left) < 1.5

    left = list(takewhile(lambda piece: is_item(piece, last) and piece.right < first.left, written[turn - 1 :: -1]))
    right = list(takewhile(lambda piece: piece.left > first.left - 2, written[turn:]))
    second = [piece for piece in right if piece.left < first.right]
    even = len(left) > 2 and 0 <= len(left) - len(second) < 2
    marked = first.bullet or (len(second) > 1 and sum(piece.bullet for piece in left) > 1)
    is_list = len(left) + last.bullet > 1 and (marked or even) and all(is_item(piece, first) for piece in second)
    return left + right if is_list else []


def _bands(rows: list[Row], looks: set[Look]) -> Iterator[tuple[float, float, int, int]]:
    """Each run of rows with a clear vertical gap that parts two columns: its merit, the gap, the first and end row."""
    edges = sorted({int(piece.left) - 2 for row in rows for piece in row})
    seen = set()
    for x in edges:
        crossing = [index for index, row in enumerate(rows) if any(piece.left < x < piece.right for piece in row)]
        for above, end in pairwise([-1, *crossing, len(rows)]):
            if end - above < 4:
                continue
            start, end = _trimmed(rows, above + 1, end, x)
            left, right = _sides(rows[start:end], x)
            if left and right and (start, end, len(left)) not in seen:
                seen.add((start, end, len(left)))
                if _are_columns(left, right, looks):
                    gap = min(piece.left for piece in right) - max(piece.right for piece in left)
                    both = min(sum(bool(section_of(piece.text)) for piece in side) for side in (left, right))
                    flush = sum(piece.left < x + 5 for piece in right)
                    yield (len(left) + len(right)) * (2 if both else 1) + flush + min(gap, 30) / 3, x, start, end


def _trimmed(rows: list[Row], start: int, end: int, x: float) -> tuple[int, int]:
    """Short lines of the full-width text above and below happen to fit in the left column, but are not part of it."""
    beside = [index for index in range(start, end) if rows[index][-1].left >= x]
    if not beside:
        return start, start
    headed = [index for index in range(start, end) if section_of(rows[index][0].text)]
    late = next((index for index in beside if any(p.left >= x and section_of(p.text) for p in rows[index])), start)
    if late in headed and _are_dated_rows(*_sides(rows[start:late], x)):
        return late, end
    if start > 0:
        start = min(beside[0], *headed[:1], end)
    if end < len(rows):
        end = next((index for index in reversed(headed) if index > beside[-1]), end)
    return start, end


def _are_dated_rows(left: list[Piece], right: list[Piece]) -> bool:
    """Whether the left side is only a margin for the dates of the entries on the right."""
    dates = [piece for piece in left if _is_date(piece)]
    return len(dates) > 1 and len(left) < len(right) and _aligned(dates, right, within=4) == 1


def _sides(rows: Sequence[Row], x: float) -> tuple[list[Piece], list[Piece]]:
    pieces = [piece for row in rows for piece in row]
    return [piece for piece in pieces if piece.left < x], [piece for piece in pieces if piece.left >= x]


def _width(pieces: Sequence[Piece]) -> float:
    return max(piece.right for piece in pieces) - min(piece.left for piece in pieces)


def _are_columns(left: list[Piece], right: list[Piece], looks: set[Look]) -> bool:
    band = left + right

    def heads(piece: Piece) -> bool:
        return bool(section_of(piece.text)) and not piece.text.endswith((":", "："))

    def content(side: list[Piece]) -> list[Piece]:
        return [piece for piece in side if not heads(piece) and piece.look not in plain_looks]

    plain_looks = {look for look in looks if all(len(piece.text) < 35 for piece in band if piece.look == look)}
    if any(map(heads, left)) and any(map(heads, right)):
        if 5 < _switches(left, right) < _UNKNOWN and any(_headed_late(side, band) for side in (left, right)):
            return False  # dated rows, with two sections side by side further down
        # Headings and dates set flush right are no column.
        usual = statistics.median(piece.look.size for piece in band)
        large = {look for look in looks if look.size > usual * 1.2}
        return not _is_table(left, right) and all(
            any(not (heads(piece) or piece.look in large or _is_date(piece)) for piece in side)
            for side in (left, right)
        )
    if _is_prose(left) and _is_prose(right) and _switches(left, right) <= 5:
        return True
    narrow, wide = sorted((left, right), key=lambda side: sum(len(piece.text) for piece in side))
    body = content(narrow)
    if len(body) < 3 or len(wide) < 3:
        return False
    dated = sum(bool(YEAR.search(piece.text)) for piece in body) / len(body)
    written_apart = _switches(left, right) <= 2
    if dated >= 0.2:
        return written_apart and dated < 0.5 and len(body) > 5 and any(map(heads, narrow))
    if written_apart and len(body) > 3:
        return True
    return len(body) > 4 and _aligned(body, wide) < 0.6 and _switches(left, right) in (3, _UNKNOWN)


def _is_date(piece: Piece) -> bool:
    return bool(YEAR.search(piece.text)) and sum(map(str.isalpha, piece.text)) < 20 and len(piece.text) < 32


def _is_prose(side: list[Piece]) -> bool:
    return sum(starts_lower(piece.text) and len(piece.text.split()) > 4 for piece in side) > 2


def _headed_late(side: list[Piece], band: list[Piece]) -> bool:
    first = min(piece.baseline for piece in side if section_of(piece.text))
    return sum(piece.baseline < first for piece in band) > len(band) / 2


def _is_table(left: list[Piece], right: list[Piece]) -> bool:
    """Labels and their values, written row by row. One of the values may happen to read like a heading."""
    few = min(left, right, key=len)
    headings = min(sum(bool(section_of(piece.text)) for piece in side) for side in (left, right))
    by_row = max(3, len(few) * 0.7) < _switches(left, right) < _UNKNOWN
    return headings < 2 and by_row and _aligned(few, right if few is left else left) > 0.6


def _aligned(pieces: Sequence[Piece], others: Sequence[Piece], within: float = 1.5) -> float:
    return sum(any(abs(piece.baseline - other.baseline) < within for other in others) for piece in pieces) / len(pieces)


def _switches(left: list[Piece], right: list[Piece]) -> int:
    """How often the file goes from one side to the other. Columns are written one after the other, tables by row."""
    if left[0].order is None:
        return _UNKNOWN
    sides = sorted([(piece.order or 0, 0) for piece in left] + [(piece.order or 0, 1) for piece in right])
    return sum(first[1] != second[1] for first, second in pairwise(sides))
