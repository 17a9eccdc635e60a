"""Ollama's models: what the server tells of one, and the options that it needs."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine import Request
from ..errors import ModelError
from . import faults
from .gateway import Gateway
from .providers import SMALL_BILLIONS
from .proxies import bypass_for_loopback
from .room import Room
from .shaping import Json, dump

_CONTEXTS = (8192, 16384, 32768, 65536, 131072)
_UNTOLD_CONTEXT = 32768
_USUAL_REPLY = 2048


@dataclass(frozen=True)
class _Told:
    billions: float | None = None
    thinks: bool = False
    context: int = _UNTOLD_CONTEXT


class OllamaModel(Gateway):
    _context = 0

    @cached_property
    def small(self) -> bool:
        return self._small_by_name if self._told.billions is None else self._told.billions < SMALL_BILLIONS

    @cached_property
    def _told(self) -> _Told:
        address, name = self._endpoint.address or "", self._endpoint.model
        try:
            tags = _ask(address, "tags")["models"]
            tag = next(tag for tag in tags if tag["name"] in (name, f"{name}:latest"))
            size = re.fullmatch(r"([\d.]+)([MBT])", tag.get("details", {}).get("parameter_size", ""))
            shown = _ask(address, "show", {"model": name})
            lengths = [n for key, n in (shown.get("model_info") or {}).items() if key.endswith(".context_length")]
            return _Told(
                billions=float(size[1]) * {"M": 0.001, "B": 1, "T": 1000}[size[2]] if size else None,
                thinks="thinking" in shown.get("capabilities", ()),
                context=int(min(lengths, default=_UNTOLD_CONTEXT)),
            )
        except (ModelError, StopIteration, ValueError, KeyError, TypeError, AttributeError):
            return _Told()  # the call itself will say what is wrong

    def _room(self, request: Request, listed: Json) -> Room:
        self._thinks = self._told.thinks and not self.small
        return super()._room(request, listed)

    def _fitted(self, options: Json, room: Room) -> Json:
        # Ollama silently drops what does not fit its context, which is short by default.
        prompt = len(dump([options["messages"], options.get("tools")]).encode()) // 3
        reply = room.reply or _USUAL_REPLY
        sizes = sorted({min(size, self._told.context) for size in _CONTEXTS})
        if prompt + min(reply, _USUAL_REPLY) > sizes[-1]:
            raise faults.TooLong
        fitting = next((size for size in sizes if size >= prompt + reply + room.thinking), sizes[-1])
        self._context = max(self._context, fitting)  # each change of it loads the model again
        left = self._context - prompt
        options |= {"num_ctx": self._context, "max_tokens": min(room.tokens or left, left)}
        if self._told.thinks and self.small:
            options["reasoning_effort"] = "none"  # `think: false`. It thinks by default, for minutes over one line.
        if room.repeating:
            options["repeat_penalty"] = 1.3  # LiteLLM would send a frequency penalty as this, where under 1 rewards
        return options


def installed(address: str) -> list[str]:
    try:
        return sorted(model["name"] for model in _ask(address, "tags")["models"])
    except (KeyError, TypeError):
        raise ModelError(f"What answers at {address} is not Ollama. Correct the address.") from None


def _ask(address: str, what: str, body: Json | None = None) -> Any:
    import httpx

    bypass_for_loopback(address)
    try:
        url = f"{address.rstrip('/')}/api/{what}"
        return httpx.request("POST" if body else "GET", url, json=body, timeout=2).raise_for_status().json()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        raise ModelError(f"Ollama does not answer at {address}. Start it, or correct the address.") from None
