"""What comparisons and shared links read of a run."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ...cv.changes import Change, Draft
from ...cv.describe import edit_sentence, headline, quotes
from ...cv.model import Cv, Support
from ...engine.events import Reviewed
from ...engine.prompt import readable
from ...workflows.build import output_text, shaped_output
from ..applications.cv_run import CvRun
from ..store.records import RunInfo
from .view import RunView

_NOTICEABLE = 0.0005
Standing = Literal["unfinished", "failed", "stopped", "passed", "finished", "short"]


@dataclass(frozen=True)
class Earning:
    """`what` is in Redraft's own words, and `wording` quotes the CV."""

    round: int
    gain: float
    what: str
    wording: str = ""


@dataclass(frozen=True)
class Judged:
    support: Support
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Digest:
    """`score` and `result` follow the person's choices. `original` is None unless the run tailored a CV."""

    info: RunInfo
    view: RunView
    score: float | None
    passed: bool
    outcome: str
    result: str
    original: Cv | None = None
    final: Cv | None = None
    ceiling: float | None = None
    judged: tuple[Judged, ...] = ()
    earnings: tuple[Earning, ...] = ()
    limits: tuple[str, ...] = ()

    @property
    def scores(self) -> list[float | None]:
        return [entry.review.score for entry in self.view.reviews]

    @property
    def first(self) -> float | None:
        return next(iter(self.scores), None)

    @property
    def target(self) -> float | None:
        return self.view.reviews[-1].target if self.view.reviews else None

    @property
    def rounds(self) -> int:
        return max(0, len(self.view.reviews) - 1)

    @property
    def standing(self) -> Standing:
        """`finished` is for a run that had no target, and `short` for one that ran its course and missed it."""
        if (stop := self.view.stop) is None:
            return "unfinished"
        if stop.code == "error":
            return "failed"
        if self.passed:
            return "finished" if stop.code == "done" and not self.view.reviews else "passed"
        return "stopped" if stop.code in ("cancelled", "interrupted", "time", "tokens", "cost") else "short"

    @property
    def is_whole(self) -> bool:
        """Whether it ran its course. If not, its score is only as far as it got."""
        return self.standing not in ("unfinished", "failed", "stopped")

    def given(self, name: str) -> str:
        return readable(self.info.inputs.get(name))


def digest(info: RunInfo, view: RunView) -> Digest:
    plain = Digest(
        info,
        view,
        score=_score_of_the_result(view),
        passed=bool(view.stop and view.stop.passed),
        outcome=view.stop.reason if view.stop else "",
        result=output_text(info.spec, shaped_output(info.spec, view.values) if view.output is None else view.output),
    )
    try:
        return _with_cv(plain, CvRun(view)) if info.spec.view == "cv" else plain
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return plain  # a built or imported run may ask for the CV view without holding what that needs


def points_gained(first: float | None, last: float | None) -> str:
    """From the rounded scores, so that the three numbers on screen add up."""
    return "–" if first is None or last is None else f"{round(last * 100) - round(first * 100):+d}"


def cost_words(cost: float | None) -> str:
    if cost is None:
        return "unknown"
    return "nothing" if not cost else "under 0.0001 USD" if cost < 0.0001 else f"{cost:.4f} USD"


def _score_of_the_result(view: RunView) -> float | None:
    """The last loop's best, unless it passed: a pass belongs to the last version."""
    entries = [entry for entry in view.reviews[view.leg_start :] if entry.loop == view.reviews[-1].loop]
    scores = [entry.review.score for entry in entries if entry.review.score is not None]
    return max(scores[-1:] if view.stop and view.stop.passed else scores, default=None)


def _with_cv(plain: Digest, run: CvRun) -> Digest:
    earnings = []
    for number, (before, after) in enumerate(pairwise(run.view.reviews if run.is_guarded else ()), 1):
        earnings += _earned(number, before, after, run.original)
    return replace(
        plain,
        score=run.score,
        passed=run.passed,
        outcome=run.outcome,
        result=run.final.text if run.best else "",
        original=run.original,
        final=run.final if run.best else None,
        ceiling=run.ceiling,
        judged=tuple(Judged(s, tuple(quotes(s.evidence, run.original, run.facts))) for s in run.supports),
        earnings=tuple(earnings),
        limits=tuple(run.limits),
    )


def _earned(number: int, before: Reviewed, after: Reviewed, original: Cv) -> list[Earning]:
    """The gains add up to the round's change in score."""
    rise = (after.review.score or 0) - (before.review.score or 0)
    if after.round == 0:  # the loop began again, on new inputs
        return [Earning(number, rise, "New answers, choices or requirements")]
    earlier = {change.id for change in _applied(before)}
    new = sorted((change for change in _applied(after) if change.id not in earlier), key=lambda change: -change.gain)
    made = Draft.model_validate(after.version).changes
    earnings = [Earning(number, change.gain, headline(change), edit_sentence(change, original, made)) for change in new]
    if abs(rest := rise - sum(change.gain for change in new)) >= _NOTICEABLE:
        earnings.append(Earning(number, rest, "These changes together, and what the new lines show"))
    return earnings or [Earning(number, 0, "No change was made")]


def _applied(entry: Reviewed) -> list[Change]:
    return [change for change in Draft.model_validate(entry.version).changes if change.status == "applied"]
