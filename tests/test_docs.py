"""The docs' Python examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_files_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
