"""A step that asks a language model."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from ..errors import ModelError
from .context import Context
from .errors import ToolError
from .model import TOOL_FAILED, Message, Request, ToolCall
from .prompt import fill, readable, variables
from .state import Append, Writes
from .step import Leaf
from .tools import Tool, exit_loop


class Agent(Leaf):
    """Fills `prompt` from the state and writes the reply to `output`: text, or a record that fits `schema`.

    Every agent appends its reply to `messages`, which an agent with `history` sees, and its tool use to `tool_calls`.
    `examples` are (prompt, reply) pairs. `role` picks one of the run's models.
    """

    def __init__(
        self,
        name: str,
        prompt: str,
        *,
        output: str,
        instructions: str = "",
        schema: type[BaseModel] | None = None,
        examples: Iterable[tuple[str, str]] = (),
        tools: Iterable[Tool] = (),
        max_tool_calls: int = 5,
        history: bool = False,
        append: bool = False,
        role: str = "writer",
        title: str | None = None,
        max_tokens: int | None = None,
        temperature: float | None = None,
    ) -> None:
        self._tools = {tool.name: tool for tool in tools}
        reads = {"messages": False} if history else {}
        reads |= variables(f"{instructions}\n{prompt}")
        reads |= {key: True for tool in self._tools.values() for key in tool.reads}
        super().__init__(name, title, reads, [output, "messages", *(["tool_calls"] if self._tools else [])])
        self._prompt, self._instructions, self._examples = prompt, instructions, tuple(examples)
        self._output, self._schema, self._append = output, schema, append
        self._history, self._role, self._max_tool_calls = history, role, max_tool_calls
        self._max_tokens, self._temperature = max_tokens, temperature
        self.can_exit = exit_loop.name in self._tools

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        messages = self._opening(inputs)
        used: list[dict[str, Any]] = []
        while True:
            offered = tuple(tool.spec for tool in self._tools.values()) if len(used) < self._max_tool_calls else ()
            request = Request(tuple(messages), self._schema, offered, self._max_tokens, self._temperature)
            shown_before = context.shown
            reply = await context.ask(request, self._role)
            if not reply.tool_calls:
                break
            if not offered:
                raise ModelError(f"The model gave no answer within {self._max_tool_calls} uses of its tools.")
            if self.can_exit and any(call.name == exit_loop.name for call in reply.tool_calls):
                context.show(f"{shown_before}Nothing left to change.")
                context.exit_loop()
                return {"tool_calls": Append(*used)}
            calls = reply.tool_calls[: self._max_tool_calls - len(used)]
            messages.append(Message("assistant", reply.text, calls))
            for call in calls:
                used.append(await self._use(call, inputs, context))
                answer = used[-1].get("error") or readable(used[-1]["result"]) or "Nothing found."
                messages.append(Message("tool", answer, tool_call_id=call.id))

        value: Any = reply.text.strip()
        if self._schema:
            typed = await context.parsed(self._schema, request, reply, shown_before, self._role)
            value = typed.model_dump(mode="json")
        writes = {self._output: Append(value) if self._append else value}
        writes["messages"] = Append({"agent": self.name, "text": readable(value)})
        return writes | ({"tool_calls": Append(*used)} if self._tools else {})

    def _opening(self, inputs: dict[str, Any]) -> list[Message]:
        # Stable text first: a repeated prefix is nearly free on local models and cheaper on hosted ones.
        messages = [Message("system", fill(self._instructions, inputs))] if self._instructions else []
        for asked, answered in self._examples:
            messages += [Message("user", asked), Message("assistant", answered)]
        earlier = inputs.get("messages", []) if self._history else []
        said = "".join(f"{message['agent']} said:\n{message['text']}\n\n" for message in earlier)
        return [*messages, Message("user", said + fill(self._prompt, inputs))]

    async def _use(self, call: ToolCall, inputs: dict[str, Any], context: Context) -> dict[str, Any]:
        record: dict[str, Any] = {"agent": self.name, "tool": call.name, "arguments": call.arguments}
        context.say(f"\nUsing {call.name.replace('_', ' ')}. {readable(call.arguments)}\n")
        try:
            if call.name not in self._tools:
                raise ToolError(f"There is no such tool. Use one of: {', '.join(self._tools)}.")
            return record | {"result": await self._tools[call.name].call(call.arguments, inputs)}
        except ToolError as error:
            context.say(f"That did not work: {error}\n")
            return record | {"error": f"{TOOL_FAILED}{error}"}
