"""The models' only part: to clear a few plain words that took the place of others and that no list holds."""

from typing import TYPE_CHECKING

from ...errors import ModelError
from ..words import is_chinese
from .lexicon import BOUNDS, RANKS
from .links import Match
from .quantities import is_rate
from .reading import Word, phrases

if TYPE_CHECKING:
    from ...models.small import SmallModels

_NEVER = RANKS | {"boast", "interest", "change", "junior", "negated", "lapsed", *BOUNDS}
_MOST_WORDS = 3
# The model is a good judge of things and a poor one of actions: it takes "resolved" for "passed on". So it must be
# all but sure both ways, and a verb must also be plain or very like the one that it replaces.
_ENTAILED = 0.97
_ALIKE_VERB = 0.42
_ALIKE_SKILLED = 0.6
_ALIKE_ALONE = 0.82  # German and Chinese have no entailment model to agree with it


def is_paraphrase(match: Match, words: list[Word], models: "SmallModels | None") -> bool:
    lost = [old for old in match.lost if not old.amount]
    if models is None or any(word.amount or word.named or _is_barred(match, word) for word in words):
        return False
    if match.new.language != "en":
        try:
            return _replaces_its_like(match, words, lost, models)
        except ModelError:  # the multilingual model is a download of its own
            return False
    handed_on = any(old.past and "relay" in old.marks for old in lost)
    if len(words) > min(_MOST_WORDS, len(lost) + 1) or (handed_on and all("relay" not in w.marks for w in words)):
        return False
    if not all(_may_stand(match, word, lost, models) for word in words):
        return False
    old, new = _as_sentence(match.source.text), _as_sentence(match.new.text)
    return bool(models.entail([(old, new), (new, old)])[:, 0].min() >= _ENTAILED)


def _is_barred(match: Match, word: Word) -> bool:
    changes_a_period = "period" in word.marks and any("period" in old.marks for old in match.lost)
    return bool(word.marks & _NEVER) or changes_a_period or is_rate(match.new, word)


def _may_stand(match: Match, word: Word, lost: list[Word], models: "SmallModels") -> bool:
    joined = "," in word.gap or "and" in (match.new.at(word.index - 1).low, match.new.at(word.index + 1).low)
    is_verb = word.past or (word.low.endswith("ing") and joined)
    if not any(old.weighty for old in lost) and not word.marks & {"plain", "served"}:
        before_a_noun = not word.past and any(match.links[each] for each in match.new.run(word.index)[:1])
        if joined or before_a_noun:
            return False  # one more thing in a list, or a new adjective
    elif joined and word.past and not any(old.weighty for old in lost):
        return False
    if "skilled" in word.marks:
        rivals, needed = [old for old in lost if "skilled" in old.marks], _ALIKE_SKILLED
    elif is_verb and ("light" in word.marks or not word.marks & {"plain", "relay", "help", "watch"}):
        rivals, needed = lost, _ALIKE_VERB
    else:
        return True
    if not rivals:
        return False
    rows = models.embed([word.low, *(old.low for old in rivals)])
    return bool((rows[1:] @ rows[0]).max() >= needed)


def _replaces_its_like(match: Match, words: list[Word], lost: list[Word], models: "SmallModels") -> bool:
    added, dropped = phrases(words), phrases(lost)
    # "Station" into "Intensivstation", but not "Schäden" into "Beschädigungen"
    grown = any(old.base in word.low and len(word.base) > len(old.base) + 4 for old in lost for word in words)
    grown |= is_chinese(match.new.text) and any(old.low in word.low for old in lost for word in words)
    grown |= any(len(match.new.quote(run)) == 1 for run in added)  # one Chinese character says too little
    if grown or any("skilled" in word.marks for word in words) or not dropped or len(added) > min(2, len(dropped)):
        return False
    texts = [match.new.quote(run) for run in added] + [match.source.quote(run) for run in dropped]
    rows = models.embed(texts, multilingual=True)
    return bool((rows[: len(added)] @ rows[len(added) :].T).max(axis=1).min() >= _ALIKE_ALONE)


def _as_sentence(text: str) -> str:
    text = text.rstrip(".")
    return f"I {text[0].lower()}{text[1:]}." if not text.startswith("I ") else f"{text}."
