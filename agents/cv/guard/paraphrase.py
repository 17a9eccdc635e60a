"""The models' only part: to clear a doubt about wording where the old and the new text say the same."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...errors import ModelError
from ..words import is_chinese
from .lexicon import BOUNDS, RANKS
from .links import Match
from .quantities import is_rate
from .reading import ARTICLES, Fault, Reading, Word, phrases

if TYPE_CHECKING:
    from ...models.small import SmallModels


class Doubt(NamedTuple):
    """What the rules hold against one clause, and the words of it that they could not account for."""

    match: Match
    faults: list[Fault]
    words: list[Word]


# The model gives "programmed lathes" 0.997 from "ran lathes", and most true rewordings a little more. So a change that
# could claim a new deed needs that last thousandth. Measure again with benchmarks.quality when the model changes.
_LIKELY, _SURE = 0.99, 0.998
_NEEDED = {"wording": _LIKELY, "cut": _LIKELY, "order": _SURE}  # the kinds of fault that a model may clear
_NEVER = {"boast", "outdo", "interest", "junior", "negated", "lapsed", "shared", *BOUNDS}
_MOST_WORDS = 6
_ALIKE_ALONE = 0.82  # German and Chinese have no entailment model to agree with it


def is_paraphrase(doubts: Sequence[Doubt], models: "SmallModels | None") -> bool:
    """`doubts` are all the clauses of a line that retell one source, with or without faults."""
    faulty = [doubt for doubt in doubts if doubt.faults]
    kinds = {fault.kind for doubt in faulty for fault in doubt.faults}
    if models is None or not kinds <= _NEEDED.keys():
        return False
    if any(_is_barred(doubt.match, word) for doubt in faulty for word in doubt.words):
        return False
    new, source = doubts[0].match.new, doubts[0].match.source
    if new.language != "en":
        try:
            return kinds == {"wording"} and all(_replaces_its_like(match, words, models) for match, _, words in faulty)
        except ModelError:  # the multilingual model is a download of its own
            return False
    if any(_is_an_addition(match, words) for match, _, words in faulty):
        return False
    needs = [_needed_for(match, word) for match, _, words in faulty for word in words]
    needed = max(needs + [_NEEDED[kind] for kind in kinds])
    said = [word for doubt in doubts for word in doubt.match.clause]
    retold = [old for word in said if not word.grammar for old in doubts[0].match.links[word]]
    claim = _as_sentence(_clauses(new, said), _in_source_terms(doubts[0].match))
    if models.entail([(_as_sentence(source.words), claim)])[0, 0] < needed:
        return False
    # The other way round, the model notices a limit that has been dropped.
    return bool(models.entail([(claim, _as_sentence(_clauses(source, retold)))])[0, 0] >= _LIKELY)


def _is_barred(match: Match, word: Word) -> bool:
    changes_a_period = "period" in word.marks and any("period" in old.marks for old in match.lost)
    return bool(word.amount or word.named or word.marks & _NEVER) or changes_a_period or is_rate(match.new, word)


def _is_an_addition(match: Match, words: list[Word]) -> bool:
    """New words must take the place of old ones. The model is too easily persuaded of one more deed or item."""
    if len(words) > min(_MOST_WORDS, len(match.lost) + 2):
        return True
    return not match.lost and any(
        _is_joined(match.new, word) or word.marks & RANKS or _describes_a_noun(match, word) for word in words
    )


def _describes_a_noun(match: Match, word: Word) -> bool:
    is_plain = word.past or word.marks & {"plain", "served", "spare"}
    return not is_plain and any(match.links[each] for each in match.new.run(word.index)[:1])


def _is_joined(reading: Reading, word: Word) -> bool:
    return "," in word.gap or "and" in (reading.at(word.index - 1).low, reading.at(word.index + 1).low)


def _needed_for(match: Match, word: Word) -> float:
    """The model is a good judge of things and a poor one of actions: it takes "resolved" for "passed on"."""
    if "change" in word.marks and sum(bool(each.amount) for each in match.clause) > 1:
        return _LIKELY  # "from 5 hours to 20 minutes" is a cut, whatever the verb was
    if word.marks & (RANKS | {"change"}):
        return _SURE
    if not word.past and not (word.low.endswith("ing") and _is_joined(match.new, word)):
        return _LIKELY if match.lost or "skilled" not in word.marks else _SURE
    if "relay" not in word.marks and any(old.past and "relay" in old.marks for old in match.lost):
        return _SURE
    if "light" in word.marks:  # "performed" says nothing, unless of something that the source only mentions
        objects = match.new.run(word.index, over=(*ARTICLES, "out"))
        return _SURE if any(not old.past for each in objects[-1:] for old in match.links[each]) else _LIKELY
    return _LIKELY if word.marks & {"plain", "relay", "help", "watch"} and "skilled" not in word.marks else _SURE


def _replaces_its_like(match: Match, words: list[Word], models: "SmallModels") -> bool:
    lost = [old for old in match.lost if not old.amount]
    added, dropped = phrases(words), phrases(lost)
    # "Station" into "Intensivstation", but not "Schäden" into "Beschädigungen"
    grown = any(old.base in word.low and len(word.base) > len(old.base) + 4 for old in lost for word in words)
    grown |= is_chinese(match.new.text) and any(old.low in word.low for old in lost for word in words)
    grown |= any(len(match.new.quote(run)) == 1 for run in added)  # one Chinese character says too little
    if grown or any(word.marks & {"skilled", "change", *RANKS} for word in words) or len(added) > min(2, len(dropped)):
        return False
    texts = [match.new.quote(run) for run in added] + [match.source.quote(run) for run in dropped]
    rows = models.embed(texts, multilingual=True)
    return bool((rows[: len(added)] @ rows[len(added) :].T).max(axis=1).min() >= _ALIKE_ALONE)


def _clauses(reading: Reading, words: Sequence[Word]) -> list[Word]:
    """The whole clauses from the first of these words to the last."""
    numbers = [word.clause for word in words or reading.words]
    said = [word for word in reading.words if min(numbers) <= word.clause <= max(numbers)]
    while len(said) > 1 and said[-1].low in ("and", "then", "i"):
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
    is_verb = first.past or first.low in ("was", "am", "had") or first.marks & {*RANKS, "plain", "light", "help"}
    return f"I {text[:1].lower()}{text[1:]}." if is_verb or first.low.endswith("ly") else f"{text}."
