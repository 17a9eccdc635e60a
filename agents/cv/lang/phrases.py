"""How a skill, a field or a qualification fits into a sentence. The advert's own grammar is the guide."""

import re
from typing import Literal

from ..assess.judge import core_phrase
from ..assess.terms import ACTIVITY, ALTERNATIVES, DOING, GERMAN_FRAME, in_running_case, is_label, is_product, is_short
from ..model import Cv, Line, Support
from .phrasebook import PAST_TENSE
from .vocabulary import find_terms
from .words import content_words

# Cutting costs, payroll, ward experience, a till, tax law, a degree; and a "name" fits only in a list.
TopicKind = Literal["action", "area", "setting", "thing", "knowledge", "credential", "language", "name"]
_HELD = re.compile(r"(?i)\b(?:degree|diploma|certificate|licen[cs]e|card|ticket|registration|status|membership)\b")
_UNSPECIFIC = re.compile(
    r"(?i) in an? |\b(?:recogni[sz]ed|appropriate|level$|college|university|\w+graduate|to|least|educated|and|driver)\b"
)
_NO_FIELD = re.compile(r"\d|^working\b|\b(?:years?|role|position|capacity)\b")
_MOST_WORDS = 8
_NO_DEED = re.compile(
    rf"(?i)^(?:helped|assisted|supported|attended|based|experienced|skilled|promoted|awarded|took part|contributed)\b"
    rf"|[,;:(]|\b(?:it|them|they|their|this|these|my|our|when|that|which|who|by|years?)\b|^\w+ (?:and|or) "
    rf"| (?:and|then) {PAST_TENSE}"
)
_GERUNDS = {
    "led": "leading", "ran": "running", "built": "building", "wrote": "writing", "taught": "teaching",
    "gave": "giving", "took": "taking", "kept": "keeping", "made": "making", "dealt": "dealing", "sold": "selling",
    "drove": "driving", "grew": "growing", "oversaw": "overseeing", "held": "holding", "agreed": "agreeing",
}  # fmt: skip


def spoken(phrase: str, text: str, support: Support, language: str) -> tuple[TopicKind, str]:
    """The kind of a phrase, and `text`, which starts with it, with any article that it needs."""
    if phrase.startswith(GERMAN_FRAME):
        return "thing", text.removeprefix(GERMAN_FRAME)
    if phrase.endswith(" skills"):
        return "name", text
    if phrase.endswith(" experience"):
        return "setting", text
    if language != "en":
        return "name" if is_label(phrase) or text != phrase else "area", text
    before = support.requirement.text.lower().partition(phrase.lower())[0]
    ends = support.requirement.text.lower().endswith(phrase.lower())
    article = re.search(r"\b(?:an?|the) $", before) if ends else None
    said = (article[0] if article else "") + text
    if article and (place := re.search(r"\b(in|within|on|at) \w+ $", before)):
        return "action", f"working {place[1]} {said}"
    if re.search(r"(?:(?:knowledge|understanding|awareness) of|familiar\w* with) (?:the )?$", before):
        return "knowledge", said
    used = re.search(r"\b(?:with|using) (?:an? |the )?$", before)
    first, *rest = phrase.split()
    if first.endswith("ing") and first.islower() and rest and not used and not article and text == phrase:
        return "action", said
    if is_product(phrase) or (used and not DOING.search(phrase)):
        return "thing", said
    field = re.search(r"\b(?:in|of|within) (?:\w+ )?$", before) or any(t.surface == phrase for t in find_terms(phrase))
    return "area" if field or ACTIVITY.search(phrase) else "name", said


def own_terms(support: Support, cv: Cv) -> list[tuple[str, str]]:
    """Names of tools and work that a requirement and a job's line both use, each with that line's id."""
    asked = {term.concept for term in find_terms(support.requirement.text, cv.language)}
    lines = (line for line in map(cv.line, support.evidence) if line and line.section == "experience")
    return [
        (in_running_case(term.surface, line.text, cv.language), line.id)
        for line in lines
        for term in find_terms(line.text, cv.language)
        if line.kind != "entry" and term.concept in asked and _names_much(term.surface, cv.language)
    ]


def _names_much(term: str, language: str) -> bool:
    if language == "zh":
        return len(term) > 3
    return is_product(term) or (language == "en" and " " in term and bool(DOING.search(term)))


def field_phrase(support: Support, cv: Cv) -> str | None:
    """The "in retail management" of "three years of retail management experience"."""
    text = support.requirement.text
    core = core_phrase(text, cv.language)
    before = text.partition(core)[0]
    if cv.language != "en" or not is_short(core) or ALTERNATIVES.search(core) or _NO_FIELD.search(core):
        return None
    if place := re.search(r"\b(?:in|within) ((?:an?|the) )?$", before):
        return f"in {place[1] or ''}{core}"
    names_work = DOING.search(core) or (" " in core and core.split()[0].endswith("ing"))
    return f"in {core}" if names_work and "-" not in core and not re.search(r"\b(?:as|with|on) ", before) else None


def credential_phrase(support: Support, cv: Cv) -> str | None:
    """A degree, licence or registration in the advert's words, as the object of "holds"."""
    if not (support.verdict == "met" and support.certain and support.requirement.kind in ("credential", "education")):
        return None
    text = support.requirement.text
    core, *others = ALTERNATIVES.split(re.sub("(?i)^(?:in-date|completed) ", "", core_phrase(text, cv.language)))
    evidence = " ".join(line.text for line in map(cv.line, support.evidence) if line)
    subject = set(content_words(core.partition(" in ")[2]))
    if others and not (subject and subject <= set(content_words(evidence))):
        return None  # only the alternative that the CV shows may be claimed
    held = _HELD.search(core)
    if cv.language != "en" or not held or not is_short(core) or _UNSPECIFIC.search(core) or core == held[0]:
        return None
    first, _, rest = core.partition(" ")
    if text.startswith(core) and first[1:].islower() and rest.islower():
        core = core[0].lower() + core[1:]
    if article := re.search(rf"(?i)\b(an?|the) {re.escape(core)}", text):
        return f"{article[1].lower()} {core}"
    return core if held[0].lower() in ("registration", "status", "membership") else with_article(core)


def fluent_language(support: Support, cv: Cv) -> str | None:
    """A foreign language in which the advert wants fluency, and the CV has it."""
    asked = re.fullmatch(r"Fluen(?:t|cy)(?: in)? (?!English)([A-Z]\w+)", support.requirement.text)
    return asked[1] if asked and support.verdict == "met" and support.certain and cv.language == "en" else None


def with_article(name: str) -> str:
    spelt_out = re.match(r"[AEFHILMNORSX][A-Z]{1,3}(?![A-Z])", name)
    return f"{'an' if spelt_out or re.match('(?i)[aeio]|u(?!ni|s|k|x|ti)', name) else 'a'} {name}"


def deed(line: Line) -> str | None:
    """A line's first clause, whole, as an activity: "chasing overdue invoices". None if it is long or qualified."""
    first, *rest = re.split(rf",? and (?={PAST_TENSE})", line.text.rstrip("."))
    verb, _, tail = first.partition(" ")
    verb = verb.lower()
    if line.kind == "entry" or not 1 < len(tail.split()) < _MOST_WORDS or _NO_DEED.search(first):
        return None
    if rest and len(rest[0].split()) < 3:
        return None  # in "cleaned and dressed wounds" the two verbs share an object
    if verb in _GERUNDS:
        return f"{_GERUNDS[verb]} {tail}"
    regular = re.fullmatch(r"(\w{2,}[^e])ed", verb)
    return f"{re.sub('i$', 'y', regular[1])}ing {tail}" if regular else None
