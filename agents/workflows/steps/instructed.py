"""A built-in step that is an agent: a workflow gives it its instruction, and code deals with its reply."""

from collections.abc import Callable, Iterable
from typing import Any

from ...engine import Context, Step
from ...engine.state import Writes


class InstructedStep(Step):
    """Its function has a parameter `instructions`, which comes from the spec and not from the state."""

    def __init__(self, function: Callable[..., Any], instructions: str, *, writes: Iterable[str], title: str) -> None:
        super().__init__(function, writes=writes, title=title)
        self.instructions = instructions
        del self.reads["instructions"]

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        return await super().work(inputs | {"instructions": self.instructions}, context)
