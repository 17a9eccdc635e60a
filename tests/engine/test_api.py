"""The reference in the docs is the public API. What it lists may gain options, and must never lose one."""

import inspect
import re
from pathlib import Path

import pytest

from agents import engine
from agents.models import choice

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
REFERENCE = PAGE.partition("\n## Reference\n")[2].partition("\n## ")[0]
PUBLIC = {name: getattr(engine, name) for name in engine.__all__}
PUBLIC |= {"connect": choice.connect, "ModelChoice": choice.ModelChoice}


def test_every_exported_name_is_in_the_reference():
    assert [name for name in PUBLIC if not re.search(rf"`{name}[`(]", REFERENCE)] == []


def test_each_call_takes_just_what_the_reference_says():
    calls = dict(re.findall(r"`(\w+)(\([\w*, ]*\))`", REFERENCE))
    assert len(calls) > 20
    for name, listed in calls.items():
        given = inspect.signature(PUBLIC[name]).parameters.values()
        bare = inspect.Signature([inspect.Parameter(parameter.name, parameter.kind) for parameter in given])
        assert str(bare) == listed, name


@pytest.mark.parametrize(("name", "members"), re.findall(r"^\| `([A-Z]\w+)` \| (.+) \|$", REFERENCE, re.MULTILINE))
def test_each_record_has_its_members(name, members):
    record = PUBLIC[name]
    assert set(re.findall(r"\w+", members)) <= {*dir(record), *inspect.get_annotations(record)}
