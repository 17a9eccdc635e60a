"""What a working step can do besides return writes: say something, and ask a model."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from ..errors import ModelError
from .errors import UnusableReply
from .events import ModelCalled, Noticed, TextStreamed, Usage
from .model import Message, Model, Reply, Request
from .node import Place
from .prompt import readable

Typed = TypeVar("Typed", bound=BaseModel)
Show = Callable[[Any], str]


class Context:
    """Given to a step with a parameter of that name. Only the methods that the docs list are stable."""

    def __init__(self, place: Place) -> None:
        self.address = place.address
        self.usage: Usage | None = None
        self.exits = False
        self.shown = ""
        self.closed = False  # a thread cannot be interrupted, but what it says afterwards can be dropped
        self._execution = place.execution

    @property
    def answers(self) -> dict[tuple[str, str], Any]:
        return self._execution.answers

    def say(self, text: str) -> None:
        """Add readable text to this step's live output."""
        self.show(self.shown + text)

    def show(self, text: str) -> None:
        """Make `text` the whole of this step's live output."""
        if text != self.shown and not self.closed:
            grows = text.startswith(self.shown)
            delta = text[len(self.shown) :] if grows else text
            self._execution.emit(TextStreamed(address=self.address, text=delta, replace=not grows))
            self.shown = text

    def notice(self, text: str, progress: float | None = None) -> None:
        if not self.closed:
            self._execution.emit(Noticed(address=self.address, text=text, progress=progress))

    def warn(self, text: str) -> None:
        """A notice that belongs beside the result too."""
        if not self.closed:
            self._execution.emit(Noticed(address=self.address, text=text, lasts=True))

    def exit_loop(self) -> None:
        """End the nearest loop once this step returns."""
        self.exits = True

    def model(self, role: str = "writer") -> Model | None:
        models = self._execution.models
        return models.get(role) or models.get("writer")

    async def ask(self, request: Request, role: str = "writer", *, show: Show = readable) -> Reply:
        """One model call, streamed. A typed reply is shown through `show`, given its JSON so far."""
        model = self.model(role)
        if model is None:
            raise ModelError("It needs a language model. Choose one, such as the free local model.")
        stream = _LiveReply(self, show if request.schema else None)
        try:
            reply = await model.complete(request, stream)
        except UnusableReply as error:
            if error.usage:
                self.count(model.name, error.usage)
            raise
        stream.finish(reply.text)
        self.count(model.name, reply.usage)
        if not reply.text.strip() and not reply.tool_calls:
            raise UnusableReply("The model's reply was empty.")
        return reply

    async def ask_for(
        self, schema: type[Typed], request: Request, role: str = "writer", *, show: Show = readable
    ) -> Typed:
        """A typed reply. One that does not fit is asked for once more, and is then an error."""
        request, before = replace(request, schema=schema), self.shown
        return await self.parsed(schema, request, await self.ask(request, role, show=show), before, role, show)

    async def parsed(
        self, schema: type[Typed], request: Request, reply: Reply, shown_before: str, role: str, show: Show = readable
    ) -> Typed:
        try:
            return schema.model_validate_json(reply.text)
        except ValidationError as error:
            complaint = f"That reply could not be read ({_problems(error)}). Reply again with only the corrected JSON."
        self.show(shown_before)
        messages = (*request.messages, Message("assistant", reply.text), Message("user", complaint))
        reply = await self.ask(replace(request, messages=messages, tools=()), role, show=show)
        try:
            return schema.model_validate_json(reply.text)
        except ValidationError as error:
            raise UnusableReply(f"The model's reply could not be read, twice ({_problems(error)}).") from None

    def count(self, model: str, usage: Usage) -> None:
        self.usage = (self.usage or Usage()) + usage
        self._execution.usage += usage
        self._execution.emit(ModelCalled(address=self.address, model=model, usage=usage))


def _problems(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, item['loc'])) or 'reply'}: {item['msg']}" for item in error.errors()[:3])


class _LiveReply:
    """Turns one call's tokens into readable text, after whatever the step has already shown."""

    def __init__(self, context: Context, show: Show | None) -> None:
        self._context = context
        self._show = show
        self._before = context.shown
        self._raw = ""
        self.notice = context.notice

    def text(self, delta: str) -> None:
        self.finish(self._raw + delta)

    def restart(self) -> None:
        self._raw = ""
        self._context.show(self._before)

    def finish(self, raw: str) -> None:
        self._raw = raw
        if self._show is None:
            self._context.show(self._before + raw)
        elif "{" in raw:
            try:
                partial = from_json(raw[raw.index("{") :], allow_partial="trailing-strings")
            except ValueError:
                return
            self._context.show(self._before + self._show(partial))
