"""Runs on DBOS: kills, take-overs, and keys that live only in memory."""

import logging
import os
import random
import signal
import sqlite3
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from agents.errors import ModelError
from agents.runs.execution import executor, presence, worker
from agents.runs.execution.journal import Journal
from agents.runs.service import Runs
from agents.runs.store import log, schema
from agents.runs.store.database import database
from tests.runs.killable import HAPPENINGS, spawn
from tests.runs.support import (
    CALLS,
    MODEL,
    PANEL,
    SETTINGS,
    Held,
    Steady,
    eventually,
    finished_run,
    queued_run,
    scores,
    stored_bytes,
)
from tests.scripted import Scripted

KEY = "sk-visitor-0123456789abcdef"
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGKILL")


@pytest.fixture
def workers(tmp_path):
    started = []

    def start(calls="calls", die_at=None, **settings):
        started.append(spawn({**os.environ, **settings}, tmp_path / calls, die_at))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.join()


def result(view):
    reviews = [(entry.address, entry.version, entry.review) for entry in view.reviews]
    steps = sorted((step.address, step.text, step.done) for step in view.steps)
    return view.output, view.values, view.stop, reviews, steps, view.usage.calls


def ended(runs, run_id):
    view = None

    def has_ended():
        nonlocal view
        return not (view := runs.view(run_id, view)).active

    eventually(has_ended, patience=120)
    return view


def events_of(run_id):
    with database().read() as connection:
        return [entry.event for entry in log.entries(connection, run_id)]


@pytest.mark.slow
def test_a_kill_at_any_of_twenty_points_changes_nothing_and_repeats_no_call(workers, use_model, tmp_path):
    model, runs = use_model(Steady()), Runs("mara")
    expected = result(runs.view(finished_run(runs)))
    points = random.Random(7).sample(range(1, HAPPENINGS), 20)
    run_ids = {f"visitor{point}": queued_run(f"visitor{point}") for point in points}

    # Each works on one run at a time, takes over from the dead, and dies in the first run that is new.
    for some in ([points[0]], *(points[start : start + 4] for start in range(1, 20, 4))):
        for doomed in [workers(die_at=point, REDRAFT_CONCURRENCY="1") for point in some]:
            doomed.join(120)
            assert doomed.exitcode == -signal.SIGKILL
    workers(REDRAFT_CONCURRENCY="20")
    for owner, run_id in run_ids.items():
        assert result(ended(Runs(owner), run_id)) == expected
        assert [event.type for event in events_of(run_id)].count("began") == 2
    assert Counter((tmp_path / "calls").read_text().splitlines()) == Counter(model.asked * 20)
    assert sum(int((tmp_path / f"calls.{point}").read_text()) > 1 for point in points) >= 5  # with branches at work


@pytest.mark.slow
def test_two_workers_finish_forty_runs_once_each_though_one_is_killed(postgres, workers, tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_WORKER_TIMEOUT", "4")
    run_ids = {f"loaf{index}": queued_run(f"loaf{index}", f"loaf{index}") for index in range(40)}
    doomed, survivor = workers("first", die_at=6 * HAPPENINGS + 20), workers("second")
    for name, run_id in run_ids.items():
        view = ended(Runs(name), run_id)
        assert (view.output, scores(view), view.usage.calls) == (f"{name}+++", [30, 40, 50], CALLS)
    doomed.join(10)
    assert (doomed.exitcode, survivor.is_alive()) == (-signal.SIGKILL, True)

    counts = [Counter(event.type for event in events_of(run_id)) for run_id in run_ids.values()]
    assert {(count["finished"], count["step_finished"]) for count in counts} == {(1, 15)}
    taken_over = sum(count["began"] - 1 for count in counts)
    assert 1 <= taken_over <= 4
    # The kill can land while another run's reply is on its way to the database.
    calls = sum(len((tmp_path / name).read_text().splitlines()) for name in ("first", "second"))
    assert 40 * CALLS <= calls < 40 * CALLS + taken_over


def test_owners_take_turns_and_a_run_on_a_provider_needs_no_slot(start_worker, use_model, monkeypatch):
    monkeypatch.setenv("REDRAFT_CONCURRENCY", "1")
    model = use_model(Held("draft hog0"))
    hogs = [queued_run("hog", f"hog{number}") for number in range(4)]
    here = start_worker()
    eventually(lambda: model.reached)
    others = [here.submit("new", partial(queued_run, "new", f"new{number}"), {}) for number in range(2)]
    assert (Runs("new").view(others[0]).queue_place, Runs("hog").view(hogs[1]).queue_place) == (1, 2)
    finished_run(Runs("remote"), "remote")
    model.at = None
    ended(Runs("hog"), hogs[-1])
    began = [asked.split()[1] for asked in model.asked if asked.startswith("draft")]
    assert began == ["hog0", "remote", "new0", "hog1", "new1", "hog2", "hog3"]


def test_a_worker_that_was_taken_for_dead_can_write_no_more(use_model):
    slow, runs, run_id = use_model(Held("revise")), Runs("mara"), queued_run("mara")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(executor.execute, database(), run_id, "slow", {})
        eventually(lambda: slow.reached)
        presence.release(database(), "slow")
        use_model(Steady())
        slow.at = None
        executor.execute(database(), run_id, "quick", {})
        first.result()
    assert (runs.view(run_id).usage.calls, scores(runs.view(run_id))) == (CALLS, [30, 40, 50])


def test_a_run_that_keeps_bringing_its_worker_down_is_ended(use_model):
    use_model(Steady())
    run_id = queued_run("mara")
    for _ in range(5):
        Journal(database(), run_id).claim("doomed")
        presence.release(database(), "doomed")
    executor.execute(database(), run_id, "next", {})
    assert "several times" in Runs("mara").view(run_id).stop.reason


def test_the_run_of_a_command_that_died_ends_and_is_not_taken_up(use_model, start_worker):
    model, runs = use_model(Held("revise")), Runs("mara")
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS, foreground=True)
    eventually(lambda: model.reached)
    with database().write() as connection:
        connection.execute(schema.workers.update().values(pid=int(subprocess.check_output("echo $$", shell=True))))
    start_worker()
    assert (ended(runs, run_id).stop.code, scores(runs.view(run_id))) == ("interrupted", [30])


def test_a_keyed_run_stays_with_its_key_then_waits_and_asks(workers, start_worker, monkeypatch, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "redraft")
    monkeypatch.setenv("REDRAFT_REMOTE_CONCURRENCY", "1")
    model, runs, given = Held("revise"), Runs("mara"), []
    monkeypatch.setattr(executor, "connect", lambda choice, key, private: given.append(key) or model)
    start_worker()
    workers()  # has no key, and must leave these runs alone
    going, behind = (runs.start(PANEL, {"topic": name}, SETTINGS, keys={MODEL: KEY}) for name in ("bread", "rye"))
    eventually(lambda: model.reached)
    assert (runs.view(behind).status, runs.view(behind).queue_place) == ("queued", 1)

    worker.stop()
    start_worker()
    for run_id in (going, behind):
        assert (runs.view(run_id).status, runs.view(run_id).active) == ("waiting", False)
        assert "key again" in runs.view(run_id).problem
    model.at = None
    runs.resume(going, keys={MODEL: KEY})
    assert (runs.wait(going).output, runs.view(going).usage.calls, set(given)) == ("bread+++", CALLS, {KEY})
    assert not (tmp_path / "calls").read_text()

    model = Scripted(ModelError(f"Incorrect key: {KEY}"), RuntimeError(KEY))
    for reason in ("Incorrect key: [key]", "unexpected RuntimeError"):
        runs.resume(behind, keys={MODEL: KEY})
        assert reason in runs.wait(behind).stop.reason
    everywhere = stored_bytes(tmp_path) + runs.export_run(behind) + (caplog.text + repr(os.environ)).encode()
    assert KEY.encode() not in everywhere
    eventually(lambda: not worker.start()._keys)


def test_a_run_on_this_computers_own_key_needs_nobody_after_a_restart(start_worker, use_model, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    use_model(Held("revise"))
    start_worker()
    run_id = Runs("mara").start(PANEL, {"topic": "bread"}, SETTINGS, keys={MODEL: KEY})
    worker.stop()
    use_model(Scripted(*[ModelError(f"Incorrect key: {KEY}")] * 3))
    executor.execute(database(), run_id, "next", {})
    assert Runs("mara").view(run_id).stop.reason.endswith("Incorrect key: [key]")


def test_closing_hands_a_run_over_and_deleting_clears_the_queue_too(start_worker, use_model, tmp_path):
    model, runs = use_model(Held("revise")), Runs("mara")
    start_worker()
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    eventually(lambda: model.reached)
    worker.stop()
    assert runs.view(run_id).status == "queued"

    model = use_model(Held("revise bread++"))
    start_worker()
    eventually(lambda: model.reached)
    assert scores(runs.view(run_id)) == [30, 40]
    with closing(sqlite3.connect(tmp_path / "home" / "queue.db")) as queue:
        assert queue.execute("SELECT workflow_uuid FROM workflow_status").fetchall() == [(f"{run_id}.0",)]
        assert "bread" not in "".join(queue.iterdump())
    runs.delete_everything()
    assert run_id.encode() not in stored_bytes(tmp_path)


def test_the_queue_lives_in_a_home_of_any_name(start_worker, use_model, tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_HOME", str(home := tmp_path / "größe 100%41 #1?"))
    use_model(Steady())
    start_worker()
    finished_run(Runs("mara"))
    assert list(tmp_path.iterdir()) == [home]
