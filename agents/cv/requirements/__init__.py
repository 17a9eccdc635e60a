"""What an advert asks for, read by rules alone."""

import re
from typing import Literal

from ..model import Requirement, RequirementKind
from .instructions import without_instructions

__all__ = [
    "extract_requirements",
    "is_senior",
    "job_title",
    "looks_swapped",
    "make_requirement",
    "without_instructions",
]

_KINDS: dict[RequirementKind, str] = {
    "years": r"\byears?\b|jahre|\d年",
    "education": r"degree|bachelor|master's|diploma|studium|ausbildung|学历",
    "credential": r"certif|licen[cs]e|regist|schein|证",
    "language": r"english|french|german|spanish|italian|englisch|deutsch|英语",
}
_PERKS = r"offer|perks|benefits|bieten|福利"


def make_requirement(
    id: str, text: str, importance: Literal["must", "nice"] = "must", source: str | None = None
) -> Requirement:
    kind = next((kind for kind, cue in _KINDS.items() if re.search(cue, text, re.I)), "skill")
    knockout = importance == "must" and bool(re.search(r"licen[cs]e|registration|führerschein", text, re.I))
    return Requirement(id=id, text=text, source=source or text, importance=importance, kind=kind, knockout=knockout)


def extract_requirements(advert: str) -> list[Requirement]:
    found: list[Requirement] = []
    perks = False
    for row in without_instructions(advert)[0].splitlines():
        if row.startswith(("-", "•", "*")):
            if not perks:
                found.append(make_requirement(f"R{len(found) + 1}", row[1:].strip()))
        elif row.strip():
            perks = bool(re.search(_PERKS, row, re.I))
    return found


def job_title(advert: str) -> str:
    return advert.strip().partition("\n")[0][:80]


def is_senior(advert: str) -> bool:
    return bool(re.search(r"senior|lead|head|director|manager|leiter|主管|经理", job_title(advert), re.I))


def looks_swapped(cv_text: str, advert_text: str) -> bool:
    cue = re.compile(r"\b(?:we|you|our|wir)\b|任职", re.I)
    return len(cue.findall(cv_text)) > len(cue.findall(advert_text)) + 1
