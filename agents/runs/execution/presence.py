"""Which processes are alive, and what becomes of the runs of one that is not."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterable

import psutil
import sqlalchemy as sa

from ...engine import Stop
from ..access import policy
from ..store import log
from ..store.database import Database
from ..store.events import Finished, Waiting
from ..store.schema import runs, workers
from ..store.turns import ACTIVE
from .logs import log_failure

_KEY_LOST = "Redraft restarted, and it never stores your key. Enter the key again to go on from where the run was."
_ORPHANED = Stop(
    code="interrupted", reason="The command that started this run ended first. Its rounds so far are kept."
)


def new_id() -> str:
    return secrets.token_hex(8)


def beat_seconds() -> float:
    return min(2.0, max(0.1, policy.number("WORKER_TIMEOUT") / 5))


def beat(database: Database, worker: str) -> None:
    row = {"id": worker, "host": socket.gethostname(), "pid": os.getpid(), "beat": time.time()}
    with database.write() as connection:
        connection.execute(database.upsert(workers, row, "beat"))


def keep_beating(database: Database, worker: str, ended: threading.Event) -> None:
    """On a thread that does nothing else, so that no slow or refused write is mistaken for death."""
    while not ended.wait(beat_seconds()):
        try:
            beat(database, worker)
        except Exception as error:
            log_failure("Reporting as alive failed", error)


def release(database: Database, worker: str) -> None:
    """Take its runs from a worker. Should it turn out to be alive, it has lost their leases and can write no more."""
    held = [runs.c.worker == worker, ACTIVE]
    with database.write() as connection:
        for run_id, lane in connection.execute(
            sa.select(runs.c.id, runs.c.lane).where(*held).order_by(runs.c.id)
        ).all():
            if lane in ("shared", "remote"):
                log.append(connection, run_id, [], *held, status="queued", worker=None, lease=None)
            elif lane == "keyed":
                log.append(connection, run_id, log.now(Waiting(reason=_KEY_LOST)), *held, status="waiting", lease=None)
            else:
                ending, reason = log.now(Finished(stop=_ORPHANED)), _ORPHANED.reason
                log.append(connection, run_id, ending, *held, status="finished", lease=None, stop_reason=reason)
        connection.execute(workers.delete().where(workers.c.id == worker))


class Watch:
    """Finds silent workers by this process's own clock, so machines need not agree on the time."""

    def __init__(self, database: Database, me: str) -> None:
        self._database, self._me = database, me
        self._first_seen: dict[tuple[str, float], float] = {}  # of each worker's latest beat
        self._looked = time.time()

    def silent(self, also: Iterable[str]) -> list[str]:
        with self._database.read() as connection:
            # In this order: a worker beats before it holds anything, so a holder with no row has left.
            holders = set(connection.scalars(sa.select(runs.c.worker).where(ACTIVE, runs.c.worker.is_not(None))))
            rows = connection.execute(workers.select()).all()
        timeout, now = policy.number("WORKER_TIMEOUT"), time.monotonic()
        my_beat = next((row.beat for row in rows if row.id == self._me), time.time())
        if time.time() - min(self._looked, my_beat) > timeout / 2:
            self._first_seen.clear()  # this machine slept, or the database was away or full: nobody could beat
        self._looked = time.time()
        self._first_seen = {(row.id, row.beat): self._first_seen.get((row.id, row.beat), now) for row in rows}
        alive = {
            row.id
            for row in rows
            if now - self._first_seen[row.id, row.beat] <= timeout and not self._has_ended(row.host, row.pid)
        }
        return sorted({*holders, *also, *(row.id for row in rows)} - alive - {self._me})

    def _has_ended(self, host: str, pid: int) -> bool:
        """SQLite means one machine, where there is no need to wait for a process that is plainly gone."""
        return bool(self._database.file) and host == socket.gethostname() and not psutil.pid_exists(pid)
