import io

import openpyxl
import pytest

from agents.workflows.catalog import load
from agents.workflows.cleaning.writing import as_xlsx
from tests.workflows.support import run_sample, run_spec


async def clean(*lines, replies=(), **inputs):
    result, _ = await run_spec(load("clean-data"), {"data": "\n".join(lines), **inputs}, *replies)
    return result.output["csv"].splitlines()[1:], [item["why"] for item in result.output["left"]]


async def test_the_sample_is_cleaned_with_no_model_and_each_change_is_listed():
    result, _ = await run_sample("clean-data")
    rows = result.output["csv"].splitlines()
    assert rows[4:7] == [
        "004,Dev Anand,Eastwick,2024-02-09,1200.00,dev@example.org",
        "005,Elin Rask,Fernhill,2024-03-01,25.00,elin@example.org",
        "006,Farid Noor,Fernhill,2024-03-14,TBC,farid@example.org",
    ]
    assert (result.passed, len(rows), len(result.reviews)) == (True, 13, 2)
    assert [(item["row"], item["value"]) for item in result.output["left"]] == [(9, "TBC"), (10, "gwen.example.org")]
    assert [change["row"] for change in result.output["changes"] if not change["column"]] == [6, 8]
    again, _ = await run_spec(load("clean-data"), {"data": result.output["csv"]})
    assert (again.output["csv"], again.output["changes"]) == (result.output["csv"], [])


@pytest.mark.parametrize(
    ("heading", "cells", "doubt"),
    [
        ("day", ["01/02/2024", "03/04/2024"], "Could mean 2024-02-01 or 2024-01-02"),
        ("fee", ["£5", "€6"], "The column mixes currencies"),
        ("land", ["Ireland", "Ireland", "Ireland", "Ireland", "Iceland"], "Perhaps the same as “Ireland”"),
        ("size", ["Grade A", "Grade A", "Grade A", "Grade A", "Grade B"], None),
        ("phone", ["555 123 456", "+44 20 7946 0000"], None),
        ("when", ["2024-01-01T10:00:00+02:00", "2024-01-02T10:00:00Z"], None),
    ],
)
async def test_what_is_in_doubt_stays_as_it_was(heading, cells, doubt):
    lines = [f"{number},{cell}" for number, cell in enumerate(cells)]
    rows, left = await clean(f"n,{heading}", *lines)
    assert (rows, left[:1]) == (lines, [doubt] if doubt else [])


async def test_decimal_commas_become_points_once_only():
    assert await clean("n;kg", "a;1.234,5", "b;2,125", "c;(3)") == (["a,1234.5", "b,2.125", "c,-3"], [])


async def test_a_model_can_merge_only_into_a_value_that_is_there():
    merges = [
        {"column": "town", "value": value, "keep": keep} for value, keep in (("NYC", "New York"), ("LA", "Made Up"))
    ]
    reply = {"merges": merges, "limits": [{"column": "age", "lowest": 0}]}
    lines = "town,age", "NYC,30", "New York,-4", "LA,5", "SF,6"
    rows, left = await clean(*lines, replies=[reply], ask_model=True, same_values="sf = San Francisco")
    assert (rows, left) == (["New York,30", "New York,-4", "LA,5", "San Francisco,6"], ["Below 0"])


async def test_downloads_keep_text_as_text():
    assert (await clean("n,note", "1,=1+1", "2,-cmd|x"))[0] == ["1,'=1+1", "2,'-cmd|x"]
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx([["a", "b", "c"], ["007", "=1+1", "2.50"]], {2}))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("007", "s"), ("=1+1", "s"), (2.5, "n")]
