import itertools
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cv.lang.dates import date_ranges
from agents.cv.parse.structure import parse_cv, private_details

CASES = sorted(Path(__file__).parents[3].glob("benchmarks/cases/tuning/*/cv.txt"))
TOP = "Ada Okafor\nada@example.org | 07700 900123\n\n"
JOBS = [
    (("Staff Nurse", "Paradigm Health", "Mar 2019 - Present"), [
        "Cared for up to 8 patients a shift on a 28-bed respiratory ward, and recorded all medication in Epic.",
        "Led the falls audit from 2020 to 2022.",
    ]),
    (("Care Assistant", "Rosewood House", "2016 - 2019"), [
        "Supported elderly residents with washing and meals, following the standards of the Care Quality Commission.",
        "Answered the phone",
    ]),
]  # fmt: skip


def shape(cv):
    return [(line.kind, line.section, line.entry) for line in cv.lines]


def entries(cv):
    return [cv.entry_title(line.id) for line in cv.lines if line.id == line.entry]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.parent.name)
def test_a_cv_keeps_its_words_and_parses_back(path):
    text = path.read_text(encoding="utf-8")
    cv = parse_cv(text)
    assert [c for c in cv.text if c.isalnum()] == [c for c in text if c.isalnum()]
    assert cv.name and cv.email and any(line.kind == "entry" and line.section == "experience" for line in cv.lines)
    assert parse_cv(cv.text) == cv


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("marker", ["", "• "])
def test_title_employer_and_dates_head_a_job_in_any_order(order, marker):
    body = [line for head, duties in JOBS for line in (*(head[i] for i in order), *(marker + duty for duty in duties))]
    cv = parse_cv(TOP + "Experience\n" + "\n".join(body))
    assert entries(cv) == [", ".join(head[i] for i in order) for head, _ in JOBS]
    assert [line.entry for line in cv.lines[3:]] == ["L3"] * 5 + ["L8"] * 5


@given(st.integers(50, 100), st.sampled_from(["- ", "• ", "* ", "o ", "\uf0b7\t", "1. ", "– ", ""]), st.booleans())
def test_wrapping_and_markers_change_no_line(width, marker, hanging):
    typed, wanted = [], []
    for head, duties in JOBS:
        typed += ["", ", ".join(head)]
        wanted += [", ".join(head), *duties]
        for duty in duties:
            typed += textwrap.wrap(duty, width, initial_indent=marker, subsequent_indent=" " * len(marker) * hanging)
    assert [line.text for line in parse_cv(TOP + "Experience\n" + "\r\n".join(typed)).lines[3:]] == wanted


@given(st.lists(st.sampled_from([
    "", "Ada Okafor", "SKILLS", "Experience:", "## Education", "- Cooked", "  and cleaned", "**Chef**, The Mill",
    "2019 - 2021", "- 2015 - 2017 Porter, The Inn", "Planned the menus for the whole of the year with", "ACME", "•",
    "Tools", "Python, SQL", "a@example.org", "工作经历", "负责月末结账。", "Achievements:", "1. Projects", "- - twice",
]), max_size=14))  # fmt: skip
def test_any_text_keeps_its_letters_and_parses_back(lines):
    cv = parse_cv("\n".join(lines))
    assert [c for c in cv.text if c.isalpha()] == [c for c in "".join(lines) if c.isalpha()]
    assert [line.id for line in cv.lines] == [f"L{index}" for index in range(len(cv.lines))]
    assert [line.text for line in parse_cv(cv.text).lines] == [line.text for line in cv.lines]


@pytest.mark.parametrize(
    "heading",
    [
        "WORK EXPERIENCE", "work experience:", "Employment History", "## Career", "**Clinical Experience**",
        "W O R K  E X P E R I E N C E", "Beruflicher Werdegang", "【工作经历】", "工作经验 Work Experience",
        "=== Experience ===",
    ],
)  # fmt: skip
def test_headings_in_any_wording(heading):
    cv = parse_cv(f"{TOP}{heading}\nCook, The Mill, 2019 - 2021\n- Cooked.")
    assert shape(cv)[2:] == [
        ("heading", "experience", None),
        ("entry", "experience", "L3"),
        ("bullet", "experience", "L3"),
    ]


def test_labels_inside_a_job_do_not_end_the_section():
    job = "Experience Designer, Acme, {}\nAchievements:\n- Won a prize.\nSkills: Figma, Sketch\n"
    cv = parse_cv(TOP + "EXPERIENCE\n" + job.format("2019 - 2021") + job.format("2015 - 2019") + "SKILLS\nFigma\nSQL")
    assert [line.text for line in cv.lines if line.kind == "heading"] == ["EXPERIENCE", "SKILLS"]
    assert len(entries(cv)) == 2
    assert shape(cv)[-2:] == [("text", "skills", None)] * 2


def test_the_layout_can_name_a_heading():
    text = TOP + "Skills\nBaking\nGiving back\nRan a soup kitchen."
    assert parse_cv(text, ["Giving back"]).lines[-2].kind == "heading"
    assert parse_cv(text).lines[-2].kind == "text"


def test_a_cv_without_headings_still_has_jobs():
    cv = parse_cv(
        TOP + "Cook, The Mill (2019 - 2021)\n- Cooked.\nBSc Food Science, Leeds University, 2015 - 2018\nSkills: Baking"
    )
    assert [line.section for line in cv.lines] == [
        "header",
        "header",
        "experience",
        "experience",
        "education",
        "skills",
    ]


def test_a_short_duty_is_not_taken_for_the_next_employer():
    cv = parse_cv(
        TOP + "Experience\nAcme Ltd\nManager (2020 - 2022)\nRan the office\nStock control\nClerk (2017 - 2019)"
    )
    assert entries(cv) == ["Acme Ltd", "Manager (2020 - 2022)", "Clerk (2017 - 2019)"]


def test_a_new_sentence_is_not_joined_to_a_bullet_without_a_full_stop():
    text = "Skills\n- Planning rotas for a team of twelve across two busy sites\nReferences available on request.\n"
    assert parse_cv(text).text == text


def test_jobs_listed_as_bullets_are_entries():
    cv = parse_cv(TOP + "Experience\n- Head Cook, The Mill (2019 - 2021)\n- Ran the kitchen from 2020 to 2021.")
    assert [line.kind for line in cv.lines[3:]] == ["entry", "bullet"]


def test_each_qualification_is_its_own_entry():
    cv = parse_cv(
        TOP + "Education\nBSc Nursing, 2019\nUniversity of Leeds\nFirst aid certificate\nDiploma in Care, 2015"
    )
    assert entries(cv) == ["BSc Nursing, 2019, University of Leeds", "First aid certificate", "Diploma in Care, 2015"]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Curriculum Vitae\nAda Okafor", "Ada Okafor"), ("Ada Okafor, RN", "Ada Okafor"),
        ("# **Ada Okafor**", "Ada Okafor"),
        ("Staff Nurse\nAda van der Berg", "Ada van der Berg"),
        ("Lebenslauf\nPersönliche Daten\nName: Jörg Weiß", "Jörg Weiß"),
        ("个人简历\n姓名：林晓雯 性别：女", "林晓雯"), ("Ada Okafor | ada@example.org", "Ada Okafor"),
        ("Staff Nurse", None),
    ],
)  # fmt: skip
def test_name(top, name):
    assert parse_cv(top + "\nSkills\nWound Care").name == name


def test_private_details():
    text = (
        "Ada Okafor\n12 Mill Lane, Leeds LS1 4AB\nada@example.org, +44 (0)7700 900123, linkedin.com/in/ada-o\n"
        "Experience\nCook, The Mill, 03.2019 - 06.2021\n- Sold 1.200.000 pies with Node.js and ASP.NET.\n"
        "References\nBo Lind, 0113 496 0000"
    )
    assert set(private_details(text)) == {
        "Ada Okafor", "12 Mill Lane", "LS1 4AB", "ada@example.org", "+44 (0)7700 900123", "linkedin.com/in/ada-o",
        "0113 496 0000",
    }  # fmt: skip


def test_labels_inside_a_section_are_not_headings_where_the_file_marks_its_own():
    text = (
        f"{TOP}Volunteer\nInternship\nRosewood House, 2016 - 2019\nHighlights\n- Answered the phone\n"
        "Education\nBSc Nursing, 2015\nCourses\n- Anatomy\n"
    )
    cv = parse_cv(text, ["Volunteer", "Education"])
    assert [(line.text, line.section) for line in cv.lines if line.kind in ("heading", "bullet")] == [
        ("Volunteer", "experience"),
        ("Answered the phone", "experience"),
        ("Education", "education"),
        ("Anatomy", "education"),
    ]
    assert "Internship" in entries(cv)[0]


def test_a_date_set_apart_makes_an_entry_and_a_course_code_does_not():
    cv = parse_cv(
        f"{TOP}Projects\nTeaching on weekends | Fall 2023\n- Ran a class\n"
        "Education\nBSc Nursing, 2015\nModules: NU2011 and ethics\n"
    )
    assert entries(cv) == ["Teaching on weekends | Fall 2023", "BSc Nursing, 2015"]


def test_personal_details_in_a_table_are_contact_lines():
    cv = parse_cv("About me\nSurname / First name | Okafor, Ada\nNationality | Irish\nI enjoy ward work.\n")
    assert cv.name == "Okafor, Ada"
    assert [line.text for line in cv.lines if line.section == "summary"] == ["About me", "I enjoy ward work."]


def test_no_name_is_taken_from_below_a_period():
    assert parse_cv("ada@example.org\n2016 - 2019\nRosewood House\n").name is None


def test_a_heading_may_carry_a_count():
    assert parse_cv(f"{TOP}Projects (2)\n- Ran a class\n").lines[-1].section == "projects"


def test_a_heading_of_ones_own_over_dated_jobs_is_the_experience():
    cv = parse_cv(f"{TOP}My journey\nStaff Nurse, Paradigm Health, 2019 - 2024\n- Led the audit.", ["My journey"])
    assert cv.lines[-1].section == "experience"


def test_job_titles_and_labels_set_like_headings_stay_in_the_work_history():
    jobs = "".join(f"{title}\n{dates}\nHighlights\n- Led the audit.\n" for (title, _, dates), _ in JOBS)
    cv = parse_cv(f"{TOP}Work\n{jobs}", ["Work", "Highlights", "Staff Nurse", "Care Assistant"])
    assert entries(cv) == [f"{title}, {dates}" for (title, _, dates), _ in JOBS]
    assert {line.section for line in cv.lines[2:]} == {"experience"}


def test_a_heading_may_share_its_line():
    cv = parse_cv(f"{TOP}EXPERIENCE     Staff Nurse, 2019 - 2024\n               - Led the audit.")
    assert [line.kind for line in cv.lines[2:]] == ["heading", "entry", "bullet"]


def test_a_europass_employer_under_the_duties_heads_the_job():
    job = "Dates | 2019 - 2024\nPosition held | Staff Nurse\nLed the audit.\nName and address of employer | Paradigm"
    assert entries(parse_cv(f"{TOP}Work experience\n{job}"))[0].endswith("Paradigm")


def test_a_period_left_open_dates_its_job():
    cv = parse_cv(f"{TOP}Work\nParadigm Health | 2019-03-01 —\nStaff Nurse\n- Led the audit.")
    assert date_ranges(entries(cv)[0])[0].ongoing


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ADA OKAFOR STAFF NURSE\na.okafor@example.org", "ADA OKAFOR"),
        ("Skills\nWound Care\nContact\nAda Okafor\nada.okafor@example.org", "Ada Okafor"),
        ("教育背景\n浙江工商大学\n基本信息\n性别：女 姓名：林晓雯", "林晓雯"),
        ("Ada Okafor 👋\nnurse@example.org", "Ada Okafor"),
        ("Skills\nWound Care\nada.okafor@example.org", None),
    ],
)
def test_a_name_away_from_its_usual_place(text, name):
    assert parse_cv(text).name == name


@pytest.mark.parametrize("heading", ["自我评价 Self-assessment", "校园经历 Campus", "Top Skills", "Basic Information"])
def test_headings_of_common_templates(heading):
    assert parse_cv(f"{TOP}{heading}\nCalm and careful.").lines[2].kind == "heading"


def test_employers_set_like_headings_stay_in_the_work_history():
    jobs = "".join(f"{employer}\n{dates}\n- Led the audit.\n" for (_, employer, dates), _ in JOBS)
    cv = parse_cv(f"{TOP}Work\n{jobs}", ["Work", "Paradigm Health", "Rosewood House"])
    assert entries(cv) == [f"{employer}, {dates}" for (_, employer, dates), _ in JOBS]


def test_a_name_beside_an_address_is_still_the_name():
    assert parse_cv("Ada Okafor | ada@example.org\nSkills\nWound care").lines[0].kind == "name"


def test_a_tables_column_titles_head_no_job():
    cv = parse_cv(f"{TOP}Employment\nDates | Employer | Position\n2019 - 2024 | Paradigm Health | Staff Nurse")
    assert entries(cv) == ["2019 - 2024 | Paradigm Health | Staff Nurse"]
