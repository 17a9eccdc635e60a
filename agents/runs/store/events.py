"""A run's own events, beside the engine's, and how both are stored. Add fields only with defaults."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter
from pydantic_core import to_jsonable_python

from ...engine import ToolCall
from ...engine.events import (
    Answered,
    ModelCalled,
    Noticed,
    Question,
    Record,
    Reviewed,
    StepFinished,
    StepStarted,
    Stop,
    TextStreamed,
    TimedOut,
    Usage,
)
from ..errors import StorageError
from .records import RunSettings

FORMAT = 2


class Created(Record):
    type: Literal["created"] = "created"
    spec: dict[str, Any]
    inputs: dict[str, Any]
    settings: RunSettings


class Began(Record):
    """A process took the run up: at its start, after a resume, or from a process that died."""

    type: Literal["began"] = "began"


class Replied(Record):
    """A model's whole reply, so that a step which is cut short does not ask for it again."""

    type: Literal["replied"] = "replied"
    address: str
    request_hash: str
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    usage: Usage


class Waiting(Record):
    """The run cannot go on until it is given a key."""

    type: Literal["waiting"] = "waiting"
    reason: str


class Finished(Record):
    """`state` holds the keys of the final state that differ from the inputs. It is None if the engine gave none."""

    type: Literal["finished"] = "finished"
    stop: Stop
    state: dict[str, Any] | None = None
    output: Any = None
    bad_input: bool = False  # a step failed on what it was given, so trying again will not help
    question: Question | None = None  # what the person can answer, for the run to go on


class Resumed(Record):
    """`inputs` holds only those that changed."""

    type: Literal["resumed"] = "resumed"
    inputs: dict[str, Any]
    settings: RunSettings
    note: str = ""
    answer: Answered | None = None


class Annotation(Record):
    type: Literal["annotation"] = "annotation"
    kind: str
    data: dict[str, Any]


RunEvent = Annotated[
    StepStarted | TextStreamed | Noticed | ModelCalled | StepFinished | TimedOut | Reviewed | Answered
    | Created | Began | Replied | Waiting | Finished | Resumed | Annotation,
    Field(discriminator="type"),
]  # fmt: skip
_ADAPTER: TypeAdapter[RunEvent] = TypeAdapter(RunEvent)


@dataclass(frozen=True)
class Entry:
    """An event, its place in its run, and when it happened."""

    seq: int
    at: float
    event: RunEvent


def encode(event: RunEvent) -> str:
    # Escaped to ASCII, so that a NUL or half a surrogate pair in someone's text suits either database.
    return json.dumps(event.model_dump(), default=to_jsonable_python, separators=(",", ":"))


def decode(fields: object, version: int) -> RunEvent:
    if version > FORMAT:
        raise StorageError("This run was saved by a newer version of Redraft. Update Redraft to open it.")
    return _ADAPTER.validate_python(fields)
