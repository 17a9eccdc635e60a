"""Which lines head a section, and what the section holds."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from ...documents.plain import ends_sentence
from ...documents.sections import heads_contacts, section_of
from ..lang.dates import date_ranges, has_date
from ..model import Section
from .entries import find_entries
from .heads import fields_in
from .rows import Row
from .words import AGENT, ORGANISATION, QUALIFICATION, ROLE, SCHOOL

# Only their lines tell what these hold.
_VAGUE = re.compile(r"(?i)(?:(?:core|key|career) )?(?:qualifications|highlights):?")
_PARTS = {
    "education": r"(?:\w+ )?course(?:s|work)",
    "experience": r"internship|(?:key )?(?:highlights|achievements|accomplishments)",
    "projects": r"highlights|technologies|tools|tech stack",
    "skills": r"software|tools|technologies",
}


def find_headings(rows: Sequence[Row], marked: set[str], named: str) -> dict[int, Section]:
    """By index. `marked` holds the case-folded lines that the layout sets as headings, `named` the id of the name."""
    usual = {index: section for index, row in enumerate(rows) if (section := section_of(row.text))}
    if 2 * sum(rows[index].text[0].islower() for index in usual) < len(usual):  # the rest are ends of wrapped lines
        usual = {index: section for index, section in usual.items() if not rows[index].text[0].islower()}
    spaced = all(rows[index].after_blank for index in usual if index)
    if not all(rows[index].bullet for index in usual):  # unless they are all like "1. Education" or "■ Skills"
        listed = {
            index
            for index in usual
            if rows[index].bullet
            and sum(row.bullet for row in rows[max(0, index - 1) : index + 2]) > 1
            and not rows[index].text.isupper()
        }
        usual = {index: section for index, section in usual.items() if index not in listed}
    # Capitals tell nothing where the employers have them too.
    shouted = bool(usual) and all(
        [row.text.isupper() for row in rows[index : index + 2]] == [True, False] for index in usual
    )
    levels = Counter(rows[index].level for index in usual)
    level = levels.most_common(1)[0][0] if levels else 2
    repeats = Counter(rows[index].text.casefold() for index in usual)
    capitals = len(usual) > 1 and all(rows[index].text.isupper() for index in usual)
    found: dict[int, Section] = {}
    current: str | None = None
    opener, opened = Row(""), set[str]()
    titled_alike = False  # the section's first line is set as a heading is
    for index, row in enumerate(rows):
        if row.id == named:
            continue
        shown = row.text.casefold() in marked or (row.level == level > 0 and index > 0)
        if index in usual and row.text in opened and not _job_follows(rows, index, usual):
            section = usual[index]
        elif index in usual:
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
        elif (
            (shown and not _heads_job(rows, index, titled_alike) and not row.bullet)
            or (capitals and current not in (None, "header", "skills") and _stands_alone(rows, index))
            or ((shouted or spaced) and not marked and _opens_jobs(rows, index, shouted))
        ):
            section = next(
                filter(None, map(section_of, [*reversed(row.text.split()), row.text + "s", row.text + "ing"])), "other"
            )
        else:
            continue
        current, opener = section, row
        opened.add(row.text)
        titled_alike = section in ("experience", "education") and any(
            below.text.casefold() in marked and not section_of(below.text) for below in rows[index + 1 : index + 2]
        )
        found[index] = cast(Section, section)
    for start, end in pairwise([*found, len(rows)]):
        body, vague = rows[start + 1 : end], _VAGUE.fullmatch(rows[start].text)
        if found[start] == "other" and (vague or start not in usual) and _lists_jobs(body):
            found[start] = "experience"
        elif vague and not (found[start] == "education" and any(_is_study(row.text) for row in body)):
            short = 2 * sum(not ends_sentence(row.text) and len(row.text.split()) < 9 for row in body) > len(body)
            found[start] = "skills" if short else "other"
    return found


def _is_study(text: str) -> bool:
    return bool(QUALIFICATION.search(text) or SCHOOL.search(text) or has_date(text))


def _lists_jobs(rows: Sequence[Row]) -> bool:
    """Whether the lines under a heading of the person's own, such as "My journey", are dated jobs."""
    heads = [" | ".join(rows[index].text for index in entry) for entry in find_entries(rows, "experience")]
    jobs = [head for head in heads if date_ranges(head) and not QUALIFICATION.search(head)]
    titled = sum(
        bool(ROLE.search(head) or any(map(AGENT.search, re.split(r" ?[,|–] | at ", head)[:2]))) for head in jobs
    )
    return titled * 2 > len(heads)


def _opens_jobs(rows: Sequence[Row], index: int, capitals: bool) -> bool:
    """Whether a line that is set like the headings stands above a job that names its own title and employer."""
    row = rows[index]
    if (
        not index
        or row.bullet
        or len(row.text) > 50
        or not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+|'\w+| &){0,4}", row.text)
    ):
        return False
    alike = row.text.isupper() if capitals else row.after_blank and re.fullmatch(r"\S+(?: I| [^A-Z ]+)+", row.text)
    if not alike or ROLE.search(row.text) or ORGANISATION.search(row.text):
        return False
    below = [row.text for row in rows[index + 1 : index + 4]]
    head = next((below[: count + 1] for count, text in enumerate(below) if date_ranges(text)), [])
    return bool(head) and (
        {"title", "employer"} <= fields_in(head)
        or (len(re.split(r", | \| | at ", head[0])) > 2 and "place" not in fields_in(head))
    )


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
    end = next((later for later in range(index + 1, len(rows)) if later in headings), len(rows))
    return any(date_ranges(row.text) and not row.bullet for row in rows[index + 1 : end])


def _stands_alone(rows: Sequence[Row], index: int) -> bool:
    """Whether a line in capitals is a heading of the person's own, and not an employer or an abbreviation."""
    text = rows[index].text
    near = rows[max(0, index - 2) : index + 3]
    shaped = text.isupper() and re.fullmatch(r"[^\W\d_]{5,}(?: (?:&|[^\W\d_]+)){0,3}", text) and not ROLE.search(text)
    alone = index + 1 < len(rows) and not any(row.text.isupper() for row in (rows[index - 1], rows[index + 1]))
    return bool(shaped) and alone and not rows[index].bullet and not any(has_date(row.text) for row in near)
