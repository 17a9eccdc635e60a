from agents.cv.assess.health import exact_flaws
from agents.cv.assess.questions import first_page, open_questions, refusal
from agents.cv.model import Requirement, Support
from agents.cv.parse.structure import parse_cv
from tests.cv_support import CV, MEDICATION, MENTORING


def support(text, verdict, *evidence, **more):
    asked = Requirement(id=text, text=text, source=text)
    return Support(requirement=asked, verdict=verdict, evidence=evidence, **more)


def test_many_gaps_leave_room_for_a_conflict_a_doubt_and_a_figure_and_none_is_asked_twice():
    cv = parse_cv(CV.replace("(2016 - 2019)", "(2019 - 2016)"))
    supports = [support(f"Skill {number}", "missing") for number in range(9)]
    supports += [support("Drugs", "met", MEDICATION), support("Students", "met", MENTORING, unsure=True)]
    asked = first_page(open_questions(cv, supports, exact_flaws(cv), []))
    assert [question.kind for question in asked] == ["flaw", "unsure", "gap", "gap", "gap", "figure"]
    assert ("2019 - 2016" in asked[0].line.text, asked[-1].line.id) == (True, MEDICATION)
    later = open_questions(cv, supports, exact_flaws(cv), [refusal(question.subject) for question in asked])
    assert [question.subject for question in later] == [f"Skill {number}" for number in range(3, 9)]
