"""The one way to a language model: streaming, typed replies, tool calls, placeholders, and one retry policy."""

import asyncio
import math
import os
import random
import re
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial

from ..engine import Reply, Request, Stream, ToolCall, Usage
from . import faults, shaping, wire
from .complaint import Complaint
from .masking import Mask
from .plain_tools import ToolChoice
from .providers import OLLAMA
from .room import TO_THINK, Room
from .shaping import Json, Typing
from .wire import Answer, Endpoint

FIRST_WAIT = 1.0
_THINKING_PATIENCE = 5
Meter = Callable[[Json], Callable[[Usage | None], None]]


class Gateway:
    """An engine Model."""

    def __init__(self, name: str, endpoint: Endpoint, private: Sequence[str] = (), *, small: bool = False) -> None:
        self.name, self._small_by_name = name, small
        self._endpoint, self._mask = endpoint, Mask(private)
        self._meter: Meter | None = None
        self._longest_reply: int | None = None
        self._thoughts: dict[str, str] = {}  # by the id of the tool call that they led to
        # What is believed of the model. Each changes when the provider shows otherwise.
        self._typing = Typing.SCHEMA
        self._native_tools = True
        self._thinks = False
        self._strict_reasoner = False  # as on Azure, where a deployment's name tells LiteLLM nothing

    @cached_property
    def small(self) -> bool:
        """Whether callers should ask it for one small thing at a time."""
        return self._small_by_name

    def charge_to_operator(self, meter: Meter, longest_reply: int) -> None:
        """`meter` sees each call's options before it is sent, and may raise.

        What it returns is told the call's usage, or None where that is unknown.
        """
        self._meter, self._longest_reply = meter, longest_reply
        self._endpoint = replace(self._endpoint, on_the_operator=True)

    @property
    def endpoint(self) -> Endpoint:
        return self._endpoint

    async def complete(self, request: Request, stream: Stream) -> Reply:
        if request.tools and self._native_tools and not self.small:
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
        if "mode" in listed and not listed.get("supports_response_schema") and self._endpoint.provider != OLLAMA:
            self._typing = min(self._typing, Typing.JSON_MODE)
        typing, room, strict = self._typing, self._room(request, listed), self._strict_reasoner
        failures: Counter[object] = Counter()
        spent = Usage()
        while True:
            answer = Answer()
            try:
                await self._call(self._fitted(self._options(request, typing), room), answer, live, bool(failures))
                spent += answer.usage
                self._thinks |= answer.reasoned or answer.text.lstrip().startswith("<think")
                grown = room.grown(thinks=self._thinks or not answer.text, small=self.small)
                reply = self._reply(request, answer, spent, can_grow=grown.tokens != room.tokens)
            except faults.Rejected as fault:
                if isinstance(fault, faults.ReasonsFirst) and not strict:
                    strict = self._strict_reasoner = self._thinks = True
                    room = self._room(request, listed)
                elif request.tools or not request.schema or typing == Typing.PROMPT:
                    raise
                else:
                    typing = Typing(typing - 1)
            except faults.Fault as fault:
                failures[fault.kind] += 1
                live.clear()
                if failures[fault.kind] >= fault.tries:
                    if isinstance(fault, faults.Unusable) and spent.calls:
                        fault.usage = spent
                    raise
                if isinstance(fault, faults.Truncated):
                    room = grown
                await _wait(fault, failures[fault.kind], live.stream)
            else:
                self._typing = typing
                self._thoughts |= dict.fromkeys((call.id for call in reply.tool_calls), answer.reasoning)
                live.finish(answer.text)
                return reply

    async def _call(self, options: Json, answer: Answer, live: "_Live", again: bool) -> None:
        usual = patience_for(self._endpoint)

        def patience() -> float:
            # Silence before the first word may be thinking, also in a model that is not known to think.
            may_think = (self._thinks or again) and not answer.text and not self._endpoint.free
            return usual * _THINKING_PATIENCE if may_think else usual

        sent = dict(options)
        if self._strict_reasoner:
            sent.pop("temperature", None)
            sent["max_completion_tokens"] = sent.pop("max_tokens", None)
        async with self._reach(live.stream) as endpoint:
            call = partial(wire.ask, endpoint, sent, answer, patience, live.update)
            await self.send(endpoint, options, answer, call, patience, is_ours=lambda: live.failed)

    async def send(
        self,
        endpoint: Endpoint,
        options: Json,
        answer: Answer,
        call: Callable[[], Awaitable[None]],
        patience: Callable[[], float],
        is_ours: Callable[[], bool] = bool,
    ) -> None:
        """One metered `call`, which fills `answer`. Its errors become Faults, unless they are not the provider's."""
        settle, used = self._meter(options) if self._meter else lambda usage: None, None
        try:
            await call()
        except TimeoutError:
            fault = faults.stalled(endpoint, patience())
        except Exception as error:
            if is_ours():
                raise
            complaint = Complaint.of(error)
            turned_away = complaint.answered or complaint.unreached
            fault = faults.explain(complaint, endpoint, streaming=answer.began and not turned_away)
            used = Usage() if turned_away else None
        else:
            used = answer.usage if answer.usage.tokens else None
            return
        finally:
            settle(used)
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
            if request.tools and turn["role"] == "assistant" and self._wants_thoughts_back:
                # A turn from before a restart has lost them, and the field must not be empty.
                turn["reasoning_content"] = self._thoughts.get(turn.get("tool_calls", [{}])[0].get("id")) or " "
        return options | {"messages": turns}

    @property
    def _wants_thoughts_back(self) -> bool:
        return self._endpoint.provider == "deepseek" or (
            self._endpoint.provider in ("openai", "dashscope") and any(self._thoughts.values())
        )

    def _format(self, schema: Json, typing: Typing) -> Json:
        if typing == Typing.JSON_MODE:
            return {"type": "json_object"}
        name = re.sub(r"[^A-Za-z0-9_]", "", schema.get("title", ""))[:64] or "Reply"
        shape = {"schema": schema} if self._endpoint.free else {"schema": shaping.strict(schema), "strict": True}
        return {"type": "json_schema", "json_schema": {"name": name, **shape}}

    def _room(self, request: Request, listed: Json) -> Room:
        self._thinks |= bool(listed.get("supports_reasoning"))
        thinking = TO_THINK if self._thinks else 0
        return Room(request.max_tokens, thinking, self._longest_reply, listed.get("max_output_tokens"))

    def _fitted(self, options: Json, room: Room) -> Json:
        options |= {"max_tokens": room.tokens} if room.tokens else {}
        return options | ({"frequency_penalty": 0.5} if room.repeating else {})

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
