"""A long requirement is seldom shown by one line, so the models read its closest lines as one passage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...lang.words import content_words
from .matching import cover, is_about_leading, leads_people
from .passages import Evidence, Passage
from .question import Question
from .ruling import Ruling

if TYPE_CHECKING:
    from ....models.small import SmallModels

_LEAST_WORDS = 4
_LINES = 3
_LEAST_SIMILAR = 0.28
_SURE = 0.9
# The model is easily led, so it must accept the claim in both wordings.
_CLAIMS = (
    (
        "I have experience with {}.",
        Ruling("partial", "These lines come close, but do not quite show this.", weight=1),
    ),
    ("My work involves {}.", Ruling("met", "Together, these lines seem to show this.")),
)


def read_together(questions: Sequence[Question], evidence: Evidence, models: "SmallModels") -> dict[Question, Ruling]:
    """What several lines show between them. Such a verdict is never certain."""
    lines = [p for p in evidence.passages if p.language == "en" and p.is_statement and not p.qualifier]
    lines = [line for line in lines if line.active_part is line]
    asked = [question for question in questions if _is_long_and_plain(question)]
    if not (lines and asked):
        return {}
    similarities = models.embed([q.phrase for q in asked]) @ models.embed([line.text for line in lines]).T
    closest = {
        question: [lines[at] for at in (-row).argsort(kind="stable")[:_LINES]]
        for question, row in zip(asked, similarities, strict=True)
        if row.max() >= _LEAST_SIMILAR
    }
    left = [question for question, passages in closest.items() if _has_what_no_model_may_supply(question, passages)]
    rulings: dict[Question, Ruling] = {}
    for claim, ruling in _CLAIMS:
        if not left:
            break
        odds = models.entail([(_premise(closest[q]), claim.format(_in_a_sentence(q.phrase))) for q in left])[:, 0]
        left = [question for question, chance in zip(left, odds, strict=True) if chance >= _SURE]
        rulings |= {q: replace(ruling, evidence=tuple(dict.fromkeys(p.id for p in closest[q]))) for q in left}
    return rulings


def _is_long_and_plain(question: Question) -> bool:
    has_a_bar = question.years or question.grade or question.amount or question.wants_mastery or question.wants_title
    return (
        question.language == "en"
        and question.requirement.kind == "skill"
        and not (has_a_bar or question.wants_credential)
        and len(content_words(question.phrase)) >= _LEAST_WORDS
    )


def _has_what_no_model_may_supply(question: Question, passages: list[Passage]) -> bool:
    """Names, abbreviations and the charge of people, for at least one way of meeting each need."""
    for need in question.demand.needs:
        for option in need:
            names = [part for part in option.parts if part.role == "name" or part.text[:2].isupper()]
            leads = any(map(is_about_leading, option.parts)) or all(
                any(part.among(words) for part in option.parts) for words in ("leading", "people")
            )
            if all(any(cover(name, passage).grade for passage in passages) for name in names) and (
                not leads or any(map(leads_people, passages))
            ):
                break
        else:
            return False
    return True


def _premise(passages: list[Passage]) -> str:
    return " ".join(f"{passage.text.rstrip('.')}." for passage in passages)


def _in_a_sentence(phrase: str) -> str:
    return phrase if phrase[:2].isupper() else phrase[:1].lower() + phrase[1:]
