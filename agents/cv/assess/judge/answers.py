"""The person's answer to a question about one requirement."""

import re

from ...lang.levels import amounts, grade_in, years_in
from ...lang.schooling import levels_in
from ...lang.subjects import words_of
from ...lang.tongues import WORKING, languages_in, spoken_level
from ...model import Cv, Fact
from .ask import Ask
from .driving import classes_in, permits
from .names import holds_name
from .passages import gather
from .ruling import Ruling, held_back
from .showing import bar

_DENIAL = re.compile(r"(?i)never|\bnot\b|n['’]t|\bno (?:\w+ )?(?:exp|know)|\b(?:nie|nicht|kein)|[没未不]")
_REFUSAL = re.compile(
    r"(?i)^\W*(?:no|nope|none|never|not (?:really|yet)|n/a|nein|noch nicht|没有?|不|否|无)\s*(?:$|[,.!;，。–-])"
)


def judge_answer(ask: Ask, fact: Fact, cv: Cv) -> Ruling:
    """An answer meets its requirement unless its own words take that back."""
    passages = gather(Cv(lines=(), language=cv.language), [fact.model_copy(update={"text": _clauses(fact.text)})])
    if not passages or _REFUSAL.match(fact.text):
        return held_back("negated", fact.id)
    stems = {word.stem for word in ask.subject.words}
    about = [passage for passage in passages if stems & {word.stem for word in passage.words}]
    # "I ran it without errors" denies nothing.
    bars = [bar(ask, p) if p.qualifier != "negated" or _DENIAL.search(p.text) else None for p in about or passages]
    bars += ["expired" for passage in passages if passage.qualifier == "expired"]
    if (held := next(filter(None, bars), None)) and (all(bars) or not about or held == "expired"):
        return held_back(held, fact.id)
    if _falls_short(ask, fact.text):
        return Ruling("partial", "Your answer falls short of what the advert asks for.", (fact.id,), weight=6)
    names = [word.text for word in ask.subject.words if word.is_name]
    rival = re.search(r"(?i)\b(?:use[ds]?|using|with) (?=(?-i:[A-Z]))(\w+)", fact.text)
    if rival and names and words_of(rival[1], cv.language) and not any(holds_name(name, fact.text) for name in names):
        return Ruling("partial", "Your answer names something else, but not this.", (fact.id,), weight=6)
    return Ruling("met", "You told us this.", (fact.id,), certain=not ask.subject.any_of and not any(bars), weight=9)


def _clauses(answer: str) -> str:
    return re.sub(r"(?i),? (?:but|aber) |，?但是?", "; ", answer)


def _falls_short(ask: Ask, answer: str) -> bool:
    text = ask.requirement.text
    bars = (
        (ask.years, years_in(answer)),
        (ask.grade, grade_in(answer)),
        (ask.amount, max(amounts(answer), default=None)),
        (min(levels_in(text)[0], default=None), max(levels_in(answer)[0], default=None)),
        (min(spoken_level(text) or WORKING, 6) if languages_in(text) else None, spoken_level(answer)),
    )
    wanted, held = classes_in(text), classes_in(answer)
    return any(needed and stated and stated < needed for needed, stated in bars) or bool(
        wanted and held and not permits(held, wanted)
    )
