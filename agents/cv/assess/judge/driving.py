"""Driving licences and their classes, as Europe, America and China name them."""

import re
from collections.abc import Sequence

from .ask import Ask
from .passages import Passage
from .ruling import Ruling, best, held_back

_DRIVING = re.compile(
    r"(?i)\bdriv(?:ing|er['’]?s?['’]?) licen|\b(?:full|clean|car)(?: \w+){0,2} licen|\bCDL\b|(?<![a-z])führerschein|"
    r"fahrerlaubnis|驾驶证|驾照"
)
_CODE = r"(?:C1 ?\+? ?E|C ?\+? ?E|B ?\+? ?E|C1|D1|[ABCD])(?![\w+])"
_EUROPEAN = re.compile(
    rf"(?i:\b(?:cat(?:egory|egories|\.)?|klassen?|kl\.|führerschein:?|class(?= [CD]))) ?((?:{_CODE}(?:[ ,/&]|and|und|"
    rf"or|oder)*)+)|\b(C ?\+ ?E|CE(?=-F))"
)
_CHINESE = {"A1": "D", "A2": "CE", "B1": "D1", "B2": "C", "C1": "B", "C2": "B"}
_NAMED = {
    "CE": r"(?i:\bclass (?:1|one)\b|\bHGV ?1\b)|CDL.{0,10}\bA\b|(?i:class)[ -]A\b",
    "C": r"(?i:\bclass (?:2|two)\b|\b[HL]GV\b|\bLkw)|\bCDL\b",
    "D": r"\bP[CS]V\b|(?i:busführerschein)",
    "C1": r"7\.5 ?t",
    "A": r"(?i:motor(?:cycle|bike|rad))",
}
_INCLUDES = {"CE": "C C1 C1E BE B", "C": "C1 B", "C1E": "C1 BE B", "C1": "B", "D": "D1 B", "D1": "B", "BE": "B"}
_ENDORSEMENT = re.compile(r"(?i)(\w+) endorsement")
_POINTS = re.compile(r"(?i)\b(?:[1-9]\d?|three|six|nine) (?:penalty )?(?:points|punkte)")
_CLEAN = re.compile(r"(?i)\bclean\b|no (?:penalty )?points|punktefrei")


def classes_in(text: str) -> set[str]:
    if re.search("驾驶证|驾照", text):
        return {_CHINESE[code] for code in re.findall("[ABC][12]", text) if code in _CHINESE}
    listed = " ".join(" ".join(groups) for groups in _EUROPEAN.findall(text))
    codes = {re.sub(r"[ +]", "", code) for code in re.findall(rf"\b{_CODE}", listed)}
    return codes or {next((code for code, pattern in _NAMED.items() if re.search(pattern, text)), "")} - {""}


def permits(held: set[str], wanted: set[str]) -> bool:
    return bool(wanted & (held | {lower for code in held for lower in _INCLUDES.get(code, "").split()}))


def judge_driving(ask: Ask, passages: Sequence[Passage]) -> Ruling | None:
    text = ask.requirement.text
    if ask.wants_experience or not (_DRIVING.search(text) or (classes_in(text) and ask.wants_credential)):
        return None
    rulings = [Ruling("missing", "Your CV does not show this driving licence.", weight=1)]
    for passage in passages:
        is_work = passage.section == "experience" and not re.search("(?i)licen[cs]e|schein|驾", passage.text)
        held = classes_in(passage.text) or ({"B"} if _DRIVING.search(passage.text) else set())
        if is_work or not permits(held, classes_in(text) or {"B"}):
            continue
        if passage.qualifier in ("expired", "learning", "negated") and not _CLEAN.search(passage.text):
            rulings.append(held_back(passage.qualifier, passage.id))
        elif _CLEAN.search(text) and _POINTS.search(passage.text):
            reason = "Your licence has points on it, and the advert asks for a clean one."
            rulings.append(Ruling("partial", reason, (passage.id,)))
        elif (extra := _ENDORSEMENT.search(text)) and not any(extra[1].lower() in p.text.lower() for p in passages):
            rulings.append(Ruling("partial", f"Your CV states a licence, but not “{extra[1]}”.", (passage.id,)))
        else:
            unstated = _CLEAN.search(text) and not _CLEAN.search(passage.text)
            rulings.append(Ruling("met", "Your CV states this licence.", (passage.id,), certain=not unstated))
    return best(rulings)
