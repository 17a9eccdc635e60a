"""What every node is: something that reads a state and returns writes."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .conditions import Condition
from .errors import StepError, WorkflowError
from .events import Event, Question, Reviewed, StepFinished, Stop, TimedOut, Usage
from .model import Model
from .state import State, Writes, accumulate


@dataclass(frozen=True, slots=True)
class Interrupt:
    """Unwinds to the loop at address `loop`, to the nearest loop for an exit, or else to the top."""

    stop: Stop
    loop: str | None = None
    error: StepError | None = None
    question: Question | None = None


EXIT = Interrupt(Stop(code="exit", reason="An agent found nothing left to do.", passed=True))


def failed(error: StepError) -> Interrupt:
    return Interrupt(Stop(code="error", reason=str(error)), error=error)


@dataclass(slots=True)
class Outcome:
    writes: Writes
    interrupt: Interrupt | None = None
    stop: Stop | None = None  # why the latest loop inside ended


@dataclass
class Execution:
    """What all the nodes of one run share."""

    models: Mapping[str, Model]
    listener: Callable[[Event], None] | None
    limits: Condition | None
    finished: dict[tuple[str, str], StepFinished] = field(default_factory=dict)
    answers: dict[tuple[str, str], Any] = field(default_factory=dict)
    timed_out: dict[str, TimedOut] = field(default_factory=dict)
    reported: dict[str, list[Reviewed]] = field(default_factory=dict)
    reviews: list[Reviewed] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    started: float = field(default_factory=time.monotonic)
    cancelled: Interrupt | None = None
    in_flight: set[asyncio.Timeout] = field(default_factory=set)

    def emit(self, event: Event) -> None:
        if self.listener:
            self.listener(event)


@dataclass(frozen=True, slots=True)
class Deadline:
    at: float
    interrupt: Interrupt


@dataclass(slots=True)
class Place:
    """Where a node runs. Its address is structural, so it is the same in a replay."""

    execution: Execution
    address: str
    deadline: Deadline | None = None

    def child(self, node: "Node", index: int | None = None) -> "Place":
        parent = self.address if index is None else f"{self.address}[{index}]"
        return Place(self.execution, f"{parent}/{node.name}", self.deadline)


class Node(ABC):
    name: str
    can_exit = False  # whether it may end the loop around it, in which case running out of rounds is no pass
    optional = False  # whether it only invites another round, so that a loop leaves it out of the last

    @abstractmethod
    async def run(self, state: State, place: Place) -> Outcome: ...

    @abstractmethod
    def validate(self, known: frozenset[str]) -> frozenset[str]:
        """Given the keys that exist before this node, return those that surely exist after it."""

    def require(self, keys: Iterable[str], known: frozenset[str]) -> None:
        if missing := sorted(set(keys) - known):
            raise WorkflowError(self.name, f"reads '{missing[0]}', which is not an input and not written before it")

    def require_distinct(self, children: Iterable["Node"]) -> None:
        names = [child.name for child in children]
        if not names:
            raise WorkflowError(self.name, "has no steps in it")
        for name in names:
            if names.count(name) > 1:
                raise WorkflowError(self.name, f"has two steps named '{name}'")

    def failure(self, place: Place, problem: str) -> Interrupt:
        cause = WorkflowError(self.name, problem)
        error = StepError(place.address, self.name, cause)
        return Interrupt(Stop(code="error", reason=str(cause)), error=error)


class Scope:
    """A composite node's working copy: the state so far, and the writes that led to it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.writes: Writes = {}
        self.stop: Stop | None = None

    def write(self, writes: Writes) -> None:
        self.state = self.state.merged(writes)
        accumulate(self.writes, writes)

    async def run(self, node: Node, place: Place) -> Outcome:
        outcome = await node.run(self.state, place)
        self.write(outcome.writes)
        self.stop = outcome.stop or self.stop
        return outcome

    def outcome(self, interrupt: Interrupt | None = None) -> Outcome:
        return Outcome(self.writes, interrupt, self.stop)
