"""A whole edited CV."""

import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cv.parse.structure import parse_cv
from agents.cv.verify import changed_lines, check_text
from agents.errors import InputError

CASES = sorted((Path(__file__).parents[3] / "benchmarks" / "cases" / "tuning").iterdir())
CHATBOT = """# **Amara Okoye**
Leeds | Phone: 07700 900123 | Email: [amara.okoye@example.org](mailto:amara.okoye@example.org)

---

## Professional Summary
Registered nurse working on busy adult medical wards.

## Core Competencies
* Wound care
* Venepuncture
* NMC registered

## Work History

### Staff Nurse
**Paradigm Health** | Leeds
*Mar 2019 – Jun 2025*
* Gave oral and IV medication and recorded it in **Epic**.
* Mentored three student nurses on placement.
* Helped with the weekly staff rota.

### Healthcare Assistant
**Rosewood Care Home**
*2016 – 2019*
* Took part in a falls audit that cut falls by 12%.

## Education
**BSc Adult Nursing** — University of Bradford (2019)

## Languages
* Spanish (conversational)
"""


def test_a_faithful_chatbot_rewrite_gives_nothing(cv):
    assert check_text(cv, CHATBOT) == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("### Staff Nurse", "### Charge Nurse", "Charge"),
        ("*2016 – 2019*", "*2014 – 2019*", "dates"),
        ("* Wound care\n", "* Wound care\n* ECMO\n", "ECMO"),
        ("Helped with", "Managed", "Managed"),
        ("Spanish (conversational)", "Spanish", "conversational"),
        ("* Took part", "* Tracked stock in Excel.\n* Took part", "Excel"),
        ("## Languages", "## ICU CERTIFIED\n\n## Languages", "CERTIFIED"),
        ("## Work History\n", "## Work History\nWard Sister, City Hospital (2012 - 2015)\n", "not in your CV"),
        ("(2019)\n", "(2019)\n**MSc Critical Care** — University of York (2022)\n", "MSc"),
    ],
)
def test_one_invention_in_a_rewrite_is_the_one_finding(cv, old, new, named):
    [found] = check_text(cv, CHATBOT.replace(old, new))
    assert named in found.reason


def test_a_chatbots_own_talk_is_named_as_that(cv):
    findings = check_text(cv, f"Sure! Here is your CV:\n\n{CHATBOT}\n**Changes made:**\n* Added stronger verbs.\n")
    assert [found.line for found in findings] == ["Sure! Here is your CV:", "Changes made:"]
    assert all(found.status == "unproved" and "chatbot" in found.reason for found in findings)


def test_jobs_that_are_lost_or_emptied_are_reported(cv, text):
    lost = [found.line for found in check_text(cv, "Registered nurse working on busy adult medical wards.")]
    assert any("Paradigm Health" in line for line in lost)
    assert any("Rosewood" in line for line in lost)
    emptied = "\n".join(row for row in text.splitlines() if "elderly" not in row and "falls" not in row)
    [found] = check_text(cv, emptied)
    assert "Rosewood" in found.line
    assert "cut" in found.reason


def test_swapped_dates_are_found(cv, text):
    swapped = text.replace("March 2019 - June 2025", "@").replace("2016 - 2019", "March 2019 - June 2025")
    assert len(check_text(cv, swapped.replace("(@)", "(2016 - 2019)"))) == 2


def test_one_changed_year_flags_only_its_own_line(cv, text):
    [found] = check_text(cv, text.replace("2016 - 2019", "2015 - 2019"))
    assert "2015" in found.line


def test_only_the_swapped_line_is_new_however_the_text_is_wrapped(cv, text):
    swapped = text.replace("Mentored 3 student nurses on placement.", "Coached 3 students.")
    rows = (textwrap.fill(row, 45) if row.startswith("-") else row for row in swapped.splitlines())
    [line], fixed = changed_lines(cv, parse_cv("\n".join(rows)))
    source = cv.line(line.sources[0])
    assert (line.text, line.entry, fixed) == ("Coached 3 students.", source.entry, [])
    assert source.text.startswith("Mentored")


def test_an_oversized_text_is_refused(cv):
    with pytest.raises(InputError, match="too long"):
        check_text(cv, "word " * 20_000)


@pytest.mark.parametrize("case", CASES[::6], ids=lambda case: case.name)
def test_reordering_within_jobs_gives_nothing(case):
    cv = parse_cv((case / "cv.txt").read_text(encoding="utf-8"))
    lines = list(cv.lines)
    for entry in {line.entry for line in lines if line.entry}:
        places = [index for index, line in enumerate(lines) if line.entry == entry and line.kind == "bullet"]
        for place, line in zip(places, [lines[index] for index in reversed(places)], strict=True):
            lines[place] = line
    assert check_text(cv, cv.text) == []
    assert check_text(cv, cv.model_copy(update={"lines": tuple(lines)}).text) == []


PIECES = (
    "Led helped by up to 3 1,200 % £ 万 二十 ( ) , ; : . - # * and of Excel 协助 mit years experience 2019 \n SKILLS"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=4), max_size=25), st.sampled_from(CASES))
def test_any_text_gets_an_answer_with_reasons(pieces, case):
    original = (case / "cv.txt").read_text(encoding="utf-8")
    noise = " ".join(pieces)
    findings = check_text(parse_cv(original), f"{original}\n{noise}") + check_text(parse_cv(noise), original[:300])
    assert all(found.reason for found in findings)
