"""History and Compare say of a run what its own page says."""

from dataclasses import replace

from streamlit.testing.v1 import AppTest

from agents.engine import Stop
from agents.models.choice import ModelChoice
from agents.runs.execution import executor
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from agents.runs.views.comparison_chart import comparison_figure
from agents.runs.views.digest import digest
from tests.runs.digests import read
from tests.runs.support import Steady, finished_run


def history():
    from agents.runs.service import LOCAL_OWNER, Runs
    from pages.components.history.listing import run_list

    run_list(Runs(LOCAL_OWNER))


def test_the_badge_follows_what_the_person_does_after_the_run(monkeypatch):
    monkeypatch.setattr(executor, "connect", lambda *_, **__: Steady())
    monkeypatch.setattr("pages.components.history.listing.link", lambda *_, **__: None)
    monkeypatch.setattr(
        "pages.components.history.listing.digest",
        lambda info, view: (
            replace(digest(info, view), passed=True, score=0.9) if view.annotations else digest(info, view)
        ),
    )
    runs, app = Runs(LOCAL_OWNER), AppTest.from_function(history, default_timeout=60)
    run_id = finished_run(runs)
    assert "[Not passed]" in " ".join(text.value for text in app.run().markdown)
    runs.annotate(run_id, "choice", {})
    shown = " ".join(text.value for text in app.run().markdown)
    assert "[Passed]" in shown and "**90**" in shown


def test_the_legend_tells_namesakes_apart_and_marks_a_failed_run(monkeypatch):
    monkeypatch.setattr(executor, "connect", lambda *_, **__: Steady())
    runs = Runs(LOCAL_OWNER)
    run = read(runs, finished_run(runs, title="Bread"))
    other = replace(run, info=replace(run.info, settings=RunSettings(writer=ModelChoice(name="openai/other"))))
    failed = replace(run, view=replace(run.view, stop=Stop(code="error", reason="No credit")))
    assert [line.name for line in comparison_figure([run, other, failed], []).data] == [
        "A · Bread (scripted, run 1)",
        "B · Bread (other)",
        "C · Bread (scripted, run 2, failed)",
    ]
