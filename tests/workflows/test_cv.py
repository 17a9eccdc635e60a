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
@pytest.mark.slow
async def test_a_run_ends_no_lower_than_it_began_with_nothing_untrue_and_no_job_lost(documents):
    result = await tailored(*documents)
    original, text = parse_cv(documents[0]), draft(result).text
    assert (
        scores(result)[0] <= result.state["review"]["score"] == max(scores(result)) <= result.state["review"]["ceiling"]
    )
    assert all(line.text in text for line in original.lines if line.kind in ("name", "contact", "entry"))
    assert check_text(original, text, (), small.load()) == []


@pytest.mark.parametrize("job", ["We are looking for a flute teacher", HOPELESS[1]])
async def test_a_hopeless_match_stays_low_and_gains_no_music(job):
    result = await tailored(HOPELESS[0], job, target=0.8)
    assert result.state["review"].get("match", 0) < 0.2
    assert "poor fit" in result.state["review"]["feedback"]
    assert not result.passed
    assert not re.search("flute|music|teach|piano", draft(result).text, re.IGNORECASE)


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
    assert result.error is None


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


async def test_a_small_model_only_offers_rewordings_so_its_download_is_the_built_in_one():
    cv = CV.replace("Moved patients between wards.", "Responsible for the moving of patients between wards.")
    model = Scripted(*["Moved patients between wards."] * 6)
    model.small = True
    result = await tailored(cv, model=model)
    assert all(request.schema is None for request in model.requests)
    assert draft(result).text == draft(await tailored(cv)).text
    assert ("Moved patients between wards.", "held") in [(c.text, c.status) for c in draft(result).changes]
