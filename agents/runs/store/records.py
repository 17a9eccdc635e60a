"""What the service takes and gives. Runs store RunSettings, so add fields only with defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...models.choice import ModelChoice
from ...workflows.spec import WorkflowSpec

LOCAL_OWNER = "local"
Status = Literal["queued", "running", "waiting", "finished"]


class RunSettings(BaseModel):
    """The models of a run, and its limits. Without a reviewer, the writer reviews too."""

    model_config = ConfigDict(frozen=True)

    writer: ModelChoice = Field(default_factory=ModelChoice)
    reviewer: ModelChoice | None = None
    seconds: float | None = None
    max_tokens: int | None = None
    max_cost: float | None = None

    @property
    def roles(self) -> dict[str, ModelChoice]:
        return {"writer": self.writer} | ({"reviewer": self.reviewer} if self.reviewer else {})

    @property
    def label(self) -> str:
        return " + ".join(dict.fromkeys(choice.name for choice in self.roles.values()))


@dataclass(frozen=True)
class RunSummary:
    """One row of the history. `best_score` is the best since the inputs last changed; `cost` is None if unknown."""

    id: str
    title: str
    workflow: str
    job: str
    model: str
    status: Status
    created: datetime
    first_score: float | None
    best_score: float | None
    rounds: int
    passed: bool
    stop_reason: str
    seconds: float
    tokens: int
    cost: float | None
    last_seq: int = 0


@dataclass(frozen=True)
class RunInfo:
    """`inputs` and `settings` are the current ones; `first_inputs` are those that the run began with."""

    id: str
    title: str
    spec: WorkflowSpec
    inputs: dict[str, Any]
    first_inputs: dict[str, Any]
    settings: RunSettings
    status: Status
    created: datetime


def moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


def one_line(text: str, limit: int = 120) -> str:
    """A name that fits a list, and a text column of either database."""
    return " ".join("".join(char if char.isprintable() else " " for char in text[: limit * 4]).split())[:limit]


def title_by_opening(spec: WorkflowSpec, inputs: Mapping[str, Any]) -> str:
    """What a run is listed as when it has no name."""
    texts = (inputs.get(given.name) for given in spec.inputs if given.kind in ("text", "line") and given.name != "cv")
    opening = next((one_line(text, 50) for text in texts if isinstance(text, str) and text.strip()), "")
    return one_line(f"{spec.title}: {opening}" if opening else spec.title)
