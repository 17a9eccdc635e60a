"""Writes down what one execution of a run reports, for as long as it holds the run's lease."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import sqlalchemy as sa

from ..engine.events import Noticed, TextStreamed
from . import log
from .database import Database
from .errors import StorageError
from .events import Began, Entry, Finished, Replied, RunEvent, Waiting
from .schema import runs
from .view import RunView

Result = TypeVar("Result")
_RETRY_SECONDS = 0.5
_SHORTEST_SECRET = 8  # anything shorter is a placeholder, and may be an ordinary word


class Superseded(Exception):
    """The run was deleted or passed to another process, or this process is closing."""


class Journal:
    """Text and notices wait for the next `flush`. Anything else is stored before `record` returns.

    While the database refuses, the run waits with it and `problem` says why, so no finished work is lost.
    """

    def __init__(self, database: Database, run_id: str, keys: Iterable[str]) -> None:
        self.database, self.run_id = database, run_id
        self.problem = ""
        self.stop_asked = False
        self.closed = threading.Event()
        self._secrets = [key for key in keys if len(key) >= _SHORTEST_SECRET]
        self._lease = ""
        self._view = RunView()
        self._pending: list[tuple[float, RunEvent]] = []
        self._pending_lock, self._write_lock = threading.Lock(), threading.Lock()

    def claim(self, worker: str) -> tuple[str, list[Entry]]:
        """Take a queued run, and return its owner and its events. Of several that try, one succeeds."""
        mine = sa.or_(runs.c.worker.is_(None), runs.c.worker == worker)
        self._write(log.now(Began()), sa.and_(runs.c.status == "queued", mine), status="running", worker=worker)

        def load() -> tuple[str, list[Entry]]:
            with self.database.read() as connection:
                history = log.entries(connection, self.run_id)
                row = connection.execute(runs.select().where(runs.c.id == self.run_id)).first()
            if row is None:
                raise Superseded
            self.stop_asked |= row.stop_asked
            return row.owner, history

        owner, history = self.patiently(load)
        self._view = self._view.after(history)
        return owner, history

    def record(self, event: RunEvent) -> None:
        with self._pending_lock:
            self._hold(event)
        # A reply is stored with the report of its cost, which follows at once.
        if not isinstance(event, TextStreamed | Noticed | Replied):
            self.flush()

    def flush(self) -> None:
        with self._write_lock:
            with self._pending_lock:
                if not self._pending or isinstance(self._pending[-1][1], Replied):
                    return
                batch, self._pending = self._pending, []
            self._view = self._view.after(Entry(0, at, event) for at, event in batch)
            changes = log.summary(self._view)
            changes["stop_reason"] = log.without(self._secrets, changes["stop_reason"])
            ended = any(isinstance(event, Finished | Waiting) for _, event in batch)
            self._write(batch, runs.c.lease == self._lease, status=self._view.status, **changes)
            if ended:
                self.closed.set()

    def check(self) -> None:
        """Learn of a request to stop, which may come from any process, and of the loss of the lease."""
        with self._write_lock, self.database.read() as connection:
            mine = [runs.c.id == self.run_id, runs.c.lease == self._lease]
            asked = connection.scalar(sa.select(runs.c.stop_asked).where(*mine))
        if asked is None:
            self.closed.set()
        self.stop_asked |= bool(asked)

    def patiently(self, action: Callable[[], Result]) -> Result:
        while not self.closed.is_set():
            try:
                result = action()
            except StorageError as error:
                self.problem = str(error)
                self.closed.wait(_RETRY_SECONDS)
            else:
                self.problem = ""
                return result
        raise Superseded

    def _hold(self, event: RunEvent) -> None:
        """Merge display events of one step, so that a batch holds a row per step and not per token."""
        for index in reversed(range(len(self._pending)) if isinstance(event, TextStreamed | Noticed) else ()):
            at, held = self._pending[index]
            if getattr(held, "address", None) != getattr(event, "address", None):
                continue
            if isinstance(held, TextStreamed) and isinstance(event, TextStreamed):
                joined = event if event.replace else held.model_copy(update={"text": held.text + event.text})
                self._pending[index] = (at, joined)
                return
            if isinstance(held, Noticed) and isinstance(event, Noticed) and None not in (held.progress, event.progress):
                self._pending[index] = (at, event)
                return
            break
        self._pending.append((time.time(), event))

    def _write(self, batch: list[tuple[float, RunEvent]], condition: sa.ColumnElement[bool], **changes: Any) -> None:
        # The lease is new after each write. That tells a commit whose answer was lost from one that never happened.
        lease = secrets.token_hex(8)

        def attempt() -> bool:
            with self.database.write() as connection:
                if log.append(connection, self.run_id, batch, condition, secrets=self._secrets, lease=lease, **changes):
                    return True
                return connection.scalar(sa.select(runs.c.lease).where(runs.c.id == self.run_id)) == lease

        if not self.patiently(attempt):
            self.closed.set()
            raise Superseded
        self._lease = lease
