import asyncio
import logging
import subprocess
import sys

import pytest

from agents import engine
from agents.engine import ToolCall, Usage
from agents.engine.errors import UnusableReply
from agents.errors import InputError, ModelError
from agents.models.choice import MissingKey
from agents.runs.execution import executor
from agents.runs.service import LOCAL_OWNER, NotFound, Runs, RunSettings, Upload
from agents.workflows.spec import parse_spec
from tests.runs.digests import read
from tests.runs.support import CALLS, CV, MODEL, PANEL, SETTINGS, Held, Steady, eventually, finished_run, scores
from tests.scripted import Scripted


@pytest.fixture
def runs():
    return Runs(LOCAL_OWNER)


def test_a_run_ends_with_its_result_reviews_and_usage(runs, use_model):
    use_model(Steady())
    view = runs.view(finished_run(runs))
    assert (view.status, view.active, view.output, view.values["draft"]) == ("finished", False, "bread+++", "bread+++")
    assert scores(view) == [30, 40, 50]
    assert (view.usage.calls, view.usage.tokens) == (CALLS, CALLS * 15)
    assert (view.steps[0].title, view.steps[0].text) == ("First", "bread+")
    assert all(step.done for step in view.steps)
    assert [step.round for step in view.steps if step.title == "Writer"] == [1, 2]


def test_following_gives_the_same_view_as_reading_afresh_and_changes_no_earlier_one(runs, use_model):
    model = use_model(Held("revise"))
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    eventually(lambda: model.reached and runs.view(run_id).steps[-1].text)
    early = runs.view(run_id)
    assert (early.status, early.steps[-1].text, early.steps[-1].done) == ("running", "bre", False)
    model.at = None
    assert runs.wait(run_id) == runs.view(run_id, early) == runs.view(run_id)
    assert (early.status, early.steps[-1].text, scores(early)) == ("running", "bre", [30])


def test_tokens_are_stored_in_batches(runs, use_model):
    use_model(Scripted("word " * 1000))
    spec = parse_spec("{name: one, title: One, output: out, flow: {kind: agent, name: a, prompt: go, output: out}}")
    view = runs.wait(runs.start(spec, {}, SETTINGS))
    assert view.steps[0].text == "word " * 1000
    assert view.seq < 100  # of 625 deltas


def test_stop_keeps_the_best_so_far_and_resume_repeats_nothing(runs, use_model):
    model = use_model(Held("revise bread++"))
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    eventually(lambda: model.reached)
    with pytest.raises(InputError, match="still going"):
        runs.resume(run_id)
    runs.stop(run_id)
    stopped = runs.wait(run_id)
    assert (stopped.stop.code, stopped.output) == ("cancelled", "bread++")

    model.at = None
    runs.resume(run_id, note="Went on")
    view = runs.wait(run_id)
    assert (scores(view), view.marks, view.leg_start) == ([30, 40, 50], [(2, "Went on")], 0)
    assert len(model.asked) == CALLS + 1
    assert [step.text for step in view.steps if step.title == "Writer"] == ["bread++", "bread+++"]
    assert view.values == runs.view(finished_run(runs)).values


def test_new_inputs_open_a_whole_leg_and_persist(runs, use_model):
    model = use_model(Steady())
    run_id = finished_run(runs, inputs={"revisions": 1})
    runs.annotate(run_id, "choices", {"rejected": [1]})
    runs.resume(run_id, inputs={"revisions": 1})
    assert runs.wait(run_id).annotations == [("choices", {"rejected": [1]})]

    runs.resume(run_id, inputs={"revisions": 2})
    view = runs.wait(run_id)
    assert (scores(view)[view.leg_start :], view.annotations, len(model.asked)) == ([30, 40, 50], [], CALLS)
    info = runs.get(run_id)
    assert (info.inputs["revisions"], info.first_inputs["revisions"], view.values["revisions"]) == (2, 1, 2)


def test_a_time_out_is_not_replayed_after_a_resume(runs, use_model, monkeypatch):
    model = use_model(Held("revise"))
    fields = PANEL.model_dump()
    fields["flow"]["steps"][1]["until"] = {"kind": "time", "limit": 0.1}
    run_id = runs.start(type(PANEL).model_validate(fields), {"topic": "bread", "revisions": 1}, SETTINGS)
    assert runs.wait(run_id).stop.code == "time"
    model.at, time_limit = None, engine.time_limit
    monkeypatch.setattr(engine, "time_limit", lambda _: time_limit(600))  # time enough on any machine
    runs.resume(run_id)
    assert runs.wait(run_id).output == "bread++"


def test_a_limit_ends_the_run_and_a_higher_one_continues_it(runs, use_model):
    use_model(Steady())
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS.model_copy(update={"max_tokens": 15}))
    assert runs.wait(run_id).stop.code == "tokens"
    runs.resume(run_id, settings=SETTINGS)
    assert runs.wait(run_id).usage.calls == CALLS
    assert runs.get(run_id).settings.max_tokens is None


def test_trying_again_after_unreadable_replies_asks_afresh(runs, use_model):
    judge = "{kind: agent, name: a, prompt: go, output: out, reply: {kind: score, out_of: 10}}"
    spec = parse_spec(f"{{name: one, title: One, output: out.score, flow: {judge}}}")
    use_model(Scripted("hm", "hm", ModelError("The provider is down."), {"feedback": "Fine", "score": 7}))
    run_id = runs.start(spec, {}, SETTINGS)
    assert "could not be read" in runs.wait(run_id).stop.reason
    runs.resume(run_id)
    assert "provider is down" in runs.wait(run_id).stop.reason
    runs.resume(run_id)
    assert runs.wait(run_id).output == 0.7


def test_a_paid_call_that_failed_is_on_the_bill(runs, use_model):
    wasted = UnusableReply("Cut off.")
    wasted.usage = Usage(calls=1, output_tokens=900)
    use_model(Scripted(wasted))
    assert runs.wait(runs.start(PANEL, {"topic": "bread"}, SETTINGS)).usage == wasted.usage


def test_a_model_that_learns_its_name_is_shown_by_it_and_is_not_asked_twice(runs, use_model):
    def local(*replies):
        """Like `local`, which knows which model it is only once it has been asked."""

        def named(request):
            model.name = "local/found"
            return replies[len(model.requests) - 1]

        model = use_model(Scripted(*[named] * len(replies)))
        return model

    async def stall():
        await asyncio.Event().wait()

    agent = "{kind: agent, name: a, prompt: go, output: out, tools: [analyse_code]}"
    spec = parse_spec(f"{{name: one, title: One, inputs: [{{name: code}}], output: out, flow: {agent}}}")
    first = local(*[ToolCall("1", "analyse_code", {})] * 2, stall())
    run_id = runs.start(spec, {"code": "x = 1"}, SETTINGS)
    eventually(lambda: len(first.requests) == 3)
    runs.stop(run_id)
    runs.wait(run_id)
    second = local("Done")
    runs.resume(run_id)
    view = runs.wait(run_id)
    assert [message.role for message in second.requests[0].messages].count("tool") == 2
    assert (view.output, view.usage.calls, view.steps[0].model) == ("Done", 3, "local/found")


def test_an_unexpected_error_ends_the_run_plainly_and_quotes_nobody(runs, use_model, monkeypatch, caplog):
    use_model(Steady())
    monkeypatch.setattr(executor, "_limits", lambda _: {}[CV])
    with caplog.at_level(logging.ERROR):
        view = runs.wait(runs.start(PANEL, {"topic": "bread"}, SETTINGS))
    assert (view.stop.code, view.values["topic"]) == ("error", "bread")
    assert "unexpected KeyError" in view.stop.reason
    assert "KeyError" in caplog.text
    assert "Mara" not in caplog.text + view.stop.reason


def test_mistakes_are_refused_before_anything_is_stored(runs):
    with pytest.raises(InputError, match="empty"):
        runs.start(PANEL, {}, SETTINGS)
    with pytest.raises(InputError, match="needs a language model"):
        runs.start(PANEL, {"topic": "bread"}, RunSettings())
    with pytest.raises(MissingKey):
        runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    assert runs.count() == 0


@pytest.mark.parametrize("box", ["cv", "job", "topic"])
def test_a_remote_model_is_told_what_to_hide_wherever_the_cv_is_put(runs, monkeypatch, box):
    hidden = []
    monkeypatch.setattr(executor, "connect", lambda choice, key, private: hidden.extend(private) or Steady())
    finished_run(runs, inputs={box: CV})
    assert {"Mara Quill", "mara.quill@example.org"} <= set(hidden)


def test_a_placeholder_key_is_not_struck_from_the_text(runs, use_model):
    use_model(Steady())
    assert runs.view(finished_run(runs, "anything", keys={MODEL: "anything"})).output == "anything+++"


def test_run_again_starts_afresh_with_the_same_file(runs, use_model):
    use_model(Steady())
    upload = Upload("cv.docx", b"\0\1")
    first = finished_run(runs, inputs={"cv": CV}, uploads={"cv": upload}, title="Mine")
    runs.resume(first, inputs={"revisions": 0})
    assert runs.wait(first).output == "bread+"
    second = runs.run_again(first)
    assert (runs.wait(second).output, runs.upload(second, "cv"), runs.get(second).title) == ("bread+++", upload, "Mine")


def test_deleting_a_run_that_is_going_ends_it(runs, use_model):
    model = use_model(Held("revise"))
    run_id = runs.start(PANEL, {"topic": "bread"}, SETTINGS)
    eventually(lambda: model.reached)
    runs.delete(run_id)
    eventually(lambda: run_id not in executor.executing)
    with pytest.raises(NotFound):
        runs.view(run_id)


def test_importing_the_service_loads_nothing_heavy():
    heavy = {"dbos", "alembic", "pandas", "numpy", "litellm", "onnxruntime", "streamlit"}
    code = f"import sys, agents.runs.service, agents.runs.views.tables; print({heavy!r} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_version_that_passes_by_a_phrase_is_shown_with_its_own_score(runs, use_model):
    judge = "{kind: agent, name: judge, prompt: '{text}', output: review, reply: {kind: score}}"
    revise = "{kind: agent, name: writer, prompt: '{text}', output: text}"
    until = "{kind: says, key: review.feedback, phrase: Final}"
    flow = f"{{kind: refine, document: text, judge: {judge}, revise: {revise}, until: {until}}}"
    spec = parse_spec(f"{{name: one, title: One, inputs: [{{name: text}}], output: text, flow: {flow}}}")
    use_model(Scripted({"feedback": "More", "score": 9}, "Second", {"feedback": "Final", "score": 4}))
    run = read(runs, runs.start(spec, {"text": "First"}, SETTINGS))
    assert (run.result, run.score) == ("Second", 0.4)
