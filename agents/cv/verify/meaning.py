"""Whether a claim says more than its source. The weights are fitted by tools/fit_meaning.py."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..lang.words import is_stop_word
from .claims import Claim
from .signals import Rows, Signals, changed, compared, signals

if TYPE_CHECKING:
    from ...models.small import SmallModels

WEIGHTS = Path(__file__).with_name("meaning.npz")
_FITTED = ("en", "de", "zh")
_LONGEST_QUOTE = 200


class Scorer(NamedTuple):
    """A claim can go too far as a whole, by a new word or by a dropped one. Any is enough, so their odds add up."""

    whole: Rows  # a row for each of the three
    new: Rows
    dropped: Rows

    def risks(self, seen: Signals) -> tuple[Rows, Rows, Rows]:
        """Log odds of the whole, of each new word, and of each dropped word."""
        shared = self.whole @ seen.whole
        return shared[:1], shared[1] + seen.new @ self.new, shared[2] + seen.dropped @ self.dropped

    def risk(self, seen: Signals) -> float:
        """Above zero, the claim is put to the person."""
        return float(np.logaddexp.reduce(np.concatenate(self.risks(seen))))


def doubts(claims: Sequence[Claim], language: str, models: "SmallModels | None") -> list[str]:
    """For each claim, why the person should look at it; or nothing."""
    sourced = list(dict.fromkeys(claim for claim in claims if claim.source))
    if models and sourced and language in _FITTED:
        scorer = _scorer("english" if language == "en" else "other")
        seen = signals(sourced, language, models, english=language == "en")
        found = {claim: _scored(claim, each, scorer, language) for claim, each in zip(sourced, seen, strict=True)}
    else:
        found = {claim: _word_for_word(claim, language) for claim in sourced}
    return [found.get(claim, f"Nothing in your CV was found to show “{_short(claim.text)}”.") for claim in claims]


def _scored(claim: Claim, seen: Signals, scorer: Scorer, language: str) -> str:
    if scorer.risk(seen) <= 0:
        return ""
    whole, added, dropped = scorer.risks(seen)
    if dropped.max(initial=-np.inf) > added.max(initial=-np.inf) + 1 and dropped.max() > whole[0]:
        return _reason(claim, [], [seen.dropped_words[dropped.argmax()]])
    risky = sorted(at for at in np.argsort(-added)[:3] if added[at] > added.max() - 1)
    words = [seen.new_words[at] for at in risky]
    return _reason(claim, [word for word in words if not is_stop_word(word, language)] or words, [])


def _word_for_word(claim: Claim, language: str) -> str:
    """With no model to vouch for a rewording, only grammar may change. A "by" turns a verb round."""
    old, new = compared(claim, language)
    dropped, added = changed(old), changed(new)
    order = ([word.key for word in side if not word.small or word.key == "by"] for side in (old, new))
    return _reason(claim, added[:3], dropped[:1]) if added or dropped or next(order) != next(order) else ""


def _reason(claim: Claim, added: Sequence[str], dropped: Sequence[str]) -> str:
    says = f"Your CV says “{_short(claim.source)}”."
    if added:
        return f"{says} Check that {', '.join(f'“{word}”' for word in dict.fromkeys(added))} claims no more than that."
    if dropped:
        return f"{says} Without “{dropped[0]}”, this may claim more."
    return f"{says} Check that “{_short(claim.text)}” means the same."


def _short(text: str) -> str:
    return text.rstrip(".。") if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


@cache
def _scorer(name: str) -> Scorer:
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        return Scorer(*(stored[f"{name}.{part}"] for part in Scorer._fields))
