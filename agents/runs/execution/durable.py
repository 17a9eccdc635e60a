"""The only module that knows DBOS. It queues and recovers one workflow per attempt, given nothing but a run's id."""

import logging
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID

from ..store.database import Database
from ..store.turns import Turn
from .logs import Seldom

_SHARED = {"shared": "runs", "remote": "remote-runs"}
_KEYED = "keyed-"
_VERSION = "1"  # fixed, or any edit of the source would strand the runs that are under way
_POLL_SECONDS = 0.25
_OWN_POLL_SECONDS = 2  # only this process fills that queue, and it wakes it
_UNFINISHED = ("ENQUEUED", "PENDING")

logging.getLogger("dbos").addFilter(Seldom(by_place=True))  # it reports a lost database at every poll


class Queues:
    """The shared queues, and this worker's own for runs whose keys only it holds. One per process.

    It executes `working` runs at once that need its CPU, and `waiting` in each other queue.
    """

    def __init__(
        self, database: Database, worker: str, working: int, waiting: int, execute: Callable[[str], None]
    ) -> None:
        self._own = _queue_of(worker)
        self._listening = [*_SHARED.values(), self._own] if working else [self._own]
        self._file = database.file and database.file.with_name("queue.db")
        if self._file:
            self._on_file("PRAGMA journal_mode=WAL")
        url = database.url.set(database=str(self._file)) if self._file else database.url
        DBOS(
            config={
                "name": "redraft",
                "system_database_url": url.render_as_string(hide_password=False),
                "sys_db_pool_size": 5,
                "application_version": _VERSION,
                "executor_id": worker,
                "log_level": "ERROR",
                "enable_otlp": False,
                "notification_listener_polling_interval_sec": _POLL_SECONDS,  # closing waits for one such pause
            }
        )

        @DBOS.workflow(name="run")
        def run(run_id: str) -> None:
            execute(run_id)

        self._workflow = run
        DBOS.listen_queues(self._listening)
        DBOS.launch()
        # A queue's limit is stored with it, so a process that takes no shared work leaves that limit alone.
        for lane, size in (("shared", working or 1), ("remote", waiting)):
            DBOS.register_queue(
                _SHARED[lane],
                worker_concurrency=size,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update" if working else "never_update",
            )
        self._own_concurrency = waiting
        self._register_own()

    def put(self, turn: Turn) -> None:
        """Putting the same attempt twice queues it once."""
        queue = _SHARED.get(turn.lane, self._own)
        with SetWorkflowID(f"{turn.run_id}.{turn.attempt}"), SetEnqueueOptions(priority=2 if turn.going else 1):
            DBOS.enqueue_workflow(queue, self._workflow, turn.run_id)
        if queue in self._listening:
            DBOS.wake_queue(queue)

    def sweep(self) -> tuple[set[tuple[str, int]], set[str]]:
        """Drop the rows of ended workflows. Returns the attempts that remain, and every worker that DBOS knows."""
        found = DBOS.list_workflows(load_input=False, load_output=False)
        if ended := [item.workflow_id for item in found if item.status not in _UNFINISHED]:
            DBOS.delete_workflows(ended)
        if DBOS.retrieve_queue(self._own) is None:  # others took this worker for dead
            self._register_own()
        names = [item.workflow_id.partition(".") for item in found if item.status in _UNFINISHED]
        workers = {item.executor_id for item in found if item.status == "PENDING" and item.executor_id}
        workers |= {queue.name.removeprefix(_KEYED) for queue in DBOS.list_queues() if queue.name.startswith(_KEYED)}
        return {(run_id, int(attempt)) for run_id, _, attempt in names}, workers

    def take_over(self, worker: str) -> None:
        queue = _queue_of(worker)
        if stranded := DBOS.list_workflows(queue_name=queue, load_input=False, load_output=False):
            DBOS.delete_workflows([item.workflow_id for item in stranded])
        DBOS.delete_queue(queue)
        DBOS.recover_workflows([worker])

    def forget(self, run_ids: Collection[str]) -> None:
        found = DBOS.list_workflows(load_input=False, load_output=False)
        if names := [item.workflow_id for item in found if item.workflow_id.partition(".")[0] in run_ids]:
            DBOS.delete_workflows(names)
        if self._file:
            self._on_file("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")

    @staticmethod
    def close() -> None:
        DBOS.destroy(destroy_registry=True)

    def _register_own(self) -> None:
        DBOS.register_queue(self._own, worker_concurrency=self._own_concurrency, polling_interval_sec=_OWN_POLL_SECONDS)

    def _on_file(self, *statements: str) -> None:
        with closing(sqlite3.connect(str(self._file), timeout=30, isolation_level=None)) as connection:
            for statement in statements:
                connection.execute(statement)


def _queue_of(worker: str) -> str:
    return _KEYED + worker
