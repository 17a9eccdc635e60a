"""Everything that a run reports. Stored events are also its journal, so add fields only with defaults."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from .review import Review


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Usage(Record):
    """`cost` is in US dollars, and None once any call's price is unknown."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class Stop(Record):
    """Why something ended: `code` for programs, `reason` for people."""

    code: str
    reason: str
    passed: bool = False


class StepStarted(Record):
    type: Literal["step_started"] = "step_started"
    address: str
    title: str


class TextStreamed(Record):
    """Readable output, for display only. With `replace`, it stands for all of the step's text so far."""

    type: Literal["text_streamed"] = "text_streamed"
    address: str
    text: str
    replace: bool = False


class Noticed(Record):
    """Something that the person should know, such as a wait before a retry. `progress` is 0 to 1.

    One that `lasts` still matters once the run has a result.
    """

    type: Literal["noticed"] = "noticed"
    address: str
    text: str
    progress: float | None = None
    lasts: bool = False


class ModelCalled(Record):
    type: Literal["model_called"] = "model_called"
    address: str
    model: str
    usage: Usage


class StepFinished(Record):
    type: Literal["step_finished"] = "step_finished"
    address: str
    input_hash: str
    writes: dict[str, Any]
    appends: dict[str, list[Any]] = Field(default_factory=dict)
    exits: bool = False
    usage: Usage | None = None


class TimedOut(Record):
    """A loop's time ran out here. Journaled, because a replay would not take as long."""

    type: Literal["timed_out"] = "timed_out"
    address: str
    loop: str
    stop: Stop


class Reviewed(Record):
    """One row of the history. Round 0 is the first review of its loop."""

    type: Literal["reviewed"] = "reviewed"
    address: str
    loop: str
    round: int
    version: Any
    review: Review
    target: float | None = None


class Answered(Record):
    """A person's answer. It comes from outside the engine, in `history`."""

    type: Literal["answered"] = "answered"
    address: str
    input_hash: str
    value: Any


class Question(Record):
    """What a run waits for. `version` is what the person is asked about, and `fields` the JSON schema of each part of
    the answer. Without fields, the answer is text."""

    address: str
    input_hash: str
    text: str
    version: Any = None
    fields: dict[str, Any] = Field(default_factory=dict)

    def answered(self, value: Any) -> Answered:
        return Answered(address=self.address, input_hash=self.input_hash, value=value)


Event = Annotated[
    StepStarted | TextStreamed | Noticed | ModelCalled | StepFinished | TimedOut | Reviewed | Answered,
    Field(discriminator="type"),
]
