"""This process as a worker: it executes queued runs, takes over from dead workers, and clears out what has expired.

The runs table is the truth and the queue follows it, so a crash between writing the one and the other loses nothing.
"""

import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import sqlalchemy as sa

from ...errors import RedraftError
from ..access import policy
from ..store.database import Database, database
from ..store.retention import expire
from ..store.schema import runs
from ..store.turns import ACTIVE, turns
from . import executor, memory, presence
from .logs import log_failure

if TYPE_CHECKING:
    from .durable import Queues

_EXPIRE_SECONDS = 600
_TRIM_SECONDS = 10
_NO_QUEUE = "The queue is not working. The disk may be full, or the database away."
_starting = threading.Lock()
_current: "Worker | None" = None


class Worker:
    def __init__(self, database: Database) -> None:
        policy.check_settings()
        memory.share_heaps()
        self.database, self.id = database, presence.new_id()
        self.problem = ""
        self.ready = threading.Event()
        self._keys: dict[str, Mapping[str, str]] = {}
        self._keys_lock = threading.RLock()
        self._queues: Queues | None = None
        self._closing = threading.Event()
        self._watch = presence.Watch(database, self.id)
        self._expire_at = self._trim_at = 0.0
        presence.beat(database, self.id)
        duties = (lambda: presence.keep_beating(database, self.id, self._closing), self._keep_on)
        self._threads = [threading.Thread(target=duty, daemon=True) for duty in duties]
        for thread in self._threads:
            thread.start()

    def submit(self, owner: str, queue_it: Callable[[], str], keys: Mapping[str, str]) -> str:
        """`queue_it` stores the run as queued, and returns its id."""
        with self._keys_lock:
            run_id = queue_it()
            self._keys.pop(run_id, None)
            if keys:
                self._keys[run_id] = keys
        self._queue_turns(runs.c.owner == owner)
        return run_id

    def forget(self, run_ids: Collection[str]) -> None:
        with self._keys_lock:
            for run_id in run_ids:
                self._keys.pop(run_id, None)
        if self._queues:
            with self._surviving("Clearing the queue"):
                self._queues.forget(run_ids)

    def close(self) -> None:
        """Hand over at once what is under way, so that nobody has to wait for this worker's silence."""
        self._closing.set()
        for thread in self._threads:
            thread.join(timeout=10)
        executor.abandon(list(executor.executing))
        if self._queues:
            self._queues.close()
        with self._surviving("Handing over"):
            presence.release(self.database, self.id)

    def _execute(self, run_id: str) -> None:
        with self._keys_lock:
            keys = self._keys.get(run_id, {})
        this = runs.alias()
        its_owners = runs.c.owner == sa.select(this.c.owner).where(this.c.id == run_id).scalar_subquery()
        if not self._closing.is_set():
            with self._surviving("Executing a run"):
                executor.execute(self.database, run_id, self.id, keys, lambda: self._queue_turns(its_owners))
            self._queue_turns(its_owners)

    def _queue_turns(self, *conditions: sa.ColumnElement[bool], known: Collection[tuple[str, int]] = ()) -> None:
        """Housekeeping queues whatever is missed at other times."""
        if not self._queues or self._closing.is_set():
            return
        with self._surviving("Queueing a run"):
            with self.database.read() as connection:
                due = [turn for turn in turns(connection, *conditions) if turn.is_due]
            for turn in due:
                if turn.worker in (None, self.id) and (turn.run_id, turn.attempt) not in known:
                    self._queues.put(turn)

    def _keep_on(self) -> None:
        while not self._closing.is_set():
            with self._surviving("Housekeeping"):
                self._keep_house()
            self._closing.wait(presence.beat_seconds())

    def _keep_house(self) -> None:
        queues = self._queues = self._queues or self._launch()
        in_queue, executors = queues.sweep()
        for silent in self._watch.silent(also=executors):
            presence.release(self.database, silent)
            queues.take_over(silent)
        with self._keys_lock, self.database.read() as connection:
            active = connection.scalars(sa.select(runs.c.id).where(ACTIVE))
            self._keys = {run_id: self._keys[run_id] for run_id in active if run_id in self._keys}
        self.problem = ""
        self._queue_turns(known=in_queue)
        self.ready.set()
        if time.monotonic() >= self._trim_at:
            self._trim_at = time.monotonic() + _TRIM_SECONDS
            memory.hand_back()
        if time.monotonic() >= self._expire_at:
            self._expire_at = time.monotonic() + _EXPIRE_SECONDS
            expire(self.database)

    def _launch(self) -> "Queues":
        from .durable import Queues

        working, waiting = (int(policy.number(name)) for name in ("CONCURRENCY", "REMOTE_CONCURRENCY"))
        try:
            return Queues(self.database, self.id, working, max(1, waiting), self._execute)
        except Exception:
            Queues.close()
            raise

    @contextmanager
    def _surviving(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            log_failure(f"{what} failed", error)
            self.problem = str(error) if isinstance(error, RedraftError) else _NO_QUEUE


def start() -> Worker:
    """Make this process a worker, if it is not one yet. DBOS starts in the background."""
    global _current
    with _starting:
        _current = _current or Worker(database())
        return _current


def current(wanted: Database) -> Worker | None:
    worker = _current
    return worker if worker and worker.database.url == wanted.url else None


def stop() -> None:
    global _current
    with _starting:
        if _current:
            _current.close()
        _current = None


def run_in_foreground(database: Database, queue_it: Callable[[str], str], keys: Mapping[str, str]) -> str:
    """Execute one run on a thread of this process, with no queue. `queue_it` is given the id that will hold it."""
    holder = presence.new_id()
    presence.beat(database, holder)

    def work(run_id: str | None) -> None:
        if run_id:
            ended = threading.Event()
            beating = threading.Thread(target=presence.keep_beating, args=(database, holder, ended), daemon=True)
            beating.start()
            try:
                executor.execute(database, run_id, holder, keys)
            finally:
                ended.set()
                beating.join()
        with suppress(RedraftError):
            presence.release(database, holder)

    run_id = None
    try:
        run_id = queue_it(holder)
        return run_id
    finally:
        threading.Thread(target=work, args=(run_id,), daemon=True).start()
