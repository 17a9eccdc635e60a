"""The one way to a language model: streaming, typed replies, tool calls, placeholders, and one retry policy."""

import asyncio
import math
import os
import random
import re
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

from ..engine import Reply, Request, Stream, ToolCall, Usage
from . import faults, shaping, wire
from .masking import Mask
from .plain_tools import ToolChoice
from .providers import OLLAMA
from .shaping import Json, Typing
from .wire import Answer, Endpoint

FIRST_WAIT = 1.0
_ROOM_TO_THINK = 8192
_OLLAMA_CONTEXTS = (8192, 16384, 32768)


class Gateway:
    """An engine Model. `small` tells callers to ask it for one small thing at a time.

    `meter` sees each call's options before it is sent, and may lower `max_tokens` or raise. What it returns is told
    the call's usage, where that is known.
    """

    meter: Callable[[Json], Callable[[Usage], None]] | None = None

    def __init__(self, name: str, endpoint: Endpoint, private: Sequence[str] = (), *, small: bool = False) -> None:
        self.name, self.small = name, small
        self._endpoint, self._mask = endpoint, Mask(private)
        # What the provider is believed to accept. Each is lowered when it says otherwise.
        self._typing = Typing.SCHEMA
        self._native_tools = not small

    @property
    def endpoint(self) -> Endpoint:
        return self._endpoint

    async def complete(self, request: Request, stream: Stream) -> Reply:
        if request.tools and self._native_tools:
            try:
                return await self._ask(request, _Live(stream, self._mask, request))
            except faults.Rejected:
                self._native_tools = False
        spent = Usage()
        if request.tools:
            choice = ToolChoice(
                request, lambda step: self._ask(step, _Live(stream, self._mask, step, hidden=True)), small=self.small
            )
            if call := await choice.call():
                return Reply("", (call,), choice.usage)
            request, spent = replace(request, tools=()), choice.usage
        reply = await self._ask(request, _Live(stream, self._mask, request))
        return replace(reply, usage=spent + reply.usage)

    @asynccontextmanager
    async def _reach(self, stream: Stream) -> AsyncIterator[Endpoint]:
        """Where to send one call."""
        yield self._endpoint

    async def _ask(self, request: Request, live: "_Live") -> Reply:
        listed = await wire.describe(self._endpoint, live.stream.notice)
        if listed and not listed.get("supports_response_schema") and self._endpoint.provider != OLLAMA:
            self._typing = min(self._typing, Typing.JSON_MODE)
        typing = self._typing
        limits = self._limits(request, listed)
        failures: Counter[str] = Counter()
        spent = Usage()
        while True:
            try:
                answer = await self._call(self._options(request, typing) | limits, live)
                spent += answer.usage
                reply = self._reply(request, answer, spent, can_grow="max_tokens" in limits)
            except faults.Rejected:
                if request.tools or not request.schema or typing == Typing.PROMPT:
                    raise
                typing = Typing(typing - 1)
            except faults.Fault as fault:
                failures[fault.what] += 1
                live.clear()
                if failures[fault.what] >= fault.tries:
                    if isinstance(fault, faults.Unusable) and spent.calls:
                        fault.usage = spent
                    raise
                if isinstance(fault, faults.Truncated):
                    limits |= self._more_room(limits["max_tokens"], answer, listed)
                await _wait(fault, failures[fault.what], live.stream)
            else:
                self._typing = typing
                live.finish(answer.text)
                return reply

    async def _call(self, options: Json, live: "_Live") -> Answer:
        patience = patience_for(self._endpoint)
        async with self._reach(live.stream) as endpoint:
            settle = self.meter(options) if self.meter else lambda usage: None
            try:
                answer = await wire.ask(endpoint, options, patience, live.update)
            except TimeoutError:
                fault = faults.stalled(endpoint, patience)
            except Exception as error:
                if live.failed:
                    raise
                fault = faults.explain(error, endpoint)
                if faults.turned_away(error):
                    settle(Usage())
            else:
                settle(answer.usage)
                return answer
            raise fault  # outside the handler, so that LiteLLM's error and its key are not chained to it

    def _options(self, request: Request, typing: Typing) -> Json:
        turns = shaping.chat(request.messages, native_tools=bool(request.tools))
        options: Json = {} if request.temperature is None else {"temperature": request.temperature}
        if request.tools:
            options["tools"] = [
                {
                    "type": "function",
                    "function": {
                        "name": tool.name,
                        "description": tool.description,
                        "parameters": tool.parameters.model_json_schema(),
                    },
                }
                for tool in request.tools
            ]
        if request.schema:
            schema = request.schema.model_json_schema()
            # Said in words as well, since some servers ignore a format and others hide it from the model.
            if not self.small:
                words = f"Give your answer as one JSON object that fits this schema:\n{shaping.dump(schema)}"
                turns = shaping.with_instruction(turns, words)
            elif not any(turn["role"] == "assistant" and turn["content"].startswith("{") for turn in turns):
                turns[-1]["content"] += f"\n\nReply in JSON: {shaping.sketch(schema)}"
            if not request.tools and typing != Typing.PROMPT:  # with a format, several providers stop calling tools
                options["response_format"] = self._format(self._mask.hide(schema), typing)
        for turn in turns:
            turn.update({key: self._mask.hide(turn[key]) for key in ("content", "tool_calls") if key in turn})
        return options | {"messages": turns}

    def _format(self, schema: Json, typing: Typing) -> Json:
        if typing == Typing.JSON_MODE:
            return {"type": "json_object"}
        name = re.sub(r"[^A-Za-z0-9_]", "", schema.get("title", ""))[:64] or "Reply"
        shape = {"schema": schema} if self._endpoint.free else {"schema": shaping.strict(schema), "strict": True}
        return {"type": "json_schema", "json_schema": {"name": name, **shape}}

    def _limits(self, request: Request, listed: Json) -> Json:
        limits: Json = {}
        if request.max_tokens:
            thinking = _ROOM_TO_THINK if listed.get("supports_reasoning") else 0
            limits["max_tokens"] = _at_most(request.max_tokens + thinking, listed)
        if self._endpoint.provider == OLLAMA:
            # Ollama silently drops what does not fit its context, which is short by default.
            needed = sum(len(message.content.encode()) for message in request.messages) // 3
            fitting = [size for size in _OLLAMA_CONTEXTS if size >= needed + (request.max_tokens or 2048)]
            if not fitting:
                raise faults.TooLong
            limits["num_ctx"] = fitting[0]
        return limits

    def _more_room(self, limit: int, answer: Answer, listed: Json) -> Json:
        thinking = _ROOM_TO_THINK if answer.reasoned or answer.text.lstrip().startswith("<think") else 0
        room = {"max_tokens": _at_most(2 * limit + thinking, listed)}
        return room | ({"frequency_penalty": 0.5} if self.small else {})  # a small model was probably repeating itself

    def _reply(self, request: Request, answer: Answer, usage: Usage, *, can_grow: bool) -> Reply:
        if answer.finish is None:
            raise faults.cut(self._endpoint)
        if answer.finish == "content_filter":
            raise faults.refused()
        if answer.finish == "length":
            raise faults.Truncated(tries=2 if can_grow else 1)
        text = shaping.without_reasoning(answer.text)
        calls = tuple(
            ToolCall(
                call["id"] or f"call_{uuid.uuid4().hex[:8]}",
                call["name"],
                self._mask.restore(shaping.as_object(call["arguments"])),
            )
            for call in answer.calls.values()
        )
        if not text.strip() and not calls:
            raise faults.empty()
        typed = request.schema is not None and not calls
        return Reply(self._mask.restore(shaping.repaired(text) if typed else text, in_json=typed), calls, usage)


def patience_for(endpoint: Endpoint) -> float:
    with suppress(ValueError):
        seconds = float(os.environ.get("REDRAFT_STALL_SECONDS") or (600 if endpoint.free else 120))
        if 0 < seconds < math.inf:
            return seconds
    raise faults.Fault("REDRAFT_STALL_SECONDS must be a number of seconds above 0.", "Correct it, or leave it unset.")


def _at_most(tokens: int, listed: dict[str, Any]) -> int:
    return min(tokens, int(listed.get("max_output_tokens") or tokens))


async def _wait(fault: faults.Fault, failures: int, stream: Stream) -> None:
    seconds = FIRST_WAIT * 2 ** (failures - 1) * random.uniform(1, 1.25) if fault.wait is None else fault.wait
    when = f" in {seconds:.0f} seconds" if seconds >= 1.5 else ""
    stream.notice(f"{fault.what} Trying again{when} (try {failures + 1} of {fault.tries}).")
    await asyncio.sleep(seconds)


class _Live:
    """Passes on a growing reply without its reasoning, and with the person's details back in place."""

    def __init__(self, stream: Stream, mask: Mask, request: Request, hidden: bool = False) -> None:
        self.stream = stream
        self.failed = False  # the listener raised, which is no fault of the provider's
        self._mask, self._typed, self._hidden = mask, request.schema is not None, hidden
        self._shown = ""

    def update(self, raw: str) -> None:
        self.finish(self._mask.settled(raw))

    def finish(self, raw: str) -> None:
        text = "" if self._hidden else self._mask.restore(shaping.without_reasoning(raw), in_json=self._typed)
        self.failed = True
        if not text.startswith(self._shown):
            self.clear()
        if text != self._shown:
            self.stream.text(text[len(self._shown) :])
        self._shown, self.failed = text, False

    def clear(self) -> None:
        if self._shown:
            self.stream.restart()
        self._shown = ""
