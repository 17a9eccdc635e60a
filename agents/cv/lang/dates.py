"""How long the periods on a CV are. `documents.periods` holds the grammar, which the readers and writers share."""

import calendar
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from ...documents.periods import Point, dates_in
from ..model import Entry


@dataclass(frozen=True)
class DateRange:
    """A month runs from its first day to its last. A bare year means mid-year, so 2016 to 2019 is three years."""

    start: date
    end: date
    ongoing: bool = False


def date_ranges(text: str, today: date | None = None) -> list[DateRange]:
    """Every period named in the text, in order. A single date is not a period."""
    today = today or date.today()
    return [_range(period.start, period.end, today) for period in dates_in(_plain(text), today) if period.start]


def years_covered(ranges: Iterable[DateRange]) -> float:
    """Years inside at least one of the ranges, in whole months."""
    days = reached = 0
    for period in sorted(ranges, key=lambda period: period.start):
        end = period.end.toordinal() + 1
        days += max(0, end - max(reached, period.start.toordinal()))
        reached = max(reached, end)
    return round(days / 365.25 * 12) / 12


def months_worked(entries: Iterable[Entry], today: date | None = None) -> int:
    """Months inside at least one of the entries, up to today. The caller chooses the entries that count."""
    today = today or date.today()
    spans = (
        _range(_point(entry.start), _point(entry.end) if entry.end else None, today)
        for entry in entries
        if entry.start and (entry.end or entry.ongoing)
    )
    return round(12 * years_covered(DateRange(span.start, min(span.end, today)) for span in spans))


def without_dates(text: str) -> str:
    """What is left, in lower case, once periods and single dates are taken out."""
    text = _plain(text).lower()
    edges = [0, *(edge for period in dates_in(text) for edge in period.span), len(text)]
    return " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).strip()


def has_date(text: str) -> bool:
    return bool(dates_in(_plain(text)))


def starts_with_period(text: str) -> bool:
    text = _plain(text[:100]).lstrip("([ ")
    return not text.startswith("from") and any(period.start and period.span[0] == 0 for period in dates_in(text))


def _plain(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in unicodedata.normalize("NFKC", text).split("\n"))


def _point(iso: str) -> Point:
    return Point(int(iso[:4]), int(iso[5:7] or 0) or None)


def _range(start: Point, end: Point | None, today: date) -> DateRange:
    first = date(start.year, start.month or 7, 1)
    if end is None:
        return DateRange(min(first, today), today, ongoing=True)
    month = end.month or 6
    if end.year == start.year and not (start.month and end.month):
        first, month = date(start.year, start.month or 1, 1), end.month or (12 if start.month else 6)
    return DateRange(first, date(end.year, month, calendar.monthrange(end.year, month)[1]))
