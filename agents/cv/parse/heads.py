"""What the head lines of an entry say: title, employer, place and dates."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...documents.periods import SEPARATORS, dates_in
from ..model import Entry, Line
from .employers import nested
from .words import (
    AGENT,
    BREAK,
    DURATION,
    FIELD_LABEL,
    ORGANISATION,
    OWN_ACCOUNT,
    PLACE,
    QUALIFICATION,
    ROLE,
    SCHOOL,
    WAY_OF_WORKING,
)

_LONGEST = 400  # characters of a head line that are taken apart
# Templates and anonymised CVs leave these where the employer and the place belong, often with nothing between them.
_BLANKS = re.compile(r"(?P<employer>\bCompany Name\b)|\bCity ?, State\b|(?:(?<=Name )|(?<=Name . ))(?:City|State)\b")
_BEFORE_SCHOOL = re.compile(r"(?<=[a-z)] )(?=(?:University|College|Institute) of )")
_APART = re.compile(
    r"\s*[|·•，;]\s*|\s[-–—@]+\s|—|\s(?:at|bei|chez|presso|bij)\s(?=[A-ZÀ-Þ\d])|(?<=[一-鿿]) (?=[一-鿿])"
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
    read = {
        entry: _parts(
            [line.text for line in head],
            [(bold or {}).get(line.id, ()) for line in head],
            studied=head[0].section == "education",
        )
        for entry, head in heads.items()
    }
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
    return tuple(nested(entries, heads, lines))


def fields_in(texts: Sequence[str]) -> set[str]:
    """Which of "title", "employer" and "place" these lines of a job plainly hold."""
    return {part.field for part in _parts(texts, [()] * len(texts), studied=False)[0]}


def _parts(whole: Sequence[str], bold: Sequence[Sequence[str]], *, studied: bool) -> tuple[list[_Part], dict[str, Any]]:
    texts = [text[:_LONGEST] for text in whole]
    found = [(index, period) for index, text in enumerate(texts) for period in dates_in(text)]
    dated, period = next((pair for pair in found if pair[1].start), found[-1] if found else (-1, None))
    dates: dict[str, Any] = {}
    if period:
        start, end = (point.iso if point else None for point in (period.start, period.end))
        dates = {"dates": texts[dated][slice(*period.span)], "start": start, "end": end, "ongoing": not end}
    parts = []
    for index, text in enumerate(texts):
        gaps = [period.span] if period and index == dated else []
        gaps += [
            school.span()
            for school in _BEFORE_SCHOOL.finditer(text)
            if studied and QUALIFICATION.search(text[: school.start()])
        ][:1]
        parts += _split(index, text, gaps, bold[index])
        if rest := whole[index][_LONGEST:]:
            parts.append(_Part(index, _LONGEST, len(whole[index]), rest, "title"))
    _label(parts, studied)
    return parts, dates


def _split(index: int, text: str, gaps: list[tuple[int, int]], bold: Sequence[str]) -> list[_Part]:
    """Punctuation, the dates and a change of type each end a part."""
    labels = {}
    for label in FIELD_LABEL.finditer(text):
        gaps.append(label.span())
        labels[label.end()] = label.lastgroup or ""
    edges = [blank.span() for blank in _BLANKS.finditer(text)]
    blanks = {blank.end(): blank.lastgroup or "place" for blank in _BLANKS.finditer(text)}
    edges += [(at, at + len(words)) for words in bold if (at := text.find(words)) >= 0]
    gaps += [gap.span() for gap in (*_APART.finditer(text), *DURATION.finditer(text))]
    gaps = [gap for gap in gaps if not any(blank.start() < gap[0] < blank.end() for blank in _BLANKS.finditer(text))]
    gaps += [(edge, edge) for span in edges for edge in span]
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
        if any(map(str.isalnum, words)) and not DURATION.fullmatch(words):
            at = text.index(words, reached)
            listed = bool(parts) and text[parts[-1].end : at].strip() == ","
            parts.append(
                _Part(index, at, at + len(words), words, labels.get(at) or blanks.get(at + len(words), ""), listed)
            )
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
    for line in {part.line for part in parts[2:]}:  # a line of bare names, below the first: "Leeds, West Yorkshire"
        own = [part for part in parts if part.line == line]
        names = all(not part.field and part.text.istitle() and not AGENT.search(part.text) for part in own)
        if line and names and len(parts) - len(own) > 1 and len(own) > 1 and own[-1].listed:
            for part in own:
                part.field = "place"


def _fields(parts: list[_Part], head: Sequence[Line], employer_first: bool) -> dict[str, Any]:
    """Parts that no word has placed fill what is still empty. The rest lengthen the title or the place."""
    studied, free = head[0].section == "education", [part for part in parts if not part.field]
    if head[0].section == "experience" and not any(part.field == "title" for part in parts):
        agents = [part for part in free[:2] if AGENT.search(part.text) and not (part.listed and free[0] is not part)]
        for part in agents if len(agents) == 1 else ():
            part.field = "title"
    for field in ("employer", "title") if employer_first and len(parts) > 1 else ("title", "employer"):
        free = [part for part in parts if not part.field]
        twice = [part for part in parts if part.field == "title"][1:] if field == "employer" and not studied else []
        if (choice := free or twice) and not any(part.field == field for part in parts):
            next((part for part in choice if not part.listed), choice[0]).field = field
    for index, part in enumerate(parts):
        if not part.field:
            before, later = parts[index - 1], {other.field for other in parts[index:]}
            town = len(part.text.split()) <= 3 and not re.search(r"[\d:]", part.text) and part.text[0].isupper()
            beside = (before, *parts[index + 1 : index + 2]) if index else parts[1:2]
            subject = any(other.line == part.line and other.field == "title" for other in beside)
            subject = subject and not (index and before.line == part.line and before.field in ("employer", "place"))
            subject = subject or (studied and "place" in later and before.field != "employer")
            part.field = "place" if town and not subject else "title"
    return _joined(parts, head)


def _joined(parts: Sequence[_Part], head: Sequence[Line]) -> dict[str, Any]:
    """Neighbours in one field keep the punctuation between them."""
    runs: dict[str, list[_Part]] = {"title": [], "employer": [], "place": []}
    for previous, part in zip([None, *parts], parts, strict=False):
        run = runs[part.field]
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
    if ROLE.search(title) or AGENT.search(title):
        return "job"
    return "other" if BREAK.search(title) else "course" if QUALIFICATION.match(title) else "job"
