"""Finds the date, prices and volume in a table of daily prices."""

import re
from datetime import date, timedelta

from ...errors import InputError
from .cells import Cell, is_missing, is_value, typed_columns
from .tables import AS_WRITTEN, Table

_HEADINGS = {
    "date": ("date", "datum", "day", "time", "timestamp", "datetime", "fecha", "日期", "交易日期", "时间"),
    "open": ("open", "opening", "eröffnung", "erster", "开盘", "开盘价"),
    "high": ("high", "highest", "hoch", "tageshoch", "最高", "最高价"),
    "low": ("low", "lowest", "tief", "tagestief", "最低", "最低价"),
    "close": ("close", "closing", "schluss", "schlusskurs", "收盘", "收盘价", "last", "price", "kurs", "cierre"),
    "volume": ("volume", "vol", "volumen", "stück", "stücke", "成交量"),
}
_SUFFIXES = {"K": 1e3, "M": 1e6, "B": 1e9}
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def price_table(table: Table) -> Table:
    """The columns date and close, and open, high, low and volume where given, with the oldest day first."""
    where = {role: index for role in _HEADINGS if (index := _column(table.columns, role)) is not None}
    if mixed := [name for name in table.mixed if _column([name], "close") is not None]:
        raise InputError(f"The column '{mixed[0]}' mixes currencies. Give the prices in one.")
    for role in ("date", "close"):
        if role not in where:
            headings = ", ".join(table.columns)
            raise InputError(f"The prices need a column headed '{role.title()}'. The file has: {headings}.")
    columns = {role: _as_written(table, index) for role, index in where.items()}
    written = columns.pop("date")
    dates = [_day(cell, written) for cell in written]
    numbers = {role: _numbers(table.columns[where[role]], cells) for role, cells in columns.items()}
    days: dict[str, list[Cell]] = {}
    for index, day in enumerate(dates):
        row: list[Cell] = [day, *(values[index] for values in numbers.values())]
        close = numbers["close"][index]
        if close is not None and close <= 0:
            raise InputError(f"The closing price on {day} is {close:g}. Correct that row, or remove it.")
        if close is not None and days.setdefault(day, row) != row:
            raise InputError(f"There are different prices for {day}. Give one company's prices, with one row a day.")
    if len(days) < 2:
        raise InputError("The prices need at least two days with a closing price.")
    gaps = numbers["close"].count(None)
    notes = table.left_out + [f"Rows with no closing price were left out: {gaps}."] * bool(gaps)
    return Table(name=table.name, columns=["date", *numbers], rows=[days[day] for day in sorted(days)], notes=notes)


def _as_written(table: Table, index: int) -> list[Cell]:
    """With its stray words put back, as a price may not be quietly left out."""
    beside = index + (table.columns[index + 1 : index + 2] == [table.columns[index] + AS_WRITTEN])
    return [row[index] if row[beside] is None else row[beside] for row in table.rows]


def _column(headings: list[str], role: str) -> int | None:
    """The plainest heading for the role, so that "Close" wins over "Adj Close"."""
    words = [re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()) for name in headings]
    others = {name for other, names in _HEADINGS.items() if other != role for name in names} - {"price", "day"}
    for name in _HEADINGS[role]:
        fitting = [i for i, found in enumerate(words) if name in found and (name != "price" or not others & set(found))]
        if fitting:
            return min(fitting, key=lambda index: (words[index][0].startswith("adj"), len(words[index])))
    return None


def _day(cell: Cell, column: list[Cell]) -> str:
    try:
        if isinstance(cell, int | float) and 10_000 < cell < 80_000:
            return (_SPREADSHEET_EPOCH + timedelta(days=int(cell))).isoformat()
        if isinstance(cell, int) and 1e8 < cell < 1e13:  # seconds or milliseconds since 1970
            return (date(1970, 1, 1) + timedelta(seconds=cell if cell < 1e10 else cell / 1000)).isoformat()
        return date.fromisoformat(str(cell)[:10]).isoformat()
    except ValueError:
        culprit = next((other for other in column if not is_value(other)), cell)
        shown = f"'{culprit}' is not a date" if culprit else "a row has no date"
        raise InputError(f"In the prices, {shown}. Write dates as 2024-01-31.") from None


def _numbers(heading: str, cells: list[Cell]) -> list[float | None]:
    scales = [_SUFFIXES.get(cell[-1:], 1) if isinstance(cell, str) else 1 for cell in cells]
    bare = [str(cell)[:-1].strip() if scale > 1 else cell for cell, scale in zip(cells, scales, strict=True)]
    values = typed_columns([heading], [bare], None)[0]
    if words := [cell for cell in values if isinstance(cell, str) and not is_missing(cell)]:
        culprit = next((cell for cell in words if not is_value(cell)), words[0])
        raise InputError(f"In the column '{heading}', '{culprit}' is not a number. Correct it, or leave it empty.")
    return [v * scale if isinstance(v, int | float) else None for v, scale in zip(values, scales, strict=True)]
