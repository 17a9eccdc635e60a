"""Stop conditions: pure values that combine with `|` and `&`, and say why they hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .events import Reviewed, Stop, Usage
from .review import version_text
from .state import lookup

_ROUNDING = 1e-9
_NEAR = 0.005  # the same score, once shown out of 100


@dataclass(slots=True)
class Progress:
    """What a condition sees of its loop."""

    state: Mapping[str, Any]
    reviews: Sequence[Reviewed]
    rounds: int
    seconds: float
    usage: Usage


Threshold = float | Callable[[Mapping[str, Any]], float]


@dataclass(frozen=True)
class Condition:
    check: Callable[[Progress], Stop | None]
    seconds: float | None = None  # when it holds by time alone, so that a call in flight is interrupted
    threshold: Threshold | None = None  # for the chart's target line
    reads: frozenset[str] = frozenset()

    def __or__(self, other: "Condition") -> "Condition":
        def either(progress: Progress) -> Stop | None:
            first = self.check(progress)
            if first and first.passed:
                return first
            second = other.check(progress)
            return second if second and second.passed else first or second

        limits = [seconds for seconds in (self.seconds, other.seconds) if seconds is not None]
        return self._joined(other, either, min(limits, default=None))

    def __and__(self, other: "Condition") -> "Condition":
        def both(progress: Progress) -> Stop | None:
            if (first := self.check(progress)) and (second := other.check(progress)):
                lead = second if second.passed and not first.passed else first
                return Stop(code=lead.code, reason=f"{first.reason} {second.reason}", passed=lead.passed)
            return None

        timed = self.seconds is not None and other.seconds is not None
        return self._joined(other, both, max(self.seconds or 0, other.seconds or 0) if timed else None)

    def target(self, state: Mapping[str, Any]) -> float | None:
        return self.threshold(state) if callable(self.threshold) else self.threshold

    def _joined(self, other: "Condition", check: Callable[[Progress], Stop | None], at: float | None) -> "Condition":
        threshold = other.threshold if self.threshold is None else self.threshold
        return Condition(check, at, threshold, self.reads | other.reads)


def _when(test: Callable[[Progress], object], code: str, reason: str, passed: bool = False, **more: Any) -> Condition:
    stop = Stop(code=code, reason=reason, passed=passed)
    return Condition(lambda progress: stop if test(progress) else None, **more)


def _root(path: str) -> frozenset[str]:
    return frozenset({path.split(".")[0]})


def _last_scores(progress: Progress, count: int) -> list[float]:
    scores = [entry.review.score for entry in progress.reviews[-count:] if entry.review.score is not None]
    return scores if len(scores) == count else []


def score_at_least(threshold: Threshold) -> Condition:
    """The last score, from 0 to 1, meets a number or a function of the state."""

    def check(progress: Progress) -> Stop | None:
        for score in _last_scores(progress, 1):
            target = threshold(progress.state) if callable(threshold) else threshold
            if score >= target - _ROUNDING:
                return Stop(code="target", reason=f"The score reached the target of {target * 100:.0f}.", passed=True)
        return None

    return Condition(check, threshold=threshold)


def at_ceiling() -> Condition:
    """The last review's score is as high as its `ceiling` allows."""

    def test(progress: Progress) -> bool:
        ceiling = progress.reviews[-1].review.ceiling if progress.reviews else None
        return ceiling is not None and any(score >= ceiling - _NEAR for score in _last_scores(progress, 1))

    return _when(test, "ceiling", "Rewording cannot raise the score any further.")


def approved() -> Condition:
    return _when(lambda p: p.reviews and p.reviews[-1].review.approved, "approved", "The reviewer approved.", True)


def says(key: str, phrase: str) -> Condition:
    """The whole value is the phrase, apart from letter case and a closing full stop."""

    def plain(text: object) -> str:
        return str(text).strip().strip("\"'*.。!").casefold()

    def test(progress: Progress) -> bool:
        return plain(lookup(progress.state, key)) == plain(phrase)

    return _when(test, "phrase", f'The answer was "{phrase}".', True, reads=_root(key))


def flag(key: str) -> Condition:
    return _when(lambda p: lookup(p.state, key), "flag", f"'{key}' was set.", True, reads=_root(key))


def check(test: Callable[[Mapping[str, Any]], bool], *, reason: str = "The check succeeded.") -> Condition:
    """A quick, repeatable test of the state. Put a slow or outside check in a step, and use `flag`."""
    return _when(lambda p: test(p.state), "check", reason, True)


def plateau(delta: float = 0.01, *, reviews: int = 2) -> Condition:
    def test(progress: Progress) -> bool:
        scores = _last_scores(progress, max(reviews, 2))
        return bool(scores) and max(scores) - min(scores) < delta - _ROUNDING

    return _when(test, "plateau", "The score stopped improving.")


def converged() -> Condition:
    def test(progress: Progress) -> bool:
        texts = [version_text(entry.version).split() for entry in progress.reviews[-2:]]
        return len(texts) == 2 and texts[0] == texts[1]

    return _when(test, "converged", "The text stopped changing.")


def round_limit(rounds: int) -> Condition:
    return _when(lambda p: p.rounds >= rounds, "rounds", f"The limit of {rounds} rounds was reached.")


def time_limit(seconds: float) -> Condition:
    return _when(lambda p: p.seconds >= seconds, "time", out_of_time(seconds).reason, seconds=seconds)


def token_limit(tokens: int) -> Condition:
    return _when(lambda p: p.usage.tokens >= tokens, "tokens", f"The budget of {tokens:,} tokens was used up.")


def cost_limit(dollars: float) -> Condition:
    """Never holds for a model whose price is unknown: use `token_limit` there."""
    return _when(lambda p: (p.usage.cost or 0) >= dollars, "cost", f"The budget of ${dollars:g} was used up.")


def out_of_time(seconds: float) -> Stop:
    span = f"{seconds / 60:g} minutes" if seconds >= 120 and not seconds % 30 else f"{seconds:g} seconds"
    return Stop(code="time", reason=f"The time limit of {span} was reached.")
