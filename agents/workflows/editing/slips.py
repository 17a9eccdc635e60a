"""Slips that are easy to make with forms. The engine would run them, and quietly do less than was meant."""

import re
from collections.abc import Iterator

from ..parts import FieldPath, Problem
from .reading import blind_critics, unused_inputs
from .tree import Data, as_key, walk
from .variables import defined, written_in

_IN_BRACES = re.compile(r"\{([^\W\d][\w .]*)\??\}")


def slips(draft: Data) -> Iterator[Problem]:
    names, shaped = set(defined(draft)), _shaped_by_agents(draft)
    for path, step in walk(draft["flow"]):
        for field in () if step["kind"] == "step" else ("instructions", "prompt", "over"):
            text = step.get(field, "")
            for name in [text] if field == "over" else _IN_BRACES.findall(text):
                if message := _misread(name, names, shaped):
                    yield Problem((*path, field), message)
        if step["kind"] == "refine" and step["document"] not in (item.name for item in written_in(step["revise"])):
            message = f"The reviser must save its result as '{step['document']}', or the text never changes."
            yield Problem((*path, "document"), message)
        yield from _arrows_never_taken(step, path)
        yield from blind_critics(draft, step, path)
    yield from unused_inputs(draft)


def _shaped_by_agents(draft: Data) -> set[str]:
    """Results whose parts are all known, since nothing but an agent writes them."""
    agents = [step["output"] for _, step in walk(draft["flow"]) if step["kind"] == "agent"]
    names = defined(draft)
    return {name for name in agents if names.count(name) == agents.count(name)}


def _misread(name: str, names: set[str], shaped: set[str]) -> str:
    if " " in name:
        return f"Write {{{as_key(name)}}} instead of {{{name}}}." if as_key(name) in names else ""
    whole, *parts = name.split(".")
    if parts and whole in shaped and f"{whole}.{parts[0]}" not in names:
        return f"'{whole}' has no part named '{parts[0]}'. Look at what its agent replies with."
    return ""


def _arrows_never_taken(step: Data, path: FieldPath) -> Iterator[Problem]:
    settled = set()
    for index, edge in enumerate(step.get("edges", ())):
        if edge["source"] in settled:
            message = "An earlier arrow from this step is always taken. Give that one a condition, or put this first."
            yield Problem((*path, "edges", index), message)
        elif not edge["when"]:
            settled.add(edge["source"])
