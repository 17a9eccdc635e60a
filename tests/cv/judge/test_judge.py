import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.cv.assess.judge import judge
from agents.cv.model import Fact, Requirement
from agents.cv.parse.structure import parse_cv
from agents.models import small

JOB = "Sam Lee\nsam@example.org\n\nEXPERIENCE\nOffice Clerk, Acme Ltd (2019 - 2023)\n- Sorted the post.\n"
GERMAN = "Eva Roth\n\nBERUFSERFAHRUNG\nAngestellte, Acme GmbH (2019 - 2023)\n- Sortierte die Post für das Haus.\n"
CHINESE = "王芳\n\n工作经历\n2019.01 - 2023.01 杭州远帆贸易有限公司 职员\n- 收发信件并登记来访人员。\n"


def support(requirement, cv, facts=(), models=None, kind="skill"):
    asked = Requirement(id="R1", text=requirement, source=requirement, kind=kind)
    return judge([asked], parse_cv(cv), facts, models)[0]


def check(verdict, requirement, cv):
    found = support(requirement, cv)
    assert found.verdict == verdict, found.reason
    assert bool(found.evidence) == (found.verdict != "missing")
    assert found.verdict == "met" or not found.certain


def rows(table):
    return [tuple(cell.strip() for cell in row.split(" :: ")) for row in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: Experience with spreadsheets :: Tracked costs in Excel.
    missing :: Experience with Java :: Wrote JavaScript.
    missing :: Experience with MySQL :: Tuned Postgres queries.
    met :: Experience with MySQL or PostgreSQL :: Tuned Postgres queries.
    missing :: Experience with C :: Reported to the C-suite.
    met :: Experience with Zorblax :: Kept orders in Zorblax.
    partial :: Experience managing the rota :: Helped with managing the rota.
    partial :: Experience with Kubernetes :: Tried Kubernetes in a hobby project.
    missing :: Experience with SAP :: Never used SAP.
    partial :: Experience leading teams of 10 or more :: Led a team of six.
    met :: Experience leading teams of 10 or more :: Led a team of 14.
    met :: 3+ years of payroll experience :: Ran the payroll.
    partial :: At least five years of payroll experience :: Ran the payroll.
    missing :: 2 years of welding experience :: Ran the payroll.
    """),
)
def test_what_a_line_of_work_shows_without_models(verdict, requirement, line):
    check(verdict, requirement, f"{JOB}- {line}\n")


def test_the_models_find_other_words_and_not_mere_mentions():
    cv = f"{JOB}- Handled shopper complaints.\n- Hired bricklaying apprentices.\n- Sold Ansible workshops.\n"
    asked = ["Experience resolving customer complaints", "Bricklaying experience", "Experience with Ansible"]
    found = [support(text, cv, models=small.load()) for text in asked]
    assert [(one.verdict, one.certain) for one in found] == [("met", False), ("missing", False), ("missing", False)]


class Undecided:
    def __getitem__(self, reader):
        return 0, 1


def test_a_doubtful_verdict_is_unsure_and_cites_its_line(monkeypatch):
    monkeypatch.setattr("agents.cv.assess.judge.showing.arrays", lambda name: Undecided())
    found = support("Experience sorting post", JOB)
    assert (found.verdict, found.unsure, len(found.evidence)) == ("partial", True, 1)


def test_only_the_very_words_are_certain():
    cv = f"{JOB}- Wrote Python.\n- Contributed to a React dashboard.\n"
    assert [support(text, cv).certain for text in ("Python", "Python or Java", "React")] == [True, False, False]


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: Experience with Python :: Python, SQL, Rust (learning)
    partial :: Experience with Rust :: Python, SQL, Rust (learning)
    partial :: Experience with Go :: Learning: Rust, Go
    partial :: A first aid certificate :: First aid certificate, expired 2022
    partial :: A first aid certificate :: First aid certificate (valid until 2019)
    met :: A first aid certificate :: First aid certificate (valid until 2099)
    met :: A CSCS card :: CSCS card, forklift licence (expired)
    met :: Level 2 food hygiene certificate :: Level 3 Food Safety certificate
    partial :: Level 3 food hygiene certificate :: Level 2 Food Safety certificate
    met :: Fluent French :: Fluent in German, French and Dutch
    met :: Fluent French :: French and German (fluent)
    partial :: Fluent French :: Fluent German and basic French
    partial :: German at C1 level :: German (B2), French (C2)
    met :: Conversational Spanish :: Spanish - B2
    missing :: Fluent French :: French cuisine
    met :: A full driving licence :: Category C+E licence
    met :: HGV Class 2 licence :: Category C+E licence
    missing :: Class 1 licence :: Category C licence
    partial :: A driving licence :: Provisional driving licence
    partial :: A clean driving licence :: Full driving licence (3 points)
    partial :: Class A CDL with hazmat endorsement :: Class A CDL
    """),
)
def test_what_a_list_of_skills_shows(verdict, requirement, line):
    check(verdict, requirement, f"{JOB}\nSKILLS\n{line}\n")


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: A bachelor's degree :: MSc Physics, University of Leeds, 2018
    partial :: A master's degree in physics :: BSc Physics, University of Leeds, 2018
    partial :: A degree in economics :: BA History, London School of Economics, 2018
    partial :: A degree :: BA History, Open University (expected 2099)
    missing :: A degree :: Certified Scrum Master, 2020
    partial :: A bachelor's degree :: Associate of Arts, Quincy College, Boston, MA, 2018
    met :: A degree :: Licenciatura en Derecho, Universidad de Sevilla, 2018
    met :: MBA :: Master of Business Administration, Rice University, 2018
    partial :: MBA :: MSc Physics, University of Leeds, 2018
    """),
)
def test_what_a_course_shows(verdict, requirement, line):
    check(verdict, requirement, f"{JOB}\nEDUCATION\n{line}\n")


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: 有增值税申报经验 :: 每月申报增值税。
    partial :: 主导过年度审计 :: 协助完成年度审计。
    missing :: 熟练使用SAP :: 使用用友处理账款。
    partial :: 熟练使用Revit :: 了解Revit基本操作。
    partial :: 5年以上招聘经验 :: 负责招聘。
    met :: 三年以上招聘经验 :: 负责招聘。
    """),
)
def test_german_and_chinese(verdict, requirement, line):
    check(verdict, requirement, f"{GERMAN if line[0].isascii() else CHINESE}- {line}\n")


def test_a_degree_meets_a_list_of_routes_that_starts_with_one():
    cv = f"{JOB}\nEDUCATION\nBA History, Leeds University, 2018\n"
    check("met", "A bachelor's degree, or an associate degree with two years of experience", cv)


def test_overlapping_jobs_count_once():
    cv = f"{JOB}- Ran the payroll.\nPayroll Clerk, Beta Ltd (2020 - 2023)\n- Paid 40 staff.\n"
    assert (
        support("6 years of payroll experience", cv).reason == "Your jobs show about 4 years of the 6 years asked for."
    )


def test_a_bare_list_of_keywords_meets_nothing():
    cv = "Sam Lee\n\nSKILLS\nPython, payroll, staff scheduling\nFluent French\nExperience supervising staff\n"
    asked = ["Experience with Python", "Fluent French", "Experience supervising staff"]
    assert [support(text, cv).verdict for text in asked] == ["partial"] * 3


@pytest.mark.parametrize(
    ("verdict", "requirement", "answer"),
    rows("""
    met :: Experience with ECMO :: Yes, for two years on the cardiac unit.
    met :: Experience with ECMO :: I ran ECMO circuits without incident.
    met :: Experience with ECMO :: I have not done it since May, but I ran ECMO for a year.
    missing :: Experience with ECMO :: No
    missing :: Experience with ECMO :: I have never done that.
    missing :: Experience with ECMO :: I don't have any ECMO experience.
    partial :: Experience with ECMO :: I am keen to learn it.
    partial :: Experience with Cerner :: I used Epic every day.
    partial :: Experience managing budgets :: I helped with the budget.
    partial :: 5 years of payroll experience :: I did payroll for two years.
    met :: 5 years of payroll experience :: I did payroll for six years.
    partial :: Fluent French :: My French is basic.
    met :: Fluent French :: I grew up in Lyon.
    partial :: A master's degree :: I have a BSc.
    partial :: A first aid certificate :: I had one, but it expired.
    """),
)
def test_an_answer_counts_unless_its_words_take_it_back(verdict, requirement, answer):
    found = support(requirement, JOB, [Fact(id="F1", text=answer, requirement=requirement)])
    assert (found.verdict, found.evidence) == (verdict, () if verdict == "missing" else ("F1",))


def test_a_denial_earns_nothing_and_a_statement_serves_any_requirement():
    denial = Fact(id="F1", text="Experience with ECMO", requirement="Experience with ECMO", denied=True)
    assert support("Experience with ECMO", JOB, [denial]).verdict == "missing"
    assert support("ECMO", JOB, [denial]).verdict == "missing"
    assert support("Spreadsheets", JOB, [Fact(id="F2", text="I use Excel daily.")]).evidence == ("F2",)


WORDS = (
    "experience of and or , ( ) / 3 years degree French licence managing Excel no such as 或 经验 证 und -kenntnisse %"
)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join), st.sampled_from([JOB, GERMAN, CHINESE]))
def test_any_wording_gets_a_verdict_with_real_evidence(text, cv):
    cv = f"{cv}- {text}\n"
    found = support(text, cv, [Fact(id="F1", text=text[::-1], requirement=text[:9])])
    assert set(found.evidence) <= {"F1", *(line.id for line in parse_cv(cv).lines)}
    assert bool(found.evidence) == (found.verdict != "missing")
    assert found.reason.endswith(".")
