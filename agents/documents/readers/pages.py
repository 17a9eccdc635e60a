"""A page, and what stands at its top and foot: page numbers, running headers and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..plain import PAGE_NUMBER
from ..sections import section_of
from .columns import Piece, Row, as_rows

_STAMP = re.compile(r"(?i)last updated?\b.{0,20}\d{4}$")


@dataclass
class Page:
    pieces: list[Piece]
    height: float


def without_margins(pages: Sequence[Page]) -> list[list[Piece]]:
    """Drop page numbers, and the repeats of running headers and footers."""
    seen: set[tuple[str, int]] = set()
    edges = []
    for number, page in enumerate(pages, 1):
        rows = as_rows(page.pieces)
        counted = rows and re.search(rf"(?<![\d/.]){number} ?(?:/|of|von) ?{len(pages)}$", rows[-1][-1].text)
        foot = 0.75 if counted else 0.87  # "2/3" on the second of three pages is a footer, however wide the margin
        edge = [row for row in rows[:3] if row[0].baseline < page.height * 0.16]
        edges.append(
            edge + [row for row in rows[-3:] if row[0].baseline > page.height * (foot if row is rows[-1] else 0.87)]
        )

    def key(row: Row) -> tuple[str, int]:
        return re.sub(r"(?<!\d)\d(?!\d)", "#", " ".join(piece.text for piece in row)), round(row[0].baseline / 4)

    counts = Counter(key(row) for edge in edges for row in edge)
    top = {piece.text.casefold() for row in as_rows(pages[0].pieces)[:3] for piece in row} if pages else set()
    title = max(pages[0].pieces if pages else [], key=lambda piece: piece.look.size, default=None)
    kept = []
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        dropped, rows = [], as_rows(page.pieces)
        for row in edge:
            text = key(row)[0]
            if "@" in text and not row[0].bullet:
                for piece in row:
                    piece.bullet = False  # the dots between contact details
            in_body = any(_reads_with(row, other) and counts[key(other)] < 2 for other in rows)
            repeated = counts[key(row)] > 1 and not in_body and not any(piece.bullet for piece in row)
            for piece in row:
                piece.margin = repeated and piece is not title
            worth_once = "@" in text or (
                (row[0].baseline < page.height / 2 or "@" in key(edge[-1])[0])
                and not PAGE_NUMBER.search(text.replace("#", "1"))
            )
            numbers = [
                piece for piece in row if PAGE_NUMBER.search(piece.text) and "@" not in piece.text and not piece.bullet
            ]
            if (repeated and (key(row) in seen or not worth_once)) or (number and numbers and len(text) < 80):
                dropped += row
            else:
                dropped += numbers + [
                    piece
                    for piece in row
                    if number and piece.text.casefold() in top and not (in_body or section_of(piece.text))
                ]
            if any(piece.text.endswith((" of", " von")) and piece not in row for piece in dropped[-1:]):
                dropped += row  # the name after "Page 1, CV of"
            dropped += [piece for piece in row if _STAMP.match(piece.text)]
            if title and "@" not in text:  # "Ada Okafor, CV"
                dropped += [
                    piece
                    for piece in row
                    if title.text in piece.text
                    and piece.look.size < title.look.size * 0.7
                    and len(piece.text) < len(title.text) + 25
                ]
            seen.add(key(row))
        kept.append([piece for piece in page.pieces if not any(piece is other for other in dropped)])
    return kept


def _reads_with(row: Row, other: Row) -> bool:
    """Whether they are neighbouring lines of one block of text. A header stands apart from the body."""
    first, second = row[0], other[0]
    close = 0 < abs(first.baseline - second.baseline) < first.look.size * 1.5
    return close and first.look == second.look and abs(first.left - second.left) < 1
