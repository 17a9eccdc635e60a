"""A CV in the JSON Resume format (jsonresume.org). A line that fits no field is kept whole in the nearest one."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ...documents.writers.layout import LABEL, LINK
from ..model import Cv, Entry, Line
from ..parse.contacts import phones
from ..parse.heads import read_entries

Item = dict[str, Any]

_LIST_ITEMS = re.compile(r"(?:[(（][^()（）]*[)）]|\d,\d|[^,，、;；|•·])+")


def write_json_resume(cv: Cv) -> bytes:
    resume: Item = {"basics": _basics(cv)}
    entries = {entry.id: entry for entry in cv.entries}
    if corrected := {line.entry for line in cv.lines if line.kind == "entry" and line.sources}:
        entries |= {new.id: new for new in read_entries(cv.lines) if corrected & {new.id, new.parent}}
    for heading, lines in _groups(cv):
        for field, items in _section(heading, lines, entries.get(lines[0].entry or "")).items():
            resume.setdefault(field, []).extend(map(_filled, items))
    return (json.dumps(resume, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def _groups(cv: Cv) -> list[tuple[str, list[Line]]]:
    """Each entry's lines, and each other line alone, with the heading that they stand under."""
    groups: list[tuple[str, list[Line]]] = []
    heading = ""
    for line in cv.lines:
        if line.kind == "heading":
            heading = line.text
        elif line.entry and groups and groups[-1][1][0].entry == line.entry:
            groups[-1][1].append(line)
        elif line.section not in ("header", "summary"):
            groups.append((heading, [line]))
    return groups


def _section(heading: str, lines: Sequence[Line], entry: Entry | None) -> dict[str, list[Item]]:
    section, text = lines[0].section, " ".join(line.text for line in lines)
    if section in ("skills", "interests"):
        label = LABEL.match(text)
        if label:
            return {section: [{"name": label[0][:-1], "keywords": _listed(text[label.end() :])}]}
        return {section: [{"name": name} for name in _listed(text)]}
    if section == "languages":
        return {section: [_language(item) for item in _listed(text)]}
    if section == "certificates":
        return {section: [{"name": text}]}
    details = [line.text for line in lines if line.kind != "entry"]
    entry = entry or Entry(id="")
    dates = {"startDate": entry.start, "endDate": entry.end}
    if entry.kind == "employer" and not details:  # each of its roles names it
        return {}
    if entry.kind == "course" or section == "education":
        school = ", ".join(filter(None, (entry.employer, entry.place)))
        return {"education": [{"institution": school, "studyType": entry.title} | dates | {"courses": details}]}
    if section == "experience":
        job = {"name": entry.employer, "position": entry.title, "location": entry.place}
        return {"work": [job | dates | {"highlights": details}]}
    name = ", ".join(filter(None, (entry.title, entry.employer, entry.place))) or (details.pop(0) if details else "")
    kind = heading if section == "other" else ""
    return {"projects": [{"name": name, "type": kind} | dates | {"highlights": details}]}


def _basics(cv: Cv) -> Item:
    basics: Item = {"name": cv.name, "label": "", "email": cv.email, "phone": ""}
    hidden = (
        link for line in cv.lines if line.section == "header" for link in line.links if link.url.startswith("http")
    )
    profiles: list[Item] = [{"network": link.text, "url": link.url} for link in hidden if not LINK.fullmatch(link.text)]
    labels: list[str] = []
    others: list[str] = []
    for line in cv.lines:
        if line.section != "header" or line.kind == "heading" or line.text == cv.name:
            continue
        if line.margin and line.kind == "text":  # such as "Confidential"
            continue
        for part in filter(None, re.split(r"\s*[|·•]\s*", line.text)):
            link, phone = LINK.fullmatch(part), phones(part)
            if link and not link["email"]:
                url = part if part.startswith("http") else f"https://{part}"
                profiles.append({"network": url.split("/")[2].removeprefix("www."), "url": url})
            elif phone and not basics["phone"]:
                basics["phone"] = phone[0]
                others += [part] * (len(part) - len(phone[0]) > len("Telephone: "))
            elif part != cv.email:
                (others if line.kind == "contact" else labels).append(part)
    summary = [line.text for line in cv.lines if line.section == "summary" and line.kind != "heading"]
    location = _filled({"address": ", ".join(others)})
    return _filled(
        basics
        | {"label": " | ".join(labels), "summary": "\n".join(summary), "location": location, "profiles": profiles}
    )


def _listed(text: str) -> list[str]:
    """The items of a list. A sentence stays whole."""
    items = [item.strip() for item in _LIST_ITEMS.findall(text) if item.strip()]
    return [text.strip()] if any(len(item.split()) > 6 for item in items) else items


def _language(text: str) -> Item:
    found = re.fullmatch(r"([^\W\d]+) ?(?:[(（](.+)[)）]|[:：–-] (.+))", text)
    return {"language": found[1], "fluency": found[2] or found[3]} if found else {"language": text}


def _filled(item: Item) -> Item:
    return {field: value for field, value in item.items() if value}
