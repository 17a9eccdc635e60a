"""Judge how far a CV and the person's own statements bear out each requirement."""

from collections.abc import Sequence
from typing import Any

from ..model import Cv, Fact, Requirement, Support
from ..vocabulary import find_terms, implies
from ..words import content_words
from .phrase import core_phrase

__all__ = ["core_phrase", "judge"]


def judge(requirements: Sequence[Requirement], cv: Cv, facts: Sequence[Fact] = (), models: Any = None) -> list[Support]:
    texts = {line.id: line.text for line in cv.lines if line.kind != "heading"}
    texts |= {fact.id: fact.text for fact in facts if not fact.denied}
    supports = []
    for requirement in requirements:
        phrase = core_phrase(requirement.text, cv.language)
        shown = tuple(name for name, text in texts.items() if _shows(text, phrase, cv.language))
        supports.append(
            Support(
                requirement=requirement,
                verdict="met" if shown else "missing",
                evidence=shown[:3],
                reason="Your CV shows this." if shown else "Nothing in your CV shows this.",
                certain=bool(shown),
            )
        )
    return supports


def _shows(text: str, phrase: str, language: str) -> bool:
    words = set(content_words(text, language))
    for wanted in find_terms(phrase, language):
        if any(implies(term.concept, wanted.concept) for term in find_terms(text, language)):
            words.update(content_words(wanted.surface, language))
    return set(content_words(phrase, language)) <= words
