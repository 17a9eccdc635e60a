"""A figure or a date in a new line must be in its sources, or follow from them by arithmetic."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from ..lang.dates import date_ranges, years_covered
from ..model import Line
from .basis import Basis
from .numerals import YEAR, Amount, numerals

_YEARS = re.compile(r"(?i)\+?[ -]?(?:plus[ -])?(?:years?\b|yrs?\b|jahre|jährig|[多余]?年)")
_ROUNDED_DOWN = re.compile(r"(?i)(?:over|than|über|als|超过|逾) $|(?:超过|逾)$")
_IMPLIED = {
    "half": (50,), "halve": (50,), "doubl": (2, 100), "twice": (2,), "both": (2,), "tripl": (3,), "decade": (10,),
    "first": (1,), "second": (2,), "third": (3,), "fortnight": (2,), "biweek": (2,), "bi-week": (2,), "hour": (24,),
}  # fmt: skip
_COUNTABLE = 10  # "three sites" may count what the CV names one by one


def figure_faults(line: Line, basis: Basis) -> Iterator[str]:
    scope, language = basis.open_to(line), basis.language
    known = {amount for old in scope for amount in amounts(old.text, language)}
    cited = {amount for old in basis.cited(line)[:8] for *_, amount in numerals(old.text, language)}
    found = numerals(line.text, language)
    replaced = cited - {amount for *_, amount in found}
    for start, end, amount in found:
        written = line.text[start:end].strip()
        if _YEARS.match(line.text, end) and amount.value < 70 and not amount.unit:
            if not _years_hold(amount.value, line, scope, basis):
                yield f"Your CV does not state {written} years, and its dates do not add up to that."
        elif any(_same(amount, other) for other in known) or _worked_out(amount, cited):
            continue
        elif line.text[end : end + 1] in ("+", "余", "多") or _ROUNDED_DOWN.search(
            line.text[max(0, start - 6) : start]
        ):
            if not any(amount.value < other.value <= amount.value * Decimal("1.25") for other in cited):
                yield _missing(written, amount, line, basis)
        elif written[-1].isdigit() or amount.unit or amount.value > _COUNTABLE or (replaced and amount.value > 1):
            is_a_count = line.entry is None and not written[-1].isdigit() and amount.value <= _COUNTABLE
            if not is_a_count:
                yield _missing(written, amount, line, basis)


def amounts(text: str, language: str) -> set[Amount]:
    """Every number that the text could be taken to give, so that an odd way of typing one blocks nothing."""
    found = {amount for *_, amount in numerals(text, language)}
    for plain in re.findall(
        r"(?<=[A-Za-z])\d{1,9}|\d{1,9}(?=[A-Za-z])|(?<=\d,)\d{1,2}\b|(?<![\d,])\d{1,9}(?=,\d\d?\b)", text
    ):
        found.add(Amount(Decimal(plain)))
    found |= {amount for *_, amount in numerals(re.sub(r"(?<=\d)(?:, | ,| )(?=\d{3}\b)", ",", text), language)}
    found |= {Amount(Decimal(value)) for word, values in _IMPLIED.items() if word in text.lower() for value in values}
    for period in date_ranges(text):
        found |= {Amount(Decimal(period.start.year)), Amount(Decimal(period.end.year))}
    return found


def periods(text: str) -> set[object]:
    ranges = {(period.start, None if period.ongoing else period.end) for period in date_ranges(text)}
    return {*ranges} or {*YEAR.findall(text)}


def _same(one: Amount, other: Amount) -> bool:
    return one.value == other.value and (one.unit == other.unit or not (one.unit and other.unit))


def _worked_out(amount: Amount, cited: set[Amount]) -> bool:
    """From 40 to 10 is a fall of 30, or of 75%."""
    for old, new in permutations(list(cited)[:12], 2):
        if old.unit == new.unit and old.value and not YEAR.fullmatch(str(int(old.value))):
            change = abs(old.value - new.value)
            results = (round(100 * change / old.value), round(100 * new.value / old.value))
            if amount.value in (results if amount.unit == "%" != old.unit else (change, old.value + new.value)):
                return True
    return False


def _years_hold(years: Decimal, line: Line, scope: Sequence[Line], basis: Basis) -> bool:
    for old in scope:
        for _, end, amount in numerals(old.text, basis.language):
            is_stated = _YEARS.match(old.text, end) and years <= amount.value < 70
            if is_stated or (amount.value == years and old.id in line.rests_on and line.entry):
                return True
    jobs = [old for old in scope if old.section != "education" or line.entry or line.section == "education"]
    covered = years_covered(period for old in jobs for period in date_ranges(old.text))
    return years <= covered + 0.5 or (years == 1 and any("year" in old.text or "annual" in old.text for old in scope))


def _missing(written: str, amount: Amount, line: Line, basis: Basis) -> str:
    others = (old for old in basis.lines.values() if line.entry and old.entry and old.entry != line.entry)
    if other := next((old for old in others if amount in amounts(old.text, basis.language)), None):
        return f"Your CV gives {written} under “{basis.cv.entry_title(other.entry)}”, not here."
    return f"Your CV does not give the figure {written}{' for this job' if line.entry else ''}."
