"""A full disk and a lost database: say so, corrupt nothing, and go on afterwards."""

import pytest
import sqlalchemy as sa

from agents.errors import InputError
from agents.runs.execution import executor
from agents.runs.service import Runs, StorageError
from agents.runs.store.database import database
from tests.runs.support import CALLS, PANEL, SETTINGS, Held, Steady, eventually, finished_run, scores


def test_on_a_full_disk_a_run_pauses_and_nothing_is_half_saved(use_model):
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

    pages = 10**6
    view = runs.wait(run_id)
    assert (view.output, view.problem, len(model.asked)) == (f"{topic}+++", "", CALLS)
    with opened.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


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
