"""What code blocks, and what it must leave to the check of meaning."""

import pytest

from agents.cv.model import Fact, Line
from agents.cv.verify import check_facts


def rewritten(cv, old, text, facts=()):
    source = next(line for line in cv.lines if old in line.text)
    sources = (source.id, *(fact.id for fact in facts))
    return check_facts(source.model_copy(update={"text": text, "sources": sources}), cv, facts)


@pytest.mark.parametrize(
    ("old", "text"),
    [
        ("Mentored", "Guided three students through their placements."),
        ("Gave oral", "Administered oral and intravenous medication, documenting it in EPIC."),
        ("Tracked", "Monitored stock in Microsoft Excel."),
        ("Took part", "Helped with an audit that lowered falls by 12 percent."),
        ("NMC", "Clinical Skills: Venepuncture, Wound Care, Medication Administration"),
        ("NMC", "Nursing and Midwifery Council registration"),
        ("Registered nurse", "RN with over nine years in care and a Bachelor of Science in Adult Nursing."),
        ("Staff Nurse", "Staff Nurse | Paradigm Health | Mar 2019 – Jun 2025"),
    ],
)
def test_a_faithful_rewrite_is_not_stopped(cv, old, text):
    assert rewritten(cv, old, text).status == "proved"


@pytest.mark.parametrize(
    ("old", "text", "named"),
    [
        ("Mentored", "Mentored 5 student nurses.", "5"),
        ("Mentored", "Mentored five student nurses.", "five"),
        ("Mentored", "Mentored 3 student nurses, cutting falls by 12%.", "Rosewood"),
        ("Gave oral", "Recorded medication in Cerner.", "Cerner"),
        ("Supported elderly", "Recorded residents' meals in Epic.", "not under this job"),
        ("NMC", "NMC registered, ECMO", "ECMO"),
        ("Registered nurse", "Registered nurse with 12 years of experience.", "12 years"),
        ("Registered nurse", "Registered nurse with an MSc.", "MSc"),
        ("Staff Nurse", "Staff Nurse, Paradigm Health, Leeds (March 2018 - June 2025)", "dates"),
        ("Staff Nurse", "Nurse, Paradigm Health, Leeds (March 2019 - June 2025)", "Staff"),
    ],
)
def test_a_wrong_fact_is_named(cv, old, text, named):
    found = rewritten(cv, old, text)
    assert found.status == "unfounded"
    assert named in found.reason


def test_an_answer_counts_under_its_own_job_unless_it_is_a_denial(cv):
    nurse, assistant = (entry.id for entry in cv.entries[:2])
    fact = Fact(
        id="F1", text="I charted in Cerner for 1500 patients, and cut waits from 40 to 10 minutes.", entry=nurse
    )
    text = "Charted 1,500 patients in Cerner and cut waits by 75%."
    assert rewritten(cv, "Gave oral", text, [fact]).status == "proved"
    for update in ({"entry": assistant}, {"denied": True}):
        assert rewritten(cv, "Gave oral", text, [fact.model_copy(update=update)]).status == "unfounded"


def test_a_new_job_is_unfounded(cv):
    line = Line(id="N1", text="Ward Sister, City Hospital, 2012 - 2015", kind="entry", section="experience")
    assert check_facts(line, cv).status == "unfounded"
