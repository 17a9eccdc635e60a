"""Reads CSV and XLSX tables as people save them: any separator or encoding, with titles, gaps and footers."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from itertools import islice
from pathlib import PurePath

from pydantic import BaseModel

from ...errors import InputError
from .cells import Cell, is_missing, is_value, typed_columns

MAX_CELLS = 1_000_000
_MAX_COLUMNS = 500
_MAX_UNPACKED_BYTES = 100_000_000
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum|summe|gesamt|合计|总计", re.I)
_BYTE_ORDER_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))

Row = tuple[int, list[Cell]]  # with its number in the file


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: list[list[Cell]]
    notes: list[str] = []  # what was left out, to tell the person


def decoded(data: bytes) -> str:
    """Text in whichever encoding it was saved, with plain line ends."""
    return re.sub(r"\r+\n?", "\n", data.decode(_encoding(data), errors="replace")).lstrip("\ufeff").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, name in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return name
    if data[:400].count(0) > len(data[:400]) / 4:
        return "utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        # Western accents stand alone among plain letters, which is too little for detection to go on.
        if re.search(rb"[\x80-\xff]{4}", data):
            from charset_normalizer import from_bytes

            best = from_bytes(data[:100_000], cp_isolation=["gb18030", "cp1251", "cp932", "cp1252"]).best()
            return best.encoding if best else "cp1252"
        return "cp1252"
    return "utf-8"


def read_tables(data: bytes, filename: str) -> list[Table]:
    """One table for a CSV file, and one per sheet for a workbook."""
    stem = PurePath(filename).stem or "table"
    try:
        if data.startswith(b"PK\x03\x04"):
            sheets = _sheets(data)
            tables = [_table(title if len(sheets) > 1 else stem, rows, None) for title, rows in sheets.items()]
        else:
            tables = [_from_text(stem, decoded(data))]
        if not any(table.rows for table in tables):
            raise InputError("It has no rows of data under a row of headings.")
    except InputError as error:
        raise InputError(f"{filename or 'The table'} could not be read. {error}") from None
    return [table for table in tables if table.rows]


def _from_text(name: str, text: str) -> Table:
    if "\0" in text or text.startswith("%PDF"):
        raise InputError("It is not a CSV or XLSX file. Save it as one of those.")
    stated = re.match(r'"?sep=(.)"?\n', text, re.I)
    text = "\n" + text[stated.end() :] if stated else text
    try:
        separator = stated[1] if stated else max(",;\t|", key=lambda candidate: _fit(text, candidate))
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
        rows = _bounded((reader.line_num, row) for row in reader)
    except csv.Error:
        raise InputError("A quotation mark is opened and never closed, or a cell is far too long.") from None
    return _table(name, rows, "." if separator == "," else None)


def _fit(text: str, separator: str) -> tuple[float, bool, int]:
    """The share of rows with the usual width. On a tie, commas are more likely to be decimal marks."""
    rows = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 200) if row)
    width, count = max(((w, n) for w, n in widths.items() if w > 1), key=lambda item: item[1], default=(1, 0))
    share = count / widths.total() if widths else 0
    return (share, separator != ",", width) if share > 0.2 else (0, separator == ",", 1)


def _sheets(data: bytes) -> dict[str, list[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(item.file_size for item in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise InputError("It is too large once unpacked. Keep only the sheets and rows that you need.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {}
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # other programs often state them wrongly
            sheets[sheet.title] = _bounded(enumerate(sheet.iter_rows(values_only=True), start=1))
    except InputError:
        raise
    except Exception:  # openpyxl has no root for its errors
        raise InputError("It is damaged, or not an XLSX workbook. Save it again as XLSX or CSV.") from None
    return sheets


def _bounded(rows: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    """The rows that hold something, without their empty last cells."""
    kept, count = [], 0
    for number, row in rows:
        cells = [_cell(value) for value in row]
        while cells and cells[-1] == "":
            cells.pop()
        count += len(cells)
        if count > MAX_CELLS or len(cells) > _MAX_COLUMNS or number > 2 * MAX_CELLS:
            raise InputError(f"The limit is {MAX_CELLS:,} cells in {_MAX_COLUMNS} columns. Keep only what you need.")
        if cells:
            kept.append((number, cells))
    return kept


def _cell(value: object) -> Cell:
    if isinstance(value, date):
        return value.isoformat(" ", "seconds") if isinstance(value, datetime) else value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = "" if value is None else str(value)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")
    # ="007" is how spreadsheets are told to keep text as it is.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.strip()


def _filled(row: Row) -> int:
    return len(row[1]) - row[1].count("")


def _table(name: str, rows: list[Row], usual_mark: str | None) -> Table:
    if len(rows) < 2:
        return Table(name=name, columns=[], rows=[])
    start = _heading_index(rows)
    heading = rows[start][1]
    body = [row for row in rows[start + 1 :] if row[1] != heading]
    notes = []
    if len(body) > 2 and _is_units(body[0][1], body[1][1]):
        notes.append(f"Row {body.pop(0)[0]} of {name} was left out as a row of units.")
    while len(body) > 1 and _is_footer(body[-1], body[0]):
        number, cells = body.pop()
        notes.append(f"Row {number} of {name} ('{next(filter(None, cells), '')}') was left out as a total or a note.")
    for number, cells in body:
        if len(cells) > len(heading):
            raise InputError(
                f"Row {number} has {len(cells)} cells, but there are {len(heading)} headings. Give every column a "
                "heading, and put quotation marks around a cell that holds the separator."
            )
    columns = [[cells[index] if index < len(cells) else "" for _, cells in body] for index in range(len(heading))]
    used = [index for index, column in enumerate(columns) if heading[index] != "" or any(c != "" for c in column)]
    names = distinct_names([" ".join(str(heading[index]).split()) or f"column_{index + 1}" for index in used])
    typed = typed_columns(names, [columns[index] for index in used], usual_mark)
    for title, column in zip(names, typed, strict=True):
        if odd := _odd_one_out(column):
            notes.append(f"The column '{title}' of {name} was kept as text, as '{odd}' is not like its other values.")
    return Table(name=name, columns=names, rows=[list(row) for row in zip(*typed, strict=True)], notes=notes)


def _heading_index(rows: list[Row]) -> int:
    """The first row that is as wide as the table and mostly words."""
    width = Counter(len(cells) for _, cells in rows[:200]).most_common()
    usual = max(size for size, count in width if count == width[0][1])
    for index, row in enumerate(rows[:30]):
        cells = [cell for cell in row[1] if cell != ""]
        comment = str(cells[0]).startswith("# ")
        if len(row[1]) >= usual and (len(cells) + (row[1][0] == "")) * 2 > usual:
            years = sum(bool(re.fullmatch(r"(?:19|20)\d\d", str(cell))) for cell in cells)
            if is_value(row[1][0]) and sum(map(is_value, cells)) > years:
                break
            if not comment:
                return index
    raise InputError("It has no row of headings. Add one above the data, with a name for each column.")


def _is_units(cells: list[Cell], below: list[Cell]) -> bool:
    """Whether the row holds only short words, each above a number or a date."""
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if not is_missing(cell)]
    return bool(pairs) and all(len(str(cell)) <= 12 and not is_value(cell) and is_value(under) for cell, under in pairs)


def _odd_one_out(column: list[Cell]) -> Cell:
    """The word that keeps a column of numbers or dates from being read as such."""
    first_words = list(islice((cell for cell in column if not is_missing(cell) and not _is_plain(cell)), 50))
    words = [cell for cell in first_words if not is_value(cell)]
    filled = sum(not is_missing(cell) for cell in column)
    return words[0] if words and len(words) * 4 <= min(filled, 50) else None


def _is_plain(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(re.fullmatch(r"[\d.: -]+", cell))


def _is_footer(row: Row, first_row: Row) -> bool:
    first = next(cell for cell in row[1] if cell != "")
    if not isinstance(first, str) or is_value(first):
        return False
    is_note = _filled(row) == 1 and (":" in first or len(first.split()) > 2) and _filled(first_row) > 1
    return is_note or bool(_TOTAL.fullmatch(first))


def distinct_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free, count = name, 1
        while free.casefold() in taken:
            count += 1
            free = f"{name}_{count}"
        taken[free.casefold()] = free
    return list(taken.values())
