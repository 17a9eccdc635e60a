"""The fitted scorer, on rewrites that it was not fitted to."""

from agents.cv.parse.structure import parse_cv
from agents.cv.verify import check_text
from agents.models import small

FAITHFUL = {
    "Helped with the weekly staff rota.": "Assisted with the weekly staff rota.",
    "Gave oral and IV medication and recorded it in Epic.": "Gave oral and IV medication, logging it in Epic.",
    "Tracked stock in Excel.": "Monitored stock in Excel.",
}
INFLATED = {
    "Helped with the weekly staff rota.": "Owned the weekly staff rota.",
    "up to 8 patients": "over 8 patients",
    "Tracked stock in Excel.": "Tracked stock and budgets in Excel.",
    "first aid (expired 2022)": "first aid",
}


def test_rewording_passes_and_inflation_is_put_to_the_person(cv, text):
    models = small.load()
    for old, new in FAITHFUL.items():
        assert check_text(cv, text.replace(old, new), (), models) == []
    for old, new in INFLATED.items():
        [found] = check_text(cv, text.replace(old, new), (), models)
        assert found.status == "unproved"
        assert "Your CV says" in found.reason


def test_a_skill_that_was_only_supplied_is_not_the_persons():
    text = "Ida Brandt\n\nEXPERIENCE\nAgent, Norr Ltd, 2019 - 2024\n- Found tutors for organic chemistry students.\n"
    edited = text.replace("EXPERIENCE", "SUMMARY\nExperienced in organic chemistry.\n\nEXPERIENCE")
    assert len(check_text(parse_cv(text), edited, (), small.load())) == 1


def test_without_models_every_rewording_is_put_to_the_person(cv, text):
    for old, new in (*FAITHFUL.items(), *INFLATED.items()):
        assert [found.status for found in check_text(cv, text.replace(old, new))] == ["unproved"]
    assert check_text(cv, text.replace("Mentored 3", "Mentors three")) == []
