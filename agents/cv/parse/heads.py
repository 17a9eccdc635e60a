"""What the head lines of an entry say: title, employer, place and dates."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...documents.periods import SEPARATORS, dates_in
from ..model import Entry, Line
from .words import BREAK, FIELD_LABEL, ORGANISATION, OWN_ACCOUNT, PLACE, QUALIFICATION, ROLE, SCHOOL, WAY_OF_WORKING

_LONGEST = 400  # characters of a head line that are taken apart
# Templates and anonymised CVs leave these where the employer and the place belong, often with nothing between them.
_BLANKS = re.compile(
    r"(?P<employer>\bCompany Name\b)|\bCity ?, State\b|\b(?:City|State)(?= ,|$)(?<![a-z] ....)(?<![a-z] .....)"
)
_APART = re.compile(
    r"\s*[|·•，]\s*|\s[-–—@]+\s|—|\s(?:at|bei|chez|presso|bij)\s(?=[A-ZÀ-Þ\d])|(?<=[一-鿿]) (?=[一-鿿])"
    r"|\s?,\s(?!(?:Inc|Ltd|LLC|LLP|P\.?C|S\.A)\b)(?![^()]*\))"
)


@dataclass
class _Part:
    """A stretch of one head line, and the field that it is known to fill."""

    line: int
    start: int
    end: int
    text: str
    field: str = ""
    listed: bool = False  # only a comma parts it from the one before


def read_entries(lines: Sequence[Line], bold: Mapping[str, Sequence[str]] | None = None) -> tuple[Entry, ...]:
    """`bold` holds the stretches in bold type, by line id."""
    heads: dict[str, list[Line]] = {}
    for line in lines:
        if line.entry and line.kind == "entry":
            heads.setdefault(line.entry, []).append(line)
    read = {entry: _parts(head, bold or {}) for entry, head in heads.items()}
    # Where words do not tell a title from an employer, the order of the CV's other entries does.
    firsts = Counter(
        (heads[entry][0].section, part.field)
        for entry, (parts, _) in read.items()
        for part in [part for part in parts if part.field != "place"][:1]
        if len(parts) > 1
    )
    entries = []
    for entry, (parts, dates) in read.items():
        section = heads[entry][0].section
        fields = _fields(parts, heads[entry], firsts[section, "employer"] > firsts[section, "title"])
        entries.append(Entry(id=entry, kind=_kind(section, fields), **fields, **dates))
    return tuple(_nested(entries, heads, lines))


def _parts(head: Sequence[Line], bold: Mapping[str, Sequence[str]]) -> tuple[list[_Part], dict[str, Any]]:
    texts = [line.text[:_LONGEST] for line in head]
    found = [(index, period) for index, text in enumerate(texts) for period in dates_in(text)]
    dated, period = next((pair for pair in found if pair[1].start), found[-1] if found else (-1, None))
    dates: dict[str, Any] = {}
    if period:
        start, end = (point.iso if point else None for point in (period.start, period.end))
        dates = {"dates": texts[dated][slice(*period.span)], "start": start, "end": end, "ongoing": not end}
    parts = []
    for index, text in enumerate(texts):
        gaps = [period.span] if period and index == dated else []
        parts += _split(index, text, gaps, bold.get(head[index].id, ()))
    _label(parts, head[0].section == "education")
    return parts, dates


def _split(index: int, text: str, gaps: list[tuple[int, int]], bold: Sequence[str]) -> list[_Part]:
    """Punctuation, the dates and a change of type each end a part."""
    known = {}
    for label in FIELD_LABEL.finditer(text):
        gaps.append(label.span())
        known[label.end()] = label.lastgroup or ""
    edges = [blank.span() for blank in _BLANKS.finditer(text)]
    known |= {blank.start(): blank.lastgroup or "place" for blank in _BLANKS.finditer(text)}
    edges += [(at, at + len(words)) for words in bold if (at := text.find(words)) >= 0]
    gaps += [(edge, edge) for span in edges for edge in span] + [gap.span() for gap in _APART.finditer(text)]
    gaps += [
        span
        for note in re.finditer(r" ?[(（]([^()（）]+)[)）]", text)
        if WAY_OF_WORKING.fullmatch(note[1]) or PLACE.fullmatch(note[1])
        for span in ((note.start(), note.start(1)), (note.end(1), note.end()))
    ]
    parts: list[_Part] = []
    reached = 0
    for start, end in sorted([*gaps, (len(text), len(text))]):
        words = text[reached:start].lstrip(SEPARATORS + ":：)）]").rstrip(SEPARATORS + ":：(（[")
        if any(map(str.isalnum, words)) and not re.fullmatch(r"(?i)(?:\d+ (?:yrs?|years?|mos?|months?) ?)+\)?", words):
            at = text.index(words, reached)
            listed = bool(parts) and text[parts[-1].end : at].strip() == ","
            parts.append(_Part(index, at, at + len(words), words, known.get(at, ""), listed))
        reached = max(reached, end)
    return parts


def _label(parts: list[_Part], studied: bool) -> None:
    for part in (part for part in parts if not part.field):
        title = (QUALIFICATION if studied else ROLE).search(part.text)
        employer = [*(SCHOOL if studied else ORGANISATION).finditer(part.text)]
        if WAY_OF_WORKING.fullmatch(part.text):
            part.field = "place"
        elif title and not (employer and employer[-1].end() >= len(part.text) - 1 and not studied):
            part.field = "title"
        elif employer or OWN_ACCOUNT.fullmatch(part.text):
            part.field = "employer"
    for town, region in pairwise(parts):
        if region.listed and not region.field and PLACE.fullmatch(f"Town, {region.text}"):
            region.field = "place"
            town.field = town.field or ("place" if len(parts) > 3 or not town.listed else "")


def _fields(parts: list[_Part], head: Sequence[Line], employer_first: bool) -> dict[str, Any]:
    """Parts that no word has placed fill what is still empty, and then lengthen the part before them."""
    for field in ("employer", "title") if employer_first and len(parts) > 1 else ("title", "employer"):
        free = [part for part in parts if not part.field]
        twice = [part for part in parts if part.field == "title"][1:] if field == "employer" else []
        if (choice := free or twice) and not any(part.field == field for part in parts):
            next((part for part in choice if not part.listed), choice[0]).field = field
    for before, part in pairwise(parts):
        if not part.field:
            town = len(part.text.split()) <= 3 and not re.search(r"[\d:]", part.text)
            beside = before.line == part.line and before.field == "title"
            later = any(other.field == "employer" for other in parts[parts.index(part) :])
            part.field = "title" if (beside and later) or not town else "place"
    runs: dict[str, list[_Part]] = {"title": [], "employer": [], "place": []}
    for previous, part in zip([None, *parts], parts, strict=False):
        run = runs[part.field if part.field in runs else "title"]
        between = head[part.line].text[run[-1].end : part.start] if run and run[-1].line == part.line else "|"
        if run and previous and previous.field == part.field and not re.search(r"[|\d()]", between):
            run[-1] = _Part(part.line, run[-1].start, part.end, run[-1].text + between + part.text)
        else:
            run.append(part)
    return {field: ", ".join(part.text for part in run) for field, run in runs.items()}


def _kind(section: str, fields: Mapping[str, str]) -> Any:
    title = fields["title"]
    if section != "experience":
        return {"education": "course", "projects": "project"}.get(section, "other")
    if ROLE.search(title):
        return "job"
    return "other" if BREAK.search(title) else "course" if QUALIFICATION.match(title) else "job"


def _nested(entries: list[Entry], heads: Mapping[str, list[Line]], lines: Sequence[Line]) -> list[Entry]:
    """A role that names no employer has the one that stands on a line of its own above it."""
    opening = {below.id for line, below in pairwise(lines) if line.kind == "heading"}
    parent: Entry | None = None
    for index, entry in enumerate(entries):
        role = entry.kind == "job" and not entry.employer and not OWN_ACCOUNT.search(entry.title)
        above = entries[index - 1]
        if not role or not index or entry.id in opening or not entry.dates:
            parent = None
        elif not parent and above.kind == "job" and _heads_roles(above, entry, heads[above.id]):
            parent = above
            if not (above.title and above.employer):
                update = {"kind": "employer", "title": "", "employer": above.employer or above.title}
                parent = entries[index - 1] = above.model_copy(update=update)
        if parent:
            link = parent.id if parent.kind == "employer" else None
            update = {"employer": parent.employer, "place": entry.place or parent.place, "parent": link}
            entries[index] = entry.model_copy(update=update)
    return entries


def _heads_roles(above: Entry, role: Entry, head: Sequence[Line]) -> bool:
    if above.title and above.employer:
        return above.employer in head[0].text and above.title not in head[0].text
    spans = (above.start or "") <= (role.start or "") and (role.end or "9")[:4] <= (above.end or "9")[:4]
    return not above.title or (not ROLE.search(above.title) and (spans or not above.dates))
