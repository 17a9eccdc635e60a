"""What sort of thing a requirement asks for."""

import re
from typing import Literal

from ...models.fitted import scorer
from ..lang.language import detect_language
from ..lang.levels import years_in
from ..lang.schooling import levels_in
from ..lang.subjects import CREDENTIAL, EXPERIENCE
from ..lang.tongues import is_about_language
from ..model import Requirement, RequirementKind
from .pieces import Piece
from .roles import signs

Importance = Literal["must", "nice"]
_KNOCKOUT = re.compile(
    r"(?i)\b(?:licen[cs](?:e|ed|es|ure)|registration|registered|(?:right|authori[sz]\w+|"
    r"eligib\w+) to (?:live and )?work|"
    r"work (?:permit|visa)|citizen(?:ship)?|clearance|cdl|qts|qualified (?:teacher|solicitor|nurse))\b|"
    r"führerschein|fahrerlaubnis|approbation|(?:arbeits|berufs)erlaubnis|staatliche? anerk|examiniert|"
    r"驾照|驾驶证|执业|执照|上岗证|(?:从业|教师|职业)资格|工作许可"
)
_OBTAINABLE = re.compile(
    r"(?i)(?:to|can) (?:obtain|get|gain|achieve)|working towards?|within \w+ (?:days|months)|erwerb"
)


def make_requirement(id: str, text: str, importance: Importance = "must", source: str | None = None) -> Requirement:
    """A requirement with its kind worked out, whether it came from an advert or the person typed it."""
    kind = kind_of(text)
    barring = importance == "must" and kind in ("credential", "education") and not _OBTAINABLE.search(text)
    knockout = barring and bool(_KNOCKOUT.search(text))
    return Requirement(id=id, text=text, source=source or text, importance=importance, kind=kind, knockout=knockout)


def kind_of(text: str) -> RequirementKind:
    # "Experience of patient registration" asks for no registration, and "high school teaching experience" no diploma.
    first = re.split(r"(?i),? (?:or|oder|and|with|und|plus) |[;，]", text)[0]
    practice = EXPERIENCE.search(first) or re.match(r"(?i)\W*(?:\w+ )?(?:knowledge|understanding|familiar)", text)
    if years_in(first) is not None and not (levels_in(first)[0] and not practice):
        return "years"
    if (levels_in(text)[0] or text.endswith("专业")) and not practice:
        return "education"
    if years_in(text) is not None:
        return "years"
    if is_about_language(text, detect_language(text)):
        return "language"
    if (CREDENTIAL.search(text) or _KNOCKOUT.search(text)) and not practice:
        return "credential"
    _, _, must, nice, trait, condition = scorer("piece_words")([signs(Piece(text, False, False, False))])[0, :6]
    return "trait" if trait + condition > 1.5 * (must + nice) else "skill"
