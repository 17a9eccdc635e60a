"""Tool calls for models that have none of their own, as two small typed replies: which tool, then its arguments.

Offered a menu, a small model takes the first item whatever the task. So code decides for it what code can, and
whether to end a loop is asked as a question of its own, with examples.
"""

import uuid
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, create_model

from ..engine import Message, Reply, Request, ToolCall, Usage, exit_loop
from ..engine.model import TOOL_FAILED, ToolSpec
from .shaping import as_object, dump

_ANSWER = "answer"
_DONE, _NOT_DONE = "nothing to change", "change needed"
_EXAMPLES = (
    ("Draft: We open at at ten.\n\nProblems:\nat at -> at", _NOT_DONE),
    ("Draft: The shop is shut today.\n\nProblems:\nNone found.", _DONE),
    ("Make this shorter: We sell bread that is fresh.", _NOT_DONE),
    ("Slogan: Fresh bread daily\nReviewer: Good as it is.", _DONE),
    ("Slogan: Bread\nReviewer: A good start, but say why to buy it.", _NOT_DONE),
)


class Verdict(BaseModel):
    verdict: Literal["change needed", "nothing to change"]


class ToolChoice:
    """Decides one turn of `request`, through `ask`."""

    def __init__(self, request: Request, ask: Callable[[Request], Awaitable[Reply]], *, small: bool) -> None:
        self.usage = Usage()
        self._request, self._ask, self._small = request, ask, small
        self._made = [call for message in request.messages for call in message.tool_calls]

    async def call(self) -> ToolCall | None:
        """The tool to use now, or None where the model should answer."""
        tool = await self._tool()
        if tool is None:
            return None
        arguments: dict[str, Any] = {}
        if tool.parameters.model_fields:
            again = " again, in a different way that avoids this error" if self._failed else ""
            question = Message("user", f"Use {tool.name}{again}. {tool.description}")
            arguments = await self._typed([*self._request.messages, question], tool.parameters)
        if any((made.name, made.arguments) == (tool.name, arguments) for made in self._made):
            return None  # it would learn nothing new
        return ToolCall(f"call_{uuid.uuid4().hex[:8]}", tool.name, arguments)

    @property
    def _failed(self) -> bool:
        last = self._request.messages[-1]
        return last.role == "tool" and last.content.startswith(TOOL_FAILED)

    async def _tool(self) -> ToolSpec | None:
        tools = {tool.name: tool for tool in self._request.tools}
        if self._small:
            if self._made:
                return tools.get(self._made[-1].name) if self._failed else None
            if tools.pop(exit_loop.name, None) and await self._nothing_to_change():
                return exit_loop.spec
            if len(tools) <= 1:
                return next(iter(tools.values()), None)
        menu = {name: tool.description for name, tool in tools.items()}
        menu |= {} if self._small else {_ANSWER: "Reply now, without a tool."}
        question = "Choose your next action:\n" + "\n".join(f"- {name}: {text}" for name, text in menu.items())
        options: Any = Literal[tuple(menu)]
        schema = create_model("Next", action=options)
        picked = await self._typed([*self._request.messages, Message("user", question)], schema)
        return tools.get(str(picked.get("action")))

    async def _nothing_to_change(self) -> bool:
        messages = [Message("system", "Read the work and the feedback on it. Does the feedback ask for a change?")]
        for work, verdict in _EXAMPLES:
            messages += [Message("user", work), Message("assistant", dump({"verdict": verdict}))]
        return (await self._typed([*messages, self._request.messages[-1]], Verdict)).get("verdict") == _DONE

    async def _typed(self, messages: list[Message], schema: type[BaseModel]) -> dict[str, Any]:
        temperature = 0.7 if self._failed else 0  # at 0, a failed call tends to be made again unchanged
        step = replace(self._request, messages=tuple(messages), schema=schema, tools=(), temperature=temperature)
        reply = await self._ask(step)
        self.usage += reply.usage
        return as_object(reply.text)
