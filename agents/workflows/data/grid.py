"""From a file's bytes to its rows of cells, exactly as they were typed: CSV, XLSX, or the tables of a Word file."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from ...errors import InputError
from .cells import Cell

MAX_CELLS = 1_000_000
_MAX_COLUMNS = 500
_MAX_UNPACKED_BYTES = 100_000_000
_FENCE = re.compile(r"^ {0,3}(?:```|~~~).*$", re.M)
_RULE = re.compile(r"[-=_+|:,;\t ─━═┼]+")
_SIGN_IN_A_FORMAT = re.compile(r'\[\$([^\]-]+)|(?<!\[)([$€£¥₹₩])|"([A-Z]{3})"')

Row = tuple[int, list[Cell]]  # with its number in the file


@dataclass(frozen=True)
class Grid:
    """`rows` are those that hold something. `usual_mark` is the decimal mark that the format implies."""

    title: str
    rows: list[Row]
    usual_mark: str | None = None


def decoded(data: bytes) -> str:
    """Text in whichever encoding it was saved, with plain line ends."""
    from ...documents.readers.text import decode

    return re.sub(r"\r+\n?", "\n", decode(data)).lstrip("\ufeff").rstrip("\x1a")


def tidy(cell: Cell) -> Cell:
    """Without what cannot be seen."""
    if not isinstance(cell, str):
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")
    return cell.strip()


def read_grids(data: bytes) -> list[Grid]:
    if not data.startswith(b"PK\x03\x04"):
        return [_from_text(decoded(data))]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(item.file_size for item in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise InputError("It is too large once unpacked. Keep only the sheets and rows that you need.")
            is_word = "word/document.xml" in archive.namelist()
        return list(_word_tables(data) if is_word else _sheets(data))
    except InputError:
        raise
    except Exception:  # neither library has a root for its errors
        raise InputError("It is damaged, or not an XLSX workbook. Save it again as XLSX or CSV.") from None


def _from_text(text: str) -> Grid:
    if text.count("\0") > 3 or text.startswith("%PDF") or "\0" in text[:16]:
        raise InputError("It is not a CSV or XLSX file. Save it as one of those.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} holds a null character, so the file may be damaged. Save it again.")
    before, *fenced = _FENCE.split(text)
    if fenced and before.count("\n") <= 10 and before.count('"') % 2 == 0 and fenced[0].strip():
        if any(part.strip() for part in fenced[2::2]):
            raise InputError("It holds several fenced blocks. Keep one table in each file.")
        text = "\n" * before.count("\n") + fenced[0]  # the words around a fence are a chat's, not the table's
    stated = re.match(r'"?sep=(.)"?\n', text, re.I)
    text = "\n" + text[stated.end() :] if stated else text
    try:
        separator = stated[1] if stated else max(",;\t|", key=lambda candidate: _fit(text, candidate))
        # Spaces after a separator are the cell's own, unless a quotation mark shows that they are padding.
        padded = separator != " " and f'{separator} "' in re.sub(" +", " ", text)
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=padded)
        rows = _bounded(enumerate(reader, start=1))
    except csv.Error:
        raise InputError("A quotation mark is opened and never closed, or a cell is far too long.") from None
    if text.count('"') % 2 and rows and str(rows[-1][1][-1]).strip().count("\n"):
        raise InputError(f"A quotation mark is opened in row {rows[-1][0]} and never closed.")
    if separator == "|":  # its padding is layout
        rows = [(number, list(map(tidy, cells))) for number, cells in rows]
    return Grid("", rows, "." if separator == "," else None)


def _fit(text: str, separator: str) -> tuple[float, bool, int]:
    """The share of rows with the usual width. On a tie, commas are more likely to be decimal marks."""
    rows = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 200) if row)
    width, count = max(((w, n) for w, n in widths.items() if w > 1), key=lambda item: item[1], default=(1, 0))
    share = count / widths.total() if widths else 0
    return (share, separator != ",", width) if share > 0.2 else (0, separator == ",", 1)


def _sheets(data: bytes) -> Iterator[Grid]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # other programs often state them wrongly
        signs: dict[int, dict[int, str]] = defaultdict(dict)
        rows = _bounded(
            (number, _as_shown(row, number, signs)) for number, row in enumerate(sheet.iter_rows(), start=1)
        )
        # A currency that only the cell's format gives matters where a column has several.
        for index, by_row in ((i, found) for i, found in signs.items() if len(set(found.values())) > 1):
            for number, cells in (row for row in rows if row[0] in by_row):
                amount = float(cells[index] or 0)
                cells[index] = f"{by_row[number]} {amount:.{2 if round(amount, 2) == amount else 6}f}"
        yield Grid(sheet.title, rows)


def _as_shown(row: Iterable[Any], number: int, signs: dict[int, dict[int, str]]) -> Iterator[object]:
    for index, cell in enumerate(row):
        value = cell.value
        if type(value) in (int, float) and (shape := cell.number_format) != "General":
            if re.fullmatch("00+", shape) and isinstance(value, int):
                value = str(value).zfill(len(shape))
            elif sign := _SIGN_IN_A_FORMAT.search(shape):
                signs[index][number] = sign[1] or sign[2] or sign[3]
        yield value


def _word_tables(data: bytes) -> Iterator[Grid]:
    import docx

    for count, table in enumerate(docx.Document(io.BytesIO(data)).tables, start=1):
        yield Grid(f"Table {count}", _bounded(enumerate(map(_word_cells, table.rows), start=1)))


def _word_cells(row: Any) -> Iterator[str]:
    """An empty or merged cell keeps its place, and a merged one's text is given once."""
    yield from [""] * min(row.grid_cols_before, _MAX_COLUMNS)
    for cell in row._tr.tc_lst:
        yield "\n".join(paragraph.text for paragraph in cell.p_lst)
        yield from [""] * min(cell.grid_span - 1, _MAX_COLUMNS)


def with_empty_cells_named(data: bytes) -> bytes:
    """A Word file whose tables say "(empty)" in their gaps, so that as text each value stays under its heading."""
    import docx

    try:
        document, changed = docx.Document(io.BytesIO(data)), io.BytesIO()
        for table in (table for table in document.tables if len(table.rows) > 1):
            for cells in (row._tr.tc_lst for row in table.rows):
                empty = [cell for cell in cells if not any(text.strip() for text in cell.xpath(".//w:t/text()"))]
                for cell in empty if len(empty) < len(cells) else ():
                    cell.add_p().add_r().text = "(as above)" if cell.vMerge == "continue" else "(empty)"
        document.save(changed)
    except Exception:  # the document reader is more forgiving than this library
        return data
    return changed.getvalue()


def _bounded(rows: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    """The rows that hold something, without their empty last cells. A rule of dashes holds nothing."""
    kept: list[Row] = []
    count = 0
    for number, row in rows:
        cells = [_cell(value) for value in row]
        while cells and tidy(cells[-1]) == "":
            cells.pop()
        count += len(cells)
        if count > MAX_CELLS or len(cells) > _MAX_COLUMNS or number > 2 * MAX_CELLS:
            raise InputError(f"The limit is {MAX_CELLS:,} cells in {_MAX_COLUMNS} columns. Keep only what you need.")
        if not all(isinstance(cell, str) and (not cell or _RULE.fullmatch(cell)) for cell in cells):
            kept.append((number, cells))
    return kept


def _cell(value: object) -> Cell:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = "" if value is None else value.isoformat() if isinstance(value, date) else str(value)
    # ="007" is how spreadsheets are told to keep text as it is.
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text
