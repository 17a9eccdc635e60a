"""The person's part: choices, answers, and their own list of requirements."""

import pytest

from agents.cv.assess.questions import questions
from agents.cv.changes import Choice
from agents.cv.write.letter import best_evidence, outline
from agents.errors import InputError
from agents.runs.applications.cv_run import (
    CvRun,
    answer,
    change_requirements,
    choose,
    forget,
    letter_view,
    start_letter,
)
from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from tests import cv_support
from tests.cv_support import ASSISTANT, JOB
from tests.scripted_server import ScriptedServer

CV = cv_support.CV.replace("with the weekly", "with the the weekly").replace("between", "between between")


class Application:
    def __init__(self, job=JOB, target=1.0):
        self.runs = Runs(LOCAL_OWNER)
        self.id = start_cv_run(self.runs, CV, job, CvOptions(target=target), RunSettings(), {})

    @property
    def run(self):
        return CvRun(self.runs.wait(self.id))

    def do(self, action, *arguments):
        action(self.runs, self.id, self.run, *arguments)
        return self.run

    def support(self, word):
        return next(support for support in self.run.supports if word in support.requirement.text)

    def say(self, word, text, entry=None):
        return self.do(answer, [(self.support(word).requirement, text, entry)], {})

    def change(self, word):
        return next(change for change in self.run.changes if word in change.text)


@pytest.fixture(autouse=True)
def local_mode(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")


def test_the_download_and_the_score_follow_a_rejection_and_a_retyping():
    app = Application()
    first = app.run
    app.do(choose, app.change("rota"), Choice(action="reject"))
    run = app.do(choose, app.change("wards"), Choice(action="retype", text="Moved patients on ECMO."))
    assert ("the the" in first.final.text, "the the" in run.final.text) == (False, True)
    assert "- Moved patients on ECMO." in run.final.text
    assert "ECMO" in app.change("ECMO").reason
    assert run.score < first.score
    assert len(run.view.steps) == len(first.view.steps)


def test_an_answer_joins_its_job_continues_the_run_and_is_remembered():
    app = Application(target=0.1)
    first = app.run
    run = app.say("ECMO", "Yes, I cared for 4 patients on ECMO.", ASSISTANT)
    assert "(2016 - 2019)\n- Cared for 4 patients on ECMO." in run.final.text
    assert (run.score > first.score, run.review.ceiling > first.review.ceiling) == (True, True)
    assert run.view.marks == [(len(first.view.reviews), "Your answers")]

    later = Application("Nurse\n\nRequirements\n- Experience with ECMO\n")
    assert "Cared for 4 patients on ECMO." in later.run.final.text
    assert "ECMO" not in later.do(forget, later.run.facts[0], {}).final.text
    assert later.runs.facts(CV) == []


def test_no_is_an_answer_that_earns_nothing_and_choices_survive_it():
    app = Application()
    first = app.do(choose, app.change("rota"), Choice(action="reject"))
    assert questions(first.supports, [])[0].requirement.text == "A valid driving licence"
    run = app.say("driving", "No, I don't")
    assert (run.score, run.final.text) == (first.score, first.final.text)
    assert "driving" not in str(questions(run.supports, run.facts))
    assert [support.requirement.text for support in run.knockouts] == ["A valid driving licence"]


@pytest.mark.parametrize("said", ["Yes", "yes, I have", "x" * 500])
def test_an_answer_that_cannot_be_a_line_is_refused_and_nothing_is_stored(said):
    app = Application()
    with pytest.raises(InputError):
        app.say("ECMO", said)
    assert (app.runs.facts(CV), app.run.view.marks) == ([], [])


def test_the_person_can_dispute_a_met_verdict():
    app = Application()
    first = app.run
    assert app.support("NMC").verdict == "met"
    assert app.say("NMC", "No").score < first.score
    assert app.support("NMC").verdict == "missing"


def test_the_person_can_edit_the_list():
    run = Application().do(
        change_requirements, [("Current NMC registration", True), ("Wound care", False), (" ", True)], {}
    )
    assert [(s.requirement.text, s.requirement.importance, s.verdict) for s in run.supports] == [
        ("Current NMC registration", "must", "met"),
        ("Wound care", "nice", "met"),
    ]


def test_a_letter_keeps_true_sentences_and_drops_inflated_ones():
    def write(sent):
        line = sent.body["messages"][-1]["content"]
        return "I mentored three student nurses on placement." if "Mentored" in line else "I led the ECMO team."

    app = Application()
    assert "Mentored 3 student" in outline(app.run.original, "Nurse", best_evidence(app.run.original, app.run.supports))
    with ScriptedServer(default=write) as server:
        run = app.do(start_letter, RunSettings(writer=server.choice()), {"openai/scripted": "test-key"})
        app.runs.wait(run.view.annotations[-1][1]["run"])
    letter = letter_view(app.runs, run).output
    assert "I mentored three student nurses" in letter
    assert "ECMO" not in letter
    assert letter.endswith("Amara Okoye\n")
