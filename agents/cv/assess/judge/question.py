"""A requirement, read for what it asks: how long, to what level, and of what."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...lang.vocabulary import Fields
from ...model import Requirement
from .demand import Demand, take_apart, word_for_word
from .levels import AMOUNT, GRADE, amounts, grade_in, without_years, years_in
from .phrase import core_phrase

CREDENTIAL = re.compile(
    r"(?i)\b(?:certif(?:icates?|ications?|ied)|licen[cs](?:es?|ed|ure)|(?:qualif|accredit)(?:ied|ed|i?c?ations?)|"
    r"registered|registration|credentials?|diplomas?|membership|(?:cards?|tickets?|pin|badge|"
    r"award)(?=\s*(?:$|[,(]|or\b|and\b))"
    r")\b|-?(?:zertifi(?:kat|zierung|ziert)\w*|schein\b|nachweis\b|bescheinigung|lizenz|"
    r"(?<!haus)meister(?:brief|titel|prüfung)|zulassung|berechtigung)|"
    r"\b(?:weiterbildung|fortbildung|qualifikation)\b|(?:职业|从业|执业)?资格证?书?|证书|认证|职称|执照|"
    r"(?<![保验凭签论单])证(?![券据明件])"
)
_TRAINED = re.compile(r"(?i)(?<=\w )training$|^train(?:ed|ing) in\b")
_EXPERIENCE = re.compile(r"(?i)experience|track record|background|erfahrung|praxis|经验|经历")
_INCIDENTAL = re.compile(
    r"\bpost[- ](?:registration|qualif\w+)|(?<=[a-z])(?:/-?|[*:_])(?:in(?:nen)?|r|frau|mann)\b|\([mwdf](?:/[mwdfx])+\)"
)
_AS_A = re.compile(
    r"(?i)(?:experience|years?['’]?|worked|working) as an? (?!part|member|team player)|"
    r"(?:erfahrung|jahre|tätigkeit) als |担任"
)
_ADVANCED = re.compile(r"(?i)^(?:advanced|expert)\b|\bexpert(?:[- ]level)? (?:knowledge|in)\b|expertenkenntnisse")
_SLIGHT = re.compile(
    r"(?i)\b(?:basic|some|awareness|aware|familiar\w*|exposure|interest|understanding|grundkenntnisse|erste)\b|了解"
)


@dataclass(frozen=True)
class Question:
    requirement: Requirement
    language: str
    phrase: str
    demand: Demand
    years: float | None
    grade: int | None  # "Level 3"
    amount: float | None  # "teams of 10 or more"
    wants_credential: bool
    wants_experience: bool
    wants_mastery: bool
    wants_title: bool  # "experience as a head chef"
    is_slight: bool  # "some awareness of"


@lru_cache(maxsize=512)
def read(requirement: Requirement, language: str, fields: Fields) -> Question:
    text = requirement.text
    years = years_in(text)
    wants_experience = bool(_EXPERIENCE.search(text)) or years is not None
    phrase = core_phrase(text, language)
    subject = without_years(phrase) if years is not None else phrase
    wants_credential = bool(CREDENTIAL.search(subject)) and not wants_experience
    if not wants_experience and not re.search(r"(?i)deliver|provid|able|abilit|skill|\b(?:and|or|of)\b", text):
        subject = _TRAINED.sub("", subject)  # "Safeguarding training" is had, not given
    grade = grade_in(subject)
    subject = _INCIDENTAL.sub("", GRADE.sub(" ", subject))
    amount = min((value for found in AMOUNT.finditer(subject) for value in amounts(found[0])), default=None)
    subject = AMOUNT.sub(" ", subject)
    if wants_mastery := bool(_ADVANCED.search(text)) and not re.search("(?i)life support|practi|cardiac", text):
        subject = _ADVANCED.sub(" ", subject)
    demand = take_apart(subject.strip(), language, fields, ignored=CREDENTIAL if wants_credential else None)
    if not demand.needs and years is None and grade is None:
        demand = word_for_word(phrase, language)
    return Question(
        requirement, language, phrase, demand, years, grade, amount,
        wants_credential, wants_experience, wants_mastery,
        bool(_AS_A.search(text)),
        bool(_SLIGHT.search(text)),
    )  # fmt: skip
