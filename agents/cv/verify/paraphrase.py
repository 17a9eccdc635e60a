"""The models' only part: to clear a doubt about wording where the old and the new text say the same."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...errors import ModelError
from ..lang.words import is_chinese
from .lexicon import BOUNDS, RANKS
from .links import Match
from .quantities import is_rate
from .reading import ARTICLES, Fault, Reading, Word, phrases
from .sentences import sentences

if TYPE_CHECKING:
    from ...models.small import SmallModels


class Doubt(NamedTuple):
    """What the rules hold against one clause, and the words of it that they could not account for."""

    match: Match
    faults: list[Fault]
    words: list[Word]


# The model gives "programmed lathes" 0.997 from "ran lathes", and most true rewordings a little more. So a change that
# could claim a new deed needs that last thousandth. Measure again with benchmarks.quality when the model changes.
_FAIR, _LIKELY, _SURE, _CERTAIN = 0.95, 0.99, 0.996, 0.998
_NEEDED = {"wording": _FAIR, "cut": _FAIR, "order": _SURE}  # the kinds of fault that a model may clear
_NEVER = {"boast", "interest", "junior", "negated", "lapsed", "shared", *BOUNDS}
_MOST_WORDS = 6
_ALIKE_ALONE = 0.82  # German and Chinese have no entailment model to agree with it


def is_paraphrase(doubts: Sequence[Doubt], models: "SmallModels | None") -> bool:
    """`doubts` are all the clauses of a line that retell one source, with or without faults."""
    faulty = [doubt for doubt in doubts if doubt.faults]
    kinds = {fault.kind for doubt in faulty for fault in doubt.faults}
    if models is None or not faulty or not doubts[0].match.source.words or not kinds <= _NEEDED.keys():
        return False
    if any(_is_barred(doubt.match, word) for doubt in faulty for word in doubt.words):
        return False
    if doubts[0].match.new.language != "en":
        try:
            return kinds == {"wording"} and all(_replaces_its_like(match, words, models) for match, _, words in faulty)
        except ModelError:  # the multilingual model is a download of its own
            return False
    if any(_is_an_addition(match, words) for match, _, words in faulty):
        return False
    needs = [_needed_for(match, word) for match, _, words in faulty for word in words]
    needed = max(needs + [_NEEDED[kind] for kind in kinds])
    source, claim, retold = sentences([doubt.match for doubt in doubts])
    if models.entail([(source, claim)])[0, 0] < needed:
        return False
    # The other way round, the model notices a limit that has been dropped.
    return bool(models.entail([(claim, retold)])[0, 0] >= _LIKELY)


def _is_barred(match: Match, word: Word) -> bool:
    changes_a_period = "period" in word.marks and any("period" in old.marks for old in match.lost)
    is_bigger = word.marks & {"bigger", *RANKS} and (_is_a_verb(match.new, word) or "change" in word.marks)
    is_a_fact = word.amount or word.named or changes_a_period or is_rate(match.new, word)
    return bool(is_a_fact or is_bigger or word.marks & _NEVER)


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


def _is_a_verb(reading: Reading, word: Word) -> bool:
    """A current job is told in the present tense, where only its place shows a verb."""
    if word.low.endswith("ing"):
        return _is_joined(reading, word) or not word.index or reading.at(word.index - 1).low == "by"
    return word.past or (reading.opens_clause(word) and bool(word.marks & {"skilled", "bigger", *RANKS}))


def _needed_for(match: Match, word: Word) -> float:
    """The model is a good judge of things and a poor one of actions: it takes "resolved" for "passed on"."""
    from_a_number = any(each.amount and match.new.at(each.index - 1).low == "from" for each in match.clause)
    if "change" in word.marks and from_a_number:
        return _FAIR  # "from 5 hours to 20 minutes" is a cut, whatever the verb was
    if word.marks & (RANKS | {"change"}):
        return _CERTAIN
    if not _is_a_verb(match.new, word):
        is_another_term = word.concepts and any(old.concepts for old in match.lost)
        return _CERTAIN if is_another_term else _FAIR
    if "light" in word.marks:  # "performed" says nothing, unless of something that the source only mentions
        objects = match.new.run(word.index, over=(*ARTICLES, "out"))
        olds = match.links[objects[-1]] if objects else []
        return _SURE if olds and not any(old.past for old in olds) else _LIKELY
    if not word.marks & {"plain", "relay", "help", "watch"}:
        return _CERTAIN
    was_handed_on = "relay" not in word.marks and any(old.past and "relay" in old.marks for old in match.lost)
    return _SURE if was_handed_on or "skilled" in word.marks else _LIKELY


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
