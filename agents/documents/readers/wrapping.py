"""Whether a line on a page goes on with the paragraph above it: that line was full, and the words read on."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..plain import CJK, YEAR, ends_open, ends_sentence, starts_lower
from ..sections import section_of
from .columns import Piece, Row

_ABBREVIATION = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St|e\.g|i\.e|vs|approx|incl|bzw|ca|inkl|z\. ?B|u\. ?a)\.$")
_FRESH_START = re.compile(r"[^:：]{2,22}[:：]|[A-Z][a-z]{3,}ed [a-z\d]")  # a label, or a duty's verb
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}")


def splits_address(first: str, second: str) -> bool:
    """Whether a narrow column has broken an email address between these two lines."""
    start, end = first.rpartition(" ")[2], second.partition(" ")[0]
    if not _ADDRESS.fullmatch(start + end):
        return False
    if "@" not in start:
        return end.startswith("@") or (start == first and start.islower() and start.endswith((".", "_", "-")))
    if _ADDRESS.fullmatch(start):  # whole as it stands, so only an ending can be missing
        return bool(re.fullmatch(r"(?:\.[a-z]{2,3})+", end)) or (
            len(end) == 1 and (start + end).endswith((".com", ".org", ".net", ".edu", ".gov"))
        )
    return True


def is_close(upper: Piece, lower: Piece, lines: float) -> bool:
    return lower.baseline - upper.baseline - upper.depth < lines * max(upper.look.size, lower.look.size)


def wraps(lines: Sequence[Piece], text: str, piece: Piece, rows: Sequence[Row], row: int) -> bool:
    """`lines` and `text` are the paragraph so far, and `row` is the index of its last line among `rows`."""
    last, size = lines[-1], piece.look.size

    def next_item_at(left: float) -> bool:
        following = (other for pieces in rows[row + 2 : row + 3] for other in pieces)
        return lines[0].bullet and any(other.bullet and abs(other.left - left) < 1 for other in following)

    in_list = next_item_at(piece.left)  # between two items, a line belongs to the first, however airy the spacing
    if (
        piece.bullet
        or abs(last.look.size - size) > size * 0.12
        or not is_close(
            last, piece, 3.2 if in_list and last.look == piece.look else 2.3 if _is_cjk(last.text) else 2.05
        )
    ):
        return False
    if splits_address(text, piece.text) or _is_one_label(lines, text, piece, rows, row):
        return True
    if (section_of(text) and len(lines) == 1) or (section_of(piece.text) and not starts_lower(piece.text)):
        return False
    left_open = ends_open(last.text) or bool(_ABBREVIATION.search(last.text) and len(last.text) > 30)
    # Chinese has no capitals, but a clause without its stop is finished by the line that has one.
    left_open = left_open or bool(re.search("，.*[^。；！？：]$", last.text) and re.search("[。；]", piece.text))
    reads_on = left_open or (
        starts_lower(piece.text)
        and not ends_sentence(last.text)
        and (" " in text or not last.text.islower())
        and not re.match(r"\S+[./]\S", piece.text)
    )
    # With a typed marker, an item's second line starts under the marker.
    under_marker = 0 < lines[0].left - piece.left < size * 1.6 and last.look == piece.look
    if under_marker and lines[0].bullet and YEAR.search(piece.text) and ends_sentence(last.text) and not reads_on:
        return False  # the next job
    flush = abs(piece.left - last.left) < size * 0.6 or (under_marker and next_item_at(lines[0].left))
    centred = not flush and abs(last.left + last.right - piece.left - piece.right) < size
    hanging = len(lines) == 1 and -9 * size < piece.left - last.left < 9 * size and (reads_on or _is_cjk(last.text))
    if not (flush or centred or hanging or abs(piece.right - last.right) < 1):
        return False
    if "@" in last.text.rpartition(" ")[2] + piece.text.partition(" ")[0]:
        return False
    if len(lines) > 1 and piece.baseline + lines[-2].baseline - 2 * last.baseline > (size * 0.3 if reads_on else 1.2):
        return False  # the space between paragraphs
    near = [other for pieces in rows[max(0, row - 10) : row + 12] for other in pieces]
    if centred:
        widest = max(
            other.right - other.left for other in near if other.left <= last.right and last.left <= other.right
        )
    else:
        widest = (
            max(other.right for other in near if abs(other.left - last.left) < size * 0.6 or other is piece) - last.left
        )
    filled = (last.right - last.left + size * 0.3 + piece.first_word) / max(widest, 1)
    if last.text.endswith("\xad") or (re.search(r"\w[-‐]$", last.text) and filled > 0.7):
        return True
    if reads_on:
        return filled > 0.7 and (
            len(last.text) > 12 or piece.first_word > last.right - last.left or ends_open(last.text)
        )
    if lines[0].bullet:
        new_entry = YEAR.search(piece.text) and piece.look != last.look
        return filled > 0.93 and flush and not new_entry and (len(last.text) > 15 or _is_cjk(last.text))
    if filled < 0.98 or (last.edges and piece.edges and last.edges[1] != piece.edges[0]):
        return False
    if _starts_table_row(last, piece, rows, row):
        return False
    if YEAR.fullmatch(piece.text) and sum(bool(YEAR.fullmatch(other.text)) for other in near) > 1:
        return False  # each entry has its year on a line of its own
    return _is_prose(last, piece, len(lines)) and (len(lines) > 1 or _reaches_margin(last, piece, rows, row, near))


def _is_one_label(lines: Sequence[Piece], text: str, piece: Piece, rows: Sequence[Row], row: int) -> bool:
    """A heading, a name or an employer, broken by a narrow column."""
    last, both = lines[-1], f"{text} {piece.text}"
    if last.look != piece.look or not is_close(last, piece, 1.9) or lines[0].bullet:
        return False
    if len(piece.text) < 4 and section_of(text + piece.text):
        return True  # a box too narrow for the word
    if section_of(both):
        if len(lines) > 1 and section_of(text) and not section_of(piece.text):
            return False
        if text.lower().endswith("s") and section_of(text) and section_of(piece.text) not in (None, "summary"):
            return False  # two headings in a margin, each with one line beside it
        return both.isupper() or (last.look.bold and not text.isupper()) or not section_of(text)
    if len(piece.text) == 1 and len(text) < 6 and _is_cjk(text) and _is_cjk(piece.text):
        return True  # written downwards
    if section_of(piece.text) or section_of(text):
        return False
    room = min((other.left for other in rows[row] if other.left > last.right), default=float("inf"))
    squeezed = (
        last.look.bold
        and last.right + piece.first_word + 2 * piece.look.size > room
        and piece.order == (last.order or 0) + 1
    )
    headings = (other for pieces in rows for other in pieces if other.look == piece.look and section_of(other.text))
    prominent = piece.look.size > 17 or (both.isupper() and any(other.text.isupper() for other in headings))
    return squeezed or (prominent and len(both.split()) <= 3)


def _starts_table_row(last: Piece, piece: Piece, rows: Sequence[Row], row: int) -> bool:
    """Whether the file gave the cell beside the last line first, and gives one beside this line next."""
    if last.order is None or piece.order is None or piece.order == last.order + 1:
        return False
    cells = {other.order for pieces in rows[row : row + 3] for other in pieces if other.left > last.right}
    return len(piece.text) < 40 and {last.order + 1, piece.order + 1} <= cells


def _is_prose(last: Piece, piece: Piece, lines: int) -> bool:
    long = len(last.text.split()) > 4 or (_is_cjk(last.text) and len(last.text) > 14)
    ends_dated = re.search(rf"(?:{YEAR.pattern}|(?i:present|heute)|至今)[)）]?$", last.text[-12:])
    period = (
        len(piece.text) < 60
        and len(YEAR.findall(piece.text)) + bool(re.search("(?i)present|heute|至今", piece.text)) > 1
    )
    return long and not ends_dated and not period and (lines > 2 or not _FRESH_START.match(piece.text))


def _reaches_margin(last: Piece, piece: Piece, rows: Sequence[Row], row: int, near: Sequence[Piece]) -> bool:
    """With no sign in the words, a first line must reach as far as anything could."""
    size = piece.look.size
    margin = max(other.right for pieces in rows for other in pieces) - size / 2
    limit = min((other.left - 3 * size for other in rows[row] if other.left > last.right), default=margin)
    as_long = sum(abs(other.left - last.left) < size and abs(other.right - last.right) < 2 * size for other in near)
    reaches = last.right + size * 0.3 + piece.first_word > limit or (
        as_long > 3 and last.right - last.left > (margin - last.left) * 0.7 and not _is_cjk(last.text)
    )
    reaches = reaches or ("，" in last.text and bool(re.search("[，。；]", piece.text)))
    as_one, others_apart = _spacing(last, piece, near)
    return (reaches and (as_one or not ends_sentence(last.text))) or (as_one and others_apart)


def _spacing(last: Piece, piece: Piece, near: Sequence[Piece]) -> tuple[bool, bool]:
    """Whether the two are spaced as wrapped lines are here, and whether paragraphs here stand further apart."""
    column = [other for other in near if abs(other.left - last.left) < 1]
    pairs = [(a, b) for a, b in pairwise(column) if a.look == b.look == piece.look == last.look and b is not piece]
    gap, size = piece.baseline - last.baseline, piece.look.size
    tight = [(a, b) for a, b in pairs if abs(b.baseline - a.baseline - gap) < 1]
    broken_early = any(
        len(a.text) > 30 and a.right + b.first_word + 2 * size < last.right and not starts_lower(b.text)
        for a, b in tight
    )
    as_one = any(starts_lower(b.text) for _, b in tight) and not broken_early
    return as_one, any(1.5 < b.baseline - a.baseline - gap < size for a, b in pairs)


def _is_cjk(text: str) -> bool:
    return bool(re.search(f"[{CJK}]", text[-3:]))
