"""The store, on SQLite and on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from agents.cv.model import Fact
from agents.errors import InputError, ModelError
from agents.runs.access.allowance import Allowance
from agents.runs.service import LOCAL_OWNER, Busy, NotFound, Runs, StorageError, Upload, open_share
from agents.runs.store import retention, schema
from agents.runs.store.database import Database
from tests.runs.support import CV, PANEL, Steady, finished_run, queued_run, rows_in, stored_bytes

UPLOAD = Upload("Mara.docx", b"\0original-bytes" * 2000)


@pytest.fixture
def mara(either_database, use_model):
    use_model(Steady())
    return Runs("mara")


def with_everything(runs):
    run_id = finished_run(runs, inputs={"cv": CV}, uploads={"cv": UPLOAD})
    runs.save_fact(CV, Fact(id="F1", text="Won the Quill prize"))
    runs.save_workflow(PANEL)
    return run_id, runs.share(run_id)


def test_migrations_give_the_declared_tables_and_a_newer_database_is_left_alone(either_database):
    with either_database.write() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, schema.metadata)) == (schema.REVISION, [])
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer version"):
        Database(either_database.url)


def test_knowing_an_id_gives_another_owner_nothing(mara):
    run_id, token = with_everything(mara)
    before, cv_id, other = mara.export_run(run_id), mara.cvs()[0].id, Runs("other")
    for method in ("get", "view", "wait", "stop", "resume", "run_again", "delete", "share", "shares", "export_run"):
        for asked in (run_id, "0" * 24, "' OR 1=1 --\0"):
            with pytest.raises(NotFound, match="That run was not found"):
                getattr(other, method)(asked)
    for attempt in (
        lambda: other.view(run_id, mara.view(run_id)),
        lambda: other.rename(run_id, "Mine"),
        lambda: other.annotate(run_id, "note", {}),
        lambda: other.upload(run_id, "cv"),
        lambda: other.revoke(mara.shares(run_id)[0].id),
        lambda: other.delete_cv(cv_id),
    ):
        with pytest.raises(NotFound):
            attempt()
    assert (other.history(), other.cvs(), other.facts(CV), other.workflows()) == ([], [], [], [])
    assert other.cv_upload(cv_id) is None

    other.save_cv(CV, UPLOAD)
    other.delete_fact(CV, "F1")
    other.delete_workflow(PANEL.name)
    other.delete_everything()
    assert (mara.export_run(run_id), len(mara.facts(CV)), mara.workflows()) == (before, 1, [PANEL])
    assert open_share(token).view.output == "bread+++"


def test_history_lists_searches_and_renames(mara):
    first = finished_run(mara, inputs={"job": "Night Baker\n\nRequirements\n- Sourdough"})
    second = finished_run(mara, "rye")
    newer, older = mara.history()
    assert (newer.id, newer.title, older.title, older.job) == (second, "Panel: rye", "Night Baker", "Night Baker")
    assert (older.first_score, older.best_score, older.rounds, older.tokens) == (0.3, 0.5, 2, 225)
    assert (older.model, older.status, older.cost) == ("openai/scripted", "finished", pytest.approx(0.15))
    assert (older.stop_reason, older.seconds) == ("The limit of 2 revisions was reached.", mara.view(first).seconds)

    mara.rename(second, " GRÖSSE\0 100%\n面包 ")
    assert mara.get(second).title == "GRÖSSE 100% 面包"
    found = {words: [run.id for run in mara.history(words)] for words in ("baker NIGHT", "größe", "面", "%", "_", "\0")}
    assert list(found.values()) == [[first], [second], [second], [second], [], [second, first]]
    assert (mara.count("scripted"), [run.id for run in mara.history(limit=1, offset=1)]) == (2, [first])
    with pytest.raises(InputError):
        mara.rename(second, " ")


def test_any_text_survives_and_writers_never_share_a_place(mara):
    run_id, odd = finished_run(mara), "nul \0, 护理, emoji 🍞"
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda index: mara.annotate(run_id, odd, {"index": index}), range(24)))
    assert sorted((kind, data["index"]) for kind, data in mara.view(run_id).annotations) == [
        (odd, n) for n in range(24)
    ]


def test_a_link_is_stored_hashed_and_dies_when_revoked_expired_or_deleted(mara, either_database, monkeypatch):
    run_id = finished_run(mara)
    revoked, brief, lasting = mara.share(run_id), mara.share(run_id, days=1), mara.share(run_id, include=["quotes"])
    shared = open_share(lasting)
    assert (shared.share.include, shared.info.id, shared.view.output) == ({"quotes"}, "", "bread+++")
    assert lasting not in rows_in(either_database)

    mara.revoke(open_share(revoked).share.id)
    later = time.time() + 2 * retention.DAY
    monkeypatch.setattr(time, "time", lambda: later)
    assert mara.shares(run_id) == [shared.share]
    for token in (revoked, brief, shared.share.id, run_id, ""):
        with pytest.raises(NotFound, match="no longer works"):
            open_share(token)
    mara.delete(run_id)
    with pytest.raises(NotFound):
        open_share(lasting)


def test_a_file_is_stored_once_and_goes_with_its_last_use(mara, either_database):
    first, second = (finished_run(mara, inputs={"cv": CV}, uploads={"cv": UPLOAD}) for _ in range(2))
    (saved,) = mara.cvs()
    assert (saved.name, saved.text, mara.cv_upload(saved.id)) == ("Mara.docx", CV, UPLOAD)
    assert rows_in(either_database).count("original-bytes") == 2000
    mara.delete(first)
    mara.delete_cv(saved.id)
    assert mara.upload(second, "cv") == UPLOAD
    mara.delete(second)
    assert "original-bytes" not in rows_in(either_database)


def test_deleting_everything_leaves_nothing(mara, either_database, tmp_path):
    with_everything(mara)
    assert not either_database.file or b"Quill" in stored_bytes(tmp_path)
    mara.delete_everything()
    assert rows_in(either_database, skip="workers") == ""
    assert not any(trace in stored_bytes(tmp_path) for trace in (b"Quill", b"original-bytes", b"bread", b"mara"))


def test_what_visitors_leave_unused_expires(mara, either_database, monkeypatch):
    start, local = time.time(), Runs(LOCAL_OWNER)
    with_everything(mara)
    kept, waiting = finished_run(local), queued_run("patient")

    def after(days):
        monkeypatch.setattr(time, "time", lambda: start + days * retention.DAY)
        retention.expire(either_database)
        return mara.count(), len(mara.cvs()), len(mara.facts(CV)), len(mara.workflows())

    assert after(6.9) == (1, 1, 1, 1)
    assert after(7.1) == (0, 0, 0, 0)
    assert "Quill" not in rows_in(either_database) and "original-bytes" not in rows_in(either_database)
    assert (local.get(kept).status, Runs("patient").get(waiting).status) == ("finished", "queued")


def test_the_queue_is_bounded_under_a_rush_and_shows_places(either_database, monkeypatch):
    monkeypatch.setenv("REDRAFT_QUEUE_LIMIT", "5")
    monkeypatch.setenv("REDRAFT_VISITOR_QUEUE_LIMIT", "2")

    def rush(owner):
        with suppress(Busy):
            return owner, queued_run(owner)

    with ThreadPoolExecutor(8) as pool:
        accepted = list(filter(None, pool.map(rush, "aaaabbbbccccdddd")))
    assert max(Runs(owner).count() for owner in "abcd") == 2
    places = {Runs(owner).view(run_id).queue_place: (owner, run_id) for owner, run_id in accepted}
    assert sorted(places) == [1, 2, 3, 4, 5]

    Runs(places[1][0]).stop(places[1][1])
    assert Runs(places[1][0]).view(places[1][1]).stop.code == "cancelled"
    assert Runs(places[5][0]).view(places[5][1]).queue_place == 4


def test_calls_at_once_cannot_overshoot_a_cap(either_database, monkeypatch):
    monkeypatch.setenv("REDRAFT_VISITOR_DAILY_TOKENS", "7000")
    monkeypatch.setenv("REDRAFT_DAILY_TOKENS", "11000")

    def call(owner):
        with suppress(ModelError):
            Allowance(either_database, owner).reserve({"messages": ["Hi"], "max_tokens": 1000})  # just over 2,000
            return owner

    with ThreadPoolExecutor(8) as pool:
        allowed = list(filter(None, pool.map(call, "aaaaaaaabbbbbbbb")))
    assert sorted(map(allowed.count, "ab")) == [2, 3]
    Runs("a").delete_everything()
    assert Allowance(either_database, "a").left() == Allowance(either_database, "new").left() < 1000
