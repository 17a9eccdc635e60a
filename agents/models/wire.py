"""The only module that touches LiteLLM.

LiteLLM takes seconds to import, and ties its clients and queues to one event loop. So it lives on a thread of its
own, and callers on any other loop are handed what it streams.
"""

import asyncio
import atexit
import logging
import os
import threading
import time
import warnings
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from .. import crowd
from ..engine import Usage
from .providers import stored_address
from .proxies import bypass_for_loopback, uses_socks

Result = TypeVar("Result")
_IMPORTING = "Getting ready to use a language model"
_GOOD_ENDS = {
    *"stop stop_sequence end_turn complete eos eos_token tool_calls tool_call tool_use function_call".split(),
    *("null", "finish_reason_unspecified"),  # what some servers say until the end
}
_starting = threading.Lock()
_answer: "ContextVar[Answer]" = ContextVar("answer")


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    recipient: str  # who answers, as named in a message
    address: str | None = None
    key: str | None = field(default=None, repr=False)
    free: bool = False
    on_the_operator: bool = False  # so the person cannot mend its key or address


@dataclass
class Answer:
    """One streamed reply. `finish` stays None if the stream ended early, or for a failed or unknown reason."""

    text: str = ""
    began: bool = False
    chunks: int = 0
    reasoned: bool = False  # also where the thinking is hidden
    reasoning: str = ""
    reasons: set[str] = field(default_factory=set)  # to finish, as the provider gave them
    calls: dict[int, dict[str, str]] = field(default_factory=dict)
    finish: str | None = None
    usage: Usage = field(default_factory=lambda: Usage(calls=1, cost=None))


def warm_up() -> None:
    """Import LiteLLM now, so that no run waits for it."""
    asyncio.run(describe(Endpoint("openai", "any", "nobody"), lambda *_: None))


async def describe(endpoint: Endpoint, notice: Callable[[str, float | None], None]) -> dict[str, Any]:
    """LiteLLM's record of the model's prices and abilities. Of one it does not know, at most whether it reasons."""

    async def look_up() -> dict[str, Any]:
        listed = _litellm().model_cost
        maker_says = listed.get(endpoint.model.rpartition("/")[2], {})  # for a model behind a router or a relay
        reasons = {"supports_reasoning": True} if maker_says.get("supports_reasoning") else {}
        return dict(listed.get(_listed_name(endpoint), reasons))

    if _litellm.cache_info().currsize:
        return await look_up()
    notice(_IMPORTING, None)
    listed = await asyncio.wrap_future(_submit(look_up()))
    notice(_IMPORTING, 1.0)
    return listed


async def ask(
    endpoint: Endpoint,
    options: dict[str, Any],
    answer: Answer,
    patience: Callable[[], float],
    heard: Callable[[str], None],
) -> None:
    """One call, with no retry. `heard` gets the text so far. Raises TimeoutError after `patience` silent seconds."""
    call = _submit(_stream(endpoint, options, patience(), answer))
    ended, chunks = asyncio.wrap_future(call), 0
    began = heard_at = time.monotonic()
    try:
        while not ended.done():
            # Looked at now and then: to hand over each token from thread to thread costs more than to read it.
            age = time.monotonic() - began
            await asyncio.wait([ended], timeout=crowd.pause(0.05, 2, a_second=30, age=age))
            if answer.chunks > chunks:
                chunks, heard_at = answer.chunks, time.monotonic()
                heard(answer.text)
            elif not ended.done() and time.monotonic() - heard_at > patience():
                raise TimeoutError
        ended.result()
    finally:
        ended.cancel()
        call.cancel()


async def draw(endpoint: Endpoint, prompt: str, answer: Answer, patience: float) -> None:
    """One picture, as base64 in `text`. One that comes as a link is not fetched, and leaves `text` empty."""

    async def call() -> None:
        bypass_for_loopback(endpoint.address)
        # OpenAI's newer models always send the picture itself, and refuse to be asked to.
        inline = (
            {"response_format": "b64_json"} if endpoint.provider == "openai" and "gpt" not in endpoint.model else {}
        )
        reply = await _litellm().aimage_generation(
            model=f"{endpoint.provider}/{endpoint.model}",
            prompt=prompt,
            api_base=endpoint.address,
            api_key=endpoint.key,
            max_retries=0,
            timeout=patience + 1,
            **inline,
        )
        cost = getattr(reply, "_hidden_params", {}).get("response_cost") or None
        answer.text, answer.usage = (reply.data[0].b64_json or "") if reply.data else "", Usage(calls=1, cost=cost)

    await asyncio.wait_for(asyncio.wrap_future(_submit(call())), patience)


async def _stream(endpoint: Endpoint, options: dict[str, Any], patience: float, answer: Answer) -> None:
    litellm = _litellm()
    bypass_for_loopback(endpoint.address or stored_address(endpoint.provider))
    # About LiteLLM's own types. Set each time, as a library that restores the filters on another thread undoes it.
    warnings.filterwarnings("ignore", message=".*(`ReadOnly` qualifier|attribute on the instance is deprecated)")
    _answer.set(answer)
    name = f"{endpoint.provider}/{endpoint.model}"
    if endpoint.address and endpoint.provider not in litellm.provider_list:
        name = f"openai/{name}"  # such as meta-llama/Llama-3 on a compatible server
    chunks = await litellm.acompletion(
        model=name,
        api_base=endpoint.address,
        api_key=endpoint.key,
        stream=True,
        stream_options={"include_usage": True},
        max_retries=0,
        drop_params=True,
        timeout=max(3600, patience),
        **options,
    )
    answer.began = True
    _watch_for_refusal(chunks, answer)
    try:
        async for chunk in chunks:
            if usage := getattr(chunk, "usage", None):
                answer.usage = _usage(endpoint, usage if usage.prompt_tokens else _estimate(options, answer))
                answer.reasoned |= bool(getattr(usage.completion_tokens_details, "reasoning_tokens", None))
            for choice in chunk.choices[:1]:
                _add(answer, choice)
            answer.chunks += 1
            crowd.make_way(crowd.UNDER_WAY)  # chunks that have piled up are read without a pause
    finally:
        await chunks.aclose()
    if not (chunks.received_finish_reason or chunks.intermittent_finish_reason):
        answer.finish = None  # LiteLLM makes up a "stop" for some providers
    if answer.finish in ("stop", "tool_calls") and {reason.lower() for reason in answer.reasons} - _GOOD_ENDS:
        answer.finish = None


class _NotingReasons(dict[str, str]):
    """LiteLLM's table of finish reasons. It makes "stop" of failed and unknown ones, so each is noted as looked up."""

    def get(self, reason: Any, default: Any = None) -> Any:
        if answer := _answer.get(None):
            answer.reasons.add(str(reason))
        return super().get(reason, default)


def _watch_for_refusal(chunks: Any, answer: Answer) -> None:
    """OpenAI streams a refusal in a field of its own, and LiteLLM drops those chunks."""
    convert = chunks.chunk_creator

    def watching(chunk: Any) -> Any:
        if any(getattr(choice.delta, "refusal", None) for choice in getattr(chunk, "choices", None) or ()):
            answer.finish = "content_filter"
        return convert(chunk)

    chunks.chunk_creator = watching


def _add(answer: Answer, choice: Any) -> None:
    delta = choice.delta
    answer.text += delta.content or ""
    answer.reasoning += getattr(delta, "reasoning_content", None) or ""
    answer.reasoned |= bool(answer.reasoning)
    for part in delta.tool_calls or ():
        call = answer.calls.setdefault(part.index, {"id": "", "name": "", "arguments": ""})
        call["id"], call["name"] = call["id"] or part.id or "", call["name"] or part.function.name or ""
        call["arguments"] += part.function.arguments or ""
    answer.finish = answer.finish or choice.finish_reason


def _estimate(options: dict[str, Any], answer: Answer) -> Any:
    """For a server that reports no usage, so that a budget still holds: a token is about four bytes."""
    sent, said = [options["messages"], options.get("tools")], [answer.text, answer.reasoning, answer.calls]
    read, written = (len(str(part).encode(errors="replace")) // 4 for part in (sent, said))
    return _litellm().Usage(prompt_tokens=read, completion_tokens=written, total_tokens=read + written)


def _usage(endpoint: Endpoint, usage: Any) -> Usage:
    cost = 0.0 if endpoint.free else getattr(usage, "cost", None) or None  # OpenRouter reports its own
    if cost is None and (listed := _listed_name(endpoint)):
        prices = _litellm().cost_per_token(listed, custom_llm_provider=endpoint.provider, usage_object=usage)
        cost = sum(prices) or None  # a price missing from the list comes out as 0
    return Usage(calls=1, input_tokens=usage.prompt_tokens, output_tokens=usage.completion_tokens, cost=cost)


def _listed_name(endpoint: Endpoint) -> str | None:
    listed = _litellm().model_cost
    names = (f"{endpoint.provider}/{endpoint.model}", endpoint.model)
    return next((name for name in names if listed.get(name, {}).get("litellm_provider") == endpoint.provider), None)


@cache
def _litellm() -> Any:
    # Without these it fetches a price list, and loads any .env file that it finds.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    bypass_for_loopback()
    import litellm
    from litellm.litellm_core_utils import core_helpers

    core_helpers._FINISH_REASON_MAP = _NotingReasons(core_helpers._FINISH_REASON_MAP)
    litellm.disable_aiohttp_transport = uses_socks()  # only its other transport, httpx, speaks SOCKS
    litellm.disable_token_counter = True  # its tokenizers take 110 MB, to guess what `_estimate` does
    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    for name in ("LiteLLM", "openai._base_client"):  # their logs quote prompts and providers' errors
        logging.getLogger(name).disabled = True
    atexit.register(lambda: _submit(litellm.close_litellm_async_clients()).exception(2))
    return litellm


def _submit(work: Coroutine[Any, Any, Result]) -> Future[Result]:
    with _starting:
        return asyncio.run_coroutine_threadsafe(work, _loop())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = crowd.event_loop(lambda: crowd.UNDER_WAY)
    threading.Thread(target=loop.run_forever, name="litellm", daemon=True).start()
    return loop
