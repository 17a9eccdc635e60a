"""The advert, with each requirement marked by how well the CV shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, get_args

from ..lang.words import is_chinese
from ..llm.prompting import squashed
from ..model import Requirement
from .score import Item

Showing = Literal["shown", "hidden", "partly", "missing"]
_BEST_FIRST = get_args(Showing)
_LONGEST_SOURCE = 1000  # letters that are compared
_LEAST_MATCH = 4


@dataclass(frozen=True)
class Stretch:
    text: str
    item: Item | None = None


def showing(item: Item) -> Showing:
    """Hidden: the person has it, but a reader of this CV could miss it."""
    if item.support.verdict == "met":
        return "shown" if item.lines and item.plain else "hidden"
    return "partly" if item.support.verdict == "partial" else "missing"


def highlighted(advert: str, items: Sequence[Item]) -> tuple[list[Stretch], list[Item]]:
    """The whole advert in stretches, and the requirements that have no stretch of their own in it."""
    places = [place for place, char in enumerate(advert) for _ in squashed(char)]
    letters = "".join(map(squashed, advert))
    spans = {index: span for index, item in enumerate(items) if (span := _span(item.support.requirement, letters))}
    owners: list[int | None] = [None] * len(advert)
    # Where two overlap, the narrower is on top, and of equals the worse.
    for index in sorted(spans, key=lambda at: (-len(spans[at]), _BEST_FIRST.index(showing(items[at])))):
        start, end = _whole_words(advert, places[spans[index][0]], places[spans[index][-1]] + 1)
        owners[start:end] = [index] * (end - start)
    stretches = [
        Stretch("".join(char for char, _ in group), None if owner is None else items[owner])
        for owner, group in groupby(zip(advert, owners, strict=True), key=lambda pair: pair[1])
    ]
    marked = set(owners)
    return stretches, [item for index, item in enumerate(items) if index not in marked]


def _span(requirement: Requirement, letters: str) -> range:
    """Among the advert's letters. A sentence may hold several requirements, so each takes only its own words."""
    source, own = squashed(requirement.source), squashed(requirement.text)
    if not source or (start := letters.find(source)) < 0:
        start = letters.find(own)
        return range(start, start + len(own)) if start >= 0 else range(0)
    match = SequenceMatcher(None, source[:_LONGEST_SOURCE], own[:_LONGEST_SOURCE], autojunk=False)
    blocks = [block for block in match.get_matching_blocks() if block.size >= min(_LEAST_MATCH, len(own))]
    if not blocks or not own:
        return range(start, start + len(source))
    return range(start + blocks[0].a, start + blocks[-1].a + blocks[-1].size)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    def is_inside_a_word(place: int) -> bool:
        before, after = text[place - 1], text[place]
        is_glued = before.islower() and not after.islower()  # list items that lost their line breaks
        return not is_glued and all((c.isalnum() or c in "+#") and not is_chinese(c) for c in before + after)

    while start and is_inside_a_word(start):
        start -= 1
    while end < len(text) and is_inside_a_word(end):
        end += 1
    return start, end
