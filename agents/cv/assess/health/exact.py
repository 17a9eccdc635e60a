"""Flaws that need no dictionary and no judgement: dates, contacts and length."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import combinations

from ...lang.dates import date_ranges
from ...model import Cv, Flaw
from ...parse.contacts import EMAIL, phones
from .fault import Fault

_MOST_PAGES = 2
_CHARACTERS_A_PAGE = 4000  # of a full page, so that pasted text is only faulted when it is surely too long
_YEAR = re.compile(r"(?<![\d£$€,.-])(?:19|2\d)\d\d(?![\d,%])")


def exact_flaws(cv: Cv) -> list[Flaw]:
    return [*_dates(cv), *_contacts(cv), *_length(cv)]


def _dates(cv: Cv) -> Iterator[Flaw]:
    for line in (line for line in cv.lines if line.kind == "entry"):
        years = list(_YEAR.finditer(line.text))
        if len(years) == 2 and re.search(r"[-–—~至]|\b(?:to|bis)\b", line.text[years[0].end() : years[1].start()]):
            between = line.text[years[0].start() : years[1].end()]
            if len(between) < 25 and not date_ranges(line.text) and years[0][0] >= years[1][0]:
                yield Fault("dates", line, "This ends before it starts. Which dates are right?", 3, ask=True).flaw
                continue
        if line.section == "experience" and any(date.today().year + 5 < int(year[0]) < 2300 for year in years):
            yield Fault("dates", line, "This date is years in the future. Which year is right?", 3, ask=True).flaw
    dated = [entry for entry in cv.entries if entry.kind == "job" and entry.title and entry.employer and entry.start]
    for one, other in combinations(dated[:60], 2):
        same = (one.title, one.employer, one.start) == (other.title, other.employer, other.start)
        if same and one.end != other.end and (second := cv.line(other.id)):
            advice = "This job is listed twice, with different end dates. Which is right?"
            yield Fault("dates", second, advice, 2, ask=True).flaw


def _contacts(cv: Cv) -> Iterator[Flaw]:
    texts = [text for line in cv.lines for text in (line.text, *(link.url for link in line.links))]
    email, phone = any(map(EMAIL.search, texts)), any(map(phones, texts))
    if not email:
        missing = "email address" if phone else "email address or phone number"
        advice = f"Your CV gives no {missing}. How should an employer reach you?"
        yield Flaw(kind="contacts", section="header", advice=advice, weight=2 if phone else 3, needs_person=True)


def _length(cv: Cv) -> Iterator[Flaw]:
    pages = cv.pages or -(-len(cv.text) // _CHARACTERS_A_PAGE)
    if pages > _MOST_PAGES:
        advice = f"Your CV runs to {pages} pages, and most employers expect two at most. Which older work could go?"
        yield Flaw(kind="length", advice=advice, weight=2 if pages > _MOST_PAGES + 1 else 1, needs_person=True)
