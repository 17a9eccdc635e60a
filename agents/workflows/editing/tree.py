"""Finding one's way around a draft. Paths are those of `Problem`."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from .. import registry
from ..parts import FieldPath, label_for

Data = dict[str, Any]

FLOW: FieldPath = ("flow",)
REPEATING = ("loop", "refine", "graph", "for_each")
LEAVES = ("agent", "person", "step")
KIND_NAMES = {
    "agent": "Agent",
    "person": "Ask the person",
    "step": "Built-in step",
    "sequence": "In order",
    "parallel": "At the same time",
    "loop": "Repeat",
    "refine": "Review and revise",
    "for_each": "For each item",
    "router": "Choose a route",
    "graph": "Steps with arrows",
}
TEAM = "Agents that hand over"
_ROOM_FOR_A_NUMBER = 36


def at(draft: Data, path: FieldPath) -> Any:
    value: Any = draft
    for part in path:
        value = value[part]
    return value


def children(step: Data) -> list[tuple[FieldPath, Data]]:
    found: list[tuple[FieldPath, Data]] = [(("steps", n), child) for n, child in enumerate(step.get("steps", ()))]
    found += [(("routes", n, "step"), route["step"]) for n, route in enumerate(step.get("routes", ()))]
    return found + [((slot,), step[slot]) for slot in ("body", "judge", "revise", "then") if step.get(slot)]


def walk(step: Data, path: FieldPath = FLOW) -> Iterator[tuple[FieldPath, Data]]:
    yield path, step
    for where, child in children(step):
        yield from walk(child, (*path, *where))


def within(path: FieldPath, outer: FieldPath) -> bool:
    return path[: len(outer)] == outer


def lineage(draft: Data, path: FieldPath) -> list[tuple[FieldPath, Data]]:
    """The steps that hold this path, outermost first. A step holds its own path."""
    return [(where, step) for where, step in walk(draft["flow"]) if within(path, where)]


def parent_of(draft: Data, path: FieldPath) -> Data | None:
    steps = lineage(draft, path)
    return steps[-2][1] if len(steps) > 1 else None


def path_of(draft: Data, step: Data) -> FieldPath:
    return next(path for path, other in walk(draft["flow"]) if other is step)


def is_group(step: Data) -> bool:
    """Whether it holds any number of steps."""
    return "steps" in step or "routes" in step


def is_agent(step: Data) -> bool:
    """Also a built-in step that follows an instruction."""
    return step["kind"] == "agent" or hasattr(registry.steps().get(step.get("use", "")), "instructions")


def title_of(step: Data) -> str:
    if step.get("title"):
        return str(step["title"])
    if step["kind"] == "step" and step["use"] in registry.steps():
        return registry.steps()[step["use"]].title
    if step["kind"] in LEAVES:
        return label_for(step["name"]) or KIND_NAMES[step["kind"]]
    if step.get("hands_over"):
        return TEAM
    unnamed = step["name"] in ("", "each", step["kind"])
    return KIND_NAMES[step["kind"]] + ("" if unnamed else f": {step['name'].replace('_', ' ')}")


def as_key(text: str) -> str:
    """'First draft' as first_draft. Text that is already one word is left as it is."""
    text = text.strip()
    return text if re.fullmatch(r"[\w.]*", text) else "_".join(re.findall(r"\w+", text.lower()))


def unused(name: str, taken: Collection[str], joint: str = "_") -> str:
    stem, number = re.sub(rf"{joint}\d+$", "", name)[:_ROOM_FOR_A_NUMBER], 2
    while name in taken:
        name, number = f"{stem}{joint}{number}", number + 1
    return name
