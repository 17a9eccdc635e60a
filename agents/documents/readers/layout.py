"""From positioned text to paragraphs in reading order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from ..periods import is_date
from ..plain import YEAR, breadth, clean, ends_open, ends_sentence, join_wrapped, starts_lower, words_of
from ..sections import section_of
from .columns import Piece, Row, as_rows, overlap, split_columns
from .margins import level_headings, whole_periods
from .order import is_label, joined, lift_contacts
from .pages import Page, without_margins
from .paragraphs import Paragraph, marks_in
from .wrapping import is_close, splits_address, wraps

_LABEL_WIDTH = 180  # points
_SUSPENDED = re.compile(r"(?:and|or|und|oder)\b")  # as in "on- and off-site"


@dataclass(eq=False)
class _Run:
    """A paragraph, as the pieces of its lines."""

    pieces: list[Piece]
    text: str
    row: int  # of its last line
    left: float  # of its column
    beside: "_Run | None" = None  # the paragraph whose line it shares


def lay_out(pages: Sequence[Page], *, hyphenated: bool = True) -> list[Paragraph]:
    """Sidebars go last, so that the work history runs on from page to page. Their contact details go first.

    `hyphenated` is whether the program that set the pages may have added hyphens of its own.
    """
    vocabulary = words_of("\n".join(piece.text.replace("\xad", "-") for page in pages for piece in page.pieces))
    join = partial(_join, vocabulary=vocabulary if hyphenated else None)
    _move_trailing_bullets([piece for page in pages for piece in sorted(page.pieces, key=lambda one: one.order or 0)])
    headings = [piece for page in pages for piece in page.pieces if section_of(piece.text)]
    main: list[Paragraph] = []
    aside: list[Paragraph] = []
    for number, pieces in enumerate(without_margins(pages)):
        turned = number > 0
        for region in split_columns(whole_periods(pieces)):
            own = [piece for row in region.rows for piece in row]
            level_headings(own)
            paragraphs = _merged(_runs(as_rows(own), join), headings)
            if region.aside:
                aside += paragraphs if aside else lift_contacts(main, paragraphs, first_page=number == 0)
                continue
            last = next((paragraph for paragraph in reversed(main) if not paragraph.margin), None)
            if turned and last and paragraphs and _runs_over(last, paragraphs[0]):
                last.extend(paragraphs[0], join(last.text, paragraphs.pop(0).text))
            main += paragraphs
            turned = False
    return [item for paragraph in main + aside for item in _items(paragraph)]


def _move_trailing_bullets(pieces: Sequence[Piece]) -> None:
    """In a list that was copied from file to file, each marker may end the line before its item."""
    for piece, following in pairwise(pieces):
        if piece.text.endswith(" •") and piece.text.count("•") == 1 and abs(following.left - piece.left) < 1:
            piece.text, following.bullet = piece.text[:-2], True


def _items(paragraph: Paragraph) -> list[Paragraph]:
    """Parts list items that have run together. Marks between short phrases only divide one line."""
    parts = re.split(" [•●▪] ", paragraph.text)
    if len(parts) == 1 or sum(len(part.split()) > 5 for part in parts) < len(parts) * 0.6 or "@" in paragraph.text:
        return [paragraph]
    return [
        replace(
            paragraph,
            text=part,
            bullet=paragraph.bullet or index > 0,
            links=tuple(link for link in paragraph.links if link.text in part),
        )
        for index, part in enumerate(parts)
    ]


def _runs_over(last: Paragraph, first: Paragraph) -> bool:
    plain = not first.bullet and not ends_sentence(last.text) and last.look.size == first.look.size
    return (
        plain
        and len(last.text) > 30
        and (
            starts_lower(first.text)
            or ends_open(last.text)
            or (last.bullet and last.look == first.look and ends_sentence(first.text) and not YEAR.search(first.text))
        )
    )


def _runs(rows: list[Row], join: Callable[[str, str], str]) -> list[list[_Run]]:
    """For each row, the paragraphs that start on it."""
    runs: list[_Run] = []  # the most recently touched last
    starts: list[list[_Run]] = []
    for index, row in enumerate(rows):
        new: list[_Run] = []
        next_dated = len(row) > 1 and index > 0 and all(is_date(r[0].text) for r in rows[index - 1 : index + 1])
        for piece in row:
            upper = next(
                (run for run in reversed(runs[-12:]) if run.row < index and overlap(run.pieces[-1], piece)), None
            )
            in_turn = bool(upper and piece.order is not None and piece.order - 1 == upper.pieces[-1].order)
            after_dates = bool(new and YEAR.search(new[0].text) and not in_turn and not starts_lower(piece.text))
            if upper and not after_dates and wraps(upper.pieces, upper.text, piece, rows, upper.row):
                upper.text, upper.row = join(upper.text, piece.text), index
                upper.pieces.append(piece)
                runs.remove(upper)
                runs.append(upper)
                continue
            run = _Run([piece], piece.text, index, piece.left)
            if (
                upper
                and upper.beside
                and not next_dated
                and breadth(upper.text) < 60
                and not section_of(upper.text)
                and _is_note(upper.pieces[-1], piece, rows[max(0, index - 1) : index + 2], in_turn)
            ):
                run.beside, run.left = upper.beside, upper.left
            runs.append(run)
            new.append(run)
        if len(new) == len(row) > 1 and _written_across(row):
            for run in new:
                run.beside, run.left = None, run.pieces[0].left
        # Type of different sizes is often aligned at its top, so what stands side by side may be on two rows.
        above = [run for run in (starts[-1] if starts else []) if run.row == index - 1]
        free = [run for run in new if not run.beside]
        if free and above and all(_level(run.pieces[0], piece) for run in above for piece in row):
            free = [*above, *free]
        for run in free if len(free) > 1 else ():
            run.beside = free[0].beside or free[0]
        starts.append(new)
    return starts


def _written_across(row: Row) -> bool:
    """Whether the file gives these pieces one after the other, as it does the cells of a table's row."""
    return all(first.order is not None and first.order + 1 == second.order for first, second in pairwise(row))


def _level(upper: Piece, lower: Piece) -> bool:
    return not overlap(upper, lower) and lower.baseline - upper.baseline < 0.8 * max(upper.look.size, lower.look.size)


def _is_note(upper: Piece, piece: Piece, rows: list[Row], in_turn: bool) -> bool:
    """A note in the margin ("London", then the dates under it) stays with the line where it began."""
    if piece.bullet or breadth(piece.text) >= 40 or section_of(piece.text):
        return False
    size = piece.look.size
    across = [other for row in rows for other in row if not overlap(other, piece)]
    level = [other for other in across if abs(other.baseline - piece.baseline) < size]
    # Two columns need not keep step, so the prose may be half a line off.
    near = [other for other in across if upper.baseline + 1 < other.baseline < piece.baseline + size * 1.5]
    beside_prose = any(other.bullet or breadth(other.text) > 45 or starts_lower(other.text) for other in level) or any(
        breadth(other.text) > 45 for other in near
    )
    in_margin = beside_prose or upper.depth > 0 or (in_turn and bool(level))
    stands_out = piece.look.bold and size > upper.look.size + 1
    return in_margin and not stands_out and is_close(upper, piece, 2.2)


def _merged(starts: list[list[_Run]], headings: Sequence[Piece]) -> list[Paragraph]:
    groups: dict[_Run, list[_Run]] = {}
    for run in (run for row in starts for run in row):
        groups.setdefault(run.beside or run, []).append(run)
    paragraphs: list[Paragraph] = []
    for runs in groups.values():
        lefts = [run.left for run in runs]
        runs.sort(key=lambda run: min(left for left in lefts if left > run.left - 3))  # a column keeps its order
        group = [_paragraph(run) for run in runs]
        if len(group) > 1 and group[0].bullet and YEAR.search(group[-1].text) and not group[-1].bullet:
            group[0].bullet = False  # a marker before a job's title
        if len(runs) == 2 and not group[1].bullet and runs[1].left - runs[0].left < _LABEL_WIDTH:
            group[0].bullet = False  # a marker before a form's label
        if len(runs) > 1 and _is_set_like(runs[0], headings):
            paragraphs.append(group.pop(0))
        labels = [cell for cell in group if is_label(cell)]
        rest = [cell for cell in group if not is_label(cell)]
        heads = [cell for cell in rest if (section_of(cell.text) and not cell.bullet) or cell.look.size > 17]
        paragraphs += (
            heads
            + ([joined(labels)] if len(labels) > 1 else labels)
            + [cell for cell in rest if not any(cell is head for head in heads)]
        )
    return paragraphs


def _paragraph(run: _Run) -> Paragraph:
    first, text = run.pieces[0], clean(run.text).strip("| ")
    words = list(first.runs)
    for above, piece in pairwise(run.pieces):
        if f"{above.text} {piece.text}" in run.text:
            words.append((" ", piece.look))
        elif words and above.text + piece.text not in run.text:  # the hyphen went
            words[-1] = (words[-1][0][:-1], words[-1][1])
        words += piece.runs
    bold, links = marks_in(text, words)
    return Paragraph(text, first.look, first.bullet, bold=bold, links=links, margin=first.margin)


def _is_set_like(run: _Run, headings: Sequence[Piece]) -> bool:
    """Whether it has the look and the place of the usual headings, which are kept apart from the lines beside them."""
    first = run.pieces[0]
    alike = sum(
        heading.look == first.look
        and heading.text.isupper() == first.text.isupper()
        and min(abs(heading.left - first.left), abs(heading.right - first.right)) < 2
        for heading in headings
    )
    return alike > 1 and not YEAR.search(run.text)


def _join(first: str, second: str, vocabulary: frozenset[str] | None) -> str:
    if splits_address(first, second) or (
        vocabulary is None and re.search(r"\w-$", first[-2:]) and not _SUSPENDED.match(second)
    ):
        return first + second
    return first[:-1] + second if first.endswith("\xad") else join_wrapped(first, second, vocabulary or frozenset())
