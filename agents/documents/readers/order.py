"""The reading order of what stands side by side: the cells of a table, and a sidebar."""

from collections.abc import Sequence
from dataclasses import replace

from ..periods import is_period
from ..plain import YEAR, breadth, ends_sentence
from ..sections import section_of
from .paragraphs import Cell, Paragraph


def table_order(rows: Sequence[Sequence[Cell]]) -> list[Paragraph]:
    """Row by row, unless the table only sets sections or jobs side by side. A row of short cells becomes one line."""
    ordered: list[Paragraph] = []
    for index, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if _starts_columns(cells):
            end = next((later for later in range(index + 1, len(rows)) if _ends_columns(row, rows[later])), len(rows))
            columns = [
                paragraph for column in zip(*rows[index:end], strict=True) for cell in column for paragraph in cell
            ]
            return ordered + columns + table_order(rows[end:])
        flat = [paragraph for cell in _dates_first(cells) for paragraph in cell]
        if len(flat) == len(cells) > 1 and all(map(is_label, flat)):
            flat = [joined(flat)]
        ordered += flat
    return ordered


def _starts_columns(cells: Sequence[Cell]) -> bool:
    return _sections_in(cells) > 1 or (len(cells) > 1 and all(is_period(cell[0].text) for cell in cells))


def _ends_columns(first: Sequence[Cell], row: Sequence[Cell]) -> bool:
    return len(row) != len(first) or (not _sections_in(first) and _sections_in(row) > 0)


def _sections_in(cells: Sequence[Cell]) -> int:
    return sum(any(section_of(paragraph.text) for paragraph in cell) for cell in cells)


def _dates_first(cells: list[Cell]) -> list[Cell]:
    """Dates in a narrow cell on the right belong with the job's title, not under its description."""
    if (
        len(cells) == 2
        and len(cells[1]) <= 3
        and all(map(is_label, cells[1]))
        and any(YEAR.search(line.text) for line in cells[1])
    ):
        cut = next((index for index, line in enumerate(cells[0]) if index and not is_label(line)), None)
        if cut:
            return [cells[0][:cut], cells[1], cells[0][cut:]]
    return cells


def is_label(paragraph: Paragraph) -> bool:
    """Whether it is short and plain enough to share a line with its neighbours."""
    text = paragraph.text
    wordy = len(text.split()) > 5 or breadth(text) - len(text) > 12
    prose = breadth(text) > 100 or (ends_sentence(text) and wordy and not YEAR.search(text))
    return bool(text) and not (paragraph.bullet or prose or paragraph.look.size > 17 or section_of(text))


def joined(cells: Sequence[Paragraph]) -> Paragraph:
    row = replace(cells[0], look=replace(cells[0].look, style="row", level=0))
    for cell in cells[1:]:
        parted = row.text.endswith((":", "：", "|", "–", "-", ",")) or cell.text[0] in "|:–-"
        row.extend(cell, row.text + (" " if parted else " | ") + cell.text)
    return row


def lift_contacts(main: list[Paragraph], sidebar: list[Paragraph], first_page: bool = True) -> list[Paragraph]:
    """Move what a sidebar holds before its first section into `main`, and return the rest."""
    cut = next(
        (index for index, line in enumerate(sidebar) if section_of(line.text) not in (None, "header")), len(sidebar)
    )
    place = len(main)
    if first_page and any("@" in line.text or section_of(line.text) for line in sidebar[:cut]):
        place = next((index for index, line in enumerate(main) if section_of(line.text)), len(main))
    main[place:place] = sidebar[:cut]
    return sidebar[cut:]
