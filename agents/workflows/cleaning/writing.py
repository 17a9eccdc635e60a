"""A cleaned table as CSV and XLSX, in which text stays text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence

_FORMULA = re.compile(r"\s*(?:[=@＝＠]|[+\-＋－](?![\d\s().,%/$€£¥-]*$|[\d.]+[eE][+-]?\d+$))")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """A cell that a spreadsheet would run gets an apostrophe. Numbers and phone numbers stay as they are."""
    text = io.StringIO()
    plain, quoted = csv.writer(text, lineterminator="\n"), csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [f"'{cell}" if _FORMULA.match(str(cell)) else str(cell) for cell in row]
        # Where the list separator is a semicolon or a tab, one that is not in quotes would start a cell.
        (quoted if any(";" in cell or "\t" in cell for cell in cells) else plain).writerow(cells)
    return text.getvalue()


def as_xlsx(rows: Sequence[Sequence[str]], numeric: Collection[int]) -> bytes:
    """Only plain numbers in the `numeric` columns become numbers, so 007 keeps its zeros and =1+1 is not run."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Cleaned")

    def cell_for(text: str, is_number: bool) -> object:
        if not text or (is_number and re.fullmatch(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?", text)):
            return float(text) if text else None
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for number, row in enumerate(rows):
        sheet.append([cell_for(text, number > 0 and index in numeric) for index, text in enumerate(row)])
    book.save(data)
    return data.getvalue()
