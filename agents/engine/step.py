"""Steps that do the work. Each is journaled, interruptible, and sees only the keys that it declares."""

import asyncio
import hashlib
import inspect
import json
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from .conditions import Progress
from .context import Context
from .errors import StepError, WorkflowError
from .events import StepFinished, StepStarted, TimedOut
from .node import EXIT, Interrupt, Node, Outcome, Place, failed
from .state import Append, State, Writes


class Leaf(Node):
    def __init__(self, name: str, title: str | None, reads: Mapping[str, bool], writes: Iterable[str]) -> None:
        self.name = name
        self.title = title or name.replace("_", " ").capitalize()
        self.reads = dict(reads)  # key -> whether it is required
        self.writes = frozenset(writes)

    @abstractmethod
    async def work(self, inputs: dict[str, Any], context: Context) -> Writes: ...

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require((key for key, required in self.reads.items() if required), known)
        return known | self.writes

    async def run(self, state: State, place: Place) -> Outcome:
        execution = place.execution
        inputs = {key: state[key] for key in self.reads if key in state}
        input_hash = digest(inputs) if execution.listener or execution.finished else ""
        if done := execution.finished.get((place.address, input_hash)):
            if done.usage:
                execution.usage += done.usage
            appends = {key: Append(*items) for key, items in done.appends.items()}
            return Outcome({**done.writes, **appends}, EXIT if done.exits else None)
        if interrupt := _reason_not_to_start(state, place):
            return _interrupted(place, interrupt)

        if execution.listener:
            execution.emit(StepStarted(address=place.address, title=self.title))
        context = Context(place)
        timeout = asyncio.timeout(place.deadline.at - time.monotonic() if place.deadline else None)
        try:
            if len(inputs) < len(self.reads):
                self.validate(frozenset(inputs))
            async with timeout:
                execution.in_flight.add(timeout)
                writes = await self.work(inputs, context)
            replaced, appended = self._as_json(writes, state)
        except Exception as cause:
            interrupt = execution.cancelled or (place.deadline.interrupt if place.deadline else None)
            if interrupt and timeout.expired():
                return _interrupted(place, interrupt)
            return Outcome({}, failed(StepError(place.address, self.title, cause)))
        finally:
            context.closed = True
            execution.in_flight.discard(timeout)

        if execution.listener:
            execution.emit(
                StepFinished(
                    address=place.address,
                    input_hash=input_hash,
                    writes=replaced,
                    appends=appended,
                    exits=context.exits,
                    usage=context.usage,
                )
            )
        if appended:
            replaced = replaced | {key: Append(*items) for key, items in appended.items()}
        return Outcome(replaced, EXIT if context.exits else None)

    def _as_json(self, writes: Writes, state: State) -> tuple[Writes, dict[str, list[Any]]]:
        """What replaces its key, and what is appended to it."""
        replaced, appended = {}, {}
        for key, value in writes.items():
            if not isinstance(value, Append):
                replaced[key] = to_jsonable_python(value)
            elif state.can_append(key):
                appended[key] = to_jsonable_python(value.items)
            else:
                raise WorkflowError(self.name, f"adds to '{key}', which is not a list")
        return replaced, appended


def digest(inputs: dict[str, Any]) -> str:
    return hashlib.blake2b(json.dumps(inputs, sort_keys=True).encode(), digest_size=12).hexdigest()


def _reason_not_to_start(state: State, place: Place) -> Interrupt | None:
    execution = place.execution
    if execution.cancelled:
        return execution.cancelled
    if earlier := execution.timed_out.get(place.address):
        return Interrupt(earlier.stop, earlier.loop)
    if place.deadline and time.monotonic() >= place.deadline.at:
        return place.deadline.interrupt
    if execution.limits:
        progress = Progress(state, execution.reviews, 0, time.monotonic() - execution.started, execution.usage)
        if stop := execution.limits.check(progress):
            return Interrupt(stop)
    return None


def _interrupted(place: Place, interrupt: Interrupt) -> Outcome:
    if interrupt.loop and place.address not in place.execution.timed_out:
        place.execution.emit(TimedOut(address=place.address, loop=interrupt.loop, stop=interrupt.stop))
    return Outcome({}, interrupt)


class Step(Leaf):
    """Plain code, sync or async, that returns a dict of writes.

    Each parameter names a key of the state and is converted to its annotation; one with a default is optional, and
    one named `context` gets the Context. Slow sync code sets `thread`, so that Stop and time limits still work.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        *,
        writes: Iterable[str] | str = (),
        name: str | None = None,
        title: str | None = None,
        thread: bool = False,
    ) -> None:
        parameters = dict(inspect.signature(function).parameters)
        self._wants_context = parameters.pop("context", None) is not None
        reads = {key: parameter.default is parameter.empty for key, parameter in parameters.items()}
        super().__init__(name or function.__name__, title, reads, [writes] if isinstance(writes, str) else writes)
        hints = get_type_hints(function)
        self._adapters: dict[str, TypeAdapter[Any]] = {key: TypeAdapter(hints[key]) for key in reads if key in hints}
        self._function = function
        self._thread = thread

    def accepts(self, key: str, value: Any) -> bool:
        try:
            if key in self._adapters:
                self._adapters[key].validate_python(value)
        except ValidationError:
            return False
        return True

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        arguments = to_jsonable_python(inputs)  # a copy, so that changing an argument cannot change the state
        for key in arguments.keys() & self._adapters.keys():
            try:
                arguments[key] = self._adapters[key].validate_python(arguments[key])
            except ValidationError:
                raise WorkflowError(self.name, f"reads '{key}', which holds the wrong kind of value") from None
        if self._wants_context:
            arguments["context"] = context
        result = asyncio.to_thread(self._function, **arguments) if self._thread else self._function(**arguments)
        writes: Writes = (await result if type(result) is not dict and inspect.isawaitable(result) else result) or {}
        if not isinstance(writes, dict):
            raise WorkflowError(self.name, "must return a dict of writes, or nothing")
        if undeclared := writes.keys() - self.writes:
            raise WorkflowError(self.name, f"writes '{min(undeclared)}' without declaring it")
        return writes
