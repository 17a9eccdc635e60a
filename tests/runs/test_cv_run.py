"""The person's part: edits, answers, the master CV, the page limit, and their own list of requirements."""

import threading
from pathlib import Path

import pytest

from agents.cv.assess.questions import about_requirement
from agents.cv.edit.marking import marked
from agents.cv.export.files import export_all
from agents.cv.write.letter import best_evidence, outline
from agents.errors import InputError
from agents.runs.applications import coach
from agents.runs.applications.coach import Answer
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.applications.editing import Action, edit, fit_pages
from agents.runs.applications.going_on import change_requirements, forget
from agents.runs.applications.master import Master, edit_master
from agents.runs.applications.pack import attempts, start_piece
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from tests import cv_support
from tests.cv_support import ASSISTANT, JOB, MEDICATION, MENTORING, ROTA, TITLE, part, strong_model, tagged
from tests.scripted_server import ScriptedServer

CV = cv_support.CV.replace("with the weekly", "with the the weekly").replace("Moved patients", "Moved moved patients")
KEYS = {"openai/scripted": "test-key"}


class Application:
    def __init__(self, job=JOB, target=1.0, cv=CV, server=None):
        self.runs, settings = Runs(LOCAL_OWNER), RunSettings(writer=server.choice()) if server else RunSettings()
        self.id = start_cv_run(self.runs, cv, job, CvOptions(target=target), settings, KEYS)

    @property
    def run(self):
        return CvRun(self.runs.wait(self.id))

    def do(self, action, *arguments):
        action(self.runs, self.id, self.run, *arguments)
        return self.run

    def support(self, word):
        return next(support for support in self.run.supports if word in support.requirement.text)

    def say(self, word, said, text="", entry=None, line=None):
        return self.do(coach.answer, [Answer(about_requirement(self.support(word)), said, text, entry, line)], KEYS)

    def row(self, word):
        return next(row for row in marked(self.run.sheet, self.run.facts) if word in row.line.text)

    def edit(self, do, word, **more):
        row = self.row(word)
        return self.do(
            edit, Action(do=do, line=row.line.id, changes=[c.id for c in row.changes[:1]], **more)
        ).final.text


@pytest.fixture(autouse=True)
def local_mode(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")


def test_the_download_and_the_score_follow_an_undo_and_typed_words_come_back():
    app = Application()
    first = app.run
    assert "the the" in app.edit("reject", "rota")
    assert app.run.score < first.score
    typed = app.edit("retype", "wards", text="Moved 40 patients a day.")
    assert "40" in app.row("40 patients").changes[0].reason
    assert "40" not in app.edit("reject", "40 patients")
    assert app.do(edit, Action(do="accept", changes=[app.row("wards").changes[-1].id])).final.text == typed
    assert len(app.run.view.steps) == len(first.view.steps)


def test_lines_jobs_and_sections_are_added_moved_and_removed_and_it_all_outlasts_an_answer():
    app = Application()
    first = app.run.final.text
    assert "(2014 - 2016)\n- Fetched blood samples.\n- Moved" in app.edit(
        "add", "Porter", text="Fetched blood samples."
    )
    assert "wards.\n- Fetched" in app.edit("down", "Fetched")
    assert "(2016 - 2019)\n- Fetched" in app.edit("under", "Fetched", place=ASSISTANT)
    assert app.edit("up", "Porter").index("Aire Valley") < app.run.final.text.index("Rosewood")
    assert app.edit("up", "SKILLS").index("Linux") < app.run.final.text.index("EDUCATION")
    assert "Bradford" not in app.edit("remove", "EDUCATION")
    assert app.row("Bradford").state == "cut"
    edited = app.edit("section", "Porter", heading="Interests", text="Choir\nChess")
    assert edited.endswith("Interests\n- Choir\n- Chess\n")
    for _ in range(7):
        undone = app.do(edit, Action(do="undo"))
    assert undone.final.text == first

    app.edit("remove", "Linux")
    edited = app.edit("retype", "Amara Okoye", text="Amara Bello")
    run = app.say("ECMO", "yes", "Cared for 4 patients on ECMO.", ASSISTANT)
    assert (run.final.text.replace("- Cared for 4 patients on ECMO.\n", ""), run.final.name) == (edited, "Amara Bello")


def test_an_edit_from_a_tab_that_is_out_of_date_is_refused():
    app = Application()
    stale = app.run
    app.edit("remove", "Linux")
    with pytest.raises(InputError, match="another tab"):
        edit(app.runs, app.id, stale, Action(do="add", line=ROTA, text="Ran audits."))


def test_a_run_of_the_first_release_is_edited_and_goes_on():
    app = Application.__new__(Application)
    app.runs = Runs(LOCAL_OWNER)
    app.id = app.runs.import_run((Path(__file__).parent / "fixtures/format-1/run.json").read_bytes())
    assert app.run.version == 1
    assert [row.line for row in marked(app.run.sheet) if row.prints] == list(app.run.final.lines)
    line = next(line for line in app.run.final.lines if line.kind == "bullet")
    assert "Swept the floor." in app.edit("add", line.text, text="Swept the floor.")
    run = app.say(app.run.supports[0].requirement.text, "no")
    assert (run.view.stop.code != "error", "Swept the floor." in run.final.text) == (True, True)


def test_a_lasting_correction_serves_later_runs_travels_and_can_be_taken_back():
    app = Application()
    app.edit("retype", "Mentored", text="Mentored 5 student nurses on placement.", lasting=True)
    app.edit("add", "Porter", text="Fetched blood samples.", lasting=True)
    app.edit("retype", "Fetched", text="Fetched urgent samples.", lasting=True)
    app.edit("retype", "Linux", text="Only for this job")
    app.edit("remove", "disruptive", lasting=True)
    app.do(edit, Action(do="undo"))
    later = Application().run
    assert [word in later.original.text for word in ("Mentored 5", "urgent", "Linux", "disruptive")] == [True] * 4
    assert "Mentored 3" in later.uploaded.text

    other = Runs("someone")
    assert other.corrections(CV) == []
    other.import_run(app.runs.export_run(app.id))
    assert other.corrections(CV) == app.runs.corrections(CV) != []
    other.delete_everything()
    other.save_cv(CV)
    assert other.corrections(CV) == []

    edit_master(app.runs, Master.of(app.runs, CV), Action(do="reject", changes=["C1"]))
    edit_master(app.runs, Master.of(app.runs, CV), Action(do="retype", line=TITLE, text="Nurse, Acme (2019 - 2024)"))
    master = Master.of(app.runs, CV).final
    assert ("Mentored 3" in master.text, master.entries[0].end) == (True, "2024")
    assert Application().run.original.text == master.text


def test_a_page_limit_cuts_lines_that_can_be_put_back_and_spares_every_job():
    chores = "".join(f"- Tidied store room number {n} and counted what was on its shelves.\n" for n in range(70))
    app = Application(cv=cv_support.CV.replace("\nEDUCATION", f"{chores}\nEDUCATION"))
    whole, run = app.run.final, app.do(fit_pages, 1)
    assert export_all(run.uploaded, run.final, pages=run.pages).pages == 1
    assert all(name in run.final.text for name in ("Paradigm", "Rosewood", "Aire Valley", "Mentored"))
    cut = next(row.line.text for row in marked(run.sheet) if row.state == "cut" and row.changes[0].to_fit)
    app.edit("reject", cut)
    assert cut in app.do(fit_pages, 1).final.text
    assert (app.do(fit_pages, None).final, app.run.pages) == (whole, None)


def test_an_answer_joins_its_job_continues_the_run_and_is_remembered():
    app = Application(target=0.1)
    first = app.run
    run = app.say("ECMO", "yes", "Yes, I cared for 4 patients on ECMO.", ASSISTANT)
    assert "(2016 - 2019)\n- Cared for 4 patients on ECMO." in run.final.text
    assert (run.score > first.score, run.review.ceiling > first.review.ceiling) == (True, True)
    assert run.view.marks == [(len(first.view.reviews), "Your answers")]

    later = Application("Nurse\n\nRequirements\n- Experience with ECMO\n")
    assert "Cared for 4 patients on ECMO." in later.run.final.text
    assert "ECMO" not in later.do(forget, later.run.facts[0], {}).final.text
    assert later.runs.facts(CV) == []


def test_the_button_decides_and_a_no_is_not_asked_again_in_other_words():
    app = Application()
    first = app.run
    run = app.say("driving", "no", "Sorry, no")
    assert (run.score, run.final.text) == (first.score, first.final.text)
    assert "driving" not in str(coach.waiting(run))
    assert "Never missed an ECMO check" in app.say("ECMO", "yes", "Never missed an ECMO check").final.text
    assert app.support("ECMO").verdict != "missing"

    later = Application("Nurse\n\nRequirements\n- You must hold a full UK driver's licence\n- Experience of dialysis\n")
    assert [question.subject for question in coach.waiting(later.run) if question.requirement] == [
        "Experience of dialysis"
    ]


@pytest.mark.parametrize("said", ["Yes", " ", "x" * 700])
def test_an_answer_that_cannot_be_a_line_is_refused_and_nothing_is_stored(said):
    app = Application()
    with pytest.raises(InputError):
        app.say("ECMO", "yes", said)
    assert (app.runs.facts(CV), app.run.view.marks) == ([], [])


def test_the_person_can_dispute_a_verdict_either_way():
    app = Application()
    first = app.run
    assert app.say("NMC", "no").score < first.score
    app.say("ECMO", "shown", line=MEDICATION)
    assert (app.support("NMC").verdict, app.support("ECMO").evidence) == ("missing", (MEDICATION,))


def test_a_coach_words_the_questions_and_a_line_that_says_more_than_the_answer_is_only_offered():
    script = strong_model([part(TITLE, MEDICATION, MENTORING, ROTA)], untrue=["Led"])
    written = {"ecmo": "Cared for about 4 patients on ECMO.", "thirty": "Led medication rounds for 30 patients."}

    def reply(sent):
        if sent.schema["title"] == "Questions":
            return {"questions": [{"id": row[1:10], "question": "Did you?"} for row in tagged(sent, "points")]}
        if sent.schema["title"] == "AnswerLines":
            rows = tagged(sent, "new_answers")
            return {"lines": [{"id": r[1:10], "text": text} for r in rows for key, text in written.items() if key in r]}
        return script(sent)

    with ScriptedServer(default=reply) as server:
        app = Application(server=server)
        assert coach.needs_wording(app.run)
        run = app.do(coach.word, KEYS)
        figure = next(q for q in coach.questions(run) if q.kind == "figure" and q.line.id == MEDICATION)
        assert coach.wordings(run)[figure.id].question == "Did you?"
        gap = about_requirement(app.support("ECMO"))
        answers = [Answer(gap, "yes", "yeah did ecmo, 4 or so", ASSISTANT), Answer(figure, "yes", "thirty a shift")]
        run = app.do(coach.answer, answers, KEYS)
        assert "Amara" not in str([sent.text for sent in server.requests])
    assert "(2016 - 2019)\n- Cared for about 4 patients on ECMO." in run.final.text
    assert app.row("about 4").sources == ["did ecmo, 4 or so"]
    assert ("in Epic (thirty a shift)" in run.final.text, app.row("Led").state) == (True, "blocked")
    assert not coach.needs_wording(run)


def test_stopping_after_an_answer_keeps_the_finished_cv():
    script, asked, done = strong_model([part(TITLE, MEDICATION, MENTORING)]), threading.Event(), threading.Event()

    def reply(sent):
        if sent.schema["title"] == "Verdicts" and asked.is_set():
            done.wait(60)
        return script(sent)

    with ScriptedServer(default=reply) as server:
        app = Application(server=server)
        first = app.run
        asked.set()
        coach.answer(app.runs, app.id, first, [Answer(about_requirement(app.support("NMC")), "no")], KEYS)
        app.runs.stop(app.id)
        run = app.run
        done.set()
    assert (run.was_cut_short, run.final.text, run.score) == (True, first.final.text, first.score)
    assert "Linux" not in app.edit("remove", "Linux")


def test_the_person_can_edit_the_list():
    run = Application().do(
        change_requirements, [("Current NMC registration", True), ("Wound care", False), (" ", True)], {}
    )
    assert [(s.requirement.text, s.requirement.importance, s.verdict) for s in run.supports] == [
        ("Current NMC registration", "must", "met"),
        ("Wound care", "nice", "met"),
    ]


def test_a_small_models_letter_keeps_true_sentences_and_drops_inflated_ones():
    def write(sent):
        line = sent.body["messages"][-1]["content"]
        return "I mentored three student nurses on placement." if "Mentored" in line else "I led the ECMO team."

    app = Application()
    assert "Mentored 3 student" in outline(app.run.original, "Nurse", best_evidence(app.run.original, app.run.supports))
    with ScriptedServer(default=write) as server:
        run = app.do(start_piece, "letter", RunSettings(writer=server.choice("ollama")), {})
        app.runs.wait(run.view.annotations[-1][1]["run"])
    letter = attempts(app.runs, run, "letter")[1].output
    assert "I mentored three student nurses" in letter
    assert "ECMO" not in letter
    assert letter.endswith("Amara Okoye\n")
