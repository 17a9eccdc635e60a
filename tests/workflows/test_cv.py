"""The CV loop on the built-in models."""

import re
from pathlib import Path

import pytest

from agents.cv.parse.structure import parse_cv
from agents.cv.verify import check_text
from agents.errors import ModelError
from agents.models import small
from tests.cv_support import CV, HOPELESS, JOB, NURSE, RETAIL, draft, scores, tailored
from tests.scripted import Scripted

CASES = Path(__file__).parents[2] / "benchmarks/cases/tuning"


def case(name):
    return tuple((CASES / name / file).read_text(encoding="utf-8") for file in ("cv.txt", "job.txt"))


@pytest.mark.parametrize(
    "documents",
    [NURSE, RETAIL, *map(case, ("nurse", "chef", "developer", "logistics-de", "accountant-zh"))],
    ids=range(7),
)
async def test_a_run_ends_above_its_first_score_with_nothing_untrue_and_no_job_lost(documents):
    result = await tailored(*documents)
    original, text = parse_cv(documents[0]), draft(result).text
    assert (
        scores(result)[0] < result.state["review"]["score"] == max(scores(result)) <= result.state["review"]["ceiling"]
    )
    assert all(line.text in text for line in original.lines if line.kind in ("name", "contact", "entry"))
    assert check_text(original, text, (), small.load()) == []


@pytest.mark.parametrize("job", ["We are looking for a flute teacher", HOPELESS[1]])
async def test_a_hopeless_match_stays_low_and_gains_no_music(job):
    result = await tailored(HOPELESS[0], job, target=0.8)
    assert max(scores(result)) < 0.3
    assert not result.passed
    assert not re.search("flute|music|teach|piano", draft(result).text, re.IGNORECASE)


async def test_the_tailor_leads_with_evidence_and_uses_the_adverts_terms():
    text = draft(await tailored()).text
    assert text.index("Mentored 3") < text.index("Helped with the weekly")
    assert "intravenous (IV) medication" in text
    assert "Staff Nurse with 6 years of experience" in text
    assert "Paradigm Health" in text
    assert "Managed disruptive behaviour" in text


async def test_a_summary_can_join_two_activities():
    text = draft(await tailored(*case("teacher"))).text
    assert re.search(r"including .*communicating with families and running", text)


async def test_an_adverts_capitals_and_adjectives_do_not_spoil_the_wording():
    job = "Nurse\n\nRequirements\n- Intravenous drug administration\n- Computer literate\n"
    text = draft(await tailored(job=job)).text
    assert "oral and intravenous (IV) medication" in text
    assert not re.search(r"intravenous[.,]|literate", text)


async def test_a_list_of_the_adverts_keywords_scores_below_a_real_cv():
    keywords = "Kim Lee\n\nSKILLS\n" + JOB.split("Requirements\n")[1]
    assert max(scores(await tailored(keywords))) < scores(await tailored(max_revisions=0))[0]


async def test_a_senior_post_can_have_a_higher_target():
    senior = await tailored(target=0.1, senior_target=0.9, max_revisions=0)
    junior = await tailored(job=JOB.replace("Senior ", ""), target=0.1, senior_target=0.9, max_revisions=0)
    assert (senior.reviews[0].target, senior.passed, junior.passed) == (0.9, False, True)


async def test_without_the_small_models_it_goes_on_with_rules_and_says_so(monkeypatch):
    def unreachable(*_, **__):
        raise ModelError("The built-in models could not be downloaded.")

    monkeypatch.setattr(small, "load", unreachable)
    events = []
    result = await tailored(on_event=events.append)
    assert result.state["judged_by"] == "rules alone"
    assert any("rules alone" in event.text for event in events if event.type == "noticed")
    assert max(scores(result)) > scores(result)[0]


async def test_a_panel_keeps_each_reviewers_score():
    review = (await tailored(workflow="cv-panel")).reviews[0].review
    members = {name: member.score for name, member in review.members.items()}
    assert list(members) == ["recruiter", "hiring manager", "teammate"]
    assert len(set(members.values())) == 3
    assert review.score == pytest.approx(sum(members.values()) / 3, abs=1e-4)


async def test_the_textbook_loop_keeps_an_invention_and_reports_it():
    invented = CV.replace("wound care", "wound care, ECMO")
    model = Scripted({"feedback": "No ECMO.", "score": 40}, invented, {"feedback": "Good.", "score": 90})
    result = await tailored(model=model, workflow="cv-classic", target=0.8)
    model.assert_used_up()
    assert (result.stop.code, result.state["draft"]) == ("target", invented.strip())
    assert ["ECMO" in finding["line"] for finding in result.state["audits"][0]["findings"]] == [True]


async def test_a_small_model_only_rewords_single_lines_and_never_lowers_the_score():
    def reword(request):
        asked = request.messages[-1].content
        return (
            "Administered oral and intravenous medication and recorded it in Epic."
            if "Epic" in asked
            else "Supervising students."
        )

    model = Scripted(*[reword] * 8)
    model.small = True
    result = await tailored(model=model)
    assert all(request.schema is None for request in model.requests)
    assert "- Administered oral and intravenous medication" in draft(result).text
    assert "Supervising students." not in [change.text for change in draft(result).changes]
    assert max(scores(result)) >= max(scores(await tailored()))
