"""A summary sentence made of proved facts: the latest title, whole years, and the most wanted skills."""

import re
from collections.abc import Iterator, Sequence

from .changes import SUMMARY_LINE, Edit
from .contacts import ROLE
from .dates import date_ranges, years_covered
from .model import Cv, Support
from .phrasebook import phrasebook
from .words import content_words

SUMMARY_TOPICS = 3
_FEWEST_YEARS = 2
_PARTS = re.compile(r"\s*(?:[,|·•，（(\t]|\s[-–—@/]\s|\s(?:at|bei)\s)\s*")
_STATES_YEARS = re.compile(r"\byears?\b|\bjahre|\d年", re.IGNORECASE)


def summaries(cv: Cv, topics: Sequence[tuple[str, Support]], supports: Sequence[Support]) -> Iterator[Edit]:
    """Sentences worth adding, fullest first. None where nothing speaks for this job."""
    if not any(support.verdict == "met" and support.requirement.kind != "trait" for support in supports):
        return
    words = phrasebook(cv.language)
    existing = " ".join(row.text for row in cv.lines if row.section == "summary" and row.kind != "heading")
    wants_years = [s for s in supports if s.requirement.kind == "years" and s.verdict == "met"]
    title, years, entries = _latest_role(cv)
    tells_years = years >= _FEWEST_YEARS and not _STATES_YEARS.search(existing) and (wants_years or not existing)
    lead = (words.years if existing else words.titled_years).format(title=title, years=years)
    for count in range(len(topics), 0, -1):
        listed = words.listed([phrase for phrase, _ in topics[:count]])
        shown = [support for _, support in topics[:count]]
        if tells_years:
            yield _edit(lead + words.including.format(topics=listed), entries, shown, wants_years)
        if count > 1:
            yield _edit(words.topics.format(topics=listed), [], shown, [])
    if tells_years:
        yield _edit(words.titled_years.format(title=title, years=years) + words.stop, entries, [], wants_years)


def _edit(text: str, entries: Sequence[str], topics: Sequence[Support], years: Sequence[Support]) -> Edit:
    return Edit(
        kind="add",
        line=SUMMARY_LINE,
        section="summary",
        text=text,
        why="A reader looks at the top first. This says there what your jobs already show.",
        rests_on=tuple(dict.fromkeys([*entries, *(support.evidence[0] for support in topics)])),
        serves=tuple(support.requirement.id for support in (*years, *topics)),
    )


def job_entries(cv: Cv) -> list[str]:
    return [line.id for line in cv.lines if line.section == "experience" and line.id == line.entry]


def _latest_role(cv: Cv) -> tuple[str | None, int, list[str]]:
    """The latest job's title, and the whole years in it and in jobs of a like title."""
    periods = {entry: found for entry in job_entries(cv) if (found := date_ranges(cv.entry_title(entry)))}
    if not periods:
        return None, 0, []
    latest = max(periods, key=lambda entry: max(period.end for period in periods[entry]))
    title = job_title_of(cv, latest)
    if title is None:
        return None, 0, []
    trade = _trade(title, cv.language)
    alike = [entry for entry in periods if _trade(job_title_of(cv, entry) or "", cv.language) == trade]
    return title, int(years_covered(period for entry in alike for period in periods[entry])), alike


def job_title_of(cv: Cv, entry: str) -> str | None:
    parts = _PARTS.split(cv.entry_title(entry))
    return next((part for part in parts if ROLE.search(part) and not re.search(r"\d|:", part) and len(part) < 50), None)


def _trade(title: str, language: str) -> list[str]:
    """The "nurse" of "Senior Staff Nurse"."""
    return content_words(title, language)[-1:]
