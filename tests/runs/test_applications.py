"""Applications, and what goes with a CV: the marked advert, the letter and the interview questions."""

import csv
import io
import time
from datetime import date

import pytest

from agents.cv.assess.highlights import highlighted, showing
from agents.cv.export.files import export_letter
from agents.cv.parse.structure import parse_cv
from agents.documents.read import read_document
from agents.runs.access import policy
from agents.runs.applications.checks import check_for
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.applications.pack import attempts, keep_letter, left_out_of, letter_of, questions_of, start_piece
from agents.runs.applications.tracking import as_csv, mark_sent
from agents.runs.service import LOCAL_OWNER, NotFound, Runs, RunSettings, Upload
from agents.runs.store import retention, schema
from agents.runs.store.applications import Details
from agents.runs.store.database import database
from tests import cv_support
from tests.cv_support import CV, MENTORING, RESIDENTS, pack_model
from tests.scripted_server import ScriptedServer

JOB = cv_support.JOB.replace("\n\n", "\nEmployer: Wharfe Clinic\n\nOur ward has 20 beds.\n\n", 1)
PDF = Upload("cv.pdf", b"as it was sent")


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("REDRAFT_CACHE", str(tmp_path / "no-models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def runs(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    return Runs(LOCAL_OWNER)


def tailored(runs, job=JOB, cv=CV, link=""):
    run_id = start_cv_run(runs, cv, job, CvOptions(max_revisions=0), RunSettings(), {}, link=link)
    runs.wait(run_id)
    return run_id


def asked_for(runs, run_id, piece, server):
    run = CvRun(runs.view(run_id))
    start_piece(runs, run_id, run, piece, RunSettings(writer=server.choice()), {"openai/scripted": "test-key"})
    runs.wait(runs.view(run_id).annotations[-1][1]["run"])
    return attempts(runs, CvRun(runs.view(run_id)), piece)


def stored():
    tables = (schema.applications, schema.application_runs, schema.sent_files)
    with database().read() as connection:
        return [len(connection.execute(table.select()).all()) for table in tables]


def test_runs_for_one_job_sit_together_and_examples_are_not_the_persons(runs):
    first, second = tailored(runs), tailored(runs, JOB + "- Wound care\n", link="https://jobs.example/1")
    tailored(runs, cv_support.NURSE[1], cv_support.NURSE[0])
    (application,) = runs.applications.all()
    assert application.details == Details(
        employer="Wharfe Clinic", role="Senior Staff Nurse", link="https://jobs.example/1"
    )
    assert [run_id for run_id, _ in application.runs] == [second, first]
    assert [cv.text for cv in runs.cvs()] == [CV]
    runs.delete(first)
    runs.delete(second)
    assert stored() == [0, 0, 0]


def test_an_application_is_private_travels_with_its_run_and_can_be_deleted(monkeypatch):
    mara, other = Runs("mara"), Runs("other")
    run_id = tailored(mara)
    mark_sent(mara.applications, mara.applications.of_run(run_id), [PDF], date(2026, 3, 4))
    (sent,) = mara.applications.all()
    mara.applications.keep_files(sent.id, [PDF, Upload("cv.pdf", b"a later one")])
    assert (sent.details.status, sent.details.sent) == ("sent", date(2026, 3, 4))
    assert mara.applications.files(sent.id) == [Upload("cv-2.pdf", b"a later one"), PDF]

    theirs = other.applications
    assert (theirs.all(), theirs.of_run(run_id), theirs.files(sent.id)) == ([], None, [])
    for action in (lambda: theirs.delete(sent.id), lambda: theirs.file_run(run_id, JOB, Details())):
        with pytest.raises(NotFound):
            action()

    copy = theirs.of_run(other.import_run(mara.export_run(run_id)))
    assert (copy.details, theirs.files(copy.id)) == (sent.details, mara.applications.files(sent.id))
    other.delete_everything()
    mara.delete(run_id)
    assert stored() == [1, 0, 2]
    later = time.time() + 8 * retention.DAY
    monkeypatch.setattr(time, "time", lambda: later)
    retention.expire(database())
    assert stored() == [0, 0, 0]


def test_csv_cells_stay_text(runs):
    runs.applications.add(Details(employer="=1+1", role="Cook, nights", notes="@home\nRing Zoë"))
    (row,) = csv.DictReader(io.StringIO(as_csv(runs.applications.all()).decode("utf-8-sig")))
    assert (row["employer"], row["role"], row["notes"], row["sent"]) == (
        "'=1+1",
        "Cook, nights",
        "'@home\nRing Zoë",
        "",
    )


def test_the_advert_is_marked_and_stays_whole(runs):
    run = CvRun(runs.view(tailored(runs)))
    stretches, _ = highlighted(run.advert, run.scores["reviewer"].items)
    marked = {part.text: showing(part.item) for part in stretches if part.item}
    assert "".join(part.text for part in stretches) == run.advert
    assert marked["Experience with ECMO"] == "missing"
    assert marked["Current NMC registration"] != "missing"


def test_a_letter_keeps_only_what_the_cv_and_the_advert_bear_out(runs):
    true = [
        {"text": "I am applying to be a Senior Staff Nurse at Wharfe Clinic."},
        {"text": "Your ward of 20 beds appeals to me.", "advert_quote": "Our ward has 20 beds."},
        {"text": "At Paradigm Health I mentored three student nurses.", "sources": [MENTORING]},
    ]
    untrue = [
        {"text": "I cared for 20 residents.", "sources": [RESIDENTS]},
        {"text": "I ran the ward single-handed.", "sources": [MENTORING]},
        {"text": "Your 90 nurses impress me.", "advert_quote": "We have 90 nurses."},
    ]
    run_id = tailored(runs)
    with ScriptedServer(default=pack_model([true, untrue], untrue=["single-handed"])) as server:
        _, written = asked_for(runs, run_id, "letter", server)
    body = " ".join(sentence["text"] for sentence in true)
    assert written.output == f"Dear Hiring Manager,\n\n{body}\n\nYours faithfully,\nAmara Okoye\n"
    assert [finding.line for finding in left_out_of(written)] == [sentence["text"] for sentence in untrue]
    with ScriptedServer(default=pack_model([untrue], untrue=["single-handed"])) as server:
        (_, failed), standing = asked_for(runs, run_id, "letter", server)
    assert (failed.stop.code, standing.output) == ("error", written.output)

    pdf = export_letter(parse_cv(CV), written.output, employer="Wharfe Clinic", role="Nurse").files["pdf"]
    assert pdf.name == "Amara-Okoye-Letter-Wharfe-Clinic-Nurse.pdf"
    assert "amara.okoye@example.org" in read_document(pdf.data).text
    keep_letter(runs, run_id, standing, "My own words.")
    assert letter_of(CvRun(runs.view(run_id)), standing) == "My own words."


def test_interview_evidence_is_the_persons_own_words(runs):
    questions = [{"question": "How do you teach?", "evidence": [MENTORING, "L99", "L1"]}, {"question": "And ECMO?"}]
    with ScriptedServer(default=pack_model(questions=questions)) as server:
        taught, gap = questions_of(asked_for(runs, tailored(runs), "interview", server)[1])
    assert [quote.text for quote in taught.evidence] == ["Mentored 3 student nurses on placement."]
    assert gap.evidence == ()


def test_check_a_cv_is_charged_to_the_visitors_allowance(monkeypatch):
    edited = parse_cv(CV.replace("Helped with", "Ran"))
    with ScriptedServer(default=pack_model(untrue=["Ran"])) as server:
        monkeypatch.setenv("REDRAFT_OPERATOR_MODEL", "openai/scripted")
        monkeypatch.setenv("REDRAFT_OPERATOR_API_BASE", server.choice().api_base)
        monkeypatch.setenv("REDRAFT_OPERATOR_API_KEY", "test-key")
        before = Runs("mara").tokens_left()
        (found,) = check_for("mara", parse_cv(CV), edited, RunSettings(writer=policy.site_model()), {}, print)
    assert (found.line, found.status) == ("Ran the weekly staff rota.", "unfounded")
    assert Runs("mara").tokens_left() < before
    assert "Okoye" not in server.requests[0].text
