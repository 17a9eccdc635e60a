"""Which processes are alive, and what becomes of the runs of one that is not."""

import os
import secrets
import socket
import time
from collections.abc import Iterable

import psutil
import sqlalchemy as sa

from ..engine import Stop
from . import log, policy
from .database import Database
from .events import Finished, Waiting
from .schema import runs, workers
from .store import ACTIVE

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


def release(database: Database, worker: str) -> None:
    """Take its runs from a worker. Should it turn out to be alive, it has lost their leases and can write no more."""
    held = [runs.c.worker == worker, ACTIVE]
    with database.write() as connection:
        for run_id, lane in connection.execute(
            sa.select(runs.c.id, runs.c.lane).where(*held).order_by(runs.c.id)
        ).all():
            if lane == "shared":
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
        self._seen: dict[str, tuple[float | None, float]] = {}  # worker -> its last beat, and since when
        self._looked = time.time()

    def silent(self, also: Iterable[str]) -> list[str]:
        with self._database.read() as connection:
            rows = {row.id: row for row in connection.execute(workers.select())}
            holders = set(connection.scalars(sa.select(runs.c.worker).where(ACTIVE, runs.c.worker.is_not(None))))
        timeout, now = policy.number("WORKER_TIMEOUT"), time.monotonic()
        if time.time() - self._looked > timeout / 2:
            self._seen.clear()  # this machine slept or the database was away, and then nobody could beat
        self._looked = time.time()
        beats = {name: rows[name].beat if name in rows else None for name in {*rows, *holders, *also} - {self._me}}
        self._seen = {
            name: self._seen[name] if name in self._seen and self._seen[name][0] == last else (last, now)
            for name, last in beats.items()
        }
        ended = {name for name, row in rows.items() if self._has_ended(row.host, row.pid)}
        return [name for name, (_, since) in self._seen.items() if name in ended or now - since > timeout]

    def _has_ended(self, host: str, pid: int) -> bool:
        """SQLite means one machine, where there is no need to wait for a process that is plainly gone."""
        return bool(self._database.file) and host == socket.gethostname() and not psutil.pid_exists(pid)
