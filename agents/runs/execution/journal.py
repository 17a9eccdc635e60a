"""Writes down what one execution of a run reports, for as long as it holds the run's lease."""

import math
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import sqlalchemy as sa

from ...engine.events import Noticed, StepFinished, StepStarted, TextStreamed
from ...errors import RedraftError
from ..errors import StorageError
from ..store import log
from ..store.database import Database
from ..store.events import Began, Entry, Finished, RunEvent, Waiting, encode
from ..store.schema import runs
from ..views.view import RunView

Result = TypeVar("Result")
_RETRY_SECONDS = 0.5
_REAL_KEY = re.compile(r"(?=.*\d)[\w.~+/=-]{16,}", re.ASCII)  # a placeholder may be a word that the CV uses too


class Superseded(Exception):
    """The run was deleted or passed to another process, or this process is closing."""


class Journal:
    """What is only for display waits for the next `flush`. Anything else is stored before `record` returns.

    While the database refuses, the run waits with it and `problem` says why, so no finished work is lost.
    """

    def __init__(self, database: Database, run_id: str) -> None:
        self.database, self.run_id = database, run_id
        self.problem = ""
        self.stop_asked = False
        self.closed = threading.Event()
        self.bytes_left = math.inf
        self._secrets: list[str] = []
        self._lease = ""
        self._view = RunView()
        self._pending: list[tuple[float, RunEvent]] = []
        self._pending_lock, self._write_lock = threading.Lock(), threading.Lock()

    @property
    def gives_way(self) -> float:
        return self._view.gives_way

    def claim(self, worker: str) -> None:
        """Take a queued run. Of several that try, one succeeds."""
        mine = sa.or_(runs.c.worker.is_(None), runs.c.worker == worker)
        self._write(log.now(Began()), sa.and_(runs.c.status == "queued", mine), status="running", worker=worker)

    def load(self) -> tuple[str, list[Entry]]:
        """The run's owner, and its events so far."""

        def read() -> tuple[sa.Row[Any] | None, list[Entry]]:
            with self.database.read() as connection:
                history = log.entries(connection, self.run_id)
                return connection.execute(runs.select().where(runs.c.id == self.run_id)).first(), history

        row, history = self._patiently(read)
        if row is None:
            raise Superseded
        self.stop_asked |= row.stop_asked
        self._view = self._view.after(history)
        return row.owner, history

    def hide(self, keys: Iterable[str | None]) -> None:
        self._secrets += [key for key in keys if key and _REAL_KEY.fullmatch(key)]

    def record(self, *events: RunEvent) -> None:
        """Events given together are stored together."""
        if isinstance(events[-1], StepStarted) and self.bytes_left < 0:
            raise RedraftError("This run has written more than this site keeps for one. Its rounds so far are kept.")
        with self._pending_lock:
            for event in events:
                self._hold(event)
                self.bytes_left -= len(encode(event)) if isinstance(event, StepFinished) else 0
        if not isinstance(events[-1], StepStarted | TextStreamed | Noticed):
            self.flush()

    def flush(self) -> None:
        with self._write_lock:
            with self._pending_lock:
                batch, self._pending = self._pending, []
            if not batch:
                return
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

    def _patiently(self, action: Callable[[], Result]) -> Result:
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
                return bool(connection.scalar(sa.select(runs.c.lease).where(runs.c.id == self.run_id)) == lease)

        if not self._patiently(attempt):
            self.closed.set()
            raise Superseded
        self._lease = lease
