import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cv.assess.judge import core_phrase, judge
from agents.cv.model import Fact, Requirement
from agents.cv.parse.structure import parse_cv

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
    missing :: Experience with Excel :: Kept spreadsheets of costs.
    missing :: Experience with Java :: Wrote JavaScript.
    missing :: Experience with MySQL :: Tuned Postgres queries.
    met :: Experience with MySQL or PostgreSQL :: Tuned Postgres queries.
    met :: Experience with MySQL or similar :: Tuned Postgres queries.
    met :: Experience with a CRM such as Salesforce :: Logged calls in HubSpot.
    partial :: Experience with Python and Java :: Wrote Python.
    met :: Experience teaching Key Stage 4 :: Taught GCSE maths.
    met :: Experience maintaining the Customer Network :: Maintained the customer network.
    missing :: Experience managing a sales team :: Made sales calls.
    partial :: Experience with Blender :: Followed some Blender tutorials.
    met :: Experience with Zorblax :: Kept orders in Zorblax.
    met :: Experience managing budgets or forecasts :: Managed the forecast.
    met :: Experience planning and delivering lessons :: Planned and taught lessons.
    partial :: Experience managing the rota :: Helped with the rota.
    partial :: Experience managing the rota :: Helped with the weekly staff rota.
    partial :: Experience training staff :: Helped train new staff.
    missing :: Strong management skills :: Managed the post.
    met :: Experience managing the rota :: Helped with the audit and ran the rota.
    met :: Experience supporting residents :: Helped residents with meals.
    partial :: Experience with Kubernetes :: Tried Kubernetes in a hobby project.
    partial :: Experience of interviewing :: Sat in on interviews.
    missing :: Experience with SAP :: Never used SAP.
    met :: Forklift experience :: Drove a forklift with no accidents.
    met :: Experience managing a team :: Led six cooks.
    missing :: Experience managing a team :: Managed stock for the team.
    missing :: Line management experience :: Advised line managers.
    missing :: Finance experience :: Built dashboards for the finance team.
    missing :: Construction experience :: Delivered parts to construction sites.
    missing :: Experience planning routes :: Followed routes planned by the transport office.
    missing :: Nursing experience :: Booked taxis for nurses.
    missing :: Presentation skills :: Answered the door.
    partial :: Experience leading teams of 10 or more :: Led a team of six.
    met :: Experience leading teams of 10 or more :: Led a team of 14.
    partial :: AWS certification :: Deployed services on AWS.
    partial :: Experience as a head chef :: Covered for the head chef.
    met :: 3+ years of payroll experience :: Ran the payroll.
    partial :: At least five years of payroll experience :: Ran the payroll.
    missing :: 2 years of welding experience :: Ran the payroll.
    met :: Erfahrung in der Lohnabrechnung :: Ran the payroll.
    """),
)
def test_what_a_line_of_work_shows(verdict, requirement, line):
    check(verdict, requirement, f"{JOB}- {line}\n")


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: Experience with Python :: Python, SQL, Rust (learning)
    partial :: Experience with Rust :: Python, SQL, Rust (learning)
    partial :: Experience with Go :: Learning: Rust, Go
    partial :: Advanced Excel skills :: Excel
    met :: Basic Life Support certificate :: BLS, wound care
    missing :: Advanced Life Support certificate :: BLS certified
    partial :: A first aid certificate :: First aid certificate, expired 2022
    partial :: A first aid certificate :: First aid certificate (valid until 2019)
    met :: A first aid certificate :: First aid certificate (valid until 2099)
    met :: A CSCS card :: CSCS card, forklift licence (expired)
    met :: Level 2 food hygiene certificate :: Level 3 Food Safety certificate
    partial :: Level 3 food hygiene certificate :: Level 2 Food Safety certificate
    met :: An NMC registered nurse :: NMC registered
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
    met :: A degree in science :: BSc Physics, University of Leeds, 2018
    met :: Degree in a quantitative field :: BSc Physics, University of Leeds, 2018
    met :: Degree in chemistry or a related subject :: BSc Physics, University of Leeds, 2018
    partial :: A master's degree in physics :: BSc Physics, University of Leeds, 2018
    partial :: A degree in economics :: BA History, London School of Economics, 2018
    partial :: A degree in science :: Bachelor of Science in Marketing, Ohio State University, 2018
    partial :: A degree :: BA History, Open University (expected 2099)
    missing :: A degree :: Certified Scrum Master, 2020
    partial :: A bachelor's degree :: Associate of Arts, Quincy College, Boston, MA, 2018
    met :: MBA :: Master of Business Administration, Rice University, 2018
    partial :: MBA :: MSc Physics, University of Leeds, 2018
    partial :: Marketing experience :: BA Marketing, University of Leeds, 2018
    """),
)
def test_what_a_course_shows(verdict, requirement, line):
    check(verdict, requirement, f"{JOB}\nEDUCATION\n{line}\n")


@pytest.mark.parametrize(
    ("verdict", "requirement", "line"),
    rows("""
    met :: Erfahrung in der Rechnungsprüfung :: Prüfte die Eingangsrechnungen.
    met :: Führungserfahrung :: Leitete ein Team mit acht Mitarbeitern.
    missing :: Führungserfahrung :: Führte Gespräche mit Kunden.
    missing :: Führungserfahrung :: Leitete zwei Auszubildende an.
    partial :: Erfahrung in der Leitung von Projekten :: Wirkte an einem Projekt mit.
    met :: Experience with stocktaking :: Durchführung der Inventur.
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


def test_wordings_pair_the_adverts_term_with_the_cvs():
    cv = f"{JOB}- Gave IV medication.\n- Tracked costs in Excel.\n"
    found = [support(text, cv).wordings[0] for text in ("Intravenous medication", "Confident with spreadsheets")]
    assert [(w.cv_term, w.advert_term, w.same) for w in found] == [
        ("IV", "Intravenous", True),
        ("Excel", "spreadsheets", False),
    ]


def test_a_choice_or_a_helping_hand_is_never_certain():
    cv = f"{JOB}- Wrote Python.\n- Contributed to a React dashboard.\n"
    found = [support(text, cv) for text in ("Python", "Python or Java", "Experience with React")]
    assert [(one.verdict, one.certain) for one in found] == [("met", True), ("met", False), ("met", False)]


def test_a_mention_in_passing_is_not_certain():
    assert not support("Experience of stock control", f"{JOB}- Made tea during the stocktake.\n").certain
    assert support("Experience of stock control", f"{JOB}- Did the stocktake.\n").certain


@pytest.mark.parametrize(
    ("requirement", "cv"),
    [
        ("Security experience", f"{JOB}- Passed a security check.\n"),
        ("Experience in project management", f"{JOB}- Attended training in project management.\n"),
        ("Experience in IT support", f"{JOB}- Asked the IT team to reset my password.\n"),
        ("Experience selling software", f"{JOB}- Sold garden tools.\n"),
        ("Experience managing software projects", f"{JOB}- Managed building projects.\n"),
        ("Erfahrung in der Buchhaltung", f"{GERMAN}- Rechnungen in die Buchhaltung gebracht.\n"),
        ("Erfahrung im Beschwerdemanagement", f"{GERMAN}- Beschwerden an die Leitung weitergegeben.\n"),
        ("有员工培训经验", f"{CHINESE}- 参加公司组织的员工培训。\n"),
        ("有投诉处理经验", f"{CHINESE}- 把客户投诉转交给客服部门。\n"),
        ("有团队管理经验", f"{CHINESE}- 每月统计员工出勤。\n"),
    ],
)
def test_naming_a_kind_of_work_is_not_doing_it(requirement, cv):
    assert support(requirement, cv).verdict != "met"


def test_what_was_done_beside_a_course_still_counts():
    assert support("Payroll experience", f"{JOB}- Completed a course in Excel and ran the payroll.\n").verdict == "met"


def test_a_german_participle_shows_its_verb():
    cv = f"{GERMAN}- Aufträge mit dem Scanner zusammengestellt.\n"
    assert support("Erfahrung in der Kommissionierung", cv).verdict == "met"


def test_everyday_words_stand_in_for_each_other():
    assert support("Experience of liaising with physicians", f"{JOB}- Briefed doctors.\n").verdict == "met"


def test_a_trait_needs_an_example():
    assert support("Attention to detail", f"{JOB}\nSKILLS\nAttention to detail\n", kind="trait").verdict == "partial"
    assert support("Attention to detail", f"{JOB}- Spotted errors in invoices.\n", kind="trait").verdict == "met"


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


class Credulous:
    """Models that find everything alike and everything proved."""

    def __init__(self):
        self.pairs = []

    def embed(self, texts, multilingual=False):
        return np.ones((len(texts), 1))

    def entail(self, pairs):
        self.pairs += pairs
        return np.array([[0.999, 0.001, 0]] * len(pairs))


@pytest.mark.parametrize(
    ("requirement", "line", "certain"),
    [
        ("Experience designing REST APIs", "Built REST APIs.", False),
        ("Experience developing REST APIs", "Built REST APIs.", True),
        ("Experience supervising students", "Mentored 3 students.", False),
        ("Experience supervising students", "Oversaw 3 students.", True),
    ],
)
def test_a_stronger_verb_than_the_cvs_is_met_but_not_certain(requirement, line, certain):
    found = support(requirement, f"{JOB}- {line}\n", models=Credulous())
    assert (found.verdict, found.certain) == ("met", certain)


def test_a_chinese_sign_is_certain_only_with_the_models_agreement():
    cv = f"{CHINESE}- 安排领导出差的机票和酒店。\n"
    assert [support("有差旅安排经验", cv, models=models).certain for models in (None, Credulous())] == [False, True]


def test_a_models_word_alone_is_met_but_not_certain():
    found = support("Experience of mailroom duties", JOB, models=Credulous())
    assert (found.verdict, found.certain) == ("met", False)


@pytest.mark.parametrize(
    "requirement",
    ["Experience with Cerner", "A first aid certificate", "Fluent French", "A degree", "Experience managing staff"],
)
def test_no_model_can_supply_a_name_a_credential_or_a_team(requirement):
    models = Credulous()
    assert support(requirement, JOB, models=models).verdict == "missing"
    assert models.pairs == []


class ConvincedOnlyByTwoLines(Credulous):
    def __init__(self, wordings=("I have experience", "My work")):
        super().__init__()
        self.wordings = wordings

    def entail(self, pairs):
        sure = [claim.startswith(self.wordings) and "post" in lines and "vans" in lines for lines, claim in pairs]
        return np.array([[0.99, 0.01, 0] if one else [0, 1, 0] for one in sure]).reshape(-1, 3)


TWO_LINES = f"{JOB}- Booked the vans.\n"


def test_several_lines_can_meet_a_long_requirement_together():
    requirement = "Experience routing inbound parcels to outlying depots"
    found = support(requirement, TWO_LINES, models=ConvincedOnlyByTwoLines())
    assert (found.verdict, found.certain, len(found.evidence)) == ("met", False, 2)
    assert support(requirement, TWO_LINES, models=ConvincedOnlyByTwoLines(("I have experience",))).verdict == "partial"


@pytest.mark.parametrize(
    "requirement",
    ["Experience routing inbound parcels through Zorblax", "Experience managing staff at outlying parcel depots"],
)
def test_lines_read_together_supply_no_name_or_team(requirement):
    assert support(requirement, TWO_LINES, models=ConvincedOnlyByTwoLines()).verdict == "missing"


@pytest.mark.parametrize(
    ("text", "language", "phrase"),
    [
        ("Experience of working nights", "en", "working nights"),
        ("At least 3 years' experience in payroll is essential.", "en", "payroll"),
        ("Knowledge of Good Manufacturing Practice", "en", "Good Manufacturing Practice"),
        ("Strong user experience", "en", "user experience"),
        ("Erfahrung in der Schichtplanung", "de", "Schichtplanung"),
        ("有团队管理经验", "zh", "团队管理"),
    ],
)
def test_core_phrase(text, language, phrase):
    assert core_phrase(text, language) == phrase


WORDS = (
    "experience of and or , ( ) / 3 years degree French licence managing Excel no such as 或 经验 证 und -kenntnisse %"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join), st.sampled_from([JOB, GERMAN, CHINESE]))
def test_any_wording_gets_a_verdict_with_real_evidence(text, cv):
    cv = f"{cv}- {text}\n"
    found = support(text, cv, [Fact(id="F1", text=text[::-1], requirement=text[:9])], Credulous())
    assert core_phrase(text) in text
    assert set(found.evidence) <= {"F1", *(line.id for line in parse_cv(cv).lines)}
    assert bool(found.evidence) == (found.verdict != "missing")
    assert found.reason.endswith(".")
