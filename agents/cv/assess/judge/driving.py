"""Driving licences and their classes, as Europe, America and China name them."""

import re

from ...lang.vocabulary import find_terms, implies
from .passages import Evidence, Passage
from .question import Question
from .ruling import Ruling, best, held_back

_LICENCE = re.compile(r"(?i)licen[cs]e|entitlement|\bCDL\b|führerschein|fahrerlaubnis|驾驶证|驾照")
_DRIVING = re.compile(
    r"(?i)\bdriv(?:ing|er['’]?s?) licen|\b(?:full|clean|car)(?: \w+){0,2} licen|\bCDL\b|(?<![a-z])führerschein|"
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
_EXTRAS = ("dangerous goods", "tanker", "Driver CPC", "tachographs", "forklift")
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


def judge_driving(question: Question, evidence: Evidence) -> Ruling | None:
    text = question.requirement.text
    wanted = classes_in(text)
    is_record = bool(re.search(r"(?i)clean driving record|driving record with no", text))
    if question.wants_experience or not (
        _DRIVING.search(text) or is_record or (wanted and (_LICENCE.search(text) or _EUROPEAN.search(text)))
    ):
        return None
    lines = {line.id: line.text for line in evidence.cv.lines}
    rulings = []
    for passage in evidence.passages:
        line = lines.get(passage.id, passage.text)
        if held := _held(passage, line):
            rulings.append(_judge_one(text, wanted or {"B"}, held, passage, line))
    if _CLEAN.search(text) and (marked := next((p for p in evidence.passages if _POINTS.search(p.text)), None)):
        return Ruling("partial", "Your licence has points on it, and the advert asks for a clean one.", (marked.id,))
    found = best(rulings)
    if found.verdict == "met" and (extra := _unshown_extra(question, evidence)):
        return Ruling("partial", f"Your CV states a licence, but does not show “{extra}”.", found.evidence)
    return (
        found
        if found.weight or found.verdict != "missing"
        else Ruling("missing", "Your CV does not mention a driving licence.")
    )


def _unshown_extra(question: Question, evidence: Evidence) -> str:
    """An endorsement or card that the same requirement asks for."""
    text = question.requirement.text
    if "CDL" in text and not any(re.search("CDL|(?i:commercial driver)", p.text) for p in evidence.passages):
        return "CDL"
    held = [term.concept for passage in evidence.passages if not passage.qualifier for term in passage.terms]
    for term in find_terms(text, question.language, fields=frozenset({"logistics"})):
        if any(implies(term.concept, extra) for extra in _EXTRAS) and not any(implies(h, term.concept) for h in held):
            return term.surface
    return ""


def _held(passage: Passage, line: str) -> set[str]:
    if passage.is_work and not passage.is_fact and not _LICENCE.search(passage.text):
        # Nobody is employed as a driver without the licence.
        drives = passage.is_title and re.search(
            r"(?i)(?<!forklift )(?<!flt )driver|(?<!stapler)fahrer|司机", passage.text
        )
        return (classes_in(passage.text) or {"B"}) if drives else set()
    if re.fullmatch(_CODE, passage.text) and _DRIVING.search(line):
        return {re.sub(r"[ +]", "", passage.text)}
    return classes_in(passage.text) or ({"B"} if _DRIVING.search(passage.text) else set())


def _judge_one(text: str, wanted: set[str], held: set[str], passage: Passage, line: str) -> Ruling:
    if not permits(held, wanted):
        return Ruling("missing", "Your driving licence is not of the class asked for.", weight=1)
    if passage.qualifier in ("expired", "learning") or (
        passage.qualifier == "negated" and not _CLEAN.search(passage.text)
    ):
        return held_back(passage.qualifier, passage.id)
    if passage.is_title and passage.is_work:
        return Ruling("partial", "You have worked as a driver, but your CV does not state the licence.", (passage.id,))
    unstated = (_CLEAN.search(text) and not _CLEAN.search(line)) or re.search(
        r"(?i)\b(?:own|vehicle|transport|or|oder)\b", text
    )
    return Ruling("met", "Your CV states this licence.", (passage.id,), certain=not unstated)
