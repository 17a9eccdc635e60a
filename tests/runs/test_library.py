import pytest

from agents.cv.model import Fact
from agents.cv.parse.structure import parse_cv
from agents.runs.service import Runs
from tests.runs.support import CV, PANEL

CHINESE = """王芳
工作经历
会计，华星贸易，2018年 - 2023年
- 负责月度结账和增值税申报，管理应收账款
- 编制年度预算和现金流量表
"""


def job(text, title):
    return next(line.id for line in parse_cv(text).lines if line.text.startswith(title))


@pytest.fixture
def runs():
    mine = Runs("mara")
    mine.save_fact(CV, Fact(id="F1", text="Drove the hotel van", entry=job(CV, "Porter")))
    return mine


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("two hundred", "three hundred"),
        ("Mara Quill", "Mara Quill-Ames"),
        ("mara.quill@example.org", "mara@example.com"),
        ("- Ordered flour", "- Opened the shop\n- Cashed up\n- Ordered flour"),
        ("Hotel Lumen, 2016", "Hotel Lumen Ltd, 2015"),
        ("\n", "\r\n"),
    ],
)
def test_a_fact_follows_its_job_through_a_correction(runs, old, new):
    corrected = CV.replace(old, new)
    assert runs.facts(corrected) == [Fact(id="F1", text="Drove the hotel van", entry=job(corrected, "Porter"))]


def test_facts_survive_a_correction_in_chinese(runs):
    runs.save_fact(CHINESE, Fact(id="F1", text="会用金蝶"))
    assert [fact.text for fact in runs.facts(CHINESE.replace("月度", "每月"))] == ["会用金蝶"]


def test_another_cv_or_another_person_on_the_same_template_has_no_facts(runs):
    assert runs.facts(CV.replace("Mara Quill", "Tom Reed").replace("mara.quill", "tom.reed")) == []
    assert runs.facts("Mara Quill\n\nExperience\nPilot, Northern Air, 2010 - 2015\n- Flew freight") == []


def test_versions_share_facts_until_the_last_is_deleted(runs):
    corrected = CV.replace("ninety", "eighty")
    runs.save_fact(corrected, Fact(id="F2", text="No forklift licence", denied=True))
    runs.save_fact(corrected, Fact(id="F1", text="Drove a van"))
    assert [fact.text for fact in runs.facts(CV)] == ["Drove a van", "No forklift licence"]
    runs.delete_fact(CV, "F1")
    newer, older = runs.cvs()
    runs.delete_cv(older.id)
    assert [fact.id for fact in runs.facts(corrected)] == ["F2"]
    runs.delete_cv(newer.id)
    runs.save_cv(CV)
    assert runs.facts(CV) == []


def test_a_workflow_is_replaced_by_name(runs):
    retitled = PANEL.model_copy(update={"title": "Jury"})
    runs.save_workflow(PANEL)
    runs.save_workflow(retitled)
    assert runs.workflows() == [retitled]
    runs.delete_workflow(PANEL.name)
    assert runs.workflows() == []


def test_a_draft_is_its_owners_alone_and_goes_with_everything_else(runs):
    runs.save_draft("d1", {"title": "Half"})
    runs.save_draft("d1", {"title": "Half done"})
    Runs("tom").delete_draft("d1")
    assert (runs.drafts(), Runs("tom").drafts()) == ({"d1": {"title": "Half done"}}, {})
    runs.delete_everything()
    assert runs.drafts() == {}
