"""Text that a weak model has mangled uses only the CV's words, and must still not pass."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ..lang.words import is_chinese
from .lexicon import JOINERS
from .links import link
from .reading import Fault, Reading

_ARTICLES = {"a", "an", "the"}
_PREPOSITIONS = {"of", "with", "for", "at", "from", "into", "von", "für", "mit", "bei"}
_NEVER_LAST = _ARTICLES | _PREPOSITIONS | JOINERS | {"to", "by", "including", "using", "der", "die", "des", "并"}
_DEBRIS = re.compile(r"[{}<>\[\]\\`\ufffd]|\*\*|\.{3}|…|\"\s*:|->|=>|[,;]\s*[,;.]|[!?]")


def fluency_faults(new: Reading, before: Reading | None, cv_text: str) -> Iterator[Fault]:
    if not any(not word.grammar for word in new.words):
        yield Fault("unproved", "The line is empty or says nothing.")
    elif is_chinese(new.text) and not is_chinese(cv_text):
        yield Fault("unfounded", "The line is not in the language of your CV.")
    elif debris := next((found for found in _DEBRIS.findall(new.text) if found not in cv_text), None):
        yield Fault("unproved", f"The line holds a stray “{debris}”.")
    elif len(re.findall("[(（]", new.text)) != len(re.findall("[)）]", new.text)) and not (
        before and ")" in before.text
    ):
        yield Fault("unproved", "The line has an unclosed bracket.")
    elif new.words[-1].text in _NEVER_LAST - ({"mit", "an"} if new.language == "de" else set()) and not (
        before and new.words[-1].text in before.text.split()[-1]
    ):
        yield Fault("unproved", f"The line breaks off at “{new.words[-1].text}”.")
    elif broken := next((pair for pair in _broken_pairs(new) if pair not in cv_text), None):
        yield Fault("unproved", f"The line is garbled at “{broken}”.")


def prose_faults(new: Reading, before: Reading) -> Iterator[Fault]:
    """Faults of a sentence that would be none in a list."""
    said, had = ([word for word in reading.words if not word.grammar] for reading in (new, before))
    if len(said) < min(2, len(had)):
        yield Fault("unproved", "Too little of the line is left to say what you did.")
    size = 4 if new.language == "zh" else 2
    if repeated := [run for run, count in _runs(new, size).items() if count > max(1, _runs(before, size)[run])]:
        start = next(word for word in new.words if word.low == repeated[0][0])
        yield Fault("unproved", f"The line repeats itself from “{start.text}”.")
    if new.language == "en":
        links = link(new, before)
        placed = [links[word] for word in said if links[word]]
        order = {word: place for place, word in enumerate(had)}
        steps = [{order.get(b, 0) - order.get(a, 0) for a in one for b in two} for one, two in pairwise(placed)]
        jumps = sum(not step & {-1, 0, 1, 2} for step in steps)
        is_sentence = said and said[0].past and any(word.grammar for word in new.words)
        if len(steps) >= (6 if is_sentence else 4) and jumps > 0.75 * len(steps):
            yield Fault("unproved", "The words are yours, but in an order that may say something else.")


def _runs(reading: Reading, size: int) -> Counter[tuple[str, ...]]:
    words = [word.low for word in reading.words if not word.grammar and not word.aside]
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _broken_pairs(reading: Reading) -> Iterator[str]:
    for first, second in pairwise(reading.words):
        doubled = first.low == second.low and not first.amount and (len(first.text) > 1 or first.grammar)
        dangling = first.text in _ARTICLES | _PREPOSITIONS and second.text in _PREPOSITIONS | JOINERS
        stacked = first.text in _ARTICLES and second.text in _ARTICLES | {"in", "on", "to", "by"}
        hyphenated = "-" in reading.at(second.index + 1).gap
        if (doubled or dangling or stacked) and not second.gap.strip() and not hyphenated:
            yield reading.quote([first, second])
