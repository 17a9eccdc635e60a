"""What the engine needs of a language model. Providers live elsewhere."""

from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from pydantic import BaseModel

from .events import Usage

TOOL_FAILED = "Error: "  # opens the message that tells a model that its call of a tool failed


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: type[BaseModel]


@dataclass(frozen=True)
class Request:
    """With a `schema`, the reply's text should be JSON that fits it. The engine checks that, and asks once more."""

    messages: tuple[Message, ...]
    schema: type[BaseModel] | None = None
    tools: tuple[ToolSpec, ...] = ()
    max_tokens: int | None = None
    temperature: float | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    usage: Usage = field(default_factory=lambda: Usage(calls=1, cost=None))


class Stream(Protocol):
    """Where a model reports while it works."""

    def text(self, delta: str) -> None:
        """More of the reply's text, without reasoning."""

    def restart(self) -> None:
        """Forget this call's text so far: it is being tried again."""

    def notice(self, text: str, progress: float | None = None) -> None:
        """Tell the person about a wait or a download."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def complete(self, request: Request, stream: Stream) -> Reply:
        """Answer, or raise ModelError. Must stop promptly when cancelled."""
