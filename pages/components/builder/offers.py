"""What a field offers to choose from, and the words for each choice."""

from collections.abc import Iterable
from typing import Any

from agents.engine import END
from agents.workflows import registry
from agents.workflows.editing.tree import Data, children, lineage, title_of, walk
from agents.workflows.editing.variables import available, written_in
from agents.workflows.parts import FieldPath, label_for

_WORDS = {
    "kind": {
        "text": "Text", "line": "One line of text", "list": "A list", "number": "A number",
        "integer": "A whole number", "score": "A score", "yes_no": "Yes or no", "choice": "One of several choices",
        "sheet": "A table, exactly as it was typed",
        "table": "A table", "prices": "A table of daily prices", "database": "A database", "feed": "A news feed",
        "json": "Data that is not on the form",
    },
    "role": {"writer": "The writing model", "reviewer": "The reviewing model"},
    "view": {
        "diff": "Text, with what changed", "route": "An answer, with the route taken",
        "passages": "An answer, with its passages", "sql": "An answer, with its query and rows",
        "prices": "A report, with a price chart", "cv": "A tailored CV", "conversation": "A conversation",
        "table": "A cleaned table, with its changes", "page": "A web page, with each version",
        "pictures": "A picture, with each try",
    },
}  # fmt: skip
_WORDS["type"] = _WORDS["kind"]
_TEXTS = ("text", "line", "code", "unknown", "record")


def words_for(draft: Data, name: str, values: Iterable[str]) -> dict[str, str]:
    if name == "view" and not any(step.get("use") == "cv_read" for _, step in walk(draft["flow"])):
        values = [value for value in values if value != "cv"]
    return {value: _WORDS.get(name, {}).get(value, label_for(value)) for value in values}


def offered(draft: Data, path: FieldPath, part: Data) -> dict[Any, str] | None:
    """The names that the field at this path may hold, or None if the person makes one up."""
    steps = lineage(draft, path)
    if not steps:
        return None
    where, step = steps[-1]
    before, inside = available(draft, where), written_in(step)
    match path[-1]:
        case "use" if part is step:
            return {name: built_in.title for name, built_in in registry.steps().items()}
        case "use":
            return {name: label_for(name) for name in registry.checks()}
        case "tools":
            return {name: label_for(name) for name in registry.tools()}
        case "fallback" | "source":
            return {child["name"]: title_of(child) for _, child in children(step)}
        case "target":
            return {child["name"]: title_of(child) for _, child in children(step)} | {END: "The end"}
        case "unless" | "only_if":
            names = [item["name"] for item in draft["inputs"] if item["kind"] == "yes_no"]
        case "document":
            known = [v for v in before if v.sure] if step["kind"] in ("refine", "person") else before + inside
            names = [v.name for v in known if v.kind in _TEXTS and "." not in v.name]
        case "review":
            names = [v.name for v in inside if v.kind in ("review", "record")] + [part["review"]]
        case "average":
            members = (v for member in step["steps"] for v in written_in(member))
            names = [v.name for v in members if v.kind in ("review", "unknown")]
        case "over":
            names = [v.name for v in before if v.sure and v.kind in ("list", "documents", "feed", "unknown")]
        case "key":
            names = [v.name for v in before + inside]
        case "at_least":
            names = [v.name for v in before if v.sure and v.kind in ("score", "number") and "." not in v.name]
        case "limit" | "max_rounds" | "max_revisions" | "max_steps":
            kinds = ("integer", "number") if path[-1] == "limit" else ("integer",)
            names = [item["name"] for item in draft["inputs"] if item["kind"] in kinds]
        case _:
            return None
    return {name: name for name in names}


def explanation(name: str, part: Data) -> str:
    """What the chosen built-in step or tools do."""
    if name == "tools":
        tools = (registry.tools()[tool] for tool in part["tools"] if tool in registry.tools())
        return "\n".join(f"{label_for(tool.name)}: {tool.spec.description}" for tool in tools)
    if name == "use" and part["kind"] == "step" and (step := registry.steps().get(part["use"])):
        reads = ", ".join(key for key, required in step.reads.items() if required)
        return f"Reads {reads or 'nothing'}. Saves {', '.join(sorted(step.writes))}."
    return ""
