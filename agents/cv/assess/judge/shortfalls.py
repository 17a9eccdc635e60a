"""Why a line that has all the right words may still not be enough."""

import re

from ...lang.vocabulary import implies
from .levels import amounts, grade_in
from .matching import Match, match
from .passages import Passage
from .question import CREDENTIAL, Question

_AWARDED = re.compile(
    r"(?i)valid (?:to|until|through)|practitioner|chartered|passed|\bmember\b|\bNVQ|\bBTEC|"
    r"level \d|geprüfte|[一二三四五初中高]级"
)
_MASTERY = re.compile(r"(?i)advanced|expert|pivot|lookup|macro|VBA|power query|\bmodel|fortgeschritten|sehr gut|精通")
_SERVED_AS = re.compile(r"(?i)\b(?:as|als|was|became|promoted|appointed)\b|担任|晋升")
_NEGATIVE = re.compile(r"(?i)\b(?:no|not|non|without|kein\w*|ohne)\b|无")


def is_held_back(question: Question, found: Match) -> bool:
    parts = found.option.parts
    match found.passage.qualifier:
        case "negated":
            return not _NEGATIVE.search(question.requirement.text)
        case "assisted":
            acts = any(
                p.role == "verb" or p.among("verbs") or p.among("leading")
                for part in parts
                for p in (part, *part.pieces)
            )
            return (acts or bool(found.lacking)) and not any(part.among("helping") for part in parts)
        case "basic":
            return not question.is_slight
        case "hobby":
            return not re.search(r"(?i)interest|passion|enthusias|love|interesse|兴趣|热爱", question.requirement.text)
        case "learning":
            return not re.search(r"(?i)towards|studying|part[- ]qualified|willing|interest", question.requirement.text)
    return True


def shortfall(question: Question, found: Match) -> str:
    """The reason, or nothing."""
    passage = found.passage
    if question.wants_credential and not _is_credential(found):
        return "Your CV mentions this, but not a certificate or licence for it."
    if (
        question.wants_title
        and passage.section == "experience"
        and not passage.is_title
        and not _SERVED_AS.search(passage.text)
    ):
        return "Your CV mentions this job, but does not show that you held it."
    if question.wants_experience and is_only_mentioned(found):
        return "Your CV mentions this, but does not show that you did the work yourself."
    if question.grade and (grade_in(passage.text) or 0) < question.grade:
        return "Your CV does not show the level asked for."
    if question.amount and max(amounts(passage.text), default=0) < question.amount:
        return "Your CV shows this, but not on the scale asked for."
    if question.wants_mastery and not _MASTERY.search(passage.text):
        return "Your CV shows this, but not at an advanced level."
    if question.requirement.kind == "trait" and not _is_an_example(passage):
        return "Your CV says this of you, but gives no example."
    if question.wants_experience and passage.section in ("education", "certificates") and not passage.tells_a_deed:
        return "You have studied this, but your CV does not show it in a job."
    return ""


def is_only_mentioned(found: Match) -> bool:
    active = found.passage.active_part
    return active is not found.passage and match(found.option, active).share < found.share


def _is_an_example(passage: Passage) -> bool:
    if passage.is_fact or passage.tells_a_deed:
        return True
    return passage.section == "experience" and passage.is_statement


def _is_credential(found: Match) -> bool:
    passage = found.passage
    if CREDENTIAL.search(passage.text) or _AWARDED.search(passage.text):
        return (
            not passage.tells_a_deed
            or not passage.is_work
            or bool(re.search(r"(?i)gain|earn|pass|obtain|complet|achiev|became", passage.text))
        )
    if passage.section in ("certificates", "education"):
        return True
    concepts = [c.term.concept for c in found.covers if c.term]
    return any(implies(concept, "professional credential") for concept in concepts)
