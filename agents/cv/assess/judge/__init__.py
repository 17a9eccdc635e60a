"""Judge how far a CV and the person's own statements bear out each requirement. See docs/verdicts.md."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...lang.language import detect_language
from ...lang.words import fold, is_chinese
from ...model import Cv, Fact, Requirement, Support
from .answers import judge_answer
from .degrees import judge_degree
from .driving import judge_driving
from .languages import judge_language
from .matching import Grade, Match, match
from .meaning import Opinion, consult
from .passages import Evidence, gather
from .phrase import core_phrase
from .question import Question, read
from .ruling import NOTHING, Ruling, best
from .skills import is_doubtful, weigh
from .together import read_together
from .years import count_years

if TYPE_CHECKING:
    from ....models.small import SmallModels

__all__ = ["core_phrase", "judge"]

_MOST_CITED = 3


def judge(
    requirements: Sequence[Requirement], cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> list[Support]:
    """One verdict for each requirement, in order. Without models, rules and vocabulary decide alone."""
    evidence = gather(cv, tuple(facts))
    language = _advert_language(requirements, cv)
    questions = [read(r, "zh" if is_chinese(r.text) else language, evidence.fields) for r in requirements]
    by_level = {
        q: judge_language(q, evidence) or judge_driving(q, evidence) or judge_degree(q, evidence) for q in questions
    }
    matches = {question: _matches(question, evidence) for question in questions if not by_level[question]}
    doubts = [
        (question, [found for found in need if is_doubtful(question, found)])
        for question, needs in matches.items()
        for need in needs
        if not _is_settled(question, need)
    ]
    opinions = consult(doubts, models) if models else {}
    rulings = {q: by_level[q] or _judge_lines(q, evidence, matches[q], opinions) for q in questions}
    if models:
        unshown = [q for q in matches if rulings[q].verdict != "met" and not rulings[q].falls_short]
        rulings |= {q: best([rulings[q], ruling]) for q, ruling in read_together(unshown, evidence, models).items()}
    supports = []
    for question in questions:
        ruling = _with_answers(question, _unless_bare(rulings[question], evidence), facts, evidence)
        supports.append(
            Support(
                requirement=question.requirement,
                verdict=ruling.verdict,
                evidence=ruling.evidence[:_MOST_CITED],
                reason=ruling.reason,
                certain=ruling.certain,
                wordings=ruling.wordings,
            )
        )
    return supports


def _advert_language(requirements: Sequence[Requirement], cv: Cv) -> str:
    """A few words give no clue to their language, and are then taken to be in the CV's."""
    text = " ".join(dict.fromkeys(f"{requirement.text} {requirement.source}" for requirement in requirements))
    detected = detect_language(text)
    if detected == "en" and not {"the", "of", "with", "and", "experience"} & set(text.lower().split()):
        return cv.language
    return detected


def _matches(question: Question, evidence: Evidence) -> list[list[Match]]:
    similar = question.demand.is_open
    return [
        [match(option, passage, or_similar=similar) for option in need for passage in evidence.passages]
        for need in question.demand.needs
    ]


def _is_settled(question: Question, need: list[Match]) -> bool:
    """A certain line settles it. So does one that names it and takes it back: no guess may overrule that."""
    rulings = {found: weigh(question, found) for found in need if not found.lacking}
    if any(ruling.verdict == "met" for ruling in rulings.values()):
        return any(ruling.certain for ruling in rulings.values()) and question.years is None
    return any(found.passage.qualifier and found.grade > Grade.SIGN for found in rulings)


def _judge_lines(
    question: Question, evidence: Evidence, needs: list[list[Match]], opinions: dict[Match, Opinion]
) -> Ruling:
    weighed = [_weigh_all(question, need, opinions) for need in needs]
    ruling = _all_of([_any_of(list(need.values())) for need in weighed])
    if question.years is None:
        return ruling
    shown = [found.passage for need in weighed for found, one in need.items() if one.verdict == "met"]
    if needs and ruling.verdict != "met":
        return ruling
    return count_years(
        question, evidence, shown if needs else [p for p in evidence.passages if p.is_title or not p.entry], ruling
    )


def _weigh_all(question: Question, need: list[Match], opinions: dict[Match, Opinion]) -> dict[Match, Ruling]:
    return {found: weigh(question, found, opinions.get(found)) for found in need if found.share or found in opinions}


def _any_of(rulings: list[Ruling]) -> Ruling:
    top = best(rulings)
    alike = sorted((r for r in rulings if r.verdict == top.verdict == "met"), key=lambda r: r.rank, reverse=True)
    # A doubtful line is not cited beside a certain one, so that no claim is built on it.
    alike = [ruling for ruling in alike if ruling.certain == top.certain] or [top]
    return _joined(top, alike)


def _all_of(rulings: list[Ruling]) -> Ruling:
    if not rulings:
        return NOTHING
    weakest = min(rulings, key=lambda ruling: ruling.rank)
    if weakest.verdict == "met":
        return _joined(weakest, [replace(r, evidence=r.evidence[:1]) for r in rulings] + rulings)
    if weakest.verdict == "missing" and (met := [ruling for ruling in rulings if ruling.verdict == "met"]):
        cited = _joined(weakest, met).evidence
        return Ruling("partial", "Your CV shows only part of this.", cited, falls_short=weakest.falls_short)
    return weakest


def _joined(ruling: Ruling, sources: list[Ruling]) -> Ruling:
    return replace(
        ruling,
        evidence=tuple(dict.fromkeys(name for source in sources for name in source.evidence)),
        wordings=tuple(dict.fromkeys(wording for source in sources for wording in source.wordings)),
    )


def _unless_bare(ruling: Ruling, evidence: Evidence) -> Ruling:
    """A list of the advert's words, with no job or date behind it, proves little."""
    if not evidence.is_bare or ruling.verdict != "met":
        return ruling
    if any(p.id in ruling.evidence and (p.is_fact or p.tells_a_deed) for p in evidence.passages):
        return ruling
    return Ruling("partial", "Your CV lists this, but shows no job or course behind it.", ruling.evidence)


def _with_answers(question: Question, ruling: Ruling, facts: Sequence[Fact], evidence: Evidence) -> Ruling:
    """The latest answer about this requirement stands, and outranks what its words happened to match."""
    answers = [fact for fact in facts if fold(fact.requirement.strip()) == fold(question.requirement.text.strip())]
    if not answers:
        return ruling
    answer = answers[-1]
    if answer.denied:
        return Ruling("missing", "You said that you do not have this.") if ruling.verdict == "met" else ruling
    answered = judge_answer(question, answer, evidence)
    if answered.verdict == ruling.verdict == "met":
        return _joined(best([answered, ruling]), [answered, ruling])
    return answered if ruling.evidence == (answer.id,) else best([answered, ruling])
