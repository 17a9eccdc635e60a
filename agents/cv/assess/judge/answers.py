"""The person's answer to a question about one requirement."""

import re

from ...lang.vocabulary import are_siblings, find_terms, implies
from ...model import Fact
from .degrees import levels_in
from .driving import classes_in, permits
from .languages import speaks_below
from .levels import amounts, grade_in, years_in
from .matching import match
from .passages import Evidence
from .question import Question
from .ruling import Ruling, held_back
from .shortfalls import is_held_back

_DENIAL = re.compile(r"(?i)never|\bnot\b|n['’]t|\bno (?:\w+ )?(?:exp|know)|\b(?:nie|nicht|kein)|[没未不]")
_REFUSAL = re.compile(
    r"(?i)^\W*(?:no|nope|none|never|not (?:really|yet)|n/a|nein|noch nicht|没有?|不|否|无)\s*(?:$|[,.!;，。–-])"
)


def judge_answer(question: Question, fact: Fact, evidence: Evidence) -> Ruling:
    """An answer meets its requirement unless its own words take that back."""
    passages = [passage for passage in evidence.passages if passage.is_fact and passage.id == fact.id]
    matches = [match(option, passage) for need in question.demand.needs for option in need for passage in passages]
    most = max((found.share for found in matches), default=0)
    # "No, but I used Epic" is about its first words. "I ran it without errors" is about what precedes "without".
    closest = [found for found in matches if found.share == most]
    if not most:
        closest = [
            found for found in closest if _DENIAL.search(found.passage.text) or found.passage.qualifier != "negated"
        ]
    qualifiers = [found.passage.qualifier if is_held_back(question, found) else None for found in closest]
    if not passages or _REFUSAL.match(fact.text):
        return held_back("negated", fact.id)
    if (all(qualifiers) or not most) and (qualifier := next(filter(None, qualifiers), None)):
        return held_back(qualifier, fact.id)
    if any(passage.qualifier == "expired" for passage in passages) and question.wants_credential:
        return held_back("expired", fact.id)
    if _falls_short(question, fact.text):
        return Ruling("partial", "Your answer falls short of what the advert asks for.", (fact.id,), weight=6)
    if most < 1 and _names_a_rival(question, fact.text):
        return Ruling("partial", "Your answer names something similar, but not this.", (fact.id,), weight=6)
    return Ruling("met", "You told us this.", (fact.id,), question.demand.is_plain and not any(qualifiers), weight=9)


def _falls_short(question: Question, answer: str) -> bool:
    text = question.requirement.text
    bars = (
        (question.years, years_in(answer)),
        (question.grade, grade_in(answer)),
        (question.amount, max(amounts(answer), default=None)),
        (min(levels_in(text)[0], default=None), max(levels_in(answer)[0], default=None)),
    )
    wanted, held = classes_in(text), classes_in(answer)
    return (
        any(needed and stated and stated < needed for needed, stated in bars)
        or bool(wanted and held and not permits(held, wanted))
        or speaks_below(question, answer)
    )


def _names_a_rival(question: Question, answer: str) -> bool:
    said = [term.concept for term in find_terms(answer, question.language)]
    names = [
        p.concept for need in question.demand.needs for o in need for p in o.parts if p.role == "name" and p.concept
    ]
    return not any(implies(concept, name) for concept in said for name in names) and any(
        are_siblings(concept, name) for concept in said for name in names
    )
