"""Finds inputs of a kind that the steps which read them cannot use."""

from collections.abc import Iterator
from typing import Any

from . import nodes, registry
from .parts import Problem
from .spec import WorkflowSpec

_TABLE = {"name": "", "columns": [], "rows": []}
_EXAMPLES: dict[str, Any] = {
    "list": ["words"], "number": 0.5, "integer": 2, "score": 0.5, "yes_no": True, "table": _TABLE, "prices": _TABLE,
    "documents": [{"name": "", "text": ""}], "sheet": _TABLE | {"numbers": []}, "database": {"name": "", "sqlite": ""},
    "feed": [{"title": ""}],
}  # fmt: skip
_LISTS = ("list", "documents", "feed")


def wrong_kinds(spec: WorkflowSpec, rewritten: set[str]) -> Iterator[Problem]:
    """An input that some step has `rewritten` may be of any kind by the time that it is read."""
    for index, item in enumerate(spec.inputs):
        if item.kind == "json" or item.name in rewritten:
            continue
        for _, node in nodes.walk(spec.flow):
            if reader := _cannot_use(node, item.name, item.kind):
                message = f"'{reader}' cannot use '{item.title}' as this kind of input. Choose another kind."
                yield Problem(("inputs", index, "kind"), message)


def _cannot_use(node: nodes.NodeSpec, name: str, kind: str) -> str:
    match node:
        case nodes.StepSpec():
            step = registry.steps()[node.use]
            return "" if step.accepts(name, _EXAMPLES.get(kind, "words")) else step.title
        case nodes.ForEachSpec():
            return "For each item" * (node.over == name and kind not in _LISTS)
        case nodes.AgentSpec():  # a tool's input is named after the kind that it needs
            needed = {key for tool in node.tools for key in registry.tools()[tool].reads} & {"database", "feed"}
            return (node.title or node.name) * (name in needed and kind != name)
    return ""
