"""The bookkeeping that Loop, Refine and Graph share: reviews, the clock, and what ends a cycle."""

import time
from contextlib import suppress

from pydantic import ValidationError

from .conditions import Condition, Progress, out_of_time
from .errors import StepError
from .events import Reviewed, Stop, TimedOut
from .node import EXIT, Deadline, Interrupt, Node, Outcome, Place, Scope, failed
from .review import Review, as_json
from .state import Append, State


class Cycle(Scope):
    def __init__(self, state: State, place: Place, until: Condition | None, document: str | None, review: str) -> None:
        super().__init__(state)
        self.reviews: list[Reviewed] = []
        self.rounds = 0
        self._until, self._document, self._review = until, document, review
        self._started = time.monotonic()
        self.place = place
        if until and until.seconds is not None:
            deadline = Deadline(self._started + until.seconds, Interrupt(out_of_time(until.seconds), place.address))
            if not place.deadline or deadline.at < place.deadline.at:
                self.place = Place(place.execution, place.address, deadline)

    async def step(self, node: Node, index: int, reviews: bool = True) -> Interrupt | None:
        """Run one child. If it wrote a review that no loop inside it has reported, that is one row of history."""
        place = self.place.child(node, index)
        outcome = await self.run(node, place)
        if reviews and self._review in outcome.writes:
            if (review := self._read_review()) is None:
                return node.failure(place, f"wrote no readable score or verdict to '{self._review}'")
            reported = outcome.writes.get("reviews")
            if not (isinstance(reported, Append) and as_json(review) in reported.items):
                self.record(review, place.address)
        return outcome.interrupt

    def _read_review(self) -> Review | None:
        try:
            review = Review.model_validate(self.state[self._review])
        except ValidationError:
            return None
        awaits_score = self._until is not None and self._until.threshold is not None
        return None if awaits_score and review.score is None and review.approved is None else review

    def record(self, review: Review, address: str) -> None:
        target = None
        with suppress(Exception):  # `holds` reports a target that cannot be worked out
            target = self._until.target(self.state) if self._until else None
        entry = Reviewed(
            address=address,
            loop=self.place.address,
            round=len(self.reviews),
            version=self.state.get(self._document) if self._document else None,
            review=review,
            target=target,
        )
        self.reviews.append(entry)
        self.write({"reviews": Append(as_json(review))})
        execution = self.place.execution
        execution.reviews.append(entry)
        if entry not in execution.reported.get(address, ()):
            execution.emit(entry)

    def holds(self, condition: Condition | None, moment: str) -> Stop | Interrupt | None:
        """Why to stop now, if at all. A condition that raises is a failure of its cycle."""
        if condition is None:
            return None
        execution, address = self.place.execution, f"{self.place.address}#{moment}"
        if earlier := execution.timed_out.get(address):
            return earlier.stop
        seconds = time.monotonic() - self._started
        try:
            stop = condition.check(Progress(self.state, self.reviews, self.rounds, seconds, execution.usage))
            by_time = stop and not condition.check(Progress(self.state, self.reviews, self.rounds, 0, execution.usage))
        except Exception as cause:
            return failed(StepError(self.place.address, "Stop condition", cause))
        if stop and by_time:
            execution.emit(TimedOut(address=address, loop=self.place.address, stop=stop))
        return stop

    def end(self, cause: Stop | Interrupt) -> Outcome:
        """An exit, or this cycle's own time limit, goes no further. Any other interrupt passes upwards."""
        if isinstance(cause, Stop):
            return Outcome(self.writes, stop=cause)
        if cause is EXIT or cause.loop == self.place.address:
            return Outcome(self.writes, stop=cause.stop)
        return self.outcome(cause)
