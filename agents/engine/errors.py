from ..errors import InputError, ModelError, RedraftError
from .events import Usage


class WorkflowError(InputError):
    """A workflow is put together wrongly. `step` names where."""

    def __init__(self, step: str, problem: str) -> None:
        super().__init__(f"Step '{step}' {problem}.")
        self.step = step


class StepError(RedraftError):
    """A step failed. The message of an unexpected error is left out, as it may quote the person's text."""

    def __init__(self, address: str, title: str, cause: Exception) -> None:
        detail = str(cause) if isinstance(cause, RedraftError) else f"unexpected {type(cause).__name__}."
        super().__init__(f"The step '{title}' failed: {detail}")
        self.address = address
        self.__cause__ = cause


class UnusableReply(ModelError):
    """The model answered, but with nothing or with something unreadable. A step may have another way to go on."""

    usage: Usage | None = None  # what the answers cost, where the model raises this and so returns no Reply


class ToolError(RedraftError):
    """A tool's complaint. The model is told, and may try again."""
