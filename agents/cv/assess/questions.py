"""Questions about the most valuable gaps, and what an answer becomes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from ...errors import InputError
from ..changes import Edit
from ..lang.phrasebook import PAST_TENSE
from ..model import Fact, Requirement, Section, Support
from .score import weight

MOST_QUESTIONS = 5
_LONGEST_ANSWER = 400
_NO = re.compile(
    r"(?:no|nope|none|never|n/a|not (?:yet|really)|i (?:have|had|do|did|am) ?(?:n[o'’]t|no|never)|i've (?:no|never)|"
    r"nein|keine?|noch nicht)\b(?!-)|没有|否|无$|不会",
    re.IGNORECASE,
)
_YES = re.compile(r"^(?:(?:yes|yeah|yep|sure|ja)\b|是的|[是有](?=[，。]|$))[\s,.:;!，。–-]*", re.IGNORECASE)
_ONLY_ASSENT = re.compile(r"(?:i (?:do|did|have|am|can)(?: (?:it|that|this|one))?)?\W*", re.IGNORECASE)
_SPEAKER = re.compile(rf"^(?:I (?:have|hold) an? |I am (?:an? )?|I(?: have|['’]ve)? (?={PAST_TENSE})|我)")
_SECTIONS: dict[str, Section] = {"credential": "certificates", "education": "education", "language": "languages"}


@dataclass(frozen=True)
class Question:
    requirement: Requirement
    text: str
    gain: float  # the most that an answer can add to the ceiling


def questions(supports: Sequence[Support], facts: Sequence[Fact]) -> list[Question]:
    answered = {fact.requirement for fact in facts}
    total = sum(weight(support.requirement) for support in supports)
    gaps = [
        Question(s.requirement, _wording(s), weight(s.requirement) / total / (2 if s.verdict == "partial" else 1))
        for s in supports
        if s.verdict != "met" and s.requirement.kind != "trait" and s.requirement.text not in answered
    ]
    # People leave skills and licences off a CV far more often than a degree or a decade.
    unlikely = ("years", "education")
    return sorted(gaps, key=lambda question: (question.requirement.kind in unlikely, -question.gain))[:MOST_QUESTIONS]


def _wording(support: Support) -> str:
    asked = f"The advert asks for “{support.requirement.text.rstrip('.。')}”."
    if support.verdict == "partial":
        return f"{asked} Your CV shows part of it. Is there more to say?"
    return f"{asked} {'Have you done this?' if support.requirement.kind == 'skill' else 'Do you have this?'}"


def answer_as_fact(requirement: str, answer: str, entry: str | None = None) -> Fact:
    """One fact per requirement, so a new answer replaces the old."""
    text = " ".join(answer.split())
    fact_id = "F" + blake2b(requirement.encode(), digest_size=4).hexdigest()
    if _NO.match(text):
        return Fact(id=fact_id, text=text, requirement=requirement, denied=True)
    text = _YES.sub("", text)
    if _ONLY_ASSENT.fullmatch(text):
        raise InputError("Say in one sentence what you did or hold, as you would like it to read on your CV.")
    if len(text) > _LONGEST_ANSWER:
        raise InputError(f"Keep the answer under {_LONGEST_ANSWER} characters: it becomes one line of your CV.")
    return Fact(id=fact_id, text=text, entry=entry, requirement=requirement)


def fact_as_edit(fact: Fact, requirement: Requirement) -> Edit:
    text = _SPEAKER.sub("", fact.text)
    return Edit(
        kind="write",
        line=fact.id,
        text=text[0].upper() + text[1:] if text.split()[0].islower() else text,
        section="experience" if fact.entry else _SECTIONS.get(requirement.kind, "skills"),
        entry=fact.entry,
        why="You told us this.",
        rests_on=(fact.id,),
        mechanical=True,
        serves=(requirement.id,),
    )
