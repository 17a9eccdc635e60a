"""Reads a column's numbers and dates however they are spelt. A spelling with two readings is refused, with why."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Literal

from ...errors import InputError

Cell = str | int | float | None
Order = Literal["day", "month"]  # which comes first in a date

_MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "\\n", "?", "."})
_ERROR = re.compile(r"#(?:DIV/0|VALUE|REF|NUM|NULL|WERT)!|#NAME\?|#NV|-?[Ii]nf(?:inity)?")
_CODES = "USD EUR GBP CHF CNY RMB JPY CAD AUD NZD INR KRW SEK NOK DKK PLN CZK HUF BRL MXN ZAR SGD HKD AED"
_UNIT = rf"(?:[A-Z]{{0,2}}[$€£¥₹₩元]|{'|'.join(_CODES.split())}|kr|zł)"
_SAME_CURRENCY = {"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "元": "CNY", "RMB": "CNY", "zł": "PLN", "US$": "USD"}
_DATE_WORDS = frozenset({"date", "dates", "dated", "datum", "fecha", "dob", "birthday", "deadline", "timestamp"})
_PLAIN = re.compile(r"\d+(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_NUMBER = re.compile(rf"([+-]?)(?:{_UNIT} ?)?([+-]?)([.,]?\d[\d.,' ]*?)([eE][+-]?\d{{1,3}})? ?(?:{_UNIT}|%)?(-?)")
_WITH_MARK = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:(?:[{group}' ]\d{{3}})+|(?:,\d\d)+,\d{{3}}))(?:[{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_TIME = re.compile(r"(?:T|,? )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?$", re.I)
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar janvier enero", "feb february februar février febrero",
            "mar march mär mrz märz mars marzo", "apr april avril abril", "may mai mayo", "jun june juni juin junio",
            "jul july juli juillet julio", "aug august août agosto", "sep sept september septembre septiembre",
            "oct october okt oktober octobre octubre", "nov november novembre noviembre",
            "dec december dez dezember décembre diciembre",
        ),
        start=1,
    )
    for name in names.split()
}  # fmt: skip
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.I)


def is_missing(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and (cell.casefold() in _MISSING or bool(_ERROR.fullmatch(cell))))


def is_value(cell: Cell) -> bool:
    """Whether it is a number or a date, which a heading seldom is."""
    return bool(readings(cell) or dates_of(cell)) if isinstance(cell, str) else cell is not None


def currency_of(cell: Cell) -> str:
    found = re.search(_UNIT, unicodedata.normalize("NFKC", cell)) if isinstance(cell, str) and readings(cell) else None
    return _SAME_CURRENCY.get(found[0], found[0]) if found else ""


def currencies_of(cells: Iterable[Cell]) -> dict[Cell, str]:
    """Each cell's currency, if it names one. A bare $ or ¥ is the one currency of that sign which the others name."""
    found = {cell: currency_of(cell) for cell in cells}
    for sign, codes in (("$", {"USD", "CAD", "AUD", "NZD", "SGD", "HKD"}), ("¥", {"CNY", "JPY"})):
        if len(named := codes & set(found.values())) == 1:
            found = {cell: next(iter(named)) if currency == sign else currency for cell, currency in found.items()}
    return found


def value_kind(column: Sequence[Cell]) -> tuple[Literal["number", "date", ""], set[Cell]]:
    """What most of a column is, and its other cells. Codes, such as those with leading zeros, are neither."""
    filled = [cell for cell in column if not is_missing(cell)]
    distinct = set(filled)
    kind: Literal["number", "date"]
    for kind, read in (("number", readings), ("date", dates_of)):
        strays = {cell for cell in distinct if not read(cell)}
        count = sum(cell in strays for cell in filled)
        mostly = 2 * count <= len(filled) or (len(strays) == 1 and len(distinct) > 2)
        coded = kind == "number" and any(
            re.fullmatch(r"'?(?:0\d[\d -]*|\+[\d ()-]{9,}|\d{16,})", str(c)) for c in strays
        )
        if strays != distinct and mostly and not coded:
            return kind, strays
    return "", set()


def with_day_numbers_read(heading: str, column: list[Cell]) -> list[Cell]:
    """A spreadsheet's day numbers, such as 45292, become ISO dates under a heading or among cells that are dates."""
    numbers = {cell for cell in set(column) if _PLAIN.fullmatch(str(cell))}
    if not numbers or any(day_number_read(cell) == cell for cell in numbers):
        return column
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())
    named = any(word in _DATE_WORDS or word.endswith(("datum", "日期")) for word in words[:1] + words[-1:])
    named = (named or words == ["day"] or words[1:][-1:] in (["at"], ["on"])) and words[-2:] != ["to", "date"]
    among_dates = sum(bool(dates_of(cell)) for cell in set(column) - numbers) >= len(numbers)
    return list(map(day_number_read, column)) if named or among_dates else column


def day_number_read(cell: Cell) -> Cell:
    days = float(str(cell).replace(",", ".")) if _PLAIN.fullmatch(str(cell)) else 0
    if not 10_000 < days < 80_000:
        return cell
    return str(_SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")


def typed_columns(
    names: Sequence[str], columns: Sequence[Sequence[Cell]], usual_mark: str | None, chosen: Order | None = None
) -> list[list[Cell]]:
    """A column becomes numbers, or ISO dates, if all of its cells are. What one column shows settles the others.

    `usual_mark` is the decimal mark that the file's format implies, and `chosen` the person's order of
    day and month. Both are for when no cell settles it.
    """
    numbers = [_options(column, readings) for column in columns]
    dates = [None if found else _options(column, dates_of) for column, found in zip(columns, numbers, strict=True)]
    mark, order = _settled(numbers) or usual_mark, chosen or _settled(dates)
    typed = []
    for name, column, as_numbers, as_dates in zip(names, columns, numbers, dates, strict=True):
        if options := as_numbers or as_dates:
            typed.append(_chosen(name, column, options, mark if as_numbers else order, chosen))
        else:
            typed.append([None if cell == "" else cell for cell in column])
    return typed


Options = list[dict[str, Cell]]  # for each cell, its value under each convention that can read it


def _options(column: Sequence[Cell], read: Callable[[Cell], dict[str, Cell]]) -> Options | None:
    options: Options = []
    for cell in column:
        if is_missing(cell):
            options.append({})
        elif found := read(cell):
            options.append(found)
        else:
            return None
    return options if any(options) else None


def _conventions(options: Options) -> set[str]:
    return set.intersection(*(set(option) for option in options if option))


def _settled(columns: Sequence[Options | None]) -> str | None:
    shown = {found.pop() for options in columns if options and len(found := _conventions(options)) == 1}
    return shown.pop() if len(shown) == 1 else None


def _chosen(name: str, column: Sequence[Cell], options: Options, usual: str | None, chosen: Order | None) -> list[Cell]:
    possible = _conventions(options)
    convention = usual if usual in possible and len(possible) > 1 else possible.pop() if len(possible) == 1 else None
    convention = convention or chosen
    values: list[Cell] = []
    for cell, option in zip(column, options, strict=True):
        meant = [option[convention]] if convention and convention in option else list(dict.fromkeys(option.values()))
        if len(meant) > 1:
            advice = (
                "Choose whether the day or the month comes first (--dates on the command line)"
                if isinstance(meant[0], str)
                else "Write numbers as 1234.50, or save the table as XLSX"
            )
            raise InputError(
                f"In the column '{name}', '{cell}' could mean {meant[0]} or {meant[1]}, and the rest of the file "
                f"does not settle it. {advice}."
            )
        values.append(meant[0] if meant else None)
    return values


def readings(cell: Cell) -> dict[str, Cell]:
    """The number, by decimal mark."""
    if not isinstance(cell, str):
        return {".": cell, ",": cell}
    if len(cell) > 40:
        return {}
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").replace("’", "'").lstrip("'")
    found = _NUMBER.fullmatch(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
    # Leading zeros, a plus before many digits and very long runs mark a code or a phone number.
    if not found or re.match(r"0\d|\d{16}", found[3]) or (found[1] == "+" and re.fullmatch(r"[\d ]{9,}", found[3])):
        return {}
    sign = -1 if "-" in (found[1], found[2], found[5]) else 1
    read: dict[str, Cell] = {}
    for mark, pattern in _WITH_MARK.items():
        if pattern.fullmatch(found[3]):
            digits = re.sub(rf"[^\d{mark}]", "", found[3]).replace(",", ".") + (found[4] or "")
            number = sign * (int(digits) if digits.isdigit() else float(digits))
            if math.isfinite(number):
                read[mark] = number
    return read


def dates_of(cell: Cell) -> dict[str, Cell]:
    """The ISO date, by whether the day or the month comes first."""
    if not isinstance(cell, str) or len(cell) > 50:
        return {}
    text, clock = _WEEKDAY.sub("", unicodedata.normalize("NFKC", cell).lstrip("'")), ""
    if found := _TIME.search(text):
        hour = int(found[1]) % 12 + 12 * (found[4].lower() == "pm") if found[4] else int(found[1])
        try:
            moment = time(hour, int(found[2]), int(found[3] or 0))
        except ValueError:
            return {}
        text, clock = text[: found.start()], "" if moment == time() else f" {moment}"
    read: dict[str, Cell] = {}
    for order, (year, month, day) in _date_parts(text).items():
        try:
            full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900)
            read[order] = date(full_year, int(month), int(day)).isoformat() + clock
        except ValueError:
            continue
    return read


def _date_parts(text: str) -> dict[str, tuple[str, str, str]]:
    if found := re.fullmatch(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?", text):
        return dict.fromkeys(("day", "month"), (found[1], found[2], found[3]))
    if found := re.fullmatch(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})|(\d\d)\.(\d\d)\.(\d\d)", text):
        day, month, year = filter(None, found.groups())
        return dict.fromkeys(("day", "month"), (year, month, day))
    if found := re.fullmatch(r"(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)", text):
        return {"day": (found[4], found[3], found[1]), "month": (found[4], found[1], found[3])}
    parts = re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text.casefold()))
    months, digits = [part for part in parts if part in _MONTHS], [part for part in parts if part.isdecimal()]
    if (len(parts), len(months), len(digits)) == (3, 1, 2):
        day, year = reversed(digits) if len(digits[0]) == 4 else digits
        if len(year) in (2, 4):
            return dict.fromkeys(("day", "month"), (year, str(_MONTHS[months[0]]), day))
    return {}
