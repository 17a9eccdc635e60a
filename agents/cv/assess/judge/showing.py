"""Whether the CV shows a requirement's subject. Code rules passages out, and fitted scorers weigh the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....models.fitted import Numbers, arrays, scorer
from ...lang.levels import amounts, grade_in
from ...lang.subjects import CREDENTIAL
from ...lang.words import fold
from .ask import LEADING, Ask
from .measures import Comparison, Index, compare, line_measures, whole_measures
from .mentions import masked, only_mention
from .passages import Passage
from .qualifiers import Qualifier
from .ruling import NOTHING, Ruling, held_back

DOUBT = 0.1, 0.93
_NUMBERED = re.compile(r"\b(?:[A-Z][a-z]+ \d\b|(?:three|four|five|\d)[- ]star)")  # Year 6 is not Year 4
_ADVANCED = re.compile(r"(?i)\badvanced\b")
_BY_MEANING_ALONE = 0.8  # the multilingual model finds rare words alike, and has no entailment to correct it
_LOOKED_AT = 3  # passages that are checked for a mere mention


@dataclass(frozen=True)
class Shortlist:
    ask: Ask
    found: Comparison
    chances: Numbers  # that each passage shows the subject
    ranked: list[int]  # the passages that may count, best first
    barred: dict[int, Qualifier]


def shortlist(ask: Ask, index: Index) -> Shortlist:
    found = compare(ask.subject, index)
    chances = scorer(f"line_{index.reader}")(numbers=line_measures(found, index))[:, 1]
    order = np.argsort(-chances, kind="stable").tolist()
    barred = {at: held for at in order if (held := bar(ask, index.passages[at]))}
    ranked = [at for at in order if at not in barred and _can_count(ask, index.passages[at])]
    gapped = {at: text for at in ranked[:_LOOKED_AT] if not ask.wants_credential and (text := masked(found, index, at))}
    if gapped:
        mentions = only_mention(list(gapped.values()), index)
        barred |= {at: "mentioned" for at, chance in zip(gapped, mentions, strict=True) if chance > 0.5}
    return Shortlist(ask, found, chances, [at for at in ranked if at not in barred], barred)


def bar(ask: Ask, passage: Passage) -> Qualifier | None:
    waived = {"assisted": not ask.wants_leading, "basic": ask.is_slight}
    return None if waived.get(passage.qualifier or "") else passage.qualifier


def _can_count(ask: Ask, passage: Passage) -> bool:
    """Having used a thing is not holding a certificate in it."""
    listed = passage.is_item or passage.is_title or passage.section in ("certificates", "education")
    return not ask.wants_credential or listed or bool(CREDENTIAL.search(passage.text))


def measures(listed: Shortlist, index: Index) -> Numbers:
    ask, top = listed.ask, index.passages[listed.ranked[0]]
    held = top.section in ("certificates", "education") or bool(CREDENTIAL.search(top.text))
    outdone = max((listed.chances[at] for at in listed.barred), default=0) > listed.chances[listed.ranked[0]]
    form = [ask.wants_credential, ask.wants_credential and held, ask.wants_experience, ask.wants_experience and held]
    form += [ask.years is not None, ask.is_slight, ask.wants_leading, top.qualifier == "assisted", outdone]
    form += [ask.requirement.kind == "trait", ask.wants_leading and not LEADING.search(top.text)]
    form += [ask.wants_leading and top.is_title]
    return np.append(whole_measures(listed.found, index, listed.ranked, listed.chances), form).astype(np.float32)


def question(listed: Shortlist, index: Index) -> tuple[str, str]:
    """What the entailment model is asked: the best passages, and the claim."""
    texts = list(dict.fromkeys(index.passages[at].text.rstrip(". ") for at in listed.ranked[:6]))
    told = " ".join(". ".join(texts[:3]).split()[:45])
    return f"My CV: {told}.", f"I have experience of {' '.join(listed.ask.subject.text.split()[:20])}."


def with_entailment(numbers: Numbers, answers: Numbers, passages: list[int]) -> Numbers:
    """A chance likeness is easier to find among many passages, so the evidence is crossed with their number."""
    said = np.hstack([np.log(answers + 1e-4) / 4, answers[:, :1]])
    size, likeness = 0.75 * np.log(np.array(passages) / 40)[:, None], numbers[:, :7]
    return np.hstack([numbers, said, said * size, likeness * size, likeness * said[:, :1]]).astype(np.float32)


def chances_shown(lists: Sequence[Shortlist], index: Index) -> list[float]:
    """Entailment is slow, so it is asked only where the quick measures leave doubt, and about all of those at once."""
    numbers = {at: measures(listed, index)[None] for at, listed in enumerate(lists) if listed.ranked}
    chances = {at: float(scorer(f"shown_{index.reader}")(numbers=row)[0, 1]) for at, row in numbers.items()}
    if index.models and not index.multilingual:
        doubted = [at for at, chance in chances.items() if DOUBT[0] < chance < DOUBT[1]]
        for at, answer in zip(doubted, index.models.entail(question(lists[at], index) for at in doubted), strict=True):
            row = with_entailment(numbers[at], answer[None], [len(lists[at].ranked)])
            chances[at] = float(scorer("shown_entailed")(numbers=row)[0, 1])
    return [chances.get(at, 0) for at in range(len(lists))]


def judge_subject(listed: Shortlist, chance: float, index: Index) -> Ruling:
    chances = listed.chances
    doubtful, met = arrays("thresholds")[index.reader]
    if index.multilingual and not listed.found.spelt.any():
        met = max(met, _BY_MEANING_ALONE)
    strongest = max(listed.barred, key=lambda at: chances[at], default=None)
    if chance < met and strongest is not None and listed.found.weights @ listed.found.meant[:, strongest] > 0.55:
        return held_back(listed.barred[strongest], index.passages[strongest].id)
    if chance < doubtful or (not index.models and not listed.found.spelt.any()):
        return _some_names(listed, index)
    top = listed.ranked[0]
    near = [index.passages[at] for at in listed.ranked[:6] if chances[at] >= 0.4 * chances[top]]
    cited = tuple(dict.fromkeys(passage.id for passage in near))
    if short := _shortfall(listed, near, cited):
        return short
    if chance < met:
        return Ruling("partial", "Your CV may show this, but does not say so plainly.", cited, unsure=True)
    plain = listed.found.spelt[:, top].min() == 1 and not near[0].qualifier and listed.ask.requirement.kind != "trait"
    return Ruling("met", "Your CV says this." if plain else "Your CV shows this.", cited, certain=bool(plain))


def _some_names(listed: Shortlist, index: Index) -> Ruling:
    """A requirement that is not met is still met in part by a tool that it names."""
    found = listed.found
    having = [at for at in listed.ranked if found.names and found.spelt[found.names, at].max() == 1]
    cited = tuple(dict.fromkeys(index.passages[at].id for at in having))
    return Ruling("partial", "Your CV shows only part of this.", cited) if cited else NOTHING


def _shortfall(listed: Shortlist, near: list[Passage], cited: tuple[str, ...]) -> Ruling | None:
    """What code can tell exactly: names, grades and amounts."""
    ask, found = listed.ask, listed.found
    words, names = ask.subject.words, found.names
    lacking = [words[row].text for row in names if found.spelt[row, listed.ranked].max() < 1]
    if len(lacking) == len(words) and not ask.subject.is_open:
        return NOTHING
    if lacking and not ask.subject.any_of and len(names) > 0.6 * len(words) and "(" not in ask.subject.phrase:
        return Ruling("partial", f"Your CV shows part of this, but not {', '.join(lacking)}.", cited)
    numbered = _NUMBERED.search(ask.subject.phrase)
    if numbered and not ask.subject.any_of and not any(fold(numbered[0]) in fold(passage.text) for passage in near):
        return Ruling("partial", f"Your CV does not say “{numbered[0]}”.", cited, unsure=True)
    if ask.wants_credential and _ADVANCED.search(ask.subject.phrase) and not found.by_kind.any():
        advanced = any(_ADVANCED.search(passage.text) for passage in near)
        return None if advanced else Ruling("partial", "Your CV does not show the level asked for.", cited)
    if ask.grade and max((grade_in(passage.text) or 0 for passage in near), default=0) < ask.grade:
        return Ruling("partial", "Your CV does not show the level asked for.", cited)
    if ask.amount and max((value for passage in near for value in amounts(passage.text)), default=0) < ask.amount:
        return Ruling("partial", "Your CV does not show the number asked for.", cited)
    return None
