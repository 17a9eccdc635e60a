"""A CV in the JSON Resume format (jsonresume.org). A line that fits no field is kept whole in the nearest one."""

import json
import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from ...documents.periods import PERIOD, SEPARATORS
from ...documents.writers.layout import LABEL, LINK
from ..lang.dates import date_ranges
from ..model import Cv, Line
from ..parse.contacts import ROLE

Item = dict[str, Any]

_PARTS = re.compile(
    r"\s*(?:[|·•，]|,(?! ?(?:Inc|Ltd|LLC)\b)|\s[-–—@]\s|\s(?:at|bei)\s|(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff]))\s*"
)
_LIST_ITEMS = re.compile(r"(?:[(（][^()（）]*[)）]|\d,\d|[^,，、;；|•·])+")
_PHONE = re.compile(r"\+?\(?\d[\d ()./-]{6,}\d")
_SCHOOL = re.compile(r"(?i)universi|college|school|institut|academy|schule|akademie|大学|学院|学校|中学")
_EMPLOYER = re.compile(r"\b(?:Ltd|Inc|LLC|plc|GmbH|AG)\b|公司|集团")
_ONLY_A_YEAR = re.compile(r"(?i)(?:spring|summer|autumn|fall|winter)? ?\d{4}(?: ?年|[-/]\d\d(?<!0\d|1[0-2]))?")


def write_json_resume(cv: Cv) -> bytes:
    resume: Item = {"basics": _basics(cv)}
    for heading, lines in _groups(cv):
        for field, items in _section(heading, lines).items():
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


def _section(heading: str, lines: Sequence[Line]) -> dict[str, list[Item]]:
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
    title = [line.text for line in lines if line.kind == "entry"]
    details = [line.text for line in lines if line.kind != "entry"]
    parts, dates = _title_and_dates(title)
    if section == "experience":
        position = _take(parts, ROLE) or _take(parts, re.compile(f"^(?!.*(?:{_EMPLOYER.pattern}))"))
        name = _take(parts, _EMPLOYER) or (parts.pop(0) if parts else "")
        job = {"name": name, "position": position, "location": ", ".join(parts)}
        return {"work": [job | dates | {"highlights": details}]}
    if section == "education":
        school = _take(parts, _SCHOOL)
        return {section: [{"institution": school, "studyType": ", ".join(parts)} | dates | {"courses": details}]}
    name = ", ".join(parts) or (details.pop(0) if details else "")
    return {
        "projects": [{"name": name, "type": heading if section == "other" else ""} | dates | {"highlights": details}]
    }


def _basics(cv: Cv) -> Item:
    basics: Item = {"name": cv.name, "label": "", "email": cv.email, "phone": ""}
    profiles: list[Item] = []
    labels: list[str] = []
    others: list[str] = []
    for line in cv.lines:
        if line.section != "header" or line.kind == "heading" or line.text == cv.name:
            continue
        for part in filter(None, re.split(r"\s*[|·•]\s*", line.text)):
            link, phone = LINK.fullmatch(part), _PHONE.search(part)
            if link and not link["email"]:
                url = part if part.startswith("http") else f"https://{part}"
                profiles.append({"network": url.split("/")[2].removeprefix("www."), "url": url})
            elif phone and not basics["phone"] and sum(map(str.isdigit, phone[0])) > 8:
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


def _title_and_dates(lines: Sequence[str]) -> tuple[list[str], Item]:
    """An entry's title in parts, without the one period or date that goes into fields."""
    title = " | ".join(lines)
    periods = sorted(PERIOD.finditer(title), key=lambda found: (not found["end"], -found.start()))
    dates = _dates(periods[0]) if periods else {}
    if dates:
        before, after = title[: periods[0].start()].rstrip(), title[periods[0].end() :].lstrip()
        if before.endswith(("(", "（")) and after.startswith((")", "）")):
            before, after = before[:-1], after[1:]
        title = f"{before} | {after}"
    return [part for part in (part.strip(SEPARATORS) for part in _PARTS.split(title)) if part], dates


def _dates(found: re.Match[str]) -> Item:
    """As precise as the CV is, and no more: a bare year gains no month. A job that goes on has no end."""
    start, end = found["start"], found["end"]
    if periods := date_ranges(found[0]):
        dates = {"startDate": _iso(periods[0].start, start)}
        return dates if periods[0].ongoing else dates | {"endDate": _iso(periods[0].end, end or start)}
    periods = [] if end or found[0] != start else date_ranges(f"{start} - {start}")
    return {"endDate": _iso(periods[0].end, start)} if periods else {}


def _iso(day: date, as_written: str) -> str:
    return f"{day:%Y}" if _ONLY_A_YEAR.fullmatch(as_written) else f"{day:%Y-%m}"


def _take(parts: list[str], pattern: re.Pattern[str]) -> str:
    index = next((index for index, part in enumerate(parts) if pattern.search(part)), None)
    return "" if index is None else parts.pop(index)


def _listed(text: str) -> list[str]:
    """The items of a list. A sentence stays whole."""
    items = [item.strip() for item in _LIST_ITEMS.findall(text) if item.strip()]
    return [text.strip()] if any(len(item.split()) > 6 for item in items) else items


def _language(text: str) -> Item:
    found = re.fullmatch(r"([^\W\d]+) ?(?:[(（](.+)[)）]|[:：–-] (.+))", text)
    return {"language": found[1], "fluency": found[2] or found[3]} if found else {"language": text}


def _filled(item: Item) -> Item:
    return {field: value for field, value in item.items() if value}
