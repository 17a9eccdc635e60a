"""Workers are killed at random moments, and every run must end just as one that was left alone.

Two workers share one database: SQLite, or with --postgres a scratch server that this starts on loopback. The kills
come from outside, so they land anywhere: in a reply, a commit, a take-over or a start. Linux and macOS only.

A run whose worker dies six times in a row before it can finish a step is given up, by design, and counts as wrong.
"""

import argparse
import os
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from agents import settings
from agents.runs.service import Runs
from agents.runs.store import log, schema
from agents.runs.store.database import database
from agents.runs.store.turns import ACTIVE
from tests.runs.cluster import Cluster, postgres_programs
from tests.runs.killable import spawn
from tests.runs.support import CALLS, eventually, queued_run

_IN_HAND = 12  # runs queued or going at any time
_MOST_STEPS = 24  # that a worker goes on for once it is chosen to die; a run has 15
_PATIENCE_SECONDS = 600


def outcome(name: str, run_id: str) -> tuple[str, Counter[object], int]:
    """What a run came to, how often each step and review is on record, and how often it was taken up."""
    view = Runs(name).view(run_id)
    with database().read() as connection:
        events = [entry.event for entry in log.entries(connection, run_id)]
    counted = ("step_finished", "reviewed", "model_called", "finished")
    steps: Counter[object] = Counter((it.type, getattr(it, "address", "")) for it in events if it.type in counted)
    result = repr((view.output, view.stop, [(entry.version, entry.review) for entry in view.reviews]))
    return result.replace(name, "NAME"), steps, sum(event.type == "began" for event in events)


def recorded_by(pid: int, kind: str, since: float) -> int:
    its_id = sa.select(schema.workers.c.id).where(schema.workers.c.pid == pid)
    its_runs = sa.select(schema.runs.c.id).where(schema.runs.c.worker.in_(its_id))
    events = schema.events.c
    query = sa.select(sa.func.count()).where(events.run_id.in_(its_runs), events.type == kind, events.at > since)
    with database().read() as connection:
        return connection.scalar(query) or 0


def active() -> int:
    with database().read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(schema.runs).where(ACTIVE)) or 0


def measure(kills: int, chance: random.Random, calls_file: Path) -> dict[str, Any]:
    names, runs = (f"loaf{number:05}" for number in count()), dict[str, str]()

    def keep_in_hand(wanted: int) -> bool:
        for name in (next(names) for _ in range(wanted - active())):
            runs[name] = queued_run(name, name)
        return True

    def wait_for_work(pid: int, steps: int) -> None:
        """Counted in steps and not in seconds, so that a slow machine meets the same moments as a quick one."""
        kind, since = "step_finished" if steps else "began", time.time()
        eventually(lambda: keep_in_hand(_IN_HAND) and recorded_by(pid, kind, since) >= max(1, steps), _PATIENCE_SECONDS)

    workers = [spawn(dict(os.environ), calls_file) for _ in range(2)]
    try:
        keep_in_hand(1)
        eventually(lambda: not active(), _PATIENCE_SECONDS)
        expected, expected_steps, _ = outcome(*runs.popitem())
        for number in range(kills):
            victim = workers[number % 2]
            if chance.random() < 0.9:  # the rest die as they start
                wait_for_work(victim.pid, chance.randrange(_MOST_STEPS))
            time.sleep(chance.uniform(0, 0.1))
            victim.kill()
            victim.join()
            workers[number % 2] = spawn(dict(os.environ), calls_file)
        eventually(lambda: not active(), _PATIENCE_SECONDS)
    finally:
        for process in workers:
            process.kill()
            process.join()
    outcomes = [outcome(*run) for run in runs.items()]
    return {
        "runs": len(outcomes),
        "take_overs": sum(began - 1 for *_, began in outcomes),
        "given_up": sum(getattr(Runs(name).view(run).stop, "code", "") == "error" for name, run in runs.items()),
        "wrong_results": sum(result != expected for result, *_ in outcomes),
        "steps_lost": sum((expected_steps - steps).total() for _, steps, _ in outcomes),
        "steps_repeated": sum((steps - expected_steps).total() for _, steps, _ in outcomes),
        "calls": CALLS * len(outcomes),
        "replies_that_died_unstored": len(calls_file.read_text().splitlines()) - CALLS * (len(outcomes) + 1),
    }


def main() -> int:
    from .harness import report, scratch_home  # here, as each new worker imports this module again

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with scratch_home(), ExitStack() as stack:
        os.environ.update(REDRAFT_WORKER_TIMEOUT="5", REDRAFT_CONCURRENCY="4")
        if options.postgres:
            if (programs := postgres_programs()) is None:
                parser.error("PostgreSQL is not installed")
            stack.callback((cluster := Cluster(programs)).remove)
            os.environ["REDRAFT_DATABASE_URL"] = cluster.empty_database()
        figures = measure(options.kills, random.Random(options.seed), settings.home() / "calls")
    report("kills", database="PostgreSQL" if options.postgres else "SQLite", kills=options.kills, **figures)
    return int(any(figures[name] for name in ("wrong_results", "steps_lost", "steps_repeated")))


if __name__ == "__main__":
    sys.exit(main())
