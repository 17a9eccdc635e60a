"""The engine reuses finished steps. This reuses the finished model calls of a step that was cut short."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import asdict

from ...engine import Event, Model, Reply, Request, Stream
from ...engine.events import ModelCalled, StepFinished, StepStarted
from ..store.events import Entry, Finished, Replied
from .journal import Journal

# A step reports its start from its own task, so parallel branches each see their own address.
_address: ContextVar[str] = ContextVar("address", default="")


class Replies:
    def __init__(self, journal: Journal, history: Iterable[Entry]) -> None:
        self._journal = journal
        self._kept: dict[str, list[Replied]] = defaultdict(list)
        self._fresh: dict[str, Replied] = {}
        self._reused: set[str] = set()
        for entry in history:
            if isinstance(entry.event, Replied):
                self._kept[entry.event.address].append(entry.event)
            elif isinstance(entry.event, StepFinished):
                self._kept.pop(entry.event.address, None)
            elif isinstance(entry.event, Finished) and entry.event.stop.code == "error":
                self._kept.clear()  # a reply may have been the cause, and trying again must get a new one

    def on_event(self, event: Event) -> None:
        if isinstance(event, StepStarted):
            _address.set(event.address)
        if isinstance(event, ModelCalled) and event.address in self._reused:
            self._reused.remove(event.address)  # its cost is already on record
        elif isinstance(event, ModelCalled) and event.address in self._fresh:
            self._journal.record(self._fresh.pop(event.address), event)
        else:
            self._journal.record(event)

    async def complete(self, model: Model, chosen_as: str, request: Request, stream: Stream) -> Reply:
        address, request_hash = _address.get(), _digest(chosen_as, request)
        for kept in self._kept.get(address, ()):
            if kept.request_hash == request_hash:
                self._kept[address].remove(kept)
                self._reused.add(address)
                return Reply(kept.text, kept.tool_calls, kept.usage)
        reply = await model.complete(request, stream)
        self._fresh[address] = Replied(
            address=address, request_hash=request_hash, text=reply.text, tool_calls=reply.tool_calls, usage=reply.usage
        )
        return reply


class Remembering:
    """A model whose replies go through the journal."""

    def __init__(self, model: Model, replies: Replies) -> None:
        self.small = getattr(model, "small", False)
        self.inner, self._replies = model, replies
        self._chosen_as = model.name  # `local` takes the name of the model that it finds, at its first call

    @property
    def name(self) -> str:
        return self.inner.name

    async def complete(self, request: Request, stream: Stream) -> Reply:
        return await self._replies.complete(self.inner, self._chosen_as, request, stream)


def _digest(model: str, request: Request) -> str:
    messages = [asdict(message) for message in request.messages]
    asked = [model, messages, request.schema and request.schema.__name__, [tool.name for tool in request.tools]]
    return hashlib.blake2b(json.dumps(asked, sort_keys=True).encode(), digest_size=12).hexdigest()
