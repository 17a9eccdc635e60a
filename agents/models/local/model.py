"""`local` as an engine Model: the gateway, with a download and a server start ahead of its first call."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TypeVar

from ...engine import Reply, Request, Stream
from ...errors import ModelError
from ..download import Progress
from ..gateway import Gateway
from ..wire import Endpoint
from . import catalog
from .catalog import FALLBACK, RECOMMENDED, Ready
from .server import ENDPOINT, SERVER

Result = TypeVar("Result")

FALLING_BACK = f"Using {FALLBACK.title}, a weaker model, instead of the recommended one."

_DEFAULT_MAX_TOKENS = 1500  # a small model can repeat itself for ever
_passed_over: list[str] = []  # why the recommended model failed, so that it is not tried again while the other works


class LocalModel(Gateway):
    def __init__(self, name: str, *, small: bool) -> None:
        super().__init__(name, ENDPOINT, small=small)
        self.fell_back = ""  # why, for the person
        self._asked_for = name
        self._ready: Ready | None = None

    async def complete(self, request: Request, stream: Stream) -> Reply:
        return await super().complete(replace(request, max_tokens=request.max_tokens or _DEFAULT_MAX_TOKENS), stream)

    @asynccontextmanager
    async def _reach(self, stream: Stream) -> AsyncIterator[Endpoint]:
        async with SERVER.turn(stream):
            yield await _in_background(self._start, stream)

    def _start(self, progress: Progress) -> Endpoint:
        if self._ready or self._asked_for != "local":
            return self._serve(self._ready or catalog.obtain(self._asked_for, progress), progress)
        if _passed_over:
            reason = _passed_over.pop()
        else:
            try:
                return self._serve(catalog.obtain(RECOMMENDED.name, progress), progress)
            except ModelError as error:
                reason = str(error)
        self.fell_back = f"{FALLING_BACK} {reason}"
        progress(self.fell_back, None)
        endpoint = self._serve(catalog.obtain(FALLBACK.name, progress), progress)
        _passed_over.append(reason)
        return endpoint

    def _serve(self, model: Ready, progress: Progress) -> Endpoint:
        endpoint = SERVER.endpoint(model, progress)
        self._ready, self.name = model, model.name
        return endpoint


async def _in_background(work: Callable[[Progress], Result], stream: Stream) -> Result:
    """When the caller is cancelled, the work ends at its next report of progress."""
    loop, abandoned = asyncio.get_running_loop(), threading.Event()

    def progress(text: str, share: float | None) -> None:
        if abandoned.is_set():
            raise asyncio.CancelledError
        loop.call_soon_threadsafe(stream.notice, text, share)

    try:
        return await asyncio.to_thread(work, progress)
    finally:
        abandoned.set()
