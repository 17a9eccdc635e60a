"""The docs' Python examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from agents import api
from tests.scripted import Scripted

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(example, monkeypatch):
    model = Scripted({"score": 0.4, "feedback": "Dull."}, "Ring in the new", {"score": 0.9})
    monkeypatch.setattr("agents.models.choice.connect", lambda choice: model)
    names = {}
    exec(example, names)
    assert names["result"].passed


def test_the_main_job_runs_from_python(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert (tmp_path / "tailored.pdf").read_bytes().startswith(b"%PDF")
    for name, members in re.findall(r"^\| `([A-Z]\w+)` \| (.+) \|$", page, re.MULTILINE):
        record = getattr(api, name)
        assert set(re.findall(r"\w+", members)) <= {*dir(record), *record.__annotations__}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_files_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
