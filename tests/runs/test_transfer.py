import json
import random
import time
from contextlib import suppress

import pytest

from agents.cv.assess.questions import answer_as_fact
from agents.errors import InputError
from agents.runs.service import LOCAL_OWNER, Busy, Runs, Upload
from agents.runs.sharing import transfer
from agents.runs.store.events import FORMAT
from agents.runs.views.tables import history_frame, usage_frame
from agents.workflows.spec import InputSpec
from tests.runs.support import CALLS, CV, PANEL, SETTINGS, Steady, finished_run

UPLOAD = Upload("简历.docx", bytes(range(256)))


@pytest.fixture
def runs(use_model):
    use_model(Steady())
    return Runs(LOCAL_OWNER)


@pytest.fixture
def document(runs):
    return json.loads(runs.export_run(finished_run(runs, "面包", {"cv": CV}, uploads={"cv": UPLOAD})))


def first(document, kind):
    return next(item["event"] for item in document["events"] if item["event"]["type"] == kind)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_opens_for_another_owner_however_it_was_saved(runs, document, encoding):
    other, (original,) = Runs("other"), runs.history()
    run_id = other.import_run(json.dumps(document, indent=2, ensure_ascii=False).encode(encoding))
    view, expected = other.view(run_id), runs.view(original.id)
    assert (view.values, view.reviews, view.usage, view.stop) == (
        expected.values, expected.reviews, expected.usage, expected.stop,
    )  # fmt: skip
    assert (other.upload(run_id, "cv"), other.history()[0].best_score) == (UPLOAD, 0.5)
    assert json.loads(other.export_run(run_id)) == document


def test_the_letter_the_answers_and_the_date_travel_with_a_run(runs, monkeypatch):
    fact = answer_as_fact("Cakes", "Decorated wedding cakes", None)
    spec = PANEL.model_copy(update={"inputs": [*PANEL.inputs, InputSpec(name="facts", kind="json")]})
    run_id = runs.start(spec, {"topic": "bread", "cv": CV, "facts": [fact.model_dump()]}, SETTINGS)
    runs.wait(run_id)
    runs.annotate(run_id, "letter", {"run": finished_run(runs, "Dear baker")})
    exported, made, other = runs.export_run(run_id), runs.get(run_id).created, Runs("other")
    monkeypatch.setattr(time, "time", lambda: made.timestamp() + 86_400)

    monkeypatch.setenv("REDRAFT_VISITOR_RUN_LIMIT", "1")
    with pytest.raises(Busy):
        other.import_run(exported)
    assert (other.count(), other.cvs()) == (0, [])
    monkeypatch.delenv("REDRAFT_VISITOR_RUN_LIMIT")

    copy = other.import_run(exported)
    assert other.view(other.view(copy).annotations[0][1]["run"]).output == "Dear baker+++"
    assert other.facts(CV) == [fact]
    assert abs(other.get(copy).created - made).total_seconds() < 30


def test_an_unfinished_export_is_not_executed_until_asked(runs, document, use_model):
    model = use_model(Steady())
    del document["events"][len(document["events"]) // 2 :]
    run_id = runs.import_run(json.dumps(document).encode())
    assert (runs.view(run_id).stop.code, model.asked) == ("interrupted", [])
    runs.resume(run_id)
    assert runs.wait(run_id).output == "面包+++"
    assert 0 < len(model.asked) < CALLS


def test_a_strangers_model_address_is_dropped(runs, document):
    first(document, "created")["settings"]["writer"]["api_base"] = "https://stranger.invalid/v1"
    assert runs.get(runs.import_run(json.dumps(document).encode())).settings.writer.api_base is None


def test_bad_files_are_refused_whole(runs, document):
    def changed(kind, **fields):
        copy = json.loads(json.dumps(document))
        (first(copy, kind) if kind else copy).update(fields)
        return json.dumps(copy).encode()

    for data, message in [
        (b"", "not a run"),
        (b"\xff\xd8\xff\xe0", "not a run"),
        (b"[]", "not a run"),
        (b"[" * 100_000, "not a run"),
        (json.dumps(document).encode()[:-40], "not a run"),
        (b" " * (transfer.MAX_BYTES + 1), "too large"),
        (changed(None, format=FORMAT + 1), "newer version"),
        (changed(None, events=document["events"][1:]), "not a run"),
        (changed(None, uploads={"cv": {"name": "cv", "data": "?"}}), "not a run"),
        (changed("reviewed", target=float("nan")), "not a run"),
        (changed("reviewed", review={"score": 7}), "not a run"),
        (changed("model_called", usage={"input_tokens": 10**30}), "not a run"),
        (changed("created", spec={"name": "x"}), "not a workflow"),
    ]:
        with pytest.raises(InputError, match=message):
            runs.import_run(data)
    assert runs.count() == 1


def test_a_damaged_export_is_refused_or_opens(runs, document):
    chance, opened = random.Random(1), 0
    document["events"] = [item for item in document["events"] if item["event"]["type"] != "text_streamed"]  # they vary
    first(document, "reviewed")["review"]["feedback"] = "Half a pair: \ud800"
    for _ in range(100):
        copy = holder = json.loads(json.dumps(document))
        key = "events"
        while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.85:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice([None, -1, 1e99, "", "\0\ud800", [], {}, [[]], True])
        with suppress(InputError):
            run_id = runs.import_run(json.dumps(copy).encode())
            view = runs.view(run_id)
            assert not view.active and runs.get(run_id).title and runs.export_run(run_id)
            assert len(history_frame(view)) <= 3 and len(usage_frame(view)) <= CALLS
            opened += 1
    assert 0 < opened < 100
