from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cv.lang.dates import DateRange, date_ranges, months_worked, years_covered
from agents.cv.model import Entry

TODAY = date(2025, 10, 15)


@pytest.mark.parametrize(
    "text",
    [
        "March 2019 - June 2021", "Mar '19 – Jun '21", "Mar ’19—Jun ’21", "MAR. 2019 TO JUN. 2021", "03/2019 - 06/2021",
        "3/2019-6/2021", "03.2019 bis 06.2021", "2019-03 – 2021-06", "2019.03-2021.06", "2019/3 ~ 2021/6",
        "2019年3月 - 2021年6月", "2019年03月至2021年06月", "März 2019 – Juni 2021", "03/19 - 06/21", "Mar-19 - Jun-21",
        "01.03.2019 - 30.06.2021", "2019-03-01 to 2021-06-30", "1st March 2019 until 30th June 2021",
        "March 1, 2019 - June 30, 2021", "２０１９年３月－２０２１年６月",
        "Nurse, Ward 12 (Mar 2019\u00a0-\u00a0Jun 2021)",
        "03/15/2019 - 06/30/2021", "Mar 2019 -- Jun 2021", "March, 2019 - June, 2021",
        "de mars 2019 à juin 2021", "marzo de 2019 - junio de 2021", "dal marzo 2019 al giugno 2021",
        "mrt 2019 t/m juni 2021", "março 2019 até junho 2021", "marzec 2019 – czerwiec 2021", "मार्च 2019 से जून 2021",
        "Mar-2019 to Jun-2021", "Mar'2019 - Jun'2021", "04-Mar-2019 to 30-Jun-2021", "03-2019 - 06-2021",
    ],
)  # fmt: skip
def test_every_spelling_gives_the_same_period(text):
    assert date_ranges(text, TODAY) == [DateRange(date(2019, 3, 1), date(2021, 6, 30))]


@pytest.mark.parametrize(
    "text",
    [
        "Mar 2019 - Present", "March 2019 to date", "03/2019 – heute", "seit 03/2019", "Since March 2019",
        "2019年3月至今",
        "2019.03 - 至今", "Mar 2019 - now", "March 2019 onwards", "Nurse (Mar 2019 – )", "03/2019 - current",
    ],
)  # fmt: skip
def test_a_current_job_runs_to_today(text):
    assert date_ranges(text, TODAY) == [DateRange(date(2019, 3, 1), TODAY, ongoing=True)]


@pytest.mark.parametrize(
    "text",
    [
        "BSc Nursing, 2019", "07700 900123", "£2000-2015", "served 1990-2010 customers", "from 40 to 9 seconds",
        "ISO 9001-2015", "2021 - 2019", "2019-03", "010-2000-2015-77", "may 20 to 30 people",
    ],
)  # fmt: skip
def test_other_numbers_are_not_periods(text):
    assert date_ranges(text, TODAY) == []


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("2016 - 2019", 3), ("2016–19", 3), ("1998-02", 4), ("Jan - Jun 2020", 0.5), ("Nov - Apr 2020", 0.5),
        ("2020年1月-6月", 0.5), ("2010 - 2015 and 2012 - 2016", 6), ("2010 - 2012, 2014 - 2015", 3), ("", 0),
    ],
)  # fmt: skip
def test_years_count_overlaps_once(text, years):
    assert years_covered(date_ranges(text, TODAY)) == years


@given(
    st.lists(st.dates(date(1970, 1, 1), TODAY), min_size=2, max_size=2).map(sorted),
    st.sampled_from(["%B %Y", "%b %Y", "%b '%y", "%m/%Y", "%m.%Y", "%Y-%m", "%Y.%m", "%Y年%m月", "%d.%m.%Y"]),
    st.sampled_from([" - ", "–", " to ", " bis ", " — "]),
)
def test_a_written_period_reads_back(days, form, link):
    (found,) = date_ranges(f"Cook, The Mill ({days[0]:{form}}{link}{days[1]:{form}})", TODAY)
    assert (found.start, found.end.replace(day=1)) == (days[0].replace(day=1), days[1].replace(day=1))


@given(st.lists(st.sampled_from([*"-/.' 年月0", "2019", "1999", "13", "02", "31", "May", "q4", "to", "seit ", "now"])))
def test_any_text_gives_ordered_periods(parts):
    assert all(period.start <= period.end for period in date_ranges("".join(parts), TODAY))


@pytest.mark.parametrize("end", ["- Till Date", "to till date", "à aujourd’hui", "- actualidad", "- oggi", "tot heden"])
def test_a_job_that_goes_on_in_other_words(end):
    assert date_ranges(f"03/2019 {end}", TODAY) == [DateRange(date(2019, 3, 1), TODAY, ongoing=True)]


def test_months_worked_counts_overlaps_once_and_stops_today():
    entries = [
        Entry(id="a", start="2024-11", ongoing=True),
        Entry(id="b", start="2025-01", end="2027-01"),
        Entry(id="c", start="2016", end="2018"),
        Entry(id="d", end="2010"),
    ]
    assert months_worked(entries, date(2025, 10, 31)) == 12 + 24
