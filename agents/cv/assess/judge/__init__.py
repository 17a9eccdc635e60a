"""Judge how far a CV and the person's own statements bear out each requirement. See docs/verdicts.md."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...lang.language import detect_language
from ...lang.words import fold, is_chinese
from ...model import Cv, Fact, Requirement, Support
from .answers import judge_answer
from .ask import Ask, read
from .degrees import judge_degree
from .driving import judge_driving
from .languages import judge_language
from .measures import Index
from .passages import gather
from .ruling import NOTHING, Ruling, best
from .showing import Shortlist, chances_shown, judge_subject, shortlist
from .years import count_years

if TYPE_CHECKING:
    from ....models.small import SmallModels

__all__ = ["judge"]

_MOST_CITED = 3


def judge(
    requirements: Sequence[Requirement], cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> list[Support]:
    """One verdict for each requirement, in order. Without models, words are compared by their spelling alone."""
    language = _advert_language(requirements, cv)
    index = Index(gather(cv, facts), models, multilingual={language, cv.language} != {"en"})
    supports = []
    asks = [read(requirement, "zh" if is_chinese(requirement.text) else language) for requirement in requirements]
    for ask, by_the_cv in zip(asks, _rulings(asks, cv, index), strict=True):
        ruling = _with_answers(ask, _unless_bare(by_the_cv, cv), facts, cv)
        supports.append(
            Support(
                requirement=ask.requirement,
                verdict=ruling.verdict,
                evidence=ruling.evidence[:_MOST_CITED],
                reason=ruling.reason,
                certain=ruling.certain,
                unsure=ruling.unsure,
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


def by_level(ask: Ask, cv: Cv, index: Index) -> Ruling | None:
    return judge_language(ask, cv) or judge_driving(ask, index.passages) or judge_degree(ask, cv, index)


def _rulings(asks: Sequence[Ask], cv: Cv, index: Index) -> list[Ruling]:
    found = {at: ruling for at, ask in enumerate(asks) if (ruling := by_level(ask, cv, index))}
    rest = {at: ask for at, ask in enumerate(asks) if at not in found and ask.subject.words and index.passages}
    index.expect([ask.subject for ask in rest.values()])
    lists = [shortlist(ask, index) for ask in rest.values()]
    for at, listed, chance in zip(rest, lists, chances_shown(lists, index), strict=True):
        found[at] = _with_years(listed, judge_subject(listed, chance, index), cv, index)
    return [found.get(at) or _by_years_alone(ask, cv, index) for at, ask in enumerate(asks)]


def _by_years_alone(ask: Ask, cv: Cv, index: Index) -> Ruling:
    return NOTHING if ask.years is None else count_years(ask.years, cv, index.passages, NOTHING)


def _with_years(listed: Shortlist, ruling: Ruling, cv: Cv, index: Index) -> Ruling:
    ask = listed.ask
    if ask.years is None or ruling.verdict != "met":
        return ruling
    floor = min(0.25 * listed.chances[listed.ranked[0]], 0.05)
    return count_years(
        ask.years, cv, [index.passages[at] for at in listed.ranked if listed.chances[at] >= floor], ruling
    )


def _unless_bare(ruling: Ruling, cv: Cv) -> Ruling:
    """A list of the advert's words, with no job or course behind it, proves little."""
    bare = all(line.section in ("header", "skills", "languages") and len(line.text) < 80 for line in cv.lines)
    if ruling.verdict == "met" and bare and not cv.entries and all(map(cv.line, ruling.evidence)):
        return Ruling("partial", "Your CV lists this, but shows no job or course behind it.", ruling.evidence)
    return ruling


def _with_answers(ask: Ask, ruling: Ruling, facts: Sequence[Fact], cv: Cv) -> Ruling:
    """The latest answer about this requirement stands, and outranks what its words happened to match."""
    answers = [fact for fact in facts if fold(fact.requirement.strip()) == fold(ask.requirement.text.strip())]
    if not answers:
        return ruling
    answer = answers[-1]
    if answer.denied:
        settled = ruling.verdict == "met" or ruling.unsure
        return Ruling("missing", "You said that you do not have this.") if settled else ruling
    answered = judge_answer(ask, answer, cv)
    if answered.verdict == ruling.verdict == "met":
        return replace(answered, evidence=tuple(dict.fromkeys(answered.evidence + ruling.evidence)))
    return answered if answer.id in ruling.evidence or ruling.unsure else best([answered, ruling])
