"""What a coach would ask: about a gap, a doubtful verdict, a fault that takes a fact to mend, or a missing figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal

from ...errors import InputError
from ..changes import Edit, is_editable
from ..lang.phrasebook import PAST_TENSE
from ..model import Cv, Fact, Flaw, Line, Requirement, Section, Support
from .score import weight

MOST_QUESTIONS = 6
LONGEST_ANSWER = 600
_SHARES = {"flaw": 2, "unsure": 2, "gap": 3, "figure": 2}  # of one page of questions, where there are enough of each
_STRONGEST_LINES = 4
_SHORTEST_CLAIM = 25
# These only tidy a sentence for print. Whether it is a yes is for the buttons to say.
_OPENING = re.compile(r"^(?:(?:yes|yeah|ja)\b|是的)[\s,.:;!，。–-]*", re.IGNORECASE)
_SPEAKER = re.compile(rf"^(?:I (?:have|hold) an? |I am (?:an? )?|I(?: have|['’]ve)? (?={PAST_TENSE})|我)")
_SECTIONS: dict[str, Section] = {"credential": "certificates", "education": "education", "language": "languages"}
_GAP_WORDS = {
    "skill": "Have you done this, in any job, course or unpaid work?",
    "credential": "Do you hold this, or are you working towards it?",
    "education": "Do you have this, or something of the same level?",
    "language": "Can you use this language, and how well?",
    "years": "Do you have more of this experience than your CV shows?",
    "trait": "Can you give an example of this?",
}


@dataclass(frozen=True)
class Question:
    """`subject` is what an answer is remembered under. An answer to a question with a `line` changes that line."""

    kind: Literal["flaw", "unsure", "gap", "figure"]
    subject: str
    text: str
    requirement: Requirement | None = None
    line: Line | None = None
    adds_contact: bool = False
    gain: float = 0.0  # the most that an answer can add to the match

    @property
    def id(self) -> str:
        return fact_id(self.subject)


def open_questions(
    draft: Cv, supports: Sequence[Support], flaws: Sequence[Flaw], facts: Sequence[Fact]
) -> list[Question]:
    """The most useful of each kind first."""
    answered = {fact.requirement for fact in facts}
    about_flaws = list(_about_flaws(draft, flaws))
    asked_of = {question.line.id for question in about_flaws if question.line} | {fact.id for fact in facts}
    found = (*about_flaws, *_about_gaps(supports), *_about_figures(draft, supports, asked_of))
    return list({question.id: question for question in found if question.subject not in answered}.values())


def first_page(questions: Sequence[Question]) -> list[Question]:
    """A few of each kind, so that a poor match does not crowd out the rest."""

    def turn(question: Question) -> float:
        return [other for other in questions if other.kind == question.kind].index(question) / _SHARES[question.kind]

    chosen = sorted(questions, key=turn)[:MOST_QUESTIONS]
    return [question for question in questions if question in chosen]


def about_requirement(support: Support, gain: float = 0.0) -> Question:
    asked = support.requirement
    if support.unsure:
        return Question("unsure", asked.text, "We could not tell whether you have this. Do you?", asked, gain=gain)
    partly = support.verdict == "partial"
    text = "Your CV shows part of this. Is there more to tell?" if partly else _GAP_WORDS[asked.kind]
    return Question("gap", asked.text, text, asked, gain=gain)


def _about_gaps(supports: Sequence[Support]) -> list[Question]:
    total = sum(weight(support.requirement) for support in supports)

    def gain(support: Support) -> float:
        return weight(support.requirement) / total * {"missing": 1, "partial": 0.5, "met": 0}[support.verdict]

    def promise(support: Support) -> float:
        """People leave skills and licences off a CV far more often than a degree or a decade."""
        likely = 0.3 if support.requirement.kind in ("years", "education") else 1
        return weight(support.requirement) * likely * (2 if support.unsure or support.verdict == "partial" else 1)

    gaps = (
        s for s in supports if not s.declined and (s.unsure or (s.verdict != "met" and s.requirement.kind != "trait"))
    )
    return [about_requirement(support, gain(support)) for support in sorted(gaps, key=promise, reverse=True)]


def _about_flaws(draft: Cv, flaws: Sequence[Flaw]) -> Iterator[Question]:
    """Length is left to the page limit."""
    name = next((line for line in draft.lines if line.kind == "name"), draft.lines[0]) if draft.lines else None
    firsts = {flaw.advice: flaw for flaw in reversed(flaws) if flaw.needs_person and flaw.kind != "length"}
    for flaw in sorted(firsts.values(), key=lambda flaw: (-flaw.weight, flaws.index(flaw))):
        if line := draft.line(flaw.line or ""):
            yield Question("flaw", f"{flaw.advice} “{line.text}”", flaw.advice, line=line)
        elif flaw.kind == "contacts":
            yield Question("flaw", flaw.advice, flaw.advice, line=name, adds_contact=True)
        else:
            yield Question("flaw", flaw.advice, flaw.advice)


def _about_figures(draft: Cv, supports: Sequence[Support], but: set[str]) -> Iterator[Question]:
    """The lines that carry most of this application, and say neither how much nor how well."""

    def worth(line: Line) -> float:
        return sum(weight(s.requirement) for s in supports if set(s.evidence) & set(line.rests_on))

    duties = (line for line in draft.lines if line.entry and line.section != "education" and is_editable(line))
    claims = (line for line in duties if len(line.text) >= _SHORTEST_CLAIM and worth(line))
    for line in sorted(claims, key=worth, reverse=True)[:_STRONGEST_LINES]:
        if not any(map(str.isdigit, line.text)) and but.isdisjoint((line.id, *line.sources)):
            text = "This line counts for this job. Can you say how many, how often, or with what result?"
            yield Question("figure", f"A figure for “{line.text}”", text, line=line)


def fact_id(subject: str) -> str:
    """One fact per subject, so a new answer replaces the old."""
    return "F" + blake2b(subject.encode(errors="replace"), digest_size=4).hexdigest()


def refusal(subject: str) -> Fact:
    return Fact(id=fact_id(subject), text="No", requirement=subject, denied=True)


def answer_as_fact(subject: str, answer: str, entry: str | None = None) -> Fact:
    """Of a yes."""
    text = _OPENING.sub("", " ".join(answer.split()))
    if not any(map(str.isalnum, text)):
        raise InputError("You answered Yes. Add a few words on what you did or hold, or choose Skip.")
    if len(text) > LONGEST_ANSWER:
        raise InputError(f"Keep the answer under {LONGEST_ANSWER} characters: it becomes one line of your CV.")
    return Fact(id=fact_id(subject), text=text, entry=entry, requirement=subject)


def fact_as_edit(fact: Fact, requirement: Requirement | None) -> Edit:
    text = _SPEAKER.sub("", fact.text) or fact.text
    return Edit(
        kind="write",
        line=fact.id,
        text=text[0].upper() + text[1:] if text.split()[0].islower() else text,
        section="experience" if fact.entry else _SECTIONS.get(requirement.kind if requirement else "", "skills"),
        entry=fact.entry,
        why="You told us this.",
        rests_on=(fact.id,),
        mechanical=True,
        serves=(requirement.id,) if requirement else (),
    )
