"""The parts of two lines that are compared, as sentences that the entailment model can read."""

from collections.abc import Mapping, Sequence

from .lexicon import RANKS
from .links import Match
from .reading import Reading, Word


def sentences(matches: Sequence[Match]) -> tuple[str, str, str]:
    """For clauses that share a source: that source, what they claim, and the part of the source that they retell."""
    first = matches[0]
    said = [word for match in matches for word in match.clause]
    retold = [old for word in said if not word.grammar for old in first.links[word]]
    claim = _as_sentence(_between(first.new, said[0], said[-1]), _in_source_terms(first))
    return _as_sentence(first.source.words), claim, _as_sentence(_clauses(first.source, retold))


def _clauses(reading: Reading, words: Sequence[Word]) -> list[Word]:
    """The whole clauses from the first of these words to the last."""
    numbers = [word.clause for word in words or reading.words]
    return _between(reading, reading.clause(min(numbers))[0], reading.clause(max(numbers))[-1])


def _between(reading: Reading, first: Word, last: Word) -> list[Word]:
    said = list(reading.words[first.index : last.index + 1])
    while len(said) > 1 and said[-1].low in ("and", "then", "i", "while", "whilst"):
        said.pop()
    return said


def _in_source_terms(match: Match) -> dict[Word, str]:
    """The model does not know that GA4 is Google Analytics 4. Terms that the rules have proved are put back."""
    same = {old for word, olds in match.links.items() for old in olds if old.base == word.base and not word.aside}
    swaps = {}
    for word, olds in match.links.items():
        terms = [old for old in olds if old.base != word.base and not old.past and not old.grammar and not old.amount]
        if terms and terms == olds and word.concepts and any(old.concepts for old in terms) and not word.past:
            swaps[word] = " ".join(old.text for old in terms if old not in same)
            same.update(terms)
    return swaps


def _as_sentence(words: Sequence[Word], swaps: Mapping[Word, str] | None = None) -> str:
    """With the subject that a CV leaves out."""
    first, swaps = words[0], swaps or {}
    text = " ".join("".join(word.gap * (word is not first) + swaps.get(word, word.text) for word in words).split())
    text = (text + ")" * (text.count("(") - text.count(")"))).replace(" ()", "")
    if first.index and first.low.endswith("ing"):
        return f"I was {text}."
    is_verb = first.past or first.low in ("was", "am", "had") or first.marks & {*RANKS, "plain", "light", "help"}
    return f"I {text[:1].lower()}{text[1:]}." if is_verb or first.low.endswith("ly") else f"{text}."
