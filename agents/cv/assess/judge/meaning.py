"""Ask the small models about the lines that words alone do not settle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import TYPE_CHECKING

from ...lang.dates import without_dates
from ...lang.words import HAN, fold, is_chinese
from .demand import Option
from .matching import Grade, Match, cover
from .parts import Part
from .passages import Passage
from .question import Question
from .wordlists import root

if TYPE_CHECKING:
    from ....models.encoders import Rows
    from ....models.small import SmallModels

_PER_REQUIREMENT = 4
_BEHIND_THE_BEST = 0.3
_LEAST_SIMILAR = 0.12
_WORTH_A_SECOND_LOOK = 0.75
_BEYOND_DOUBT = 0.985
_CLOSE = 0.35


@dataclass(frozen=True)
class Opinion:
    similarity: float  # of the line and the requirement
    entailment: float | None  # None outside English
    nearness: float  # of the worst-matched thing that the line lacks, to the line's closest words; 0 in English


Doubt = tuple[Question, Sequence[Match]]


def consult(doubts: Sequence[Doubt], models: "SmallModels") -> dict[Match, Opinion]:
    """One batch for each model, over the few likeliest lines for each need."""
    opinions: dict[Match, Opinion] = {}
    for english in (True, False):
        group = [
            (question, [m for m in matches if (question.language == m.passage.language == "en") == english])
            for question, matches in doubts
        ]
        shortlist = _shortlist([doubt for doubt in group if doubt[1]], models, english)
        if not shortlist:
            continue
        odds: list[float | None] = [None] * len(shortlist)
        if english:
            odds = list(_entailment(shortlist, models))
        nearness = {} if english else _nearness(list(shortlist), models)
        for (found, similarity), chance in zip(shortlist.items(), odds, strict=True):
            opinions[found] = Opinion(similarity, chance, nearness.get(found, 0.0))
    return opinions


def _entailment(matches: dict[Match, float], models: "SmallModels") -> list[float]:
    """The model is easily led, so what it accepts is put to it again in other words, and the odds are averaged."""
    first = models.entail([(_premise(_relevant(found)), _hypothesis(found)) for found in matches])[:, 0]
    odds = dict(zip(matches, map(float, first), strict=True))
    again = [
        found
        for found, similarity in matches.items()
        if found.lacking and _WORTH_A_SECOND_LOOK < odds[found] < (_BEYOND_DOUBT if similarity >= _CLOSE else 1)
    ]
    if again:
        second = models.entail([(f"{_relevant(f).text.rstrip('.')}.", f"{_claim(f).capitalize()}.") for f in again])[
            :, 0
        ]
        for found, chance in zip(again, map(float, second), strict=True):
            agree, doubt = sqrt(odds[found] * chance), sqrt((1 - odds[found]) * (1 - chance))
            odds[found] = agree / (agree + doubt)
    return list(odds.values())


def _vectors(texts: list[str], models: "SmallModels", english: bool) -> dict[str, "Rows"]:
    unique = list(dict.fromkeys(texts))
    return dict(zip(unique, models.embed(unique, multilingual=not english), strict=True)) if unique else {}


def _shortlist(doubts: Sequence[Doubt], models: "SmallModels", english: bool) -> dict[Match, float]:
    options = {found.option for _, matches in doubts for found in matches}
    asked = {option: _topic(option) if english else option.text for option in options}
    lines = [found.passage.text for _, matches in doubts for found in matches]
    vectors = _vectors([*sorted(asked.values()), *lines], models, english)
    chosen: dict[Match, float] = {}
    for question, matches in doubts:
        similar = {found: float(vectors[asked[found.option]] @ vectors[found.passage.text]) for found in matches}
        promise = {found: similar[found] + found.share / 2 + (not found.lacking) / 2 for found in matches}
        ranked = sorted(matches, key=promise.__getitem__, reverse=True)
        top = ranked[0]
        ranked = ranked[: max(1, _PER_REQUIREMENT // len(question.demand.needs))]
        least = max(_LEAST_SIMILAR, promise[top] - _BEHIND_THE_BEST)
        ranked = [found for found in ranked if promise[found] >= least or not found.lacking]
        is_about_it = top.share >= 0.5 or (similar[top] >= 0.4 and top.passage.qualifier != "assisted")
        if top.passage.qualifier and is_about_it:
            # The line that comes closest is one that the person qualified, so a remoter one is no better proof.
            ranked = [found for found in ranked if found is top or found.share >= max(top.share, 0.5)]
        chosen |= {found: similar[found] for found in ranked}
    return chosen


def _nearness(matches: list[Match], models: "SmallModels") -> dict[Match, float]:
    wanted = {found: [word for part in found.lacking for word in _unshown(part, found.passage)] for found in matches}
    offered = {found: _phrases(found) for found in matches if wanted[found]}
    vectors = _vectors([text for found in offered for text in (*wanted[found], *offered[found])], models, False)
    return {
        found: min(
            (max((float(vectors[word] @ vectors[other]) for other in offered[found]), default=0) for word in words),
            default=1.0,
        )
        for found, words in wanted.items()
    }


def _unshown(part: Part, passage: Passage) -> list[str]:
    """The half of a compound that the line lacks. As a whole, "Heizungsbau" lies near any line about "Heizung"."""
    if part.language != passage.language:
        return [_spelt_out(part)]
    lacking = [piece.text for piece in part.pieces if piece.role != "empty" and not cover(piece, passage).grade]
    if not part.pieces and part.language == "de":
        rests = (fold(part.text).replace(root(word, "de"), "") for word in passage.words if len(word) > 4)
        lacking = [rest.removeprefix("ung").removeprefix("s") for rest in rests if 2 < len(rest) < len(part.text)][:1]
    return lacking or [_spelt_out(part)]


def _phrases(found: Match) -> list[str]:
    """The line's words, alone and in pairs."""
    passage = found.passage
    if is_chinese(passage.text):
        runs = re.findall(f"[{HAN}]+", passage.text)
        return [run[at : at + size] for run in runs for size in (2, 4) for at in range(len(run) - size + 1)][:80]
    words = [word for word in passage.words if not word.isdigit()][:40]
    return words + [" ".join(pair) for pair in pairwise(words)]


def _relevant(found: Match) -> Passage:
    return found.passage.own_part if found.option.is_a_field else found.passage


def _premise(passage: Passage) -> str:
    text = passage.text.rstrip(".")
    if passage.is_title:
        return f"I worked as {without_dates(text).strip(' ,()')}."
    if not passage.tells_a_deed:
        return f"{text}." if passage.is_fact or len(text.split()) > 6 else f"I have experience with {text}."
    deed = text if re.match(r"(?:I|We) ", text) else f"I {text[0].lower()}{text[1:]}"
    title = re.split(r"[,|(]| at ", without_dates(passage.job.text).strip(" ,-|"))[0].strip() if passage.job else ""
    return f"As a {title}, {deed}." if title else f"{deed}."


def _claim(found: Match) -> str:
    """The requirement as a claim. What the vocabulary has settled is put in the line's own words."""
    claim = found.option.text
    for one in found.covers:
        if one.term and one.grade >= Grade.KIND and one.part.role != "verb":
            claim = claim.replace(one.part.text, one.term.surface)
        elif one.part.concept and one.part.role == "thing":
            claim = claim.replace(one.part.text, _spelt_out(one.part))
    return claim


def _topic(option: Option) -> str:
    text = option.text
    for part in option.parts:
        text = text.replace(part.text, _spelt_out(part))
    return text


def _spelt_out(part: Part) -> str:
    """The models know few abbreviations, and guess at the rest."""
    is_short = part.text[:2].isupper() and " " not in part.text
    return part.concept if is_short and part.concept and part.concept.islower() else part.text


def _hypothesis(found: Match) -> str:
    claim, first = _claim(found), found.option.parts[0]
    if first.role == "verb" and claim.startswith(first.text) and not first.text.endswith("ing"):
        return f"I can {claim}."
    return f"I have experience {'' if re.match(r'[A-Za-z]+ing .', claim) and first.role == 'verb' else 'with '}{claim}."
