"""The models' only part: to clear a few plain words that took the place of others and that no list holds."""

from typing import TYPE_CHECKING

from ...errors import ModelError
from .lexicon import BOUNDS, LIMITS, RANKS
from .links import Match
from .reading import Word, phrases

if TYPE_CHECKING:
    from ...models.small import SmallModels

_NEVER = RANKS | LIMITS | {"boast", "interest", "change", "period", "skilled", *BOUNDS}
_MOST_WORDS = 3
# The model takes "resolved" for "passed on". So it must be all but sure both ways, and `skilled` words are barred.
_ENTAILED = 0.99
_ALIKE = 0.3
_ALIKE_VERB = 0.55
_ALIKE_ALONE = 0.75  # German and Chinese have no entailment model to agree with it


def is_paraphrase(match: Match, words: list[Word], models: "SmallModels | None") -> bool:
    lost = [old for old in match.lost if not old.amount]
    if models is None or any(word.amount or word.named or word.marks & _NEVER for word in words):
        return False
    if match.new.language != "en":
        try:
            return _replaces_its_like(match, words, lost, models)
        except ModelError:  # the multilingual model is a download of its own
            return False
    if (
        not lost
        or len(words) > min(_MOST_WORDS, len(lost) + 1)
        or any(old.past and "relay" in old.marks for old in lost)
    ):
        return False
    old, new = _as_sentence(match.source.text), _as_sentence(match.new.text)
    for word in (word for word in words if "plain" not in word.marks):
        rows = models.embed([word.low, *(old.low for old in lost)])
        if (rows[1:] @ rows[0]).max() < (_ALIKE_VERB if word.past else _ALIKE):
            return False
    return bool(models.entail([(old, new), (new, old)])[:, 0].min() >= _ENTAILED)


def _replaces_its_like(match: Match, words: list[Word], lost: list[Word], models: "SmallModels") -> bool:
    added, dropped = phrases(words), phrases(lost)
    grown = any(old.base in word.low for old in lost for word in words)  # "Station" into "Intensivstation"
    if grown or not dropped or len(added) > min(2, len(dropped)):
        return False
    texts = [match.new.quote(run) for run in added] + [match.source.quote(run) for run in dropped]
    rows = models.embed(texts, multilingual=True)
    return bool((rows[: len(added)] @ rows[len(added) :].T).max(axis=1).min() >= _ALIKE_ALONE)


def _as_sentence(text: str) -> str:
    text = text.rstrip(".")
    return f"I {text[0].lower()}{text[1:]}." if not text.startswith("I ") else f"{text}."
