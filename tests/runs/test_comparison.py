"""Runs side by side, and starting several at once."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from agents.cv.assess.questions import about_requirement
from agents.cv.model import Fact
from agents.engine import Stop
from agents.errors import InputError
from agents.runs.applications.batches import repeat, start_again, start_for_adverts
from agents.runs.applications.coach import Answer, answer
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.cv_start import CvOptions
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings, Upload
from agents.runs.views.comparison import cautions, ranking, shared_gaps, side_by_side, spreads
from agents.runs.views.comparison_chart import comparison_figure
from agents.runs.views.digest import cost_words
from agents.workflows.catalog import load
from tests.cv_support import CV, JOB
from tests.runs import support
from tests.runs.digests import read, tailor
from tests.runs.support import Held, Steady, finished_run

CARER = "Carer\n\nRequirements\n- Experience caring for older people\n- Wound care\n- Full UK driving licence\n"
CODER = "Developer\n\nRequirements\n- Experience with Kubernetes\n- Experience with Python\n"


@pytest.fixture
def runs():
    return Runs(LOCAL_OWNER)


def test_each_rounds_gain_is_shared_out_among_its_changes(runs):
    first = tailor(runs, cv=CV.replace("with the weekly", "with the the weekly"))
    ecmo = next(item.support for item in first.judged if "ECMO" in item.support.requirement.text)
    answer(
        runs,
        first.info.id,
        CvRun(first.view),
        [Answer(about_requirement(ecmo), "yes", "Cared for 4 patients on ECMO.")],
        {},
    )
    run = read(runs, first.info.id)
    for number in range(1, len(run.scores)):
        earned = sum(item.gain for item in run.earnings if item.round == number)
        assert earned == pytest.approx(run.scores[number] - run.scores[number - 1], abs=0.0005)
    assert any(item.gain > 0 and "with the weekly" in item.wording for item in run.earnings)
    assert [item.what for item in run.earnings if item.round == run.view.leg_start] == [
        "New answers, choices or requirements"
    ]
    assert [text.split(" (")[0] for text in cautions([first, run])] == ["Different answers from you"]


def test_it_warns_of_just_what_differs(runs):
    base = tailor(runs)
    by_rules = replace(base, view=replace(base.view, values=base.view.values | {"judged_by": "another judge"}))
    others = {
        "Different adverts": tailor(runs, job=CARER),
        "Different CVs": tailor(runs, cv=CV.replace("Porter", "Driver")),
        "Different ways of scoring": tailor(runs, workflow="cv-panel"),
        "Different judges": by_rules,
        "Different lists of requirements for one advert": replace(base, judged=base.judged[1:]),
    }
    assert cautions([base, tailor(runs, job=JOB.replace("\n", "\r\n") + "\n")]) == []
    for caution, other in others.items():
        assert [text.split(":")[0] for text in cautions([base, other, base])] == [f"{caution} (A, C against B)"]


def test_adverts_are_ranked_with_the_gaps_that_they_share(runs):
    adverts = [("a.txt", CODER), ("b.txt", JOB), ("c.txt", CARER), ("copy.txt", CARER + "\n"), ("Advert 1", " ")]
    batch = start_for_adverts(runs, CV, adverts, CvOptions(), RunSettings(), {})
    chosen = [read(runs, run_id) for run_id in batch.started]
    order = ranking(chosen)
    assert (len(order), order[-1], batch.problem) == (3, 0, "")
    assert chosen[order[0]].score >= chosen[order[1]].score > chosen[0].score
    failed = replace(best := chosen[order[0]], view=replace(best.view, stop=Stop(code="error", reason="No credit")))
    assert ranking([failed, chosen[0]]) == [1, 0]
    (gap,) = shared_gaps(chosen)
    assert (list(gap.supports), gap.wordings) == ([1, 2], ["A valid driving licence", "Full UK driving licence"])
    assert sum(len(row.supports) for row in side_by_side(chosen)) == sum(len(run.judged) for run in chosen)
    assert (ranking([chosen[1], chosen[1]]), shared_gaps([chosen[1], chosen[1]])) == ([], [])
    assert ranking([chosen[0], tailor(runs, cv=support.CV)]) == []


@pytest.mark.parametrize(
    ("adverts", "message"),
    [([JOB, JOB], "You have given 1"), ([f"Job {n}" for n in range(11)], "2 to 10"), ([JOB, "x " * 60_000], "^1: ")],
)
def test_a_bad_set_of_adverts_starts_nothing(runs, adverts, message):
    with pytest.raises(InputError, match=message):
        start_for_adverts(runs, CV, [(str(n), text) for n, text in enumerate(adverts)], CvOptions(), RunSettings(), {})
    assert runs.count() == 0


def test_running_again_keeps_the_file_and_knows_todays_answers(runs):
    first = tailor(runs, upload=Upload("cv.txt", CV.encode()))
    runs.save_fact(CV, Fact(id="F1", text="Full driving licence", requirement="A valid driving licence"))
    again = read(runs, start_again(runs, first.info, load("cv-panel"), {"target": 0.95}, RunSettings(), {}))
    assert (again.target, again.info.spec.name, runs.upload(again.info.id, "cv").name) == (0.95, "cv-panel", "cv.txt")
    assert again.ceiling > first.ceiling


def test_repeats_make_a_band_and_other_runs_stay_out_of_it(runs, use_model, monkeypatch):
    use_model(Steady())
    run_ids, plain = [finished_run(runs), finished_run(runs, topic="cake")], support.answer
    for luck in ("+", "+++"):
        monkeypatch.setattr(
            support, "answer", lambda asked, again, luck=luck: plain(asked, again) + luck * ("draft" in asked)
        )
        run_ids += repeat(runs, run_ids[0], 1, {}).started
        runs.wait(run_ids[-1])
    chosen = [read(runs, run_id) for run_id in run_ids]
    (band,) = spreads(chosen)
    assert band.places == [0, 2, 3]
    assert [*band.lowest, *band.middle, *band.highest] == pytest.approx([0.3, 0.4, 0.5, 0.4, 0.5, 0.6, 0.6, 0.7, 0.8])
    names = [trace.name for trace in comparison_figure(chosen, [band]).data]
    assert (names[0], len(names)) == ("Spread of A, C, D", 6)
    assert [text.split(":")[0] for text in cautions(chosen)] == ["Different inputs (A, C, D against B)"]


def test_a_batch_that_meets_the_sites_limit_says_how_far_it_got(use_model, monkeypatch):
    monkeypatch.setenv("REDRAFT_VISITOR_QUEUE_LIMIT", "2")
    runs, model = Runs("visitor"), use_model(Held(None))
    keys = {support.MODEL: "test-key"}
    run_id = finished_run(runs, keys=keys)
    model.at = "draft"
    batch = repeat(runs, run_id, 3, keys)
    model.at = None
    assert [read(runs, started).score for started in batch.started] == [0.5, 0.5]
    assert batch.problem.startswith("Only 2 of the 3 runs could be started. You have 2 runs going")


def test_an_unknown_or_tiny_cost_is_never_zero():
    assert [cost_words(cost) for cost in (None, 0.00001, 0.25)] == ["unknown", "under 0.0001 USD", "0.2500 USD"]


def test_charts_wait_for_pandas_which_another_thread_may_be_loading():
    check = "import sys, agents.runs.views.comparison_chart; sys.modules['pandas'].Series"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=False).returncode == 0
