"""What a line may draw on, and the forms that the built-in tailor writes."""

import pytest

from agents.cv.model import Fact, Line
from agents.cv.parse.structure import parse_cv
from agents.cv.verify import check_line, check_text


def line_with(cv, words):
    return next(line for line in cv.lines if words in line.text)


def rewrite(cv, words, text, facts=()):
    before = line_with(cv, words)
    return check_line(before.model_copy(update={"text": text}), before, cv, facts)


def added(cv, section, text, facts=(), entry=None):
    return check_line(Line(id="N1", text=text, kind="text", section=section, entry=entry), None, cv, facts)


def test_a_fact_cannot_move_to_another_job(cv):
    found = rewrite(cv, "elderly", "Gave IV medication to elderly residents.")
    assert found.status == "unfounded"
    assert "Staff Nurse" in found.reason


def test_two_lines_can_be_merged_but_not_blended(cv):
    assert (
        rewrite(cv, "Mentored", "Mentored 3 student nurses on placement and tracked stock in Excel.").status == "proved"
    )
    assert rewrite(cv, "Mentored", "Mentored 3 student nurses in Excel.").status == "unproved"


def test_a_summary_cannot_take_its_title_from_someone_in_a_jobs_line(text):
    cv = parse_cv(text.replace("Tracked stock in Excel.", "Tracked stock for the pharmacist."))
    assert "not as your own role" in added(cv, "summary", "Pharmacist with experience in wound care.").reason


def test_an_answer_counts_for_its_own_job_only_and_a_denial_never(cv):
    first, second = (line_with(cv, title).id for title in ("Staff Nurse", "Healthcare Assistant"))
    fact = Fact(id="F1", text="Yes, I monitored ECMO patients.", entry=first)
    text = "Monitored ECMO patients."
    assert added(cv, "experience", text, [fact], first).status == "proved"
    assert added(cv, "skills", "ECMO", [fact]).status == "proved"
    assert added(cv, "experience", text, [fact], second).status == "unfounded"
    assert added(cv, "skills", "ECMO", [fact.model_copy(update={"denied": True})]).status == "unfounded"
    assert added(cv, "skills", "ECMO", [Fact(id="F2", text="I have never used ECMO.")]).status == "unfounded"


def test_an_answer_can_lift_a_qualifier(cv):
    fact = Fact(id="F1", text="I ran the weekly staff rota.", entry=line_with(cv, "rota").entry)
    assert rewrite(cv, "rota", "Ran the weekly staff rota.", [fact]).status == "proved"


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("Staff Nurse", "Senior Staff Nurse, Paradigm Health, Leeds (March 2019 - June 2025)"),
        ("Staff Nurse", "Staff Nurse, Paradigm Health, Leeds (January 2019 - June 2025)"),
        ("Staff Nurse", "Staff Nurse, Paradigm Health, Leeds (March 2019 - present)"),
        ("Staff Nurse", "Staff Nurse, Health, Leeds (March 2019 - June 2025)"),
        ("Healthcare Assistant", "Healthcare, Rosewood Care Home (2016 - 2019)"),
        ("BSc", "MSc Adult Nursing, University of Bradford, 2019"),
        ("example.org", "amara@example.org | 07700 900123 | Leeds"),
        ("example.org", "amara.okoye@example.org | 07700 900124 | Leeds"),
        ("example.org", "amara.okoye@example.org | 07700 900123 | London"),
        ("Amara Okoye", "Dr Amara Okoye"),
    ],
)
def test_titles_employers_dates_and_contacts_stay(cv, words, text):
    assert rewrite(cv, words, text).status == "unfounded"


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("skills", "Key skills: Epic, spreadsheets, wound care; medication"),
        ("skills", "electronic health records (Epic)"),
        ("skills", "intravenous (IV) medication"),
        ("skills", "Relevant experience: mentoring, Excel (spreadsheets)"),
        ("summary", "Staff Nurse with 6 years of experience."),
        ("summary", "Staff Nurse with 6 years of experience, including wound care, Epic and venepuncture."),
        ("summary", "9 years of experience, including wound care and Excel."),
        ("summary", "Experience includes wound care, IV medication and Epic."),
        ("summary", "Registered nurse working on busy adult medical wards. Experience includes Epic."),
    ],
)
def test_the_tailors_forms_are_proved_when_true(cv, text, section):
    assert added(cv, section, text).reason == ""
    heading = "SKILLS\n" if section == "skills" else "PROFILE\n"
    assert check_text(cv, cv.text.replace(heading, f"{heading}{text}\n")) == []


@pytest.mark.parametrize(
    ("section", "text", "named"),
    [
        ("skills", "Key skills: wound care, ECMO", "ECMO"),
        ("skills", "Spanish", "conversational"),
        ("skills", "first aid", "expired"),
        ("skills", "Fluent: Spanish", "Fluent"),
        ("skills", "photography", "hobby"),
        ("skills", "Expert wound care", "Expert"),
        ("skills", "Epic, wound care, Epic", "twice"),
        ("summary", "Staff Nurse with 12 years of experience.", "12"),
        ("summary", "Staff Nurse with 9 years of experience.", "6 years"),
        ("summary", "Ward Manager with 6 years of experience.", "Manager"),
        ("summary", "Nurse with 9 years of experience in Epic.", "9"),
        ("summary", "Experience includes wound care and ECMO.", "ECMO"),
        ("summary", "Registered nurse working on respiratory wards with Excel.", "Excel"),
    ],
)
def test_the_same_forms_are_flagged_when_untrue(cv, text, section, named):
    found = added(cv, section, text)
    assert found.status != "proved"
    assert named in found.reason


GERMAN = """Jörg Weiß

BERUFSERFAHRUNG
Schichtleiter Lager, Nord GmbH (04/2018 - 09/2025)
- Buchung von Wareneingängen in SAP.
- Erstellung der Schichtpläne für die Halle.
"""
CHINESE = """林晓雯

工作经历
总账会计，远帆贸易有限公司（2019年7月 - 2025年6月）
- 负责月末结账并编制财务报表。
"""


@pytest.mark.parametrize(
    ("original", "true", "untrue"),
    [
        (GERMAN, "Berufserfahrung: 7 Jahre, zuletzt als Schichtleiter Lager. Schwerpunkte: SAP.", ("7", "9")),
        (GERMAN, "Schwerpunkte: SAP, Wareneingänge und Schichtpläne.", ("SAP", "Zoll")),
        (CHINESE, "总账会计，6年工作经验。相关经验：月末结账、财务报表。", ("6", "8")),
        (CHINESE, "相关经验：月末结账、财务报表。", ("财务报表", "税务筹划")),
    ],
)
def test_german_and_chinese_summaries(original, true, untrue):
    cv = parse_cv(original)
    assert added(cv, "summary", true).reason == ""
    assert added(cv, "summary", true.replace(*untrue)).status == "unfounded"
    name, rest = original.split("\n", 1)
    assert check_text(cv, f"{name}\n\n{'Profil' if cv.language == 'de' else '个人简介'}\n{true}\n{rest}") == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("French - GCSE level", "French"),
        ("ACCA (9 of 13 papers)", "ACCA"),
        ("Basic knowledge of Python, R and Stata", "Basic knowledge of Python; Stata"),
        ("Italian (native), English (fluent)", "Italian (fluent), English (native)"),
        ("Learning: dbt", "dbt"),
    ],
)
def test_a_listed_skill_keeps_its_level(before, after):
    cv = parse_cv(f"Sam Lee\n\nSKILLS\n{before}\n")
    assert rewrite(cv, before, after).status != "proved"


@pytest.mark.parametrize(
    "item", ["Current NMC registration", "Degree in nursing", "wound care", "supervising students"]
)
@pytest.mark.parametrize("extra", ["Director", "Kubeflow", "and falconry", "falconry"])
def test_a_true_item_cannot_carry_an_untrue_word(cv, item, extra):
    assert added(cv, "skills", f"{item} {extra}").status != "proved"


@pytest.mark.parametrize(
    "statement",
    ["No hands-on ECMO yet", "I know of ECMO but have never used it.", "I haven't worked on ECMO.", "ECMO: not yet"],
)
def test_a_denial_in_any_form_proves_nothing(cv, text, statement):
    assert added(cv, "skills", "ECMO", [Fact(id="F1", text=statement)]).status != "proved"
    assert added(parse_cv(text.replace("SKILLS\n", f"SKILLS\n{statement}\n")), "skills", "ECMO").status != "proved"
