"""A table with its numbers and dates read, arranged so that no sum over a column can be quietly wrong."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from ...errors import InputError
from .cells import Cell, Order, currencies_of, currency_of, is_missing, typed_columns, value_kind, with_day_numbers_read
from .grid import tidy
from .sheets import Sheet, distinct_names, read_sheets

AS_WRITTEN = " as written"  # ends the heading of the column that keeps another's stray words


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: list[list[Cell]]
    notes: list[str] = []  # what was left out or rearranged, to tell the person
    left_out: list[str] = []  # those of the notes that are about rows or sheets, and not about a column
    mixed: list[str] = []  # the headings of columns that were split by currency


def read_tables(data: bytes, filename: str, order: Order | None = None) -> list[Table]:
    """`order` says whether the day or the month comes first, in dates that do not show it."""
    sheets = read_sheets(data, filename, order)
    try:
        return [typed_table(sheet) for sheet in sheets]
    except InputError as error:
        raise InputError(f"{filename or 'The table'} could not be read. {error}") from None


def typed_table(sheet: Sheet) -> Table:
    notes, mixed = list(sheet.notes), []
    parts: list[tuple[str, list[Cell], bool]] = []
    for title, cells in zip(sheet.columns, zip(*sheet.rows, strict=True), strict=True):
        column = [tidy(cell) for cell in cells]
        if (dated := with_day_numbers_read(title, column)) != column:
            notes.append(f"The numbers in '{title}' of {sheet.name} were read as a spreadsheet's dates.")
        parts += (apart := list(_apart(title, dated, f"'{title}' of {sheet.name}", notes)))
        mixed += [title] * (apart[0][0] != title)
        if 1 < len(codes := set(column) - {""}) < 30 and all(len(str(c)) < 4 and currency_of(f"{c} 1") for c in codes):
            notes.append(f"'{title}' of {sheet.name} names several currencies. Add amounts up for each one separately.")
    names = distinct_names(title for title, _, _ in parts)
    typed = typed_columns(names, [column for _, column, _ in parts], sheet.usual_mark, sheet.order)
    columns = [
        [c or None for c in given] if as_is else read for (_, given, as_is), read in zip(parts, typed, strict=True)
    ]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return Table(name=sheet.name, columns=names, rows=rows, notes=notes, left_out=sheet.notes, mixed=mixed)


def _apart(title: str, column: list[Cell], where: str, notes: list[str]) -> Iterator[tuple[str, list[Cell], bool]]:
    """Each currency gets a column of its own, and so do words such as "TBC", which would count as 0."""
    kind, strays = value_kind(column)
    if not kind:
        yield title, column, False
        return
    values = ["" if cell in strays else cell for cell in column]
    signs = currencies_of(cell for cell in dict.fromkeys(values) if kind == "number" and not is_missing(cell))
    if len(currencies := list(dict.fromkeys(filter(None, signs.values())))) > 1:
        notes.append(f"{where} mixes {' and '.join(currencies)}, so each has a column of its own.")
        for sign in dict.fromkeys(signs.values()):
            yield f"{title} {_in_letters(sign)}", [cell if signs.get(cell) == sign else "" for cell in values], False
    else:
        yield title, values, False
    if strays:
        count, example = sum(cell in strays for cell in column), next(cell for cell in column if cell in strays)
        notes.append(
            f"{where} has cells that are not {kind}s, such as '{str(example)[:40]}' ({count:,} in all). They are "
            f"left out of sums and averages, and kept under '{title}{AS_WRITTEN}'."
        )
        yield title + AS_WRITTEN, [cell if cell in strays else "" for cell in column], True


def _in_letters(sign: str) -> str:
    return re.sub(r"\$", " dollars", sign).replace("¥", "yen or yuan").strip() or "no currency"
