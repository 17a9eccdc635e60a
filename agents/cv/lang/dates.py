"""Dates as people type them on a CV, in English, German and Chinese."""

import calendar
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

_MONTH_NAMES = (
    "january jan januar jänner jän", "february feb februar", "march mar märz mär mrz maerz", "april apr", "may mai",
    "june jun juni", "july jul juli", "august aug", "september sept sep", "october oct oktober okt", "november nov",
    "december dec dezember dez",
)  # fmt: skip
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()} | {
    "spring": 4, "frühjahr": 4, "summer": 7, "sommer": 7, "autumn": 10, "fall": 10, "herbst": 10, "winter": 1,
    "q1": 2, "q2": 5, "q3": 8, "q4": 11,
}  # fmt: skip
_NAME = rf"(?<![a-zäöü])(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![a-zäöü])\.?"
_YEAR = r"(?:19[5-9]\d|20\d\d)"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_POINT = "|".join(
    (
        rf"(?:{_DAY}(?:st|nd|rd|th|\.)? )?{_NAME}(?: {_DAY}(?:st|nd|rd|th)?,?)?[ ,/-]{{0,2}}{_YEAR}",
        rf"{_NAME}(?: ?'| |-)\d\d",
        rf"{_YEAR} ?年(?: ?{_MONTH} ?月(?: ?{_DAY} ?日)?)?",
        rf"{_YEAR}[./-]{_MONTH}[./-]{_DAY}(?![\d./])",
        rf"{_YEAR}[./-]{_MONTH}(?!\d|[./]\d)月?",
        rf"{_DAY}[./-]{_DAY}[./-]{_YEAR}",
        rf"{_MONTH}(?: ?/ ?|\. ?|-){_YEAR}",
        rf"{_YEAR}(?: {_NAME})?",
        r"(?:1[0-2]|0[1-9])/\d\d",
        r"'\d\d",
    )
)
_NOW = (
    r"(?:(?:the )?present(?: day)?|current(?:ly)?|now|today|date|ongoing|heute|jetzt|aktuell|dato|laufend|derzeit)\b"
    r"|至今|现在|目前|今"
)
_TO = r" ?(?:-{1,3} ?(?:to |bis )?|~|→|至|到|(?:up to|to|until|till?|through|thru|bis(?: zum)?)\b) ?"
_NOT_AMOUNT = r"(?!\d|[.,]\d{3}| ?(?:%|€|元|人|名|万|(?:hours|hrs|words|units|people|customers|euro?s?|kg|rpm)\b))"
_RANGE = re.compile(
    rf"(?<![\d£$€¥])(?<!\d-)(?:(?P<start>{_POINT})(?:(?:{_TO}| ?(?=至今))(?P<now>{_NOW})|{_TO}(?P<end>{_POINT})"
    rf"|(?P<open> onwards?| ?起| ?- ?(?=$|\)|[,|] (?!{_POINT}))))"
    rf"|(?P<year>{_YEAR}) ?[-/] ?(?P<short>\d\d)(?![./]\d)"
    rf"|(?P<month>{_NAME}|{_MONTH}){_TO}(?P<same>{_NAME} ?{_YEAR}|{_MONTH}[./]{_YEAR})"
    rf"|(?P<first>{_YEAR} ?年 ?{_MONTH} ?月){_TO}(?P<last>{_MONTH}) ?月"
    rf"|\b(?:since|seit|ab) (?P<since>{_POINT})){_NOT_AMOUNT}",
    re.MULTILINE,
)
_SINGLE = re.compile(rf"(?<![\d£$€¥a-z])(?=.{{0,20}}?(?:{_YEAR}|'\d\d))(?:{_POINT}){_NOT_AMOUNT}")
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("’‘`", "'") | {"〜": "~"})


@dataclass(frozen=True)
class DateRange:
    """A month runs from its first day to its last. A bare year means mid-year, so 2016 to 2019 is three years."""

    start: date
    end: date
    ongoing: bool = False


def date_ranges(text: str, today: date | None = None) -> list[DateRange]:
    """Every period named in the text, in order. A single date is not a period."""
    today = today or date.today()
    found = (_range(match, today) for match in _RANGE.finditer(_plain(text)))
    return [period for period in found if period]


def years_covered(ranges: Iterable[DateRange]) -> float:
    """Years inside at least one of the ranges, in whole months."""
    days = reached = 0
    for period in sorted(ranges, key=lambda period: period.start):
        end = period.end.toordinal() + 1
        days += max(0, end - max(reached, period.start.toordinal()))
        reached = max(reached, end)
    return round(days / 365.25 * 12) / 12


def without_dates(text: str) -> str:
    """What is left, in lower case, once periods and single dates are taken out."""
    return _SINGLE.sub(" ", _RANGE.sub(" ", _plain(text))).strip()


def has_date(text: str) -> bool:
    return bool(_SINGLE.search(_plain(text)) or date_ranges(text))


def starts_with_period(text: str) -> bool:
    return bool(_RANGE.match(_plain(text).lstrip("([ ")))


def _plain(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).translate(_PLAIN).lower())


def _range(match: re.Match[str], today: date) -> DateRange | None:
    end: tuple[int, int | None] | None
    if match["year"]:
        year = int(match["year"])
        start: tuple[int, int | None] = (year, None)
        end = (year + (int(match["short"]) - year) % 100, None)
        if not 0 < end[0] - year <= 30 or end[0] > today.year + 6 or (year >= 2000 and int(match["short"]) <= 12):
            return None  # "2005-06" may as well be June 2005
    elif match["month"]:
        end = _point(match["same"], today)
        month = _MONTHS.get(match["month"].rstrip(".")) or int(match["month"])
        start = (end[0] - (month > (end[1] or 12)), month)
    elif match["first"]:
        start = _point(match["first"], today)
        end = (start[0], int(match["last"]))
    else:
        start = _point(match["start"] or match["since"], today)
        end = _point(match["end"], today) if match["end"] else None
    if start[0] > today.year + 1 or (end and (end[0] < start[0] or end[0] > today.year + 10)):
        return None
    first = date(start[0], start[1] or 7, 1)
    if end is None:
        return DateRange(min(first, today), today, ongoing=True)
    if end[0] == start[0] and not (start[1] and end[1]):
        first, end = date(start[0], start[1] or 1, 1), (end[0], end[1] or (12 if start[1] else 6))
    last = date(end[0], end[1] or 6, calendar.monthrange(end[0], end[1] or 6)[1])
    return DateRange(first, last) if first <= last else None


def _point(text: str, today: date) -> tuple[int, int | None]:
    """The year and, if given, the month."""
    name = re.search(_NAME, text)
    numbers = re.findall(r"\d+", re.sub(_NAME, " ", text))
    place = next((index for index, number in enumerate(numbers) if len(number) == 4), len(numbers) - 1)
    year = int(numbers.pop(place))
    if year < 100:
        year += 2000 if year <= today.year % 100 + 6 else 1900
    if name:
        return year, _MONTHS[name[0].rstrip(".")]
    # Day first, unless that cannot be: a wrong guess moves a date by months, never by a year.
    months = [int(number) for number in (numbers if place == 0 else reversed(numbers)) if 1 <= int(number) <= 12]
    return year, months[0] if months else None
