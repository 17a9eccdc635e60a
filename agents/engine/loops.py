"""Nodes that repeat."""

from .conditions import Condition
from .cycle import Cycle
from .errors import WorkflowError
from .events import Stop
from .node import Interrupt, Node, Outcome, Place
from .review import as_json, version_text
from .state import State


class Loop(Node):
    """Repeats its steps `max_rounds` times, or until a condition holds after a step (or after a round).

    Each write to the `review` key is a row of history, tied to the text at the `document` key.
    """

    def __init__(
        self,
        *steps: Node,
        max_rounds: int,
        until: Condition | None = None,
        test_each_step: bool = True,
        document: str | None = None,
        review: str = "review",
        name: str = "loop",
    ) -> None:
        self.name, self.steps, self.max_rounds, self.until = name, steps, max_rounds, until
        self.test_each_step, self.document, self.review = test_each_step, document, review

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        if self.max_rounds < 1:
            raise WorkflowError(self.name, "needs a limit of at least 1 round")
        self.require_distinct(self.steps)
        for step in self.steps:
            known = step.validate(known)
        self.require([*(self.until.reads if self.until else ()), *([self.document] if self.document else ())], known)
        return known | {"reviews"} if self.review in known else known

    async def run(self, state: State, place: Place) -> Outcome:
        cycle = Cycle(state, place, self.until, self.document, self.review)
        for index in range(self.max_rounds):
            for step in self.steps:
                if step.optional and step is self.steps[-1] and index == self.max_rounds - 1:
                    break
                if interrupt := await cycle.step(step, index):
                    return cycle.end(interrupt)
                last = step is self.steps[-1]
                cycle.rounds += last
                if (last or self.test_each_step) and (stop := cycle.holds(self.until, f"{index}/{step.name}")):
                    return cycle.end(stop)
        if self.until is None and not any(step.can_exit for step in self.steps):
            return cycle.end(Stop(code="done", reason=f"All {self.max_rounds} rounds are done.", passed=True))
        return cycle.end(Stop(code="rounds", reason=f"The limit of {self.max_rounds} rounds was reached."))


class Refine(Node):
    """Judges the text at `document` and revises it, so N revisions get N+1 reviews.

    However it ends, `document` and `review` are left holding the best reviewed version and its own review.
    """

    def __init__(
        self,
        document: str,
        *,
        judge: Node,
        revise: Node,
        max_revisions: int,
        until: Condition | None = None,
        review: str = "review",
        name: str = "refine",
    ) -> None:
        self.name, self.document, self.judge, self.revise = name, document, judge, revise
        self.max_revisions, self.until, self.review = max_revisions, until, review

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        if self.max_revisions < 0:
            raise WorkflowError(self.name, "needs a limit of 0 or more revisions")
        self.require_distinct([self.judge, self.revise])
        self.require([self.document], known)
        known = self.judge.validate(known)
        if self.review not in known:
            raise WorkflowError(self.judge.name, f"must write its review to '{self.review}'")
        known |= {"reviews"}
        revised = self.revise.validate(known)
        self.require(self.until.reads if self.until else (), revised)
        return known

    async def run(self, state: State, place: Place) -> Outcome:
        cycle = Cycle(state, place, self.until, self.document, self.review)
        cause = await self._alternate(cycle)
        if cycle.reviews:
            stop = cause if isinstance(cause, Stop) else cause.stop
            # A pass belongs to the last version. A tie goes to the later one, which has had more feedback.
            ranked = reversed(
                cycle.reviews[-1:] if stop.passed and not getattr(cause, "question", None) else cycle.reviews
            )
            best = max(ranked, key=lambda entry: entry.review.score or 0)
            cycle.write({self.document: best.version, self.review: as_json(best.review)})
        return cycle.end(cause)

    async def _alternate(self, cycle: Cycle) -> Stop | Interrupt:
        seen: dict[str, int] = {}
        for index in range(self.max_revisions + 1):
            text = version_text(cycle.state[self.document]).strip()
            if index and not text:
                return Stop(code="empty", reason="The last revision came back empty.")
            if text in seen:
                # The same text keeps its review, so a wobbling opinion cannot pass for progress.
                review = cycle.reviews[seen[text]].review
                cycle.write({self.review: as_json(review)})
                cycle.record(review, cycle.place.child(self.judge, index).address)
            elif interrupt := await cycle.step(self.judge, index):
                return interrupt
            elif len(cycle.reviews) == index:
                return self.judge.failure(cycle.place, f"wrote no review to '{self.review}'")
            seen.setdefault(text, index)
            if stop := cycle.holds(self.until, str(index)):
                return stop
            if index < self.max_revisions:
                if interrupt := await cycle.step(self.revise, index + 1, reviews=False):
                    return interrupt
                cycle.rounds += 1
        count = f"{self.max_revisions} revision{'' if self.max_revisions == 1 else 's'}"
        return Stop(code="revisions", reason=f"The limit of {count} was reached.")
