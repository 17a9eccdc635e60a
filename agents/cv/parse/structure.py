"""A CV's text as sections, entries and lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

from ...documents.model import BlockKind, Document
from ...documents.plain import DOCUMENT_TITLE, clean, ends_sentence
from ...documents.sections import section_of
from ..lang.language import detect_language
from ..model import Cv, Line, Section
from .contacts import EMAIL, details_in, find_name, handles_in, is_contact, is_detail, phones
from .employers import employers_apart
from .entries import EMPLOYER_LABEL, find_entries
from .headings import find_headings
from .heads import read_entries
from .rows import Row, aligned, file_rows, logical_rows
from .words import ROLE

_DEGREE = re.compile(
    r"(?i)\b(?:universit\w+|college|[bm]\.?sc|bachelor|master of|diploma|degree|studium|abitur)\b|大学|本科"
)


def parse_cv(text: str, headings: Iterable[str] = (), document: Document | None = None) -> Cv:
    """Give each line a kind, a section and an entry.

    `headings` are lines that the file's layout marks as such. `document` is the file that `text` was read from.
    """
    marked = {clean(heading).casefold() for heading in (*headings, *(document.headings if document else ()))}
    from_file = file_rows(text, document.paragraphs) if document and document.paragraphs else []
    every = from_file or logical_rows(text, marked)
    for index, row in enumerate(every):
        row.id = f"L{index}"
    name_at, name = find_name([row.text for row in every]) or (None, None)
    named = "" if name_at is None else f"L{name_at}"
    rows = [row for row in every if not row.margin]
    lines = [row.line(_in_margin(row, named, rows), "header") for row in every if row.margin]
    starts = find_headings(rows, marked, named)
    has_experience = any(section_of(rows[first].text) == "experience" for first in starts)
    for first, end in pairwise([-1, *starts, len(rows)]):
        section = starts.get(first, "header")
        if first >= 0:
            lines.append(rows[first].line("heading", section))
        if section == "header":
            lines += _top(rows[first + 1 : end], named, has_experience, opens=first < 0)
        else:
            lines += _body(rows[first + 1 : end], section)
    bold = {row.id: row.bold for row in rows}
    lines.sort(key=lambda line: int(line.id[1:]))
    lines = employers_apart(lines, read_entries(lines, bold))
    emails = (EMAIL.search(line.text) for line in sorted(lines, key=lambda line: line.section != "header"))
    return Cv(
        lines=tuple(lines),
        language=detect_language("\n".join(row.text for row in rows)),
        name=name,
        email=next((match[0] for match in emails if match), None),
        entries=read_entries(lines, bold),
        pages=document.pages if document and from_file else None,
    )


def anchored(cv: Cv, document: Document) -> Cv:
    """A CV that was stored without anchors, with those of the file that it was read from. Its ids stay."""
    if any(line.anchors for line in cv.lines):
        return cv
    lines = []
    for line, found in zip(cv.lines, aligned([line.text for line in cv.lines], document.paragraphs), strict=True):
        anchors = tuple(anchor for paragraph in found for anchor in paragraph.anchors)
        links = line.links or tuple(link for paragraph in found for link in paragraph.links)
        margin = any(paragraph.margin for paragraph in found)
        lines.append(line.model_copy(update={"anchors": anchors, "links": links, "margin": margin}))
    return cv.model_copy(update={"lines": tuple(lines), "pages": cv.pages or document.pages})


def private_details(text: str, as_read: Cv | None = None) -> list[str]:
    """The name, emails, phone numbers, street address, profiles and personal numbers, each once and as written.

    `as_read` is the CV as its file gave it, where size and place may show a name that the text alone does not.
    """
    cv = parse_cv(text)
    contact_lines = [
        line.text
        for line in cv.lines
        if line.section == "header"
        or (line.kind == "text" and not line.entry and line.section != "skills" and len(line.text) < 80)
    ]
    # In a job or among skills, such a word is an employer or a piece of code.
    prose = "\n".join(line.text for line in cv.lines if not line.entry and line.section != "skills")
    names = filter(None, (cv.name, as_read.name if as_read else None))
    return list(dict.fromkeys([*names, *details_in(text.splitlines(), contact_lines), *handles_in(prose)]))


def _top(rows: Sequence[Row], named: str, has_experience: bool, *, opens: bool) -> list[Line]:
    """The lines above the first heading. In a CV without headings, that is all of them."""
    entries = [] if has_experience else find_entries(rows, "other")
    name_at = next((index for index, row in enumerate(rows) if row.id == named), None)
    kept = [index for index, row in enumerate(rows) if index == name_at or is_contact(row.text)]
    heads = [index for entry in entries for index in entry if index not in kept and index > (name_at or opens - 1)]
    end = heads[0] if heads else len(rows)
    lines = []
    for index, row in enumerate(rows[:end]):
        prose = len(row.text.split()) > 12 or (ends_sentence(row.text) and len(row.text) > 20)
        kind: BlockKind = "bullet" if row.bullet else "text"
        section = _labelled(row.text) or ("summary" if prose or row.bullet else "header")
        first_cell = row.text.partition(" | ")[0]
        if index == name_at and not is_contact(first_cell):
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
        lines.append(row.line(kind, section))
    titles = [index for index, line in enumerate(lines[:5]) if opens and _could_be_headline(line)]
    beside = [index for index in titles if abs(index - (name_at or 0)) <= 1 and len(lines[index].text.split()) > 1]
    roles = [index for index in titles if ROLE.search(lines[index].text)]
    for index in (roles or beside or (titles if name_at is None else []))[:1]:
        lines[index] = rows[index].line("headline", "header")
    jobs = _body(rows[end:], "experience")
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


def _in_margin(row: Row, named: str, body: Sequence[Row]) -> BlockKind:
    if row.id == named or is_contact(row.text):
        return "name" if row.id == named else "contact"
    above = bool(body) and int(row.id[1:]) < int(body[0].id[1:])
    return "headline" if above and ROLE.search(row.text) else "text"


def _could_be_headline(line: Line) -> bool:
    plain = not re.search(r"^\d|\d{3}|[:：]", line.text) and not DOCUMENT_TITLE.search(line.text)
    return (line.kind, line.section) == ("text", "header") and plain


def _body(rows: Sequence[Row], section: Section) -> list[Line]:
    has_entries = section in ("experience", "education", "projects", "other")
    heads = {index: entry[0] for entry in (find_entries(rows, section) if has_entries else []) for index in entry}
    lines, entry = [], None
    for index, row in enumerate(rows):
        kind: BlockKind = "bullet" if row.bullet else "text"
        own = None if row.bullet or section in ("experience", "projects", "skills") else _labelled(row.text)
        if section != "other" and index not in heads and _is_stray_contact(rows[index : index + 2], section):
            lines.append(row.line("contact", "header"))  # a footer
            continue
        if own:
            entry = None
        elif entry and EMPLOYER_LABEL.match(row.text) and index not in heads:  # Europass puts it under the duties
            kind = "entry"
        elif index in heads:
            kind, entry = "entry", rows[heads[index]].id
        lines.append(row.line(kind, own or section, entry))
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
