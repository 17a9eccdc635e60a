"""A CV's text as sections, entries and lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

from ...documents.model import BlockKind
from ...documents.plain import clean, ends_sentence
from ...documents.sections import heads_contacts, section_of
from ..lang.dates import date_ranges, has_date
from ..lang.language import detect_language
from ..model import Cv, Line, Section
from .contacts import EMAIL, ROLE, details_in, find_name, is_contact, is_detail, phones
from .entries import EMPLOYER_LABEL, find_entries
from .rows import Row, logical_rows

_DEGREE = re.compile(
    r"(?i)\b(?:universit\w+|college|[bm]\.?sc|bachelor|master of|diploma|degree|studium|abitur)\b|大学|本科"
)
_PARTS = {
    "education": r"(?:\w+ )?course(?:s|work)",
    "experience": r"internship|(?:key )?(?:highlights|achievements|accomplishments)",
    "projects": r"highlights|technologies|tools|tech stack",
    "skills": r"software|tools|technologies",
}


def parse_cv(text: str, headings: Iterable[str] = ()) -> Cv:
    """Give each line a kind, a section and an entry. `headings` are lines that the file's layout marks as such."""
    marked = {clean(heading).casefold() for heading in headings}
    rows = logical_rows(text, marked)
    name_at, name = find_name([row.text for row in rows]) or (None, None)
    starts = _headings(rows, marked, name_at)
    lines: list[Line] = []
    for first, end in zip([-1, *starts], [*starts, len(rows)], strict=True):
        section = starts.get(first, "header")
        if first >= 0:
            lines.append(Line(id=f"L{first}", text=rows[first].text, kind="heading", section=section))
        if section == "header":
            lines += _top(rows[first + 1 : end], first + 1, name_at, "experience" in starts.values())
        else:
            lines += _body(rows[first + 1 : end], first + 1, section)
    emails = (EMAIL.search(line.text) for line in sorted(lines, key=lambda line: line.section != "header"))
    email = next((match[0] for match in emails if match), None)
    return Cv(lines=tuple(lines), language=detect_language("\n".join(row.text for row in rows)), name=name, email=email)


def private_details(text: str) -> list[str]:
    """The name, emails, phone numbers, street address and profile links, each once and as written."""
    cv = parse_cv(text)
    contact_lines = [
        line.text
        for line in cv.lines
        if line.section == "header"
        or (line.kind == "text" and not line.entry and line.section != "skills" and len(line.text) < 80)
    ]
    return list(dict.fromkeys([*filter(None, [cv.name]), *details_in(text.splitlines(), contact_lines)]))


def _headings(rows: Sequence[Row], marked: set[str], name_at: int | None) -> dict[int, Section]:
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
        if index == name_at:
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


def _top(rows: Sequence[Row], offset: int, name_at: int | None, has_experience: bool) -> list[Line]:
    """The lines above the first heading. In a CV without headings, that is all of them."""
    entries = [] if has_experience else find_entries(rows, "other")
    kept = [index for index, row in enumerate(rows) if offset + index == name_at or is_contact(row.text)]
    heads = [index for entry in entries for index in entry if index not in kept and index > (name_at or 0) - offset]
    end = heads[0] if heads else len(rows)
    lines = []
    for index, row in enumerate(rows[:end], offset):
        prose = len(row.text.split()) > 12 or (ends_sentence(row.text) and len(row.text) > 20)
        kind: BlockKind = "bullet" if row.bullet else "text"
        section = _labelled(row.text) or ("summary" if prose or row.bullet else "header")
        first_cell = row.text.partition(" | ")[0]
        if index == name_at and find_name([first_cell]) and not is_contact(first_cell):
            kind, section = "name", "header"
        elif is_contact(row.text) and not (prose and ends_sentence(row.text)):
            kind, section = "contact", "header"
        elif index == name_at:
            kind, section = "name", "header"
        elif (
            section == "header"
            and not ROLE.search(row.text)
            and re.fullmatch(r"[A-Z][\w .-]{1,25}, [A-Z][\w .-]{1,25}", row.text)
        ):
            kind = "contact"  # a town
        lines.append(Line(id=f"L{index}", text=row.text, kind=kind, section=section))
    jobs = _body(rows[end:], offset + end, "experience")
    courses = {line.entry for line in jobs if line.kind == "entry" and _DEGREE.search(line.text)}
    courses -= {line.entry for line in jobs if line.kind == "entry" and ROLE.search(line.text)}
    for line in jobs:
        if labelled := _labelled(line.text):
            line = line.model_copy(
                update={"section": labelled, "entry": None, "kind": "bullet" if line.kind == "bullet" else "text"}
            )
        elif line.entry in courses:
            line = line.model_copy(update={"section": "education"})
        lines.append(line)
    return lines


def _body(rows: Sequence[Row], offset: int, section: Section) -> list[Line]:
    has_entries = section in ("experience", "education", "projects", "other")
    heads = {index: entry[0] for entry in (find_entries(rows, section) if has_entries else []) for index in entry}
    lines, entry = [], None
    for index, row in enumerate(rows):
        kind: BlockKind = "bullet" if row.bullet else "text"
        own = None if row.bullet or section in ("experience", "projects", "skills") else _labelled(row.text)
        if section != "other" and index not in heads and _is_stray_contact(rows[index : index + 2], section):
            lines.append(Line(id=f"L{offset + index}", text=row.text, kind="contact", section="header"))  # a footer
            continue
        if own:
            entry = None
        elif entry and EMPLOYER_LABEL.match(row.text) and index not in heads:  # Europass puts it under the duties
            kind = "entry"
        elif index in heads:
            kind, entry = "entry", f"L{offset + heads[index]}"
        lines.append(Line(id=f"L{offset + index}", text=row.text, kind=kind, section=own or section, entry=entry))
    return lines


def _is_stray_contact(rows: Sequence[Row], section: Section) -> bool:
    """Whether the first row holds contact details, from a footer or a sidebar, although it is inside a section."""
    text = rows[0].text
    if rows[0].bullet or len(text) >= 120 or ends_sentence(text):
        return False
    address = is_contact(text) and EMAIL.search(rows[-1].text)
    return bool(EMAIL.search(text) or phones(text) or address or (section == "summary" and is_detail(text)))


def _labelled(text: str) -> Section | None:
    """The section of a line that carries its own heading, as in "Skills: Excel, Sage"."""
    label = re.match(r"([^:：]{2,40})[:：]\s*\S", text)
    section = section_of(label[1]) if label and "course" not in label[1].lower() else None
    return None if section in ("other", "header") else cast(Section | None, section)
