"""Finds the table in a file's rows: its headings, and which rows are data. Every table input is read through here."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from pydantic import BaseModel

from ...errors import InputError
from .cells import Cell, Order, is_missing, is_value, readings
from .grid import Grid, Row, read_grids, tidy
from .totals import totals

_MOST_ABOVE = 30
_MOST_NAMED = 8


class Sheet(BaseModel):
    """A table whose cells are as they were typed. `numbers` are its rows' numbers in the file."""

    name: str
    columns: list[str]
    rows: list[list[Cell]]
    numbers: list[int]
    empty: list[int] = []  # the numbers of empty rows between the others
    notes: list[str] = []  # what was left out, to tell the person
    usual_mark: str | None = None
    order: Order | None = None


def read_sheets(data: bytes, filename: str, order: Order | None = None) -> list[Sheet]:
    """One for a CSV file, and one for each sheet of a workbook or table of a Word file."""
    stem = PurePath(filename).stem or "table"
    try:
        grids = [grid for grid in read_grids(data) if len(grid.rows) > 1]
        sheets = [_sheet(grid.title if len(grids) > 1 else stem, grid, order) for grid in grids]
        if not any(sheet.rows for sheet in sheets):
            raise InputError("It has no rows of data under a row of headings.")
    except InputError as error:
        raise InputError(f"{filename or 'The table'} could not be read. {error}") from None
    return [sheet for sheet in sheets if sheet.rows]


def _sheet(name: str, grid: Grid, order: Order | None) -> Sheet:
    rows: list[Row] = [(number, list(map(tidy, cells))) for number, cells in grid.rows]
    start = _heading_index(rows)
    heading, notes = rows[start][1], []

    def tell(found: list[Row], what: str) -> None:
        for number, cells in found[:_MOST_NAMED]:
            notes.append(f"Row {number} of {name} ('{str(next(filter(None, cells), ''))[:40]}') {what}.")
        if len(found) > _MOST_NAMED:
            notes.append(f"Rows like that in {name}: {len(found) - _MOST_NAMED:,} more.")

    tell(rows[:start], "was left out, as it is above the headings")
    tell([row for row in rows[start + 1 :] if row[1] == heading], "was left out, as it repeats the headings")
    body = [row for row in rows[start + 1 :] if row[1] != heading]
    if len(body) > 2 and _is_units(body[0][1], body[1][1]):
        tell([body.pop(0)], "was left out as a row of units")
    end = _end_of_data(body)
    body, footer = body[:end], body[end:]
    for number, cells in body:
        if len(cells) > len(heading):
            raise InputError(
                f"Row {number} has {len(cells)} cells, but there are {len(heading)} headings. Give every column a "
                "heading, and put quotation marks around a cell that holds the separator."
            )
        cells += [""] * (len(heading) - len(cells))
    sure = dict(totals([cells for _, cells in body], len(heading))) if len(body) > 1 else {}
    tell([body[index] for index in sure if sure[index]], "was left out as a total")
    doubtful = "was kept, but may be a total. If it is, remove it from the file"
    tell([body[index] for index in sure if not sure[index]], doubtful)
    tell(footer, "was left out as a note")
    body = [row for index, row in enumerate(body) if not sure.get(index)]

    typed, numbers = dict(grid.rows), [number for number, _ in body]
    used = [i for i, title in enumerate(heading) if title != "" or any(cells[i] != "" for _, cells in body)]
    between = range(numbers[0], numbers[-1]) if numbers else ()
    return Sheet(
        name=name,
        columns=distinct_names(" ".join(str(heading[i]).split()) or f"column_{i + 1}" for i in used),
        rows=[[cells[i] if i < len(cells) else "" for i in used] for cells in map(typed.__getitem__, numbers)],
        numbers=numbers,
        empty=[number for number in between if number not in typed],
        notes=notes,
        usual_mark=grid.usual_mark,
        order=order,
    )


def _heading_index(rows: list[Row]) -> int:
    """The first row of words that is as wide as the table, unless it is one of the lines above a better one."""
    width = Counter(len(cells) for _, cells in rows[:200]).most_common()
    usual = max(size for size, count in width if count == width[0][1])
    wide = [
        index
        for index, (_, cells) in enumerate(rows[:_MOST_ABOVE])
        if len(cells) >= usual
        and (_filled(cells) + (cells[0] == "")) * 2 > usual
        and not str(next(filter(None, cells), "")).startswith("# ")
    ]
    for index in wide[1:8]:
        cells = rows[index][1]
        all_words = len(cells) == usual and not _values(cells) and not any(map(is_missing, cells[1:]))
        if all_words and index + 1 < len(rows) and _is_under_a_preamble(rows, index, [i for i in wide if i < index]):
            return index
    if not wide or (is_value(rows[wide[0]][1][0]) and _values(rows[wide[0]][1])):
        raise InputError("It has no row of headings. Add one above the data, with a name for each column.")
    return wide[0]


def _is_under_a_preamble(rows: list[Row], index: int, earlier: list[int]) -> bool:
    """Lines such as "Exported by,Ann" can be as wide as the table, and a row of data can be all words: "Bo,TBC"."""
    (number, cells), below = rows[index], rows[index + 1][1]
    first, *between = above = [rows[i][1] for i in earlier]
    if cells == first:
        return False
    if all(str(line[0]).endswith(":") for line in above):
        return True
    if not all(_values(row) for _, row in rows[index + 1 : index + 6]):
        return False
    if any(_shape(line) != _shape(below) for line in between if _values(line)) and not _values(first):
        return not any(_shape(line) == _shape(below) for line in between)
    after_a_gap = number - rows[index - 1][0] > 1 and rows[index + 1][0] - number == 1
    if _is_units(cells, below) and not after_a_gap and not _values(first):
        return False
    over_values = {cell for cell, under in zip(cells, below, strict=False) if is_value(under)}
    unlike_headings = _values(first) or _filled(first) < _filled(cells)
    no_data_above = not any(_shape(line) == _shape(below) for line in between)
    return bool(unlike_headings or (no_data_above and (after_a_gap or len(over_values) > 2)))


def _filled(cells: list[Cell]) -> int:
    return len(cells) - cells.count("")


def _values(cells: list[Cell]) -> int:
    """How many numbers and dates it has, apart from years, which head columns too."""
    return sum(is_value(cell) and not re.fullmatch(r"(?:19|20)\d\d", str(cell)) for cell in cells)


def _shape(cells: list[Cell]) -> list[tuple[bool, bool]]:
    return [(is_value(cell), bool(readings(cell))) for cell in cells]


def _is_units(cells: list[Cell], below: list[Cell]) -> bool:
    """Whether the row holds only short words, each above a number or a date."""
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if not is_missing(cell)]
    return bool(pairs) and all(len(str(cell)) <= 12 and not is_value(cell) and is_value(under) for cell, under in pairs)


def _end_of_data(body: list[Row]) -> int:
    """Notes under a table are lone cells that are unlike their column, or that a gap sets apart."""
    end = len(body)
    while end > 1 and _filled(body[end - 1][1]) == 1 and _filled(body[0][1]) > 1:
        end -= 1
    for index in range(end, min(len(body), end + 200)):
        number, cells = body[index]
        text, place = cells[-1], len(cells) - 1
        column = [row[place] for _, row in body[: min(end, 200)] if place < len(row) and row[place] != ""]
        if isinstance(text, str) and not is_value(text):
            longest = max((len(str(cell).split()) for cell in column), default=0)
            marked = re.match(r"[#*(]|[^:]{1,30}: ", text) and not any(": " in str(cell) for cell in column)
            apart = number - body[index - 1][0] > 1 and len(text.split()) > 1
            if marked or apart or len(text.split()) > longest + 2 or (column and all(map(is_value, column))):
                return index
    return len(body)


def distinct_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free, count = name, 1
        while free.casefold() in taken:
            count += 1
            free = f"{name}_{count}"
        taken[free.casefold()] = free
    return list(taken.values())
