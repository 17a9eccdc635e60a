"""A full disk and a lost database: say so, corrupt nothing, and go on afterwards."""

import time
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from agents.errors import InputError
from agents.runs.execution import executor, presence
from agents.runs.execution.logs import log_failure
from agents.runs.service import Runs, StorageError
from agents.runs.store.database import database
from tests.runs.support import CALLS, PANEL, SETTINGS, Held, Steady, eventually, finished_run, scores


def test_on_a_full_disk_a_run_pauses_and_nothing_is_half_saved(use_model, monkeypatch):
    monkeypatch.setenv("REDRAFT_WORKER_TIMEOUT", "0.5")
    model, runs, opened = use_model(Held("revise")), Runs("mara"), database()
    topic = "bread" * 2000
    run_id = runs.start(PANEL, {"topic": topic}, SETTINGS)
    eventually(lambda: model.reached)

    pages = 1  # SQLite answers a write past this limit just as it does a full disk
    sa.event.listen(opened.engine, "checkout", lambda raw, *_: raw.execute(f"PRAGMA max_page_count={pages}").fetchall())
    model.at = None
    assert "disk is full" in eventually(lambda: runs.view(run_id).problem)
    with pytest.raises(StorageError, match="disk is full"):
        runs.start(PANEL, {"topic": topic}, SETTINGS)
    assert (runs.count(), scores(runs.view(run_id))) == (1, [30])

    beats = set()
    monkeypatch.setattr(presence, "beat", lambda *_: beats.add(time.time()))
    eventually(lambda: len(beats) > 1)  # though the run's own write is stuck

    pages = 10**6
    view = runs.wait(run_id)
    assert (view.output, view.problem, len(model.asked)) == (f"{topic}+++", "", CALLS)
    with opened.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_nobody_is_taken_for_dead_while_nobody_can_write(monkeypatch):
    clock = [time.time()]
    monkeypatch.setattr(presence, "time", SimpleNamespace(time=lambda: clock[0], monotonic=lambda: clock[0]))
    for name in ("me", "other"):
        presence.beat(database(), name)
    watch = presence.Watch(database(), "me")

    def silent_after(seconds, beating):
        for _ in range(seconds):
            clock[0] += 1
            for name in beating:
                presence.beat(database(), name)
            silent = watch.silent(also=())
        return silent

    assert (silent_after(60, []), silent_after(2, ["me"]), silent_after(30, ["me"])) == ([], [], ["other"])


def test_a_lasting_fault_is_logged_once_and_in_one_line(caplog):
    for _ in range(50):
        log_failure("Something or other failed", StorageError("The disk is full."))
    assert caplog.messages == ["Something or other failed: The disk is full."]


def test_a_run_outlasts_a_crash_of_postgresql(cluster, postgres, start_worker, use_model):
    model, runs = use_model(Held("revise")), Runs("mara")
    start_worker()
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    eventually(lambda: model.reached)
    cluster.stop("immediate")
    try:
        model.at = None
        eventually(lambda: executor.executing[run_id].problem)
        with pytest.raises(StorageError, match="cannot be reached") as caught:
            runs.view(run_id)
        assert str(cluster.port) not in str(caught.value)
    finally:
        cluster.start()
    assert (runs.wait(run_id).output, len(model.asked)) == ("bread+++", CALLS)
    finished_run(runs)


def test_a_database_file_that_is_moved_away_is_not_written_behind(use_model):
    use_model(Steady())
    runs, file = Runs("mara"), database().file
    run_id = finished_run(runs)
    file.rename(file.with_suffix(".moved"))
    with pytest.raises(StorageError, match="moved or deleted"):
        runs.rename(run_id, "Lost")
    file.with_suffix(".moved").rename(file)
    assert runs.get(run_id).title == "Panel: bread"


def test_a_damaged_file_is_reported_and_left_as_it_is(tmp_path):
    file = tmp_path / "home" / "redraft.db"
    file.parent.mkdir()
    file.write_bytes(b"not a database " * 500)
    with pytest.raises(StorageError, match="damaged"):
        Runs("mara")
    assert file.read_bytes() == b"not a database " * 500


def test_a_file_that_cannot_be_opened_is_not_called_a_passing_fault(tmp_path):
    (tmp_path / "home" / "redraft.db").mkdir(parents=True)
    with pytest.raises(StorageError, match="REDRAFT_HOME"):
        Runs("mara")


@pytest.mark.parametrize("address", ["mysql://user:hunter22@db/runs", "hunter22", "postgresql://u:hunter22@db:port/x"])
def test_a_wrong_address_is_refused_without_being_quoted(monkeypatch, address):
    monkeypatch.setenv("REDRAFT_DATABASE_URL", address)
    with pytest.raises(InputError, match="REDRAFT_DATABASE_URL") as caught:
        Runs("mara")
    assert "hunter22" not in str(caught.value)
