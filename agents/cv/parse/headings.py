"""Which lines head a section, and what the section holds."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from ...documents.sections import heads_contacts, section_of
from ..lang.dates import date_ranges, has_date
from ..model import Section
from .entries import find_entries
from .rows import Row
from .words import ROLE

_PARTS = {
    "education": r"(?:\w+ )?course(?:s|work)",
    "experience": r"internship|(?:key )?(?:highlights|achievements|accomplishments)",
    "projects": r"highlights|technologies|tools|tech stack",
    "skills": r"software|tools|technologies",
}


def find_headings(rows: Sequence[Row], marked: set[str], named: str) -> dict[int, Section]:
    """By index. `marked` holds the case-folded lines that the layout sets as headings, `named` the id of the name."""
    usual = {index: section for index, row in enumerate(rows) if (section := section_of(row.text))}
    if not all(rows[index].bullet for index in usual):  # unless they are all like "1. Education" or "■ Skills"
        listed = {
            index
            for index in usual
            if rows[index].bullet
            and sum(row.bullet for row in rows[max(0, index - 1) : index + 2]) > 1
            and not rows[index].text.isupper()
        }
        usual = {index: section for index, section in usual.items() if index not in listed}
    levels = Counter(rows[index].level for index in usual)
    level = levels.most_common(1)[0][0] if levels else 2
    repeats = Counter(rows[index].text.casefold() for index in usual)
    capitals = len(usual) > 1 and all(rows[index].text.isupper() for index in usual)
    found: dict[int, Section] = {}
    current: str | None = None
    opener = Row("")
    titled_alike = False  # the section's first line is set as a heading is
    for index, row in enumerate(rows):
        if row.id == named:
            continue
        shown = row.text.casefold() in marked or (row.level == level > 0 and index > 0)
        if index in usual:
            # "Achievements:" inside a job and "Tools" inside the skills are labels, not new sections.
            unlike = _look(row) != _look(opener) and (row.text.endswith((":", "：")) or opener.text.isupper())
            lesser = (
                unlike or row.level > opener.level > 0 or (repeats[row.text.casefold()] > 1 and usual[index] != current)
            )
            inner = (
                current in ("experience", "projects", "education")
                and usual[index] in ("other", "skills", "projects", "summary")
            ) or (current == "skills" and usual[index] in ("skills", "languages"))
            if (
                lesser
                and inner
                and not shown
                and (
                    current == "skills"
                    or row.text.endswith((":", "："))
                    or _job_follows(rows, index, usual)
                    or repeats[row.text.casefold()] > 1
                )
            ):
                continue
            under_each_job = repeats[row.text.casefold()] > 1 and inner and current != "skills"
            if opener.text.casefold() in marked and (under_each_job or not shown) and _is_part(row.text, current):
                continue
            if row.bullet and marked and not shown:
                continue
            section = usual[index]
        elif shown and heads_contacts(row.text):
            section = "header"
        elif (shown and not _heads_job(rows, index, titled_alike) and not row.bullet) or (
            capitals and current not in (None, "header", "skills") and _stands_alone(rows, index)
        ):
            section = next(
                filter(None, map(section_of, [*reversed(row.text.split()), row.text + "s", row.text + "ing"])), "other"
            )
        else:
            continue
        current, opener = section, row
        titled_alike = section in ("experience", "education") and any(
            below.text.casefold() in marked and not section_of(below.text) for below in rows[index + 1 : index + 2]
        )
        found[index] = cast(Section, section)
    if "experience" not in found.values():
        for start, end in pairwise([*found, len(rows)]):
            if found[start] == "other" and start not in usual and _lists_jobs(rows[start + 1 : end]):
                return found | {start: "experience"}
    return found


def _lists_jobs(rows: Sequence[Row]) -> bool:
    """Whether the lines under a heading of the person's own, such as "My journey", are dated jobs."""
    heads = [" ".join(rows[index].text for index in entry) for entry in find_entries(rows, "experience")]
    return sum(bool(ROLE.search(head) and date_ranges(head)) for head in heads) * 2 > len(heads)


def _heads_job(rows: Sequence[Row], index: int, titled_alike: bool) -> bool:
    """Some layouts set job titles or employers exactly as they set headings."""
    dated = any(date_ranges(row.text) for row in rows[index + 1 : index + 3])
    return bool(date_ranges(rows[index].text) or (dated and (titled_alike or ROLE.search(rows[index].text))))


def _is_part(text: str, section: str | None) -> bool:
    """Whether these words, when not set like a heading, are a label or a job title inside this section."""
    return bool(re.fullmatch(_PARTS.get(section or "", "(?!)"), text.casefold().rstrip(":")))


def _look(row: Row) -> tuple[bool, bool]:
    return row.text.isupper(), row.text.endswith((":", "："))


def _job_follows(rows: Sequence[Row], index: int, headings: dict[int, str]) -> bool:
    end = next((later for later in headings if later > index), len(rows))
    return any(date_ranges(row.text) and not row.bullet for row in rows[index + 1 : end])


def _stands_alone(rows: Sequence[Row], index: int) -> bool:
    """Whether a line in capitals is a heading of the person's own, and not an employer or an abbreviation."""
    text = rows[index].text
    near = rows[max(0, index - 2) : index + 3]
    shaped = text.isupper() and re.fullmatch(r"[^\W\d_]{5,}(?: (?:&|[^\W\d_]+)){0,3}", text) and not ROLE.search(text)
    alone = index + 1 < len(rows) and not any(row.text.isupper() for row in (rows[index - 1], rows[index + 1]))
    return bool(shaped) and alone and not rows[index].bullet and not any(has_date(row.text) for row in near)
