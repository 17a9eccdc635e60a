"""Runs a workflow, from the start or from the events of an earlier attempt."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from .conditions import Condition, out_of_time
from .errors import StepError
from .events import Answered, Event, Question, Reviewed, StepFinished, Stop, TimedOut, Usage
from .model import Model
from .node import Deadline, Execution, Interrupt, Node, Place
from .state import State

_CANCEL_POLL_SECONDS = 0.1
_CANCELLED = Interrupt(Stop(code="cancelled", reason="You stopped the run."))
_DONE = Stop(code="done", reason="All steps are done.", passed=True)


@dataclass(frozen=True)
class Result:
    """A run that failed or was stopped still holds what it had finished."""

    state: dict[str, Any]
    output: Any
    stop: Stop
    reviews: list[Reviewed]
    usage: Usage
    error: StepError | None
    question: Question | None = None

    @property
    def passed(self) -> bool:
        return self.stop.passed


async def run(
    workflow: Node,
    inputs: Mapping[str, Any],
    *,
    model: Model | Mapping[str, Model] | None = None,
    output: Callable[[Mapping[str, Any]], Any] | None = None,
    on_event: Callable[[Event], None] | None = None,
    history: Iterable[object] = (),
    limits: Condition | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Result:
    """Validate the workflow, then run it.

    `model` is one model, or one per role. Steps that finished in `history` with the same address and inputs are
    reused. `limits` and `cancelled` bound the whole run. `on_event` may be called from a step's thread.
    """
    workflow.validate(frozenset(inputs))
    models = model if isinstance(model, Mapping) else {"writer": model} if model else {}
    execution = Execution(models, on_event, limits)
    for event in history:
        if isinstance(event, StepFinished):
            execution.finished[event.address, event.input_hash] = event
        elif isinstance(event, Answered):
            execution.answers[event.address, event.input_hash] = event.value
        elif isinstance(event, TimedOut):
            execution.timed_out[event.address] = event
        elif isinstance(event, Reviewed):
            execution.reported.setdefault(event.address, []).append(event)

    place = Place(execution, workflow.name)
    if limits and limits.seconds is not None:
        place.deadline = Deadline(execution.started + limits.seconds, Interrupt(out_of_time(limits.seconds)))
    state = State(to_jsonable_python(dict(inputs)))
    watcher = asyncio.create_task(_watch(execution, cancelled)) if cancelled else None
    try:
        outcome = await workflow.run(state, place)
    finally:
        if watcher:
            watcher.cancel()

    final = dict(state.merged(outcome.writes))
    interrupt = outcome.interrupt
    stop = interrupt.stop if interrupt else outcome.stop or _DONE
    error = interrupt.error if interrupt else None
    try:
        shaped = output(final) if output else None
    except Exception:
        if stop.passed:
            raise
        shaped = None  # a run that was cut short may not have written what its output is made of
    return Result(
        final, shaped, stop, execution.reviews, execution.usage, error, interrupt.question if interrupt else None
    )


async def _watch(execution: Execution, cancelled: Callable[[], bool]) -> None:
    while not cancelled():
        await asyncio.sleep(_CANCEL_POLL_SECONDS)
    execution.cancelled = _CANCELLED
    for timeout in execution.in_flight:
        if not timeout.expired():
            timeout.reschedule(asyncio.get_running_loop().time())
