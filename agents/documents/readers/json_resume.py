"""JSON Resume (jsonresume.org)."""

import html
import json
import re
from typing import Any

from ...errors import InputError
from ..model import Document
from .outline import assemble
from .paragraphs import Look, Paragraph, from_runs
from .text import decode, unwrapped

# For each list: its heading, the fields that name an item, those that describe it, and those that hold its bullets.
_SECTIONS = {
    "work": ("Experience", "position name company location", "description summary", "highlights"),
    "volunteer": ("Volunteering", "position organization", "summary", "highlights"),
    "education": ("Education", "studyType area institution score", "summary", "courses highlights"),
    "projects": ("Projects", "name entity roles", "description keywords", "highlights"),
    "certificates": ("Certificates", "name issuer", "", ""),
    "awards": ("Awards", "title awarder", "summary", ""),
    "publications": ("Publications", "name publisher", "summary", ""),
    "skills": ("Skills", "name", "", ""),
    "languages": ("Languages", "language", "", ""),
    "interests": ("Interests", "name", "", ""),
    "references": ("References", "name", "reference", ""),
}
_BLOCK_TAG = re.compile(r"</?(?:p|div|ul|ol|li|br)(?: [^<>]*)?/?>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)(?: [^<>]*)?>")
_HEADING = Look(14, level=2)


def read(data: bytes) -> Document:
    try:
        resume = json.loads(unwrapped(decode(data)), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"This JSON file has a mistake in line {error.lineno}. Mend it, or paste the text.") from None
    if not isinstance(resume, dict) or not {"basics", *_SECTIONS} & resume.keys():
        raise InputError("This JSON file is not a JSON Resume. Use a PDF, Word or text file, or paste the text.")
    lines = [line for basics in _items(resume, "basics") for line in _basics(basics)]
    for key, (heading, names, prose, bullets) in _SECTIONS.items():
        section: list[Paragraph] = []
        for item in _items(resume, key):
            head = ", ".join(_texts(item, names))
            for level in _texts(item, "level fluency") + _period(item):
                head += f" ({level})"
            if not prose and (keywords := _texts(item, "keywords")):
                head += (": " if head else "") + ", ".join(keywords)
            section += _lines([head, *(", ".join(_texts(item, field)) for field in prose.split())])
            section += _lines(_texts(item, bullets), bullet=True)
        lines += [Paragraph(heading, _HEADING), *section] if section else []
    return assemble(lines, "json")


def _basics(basics: dict[str, Any]) -> list[Paragraph]:
    places = [", ".join(_texts(place, "address city region postalCode")) for place in _items(basics, "location")]
    profiles = [text for profile in _items(basics, "profiles") for text in _texts(profile, "url")]
    contact = " | ".join(
        filter(None, [*_texts(basics, "email phone"), *places, *_texts(basics, "url website"), *profiles])
    )
    summary = _lines(_texts(basics, "summary"))
    name = [Paragraph(line.text, Look(24)) for line in _lines(_texts(basics, "name"))]
    return [
        *name,
        *_lines([*_texts(basics, "label"), contact]),
        *([Paragraph("Summary", _HEADING)] if summary else []),
        *summary,
    ]


def _period(item: dict[str, Any]) -> list[str]:
    """The schema leaves out the end date of a current job."""
    dates = [
        re.sub(r"^(\d{4})-(\d\d)(?:-\d\d.*)?$", r"\2/\1", text)
        for text in _texts(item, "startDate endDate date releaseDate")
    ]
    if item.get("startDate") and len(dates) == 1:
        dates.append("present")
    return [" - ".join(dates)] if dates else []


def _items(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    value = parent.get(key)
    items = value if isinstance(value, list) else [value]
    return [
        item if isinstance(item, dict) else {"name": item, "language": item, "city": item} for item in items if item
    ]


def _texts(item: dict[str, Any], fields: str) -> list[str]:
    values = [item.get(field) for field in fields.split()]
    flat = [part for value in values for part in (value if isinstance(value, list) else [value])]
    return [str(value).strip() for value in flat if isinstance(value, str | int | float) and str(value).strip()]


def _lines(texts: list[str], bullet: bool = False) -> list[Paragraph]:
    # Some editors store their rich text as HTML.
    plain = [_BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", text)) for text in texts]
    plain = [re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) for text in plain]
    return [line for text in plain for line in from_runs([(text, Look())], bullet)]
