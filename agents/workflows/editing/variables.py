"""The inputs and results that can be read at each place in a draft, even one with mistakes in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...engine import END
from .. import registry
from ..parts import FieldPath
from .tree import FLOW, REPEATING, Data, children, lineage, walk, within

RESULT: FieldPath = ("output",)
_RECORDS_OF_TEXT = {"cv_first_draft": "draft", "cv_guard": "draft", "profile_table": "cleaning"}
_REVIEW_FIELDS = {
    "verdict": {"feedback": "text", "approved": "yes_no"},
    "score": {"feedback": "text", "score": "score"},
    "rubric": {"feedback": "text", "score": "score", "marks": "record"},
}
NAMING_FIELDS = (
    "document", "review", "over", "key", "at_least", "limit", "max_rounds", "max_revisions", "max_steps", "unless",
    "only_if",
)  # fmt: skip


@dataclass(frozen=True)
class Variable:
    """`kind` is an input's kind, or review, record or unknown. `sure` is false if it may not exist yet."""

    name: str
    kind: str
    sure: bool = True

    @property
    def placeholder(self) -> str:
        return f"{{{self.name}{'' if self.sure else '?'}}}"


def available(draft: Data, path: FieldPath) -> list[Variable]:
    """What the step at this path can read, oldest first. At `RESULT`, what the workflow can give back."""
    sure = _sure_at(draft).get(path, frozenset(item["name"] for item in draft["inputs"]))
    loops = [where for where, step in lineage(draft, path)[:-1] if step["kind"] in REPEATING]
    found = {item["name"]: item["kind"] for item in draft["inputs"]}
    earlier = True
    for where, step in walk(draft["flow"]):
        earlier = earlier and where != path
        if earlier or any(within(where, loop) for loop in loops):
            found |= _writes(step)
    if "reviews" in sure:
        found["reviews"] = "list"
    return [Variable(name, kind, name.split(".")[0] in sure) for name, kind in found.items() if name]


def written_in(step: Data) -> list[Variable]:
    return [Variable(*entry) for _, part in walk(step) for entry in _writes(part).items() if entry[0]]


def defined(draft: Data) -> list[str]:
    """Each name, once for every input or step that gives it a value."""
    return [item["name"] for item in draft["inputs"]] + [variable.name for variable in written_in(draft["flow"])]


def as_text(draft: Data, name: str) -> str:
    """How a prompt reads this result as text."""
    records = (_RECORDS_OF_TEXT.get(step.get("use", "")) for _, step in walk(draft["flow"]))
    return f"{name}.text" if name in records else name


def rename_uses(draft: Data, old: str, new: str) -> None:
    """Points everything that reads `old` at `new`."""

    def renamed(value: Any) -> Any:
        return new + value[len(old) :] if isinstance(value, str) and f"{value}.".startswith(f"{old}.") else value

    placeholder = re.compile(rf"\{{{re.escape(old)}(?=(\.\w+)*\??\}})")
    for part in parts_of(draft["flow"]):
        for name in part.keys() & NAMING_FIELDS:
            part[name] = renamed(part[name])
        for name in part.keys() & {"prompt", "instructions"} if "kind" in part else ():
            part[name] = placeholder.sub(lambda _: "{" + new, part[name])
        if "average" in part:
            part["average"] = [renamed(member) for member in part["average"]]
    output = draft["output"]
    draft["output"] = {k: renamed(v) for k, v in output.items()} if isinstance(output, dict) else renamed(output)


def parts_of(value: Any) -> Iterator[Data]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            yield from parts_of(item)


def _writes(step: Data) -> dict[str, str]:
    """What the step itself writes, apart from the steps inside it."""
    match step["kind"]:
        case "agent" if step["append"]:
            return {step["output"]: "list"}
        case "agent" | "person":
            return _reply(step["output"], step["reply"])
        case "step" if step["use"] in registry.steps():
            keys = sorted(registry.steps()[step["use"]].writes - {"messages", "tool_calls"})
            text = {f"{key}.text": "text" for key in keys if key == _RECORDS_OF_TEXT.get(step["use"])}
            return (
                dict.fromkeys(keys, "unknown")
                | text
                | (_reply("review", {"kind": "score"}) if "review" in keys else {})
            )
        case "parallel" if step["average"]:
            return _reply(step["output"], {"kind": "score"})
        case "router":
            return {step["output"]: "choice"}
        case "for_each":
            return {step["item"]: "line"}
    return {}


def _reply(key: str, reply: Data) -> dict[str, str]:
    if reply["kind"] == "text":
        return {key: "text"}
    fields = _REVIEW_FIELDS.get(reply["kind"]) or {field["name"]: field["type"] for field in reply["fields"]}
    whole = "review" if reply["kind"] in _REVIEW_FIELDS else "record"
    return {key: whole} | {f"{key}.{name}": kind for name, kind in fields.items()}


def _sure_at(draft: Data) -> dict[FieldPath, frozenset[str]]:
    """The engine's rule, which itself needs a workflow without mistakes: sure means written on every way here."""
    before: dict[FieldPath, frozenset[str]] = {}

    def after(step: Data, path: FieldPath, known: frozenset[str]) -> frozenset[str]:
        before[path] = known
        own = frozenset(_writes(step))
        inside = [(child, (*path, *where)) for where, child in children(step)]
        match step["kind"]:
            case "parallel":
                count = len(step["steps"])
                known = known.union(own, *(after(*branch, known) for branch in inside[:count]))
                return after(*inside[count], known) if step["then"] else known
            case "router" if inside:
                return frozenset.intersection(*(after(*route, known | own) for route in inside))
            case "for_each":
                return after(*inside[0], known | own) - own | known
            case "refine":
                known = after(*inside[0], known) | {"reviews"}
                after(*inside[1], known)
                return known
            case "graph" if inside:
                return through(step, inside, known)
        for child in inside:
            known = after(*child, known)
        return known | own | ({"reviews"} if step["kind"] == "loop" and step["review"] in known else set())

    def through(graph: Data, inside: list[tuple[Data, FieldPath]], known: frozenset[str]) -> frozenset[str]:
        steps = {child["name"]: (child, path) for child, path in inside}
        first = inside[0][0]["name"]
        reached, pending = {first: known}, [first]
        while pending:
            name = pending.pop()
            leaving = [edge for edge in graph["edges"] if edge["source"] == name]
            written = after(*steps[name], reached[name])
            for target in [edge["target"] for edge in leaving] + [END] * all(edge["when"] for edge in leaving):
                if reached.get(target) != (common := reached.get(target, written) & written):
                    reached[target] = common
                    pending += [target] if target in steps else []
        return reached.get(END, known)

    before[RESULT] = after(draft["flow"], FLOW, frozenset(item["name"] for item in draft["inputs"]))
    return before
