"""What each step of a draft reads, and the slips that follow: a critic without the text, an input that nothing uses."""

from collections.abc import Iterator

from ...engine.prompt import variables
from .. import registry
from ..parts import FieldPath, Problem
from .starters import is_reviewer
from .tree import LEAVES, Data, walk
from .variables import NAMING_FIELDS, as_text, parts_of, written_in


def reads(step: Data) -> set[str]:
    """Apart from the steps inside it."""
    if step["kind"] == "step":
        return set(registry.steps()[step["use"]].reads)
    tools = (registry.tools()[name] for name in step.get("tools", ()))
    keys = {
        *variables(f"{step.get('instructions', '')}\n{step.get('prompt', '')}"),
        *(k for t in tools for k in t.reads),
    }
    return keys | ({step["document"]} if step["kind"] == "person" and step["document"] else set())


def blind_critics(draft: Data, loop: Data, path: FieldPath) -> Iterator[Problem]:
    if loop["kind"] not in ("refine", "loop", "graph") or not (document := loop["document"]):
        return
    leaves = [(where, step) for where, step in walk(loop, path) if step["kind"] in LEAVES]
    # The text reaches a critic directly, or through anything that is made from it or along with it.
    carrying = {document} | ({item.name for item in written_in(loop["revise"])} if "revise" in loop else set())
    for _, step in leaves * 2:
        if reads(step) & carrying and not is_reviewer(step):
            carrying |= {item.name for item in written_in(step)}
    carrying -= {loop["review"]}
    critics = [(where, step) for where, step in leaves if is_reviewer(step) and "revise" not in where[len(path) :]]
    told = {step["output"] for _, step in critics if reads(step) & carrying}
    for where, step in critics:
        if not reads(step) & (carrying | told - {step["output"]}) and not step.get("history"):
            if step["kind"] == "person":
                yield Problem((*where, "document"), f"The person never sees the text. Choose '{document}' here.")
            else:
                advice = f"Put {{{as_text(draft, document)}}} in its task."
                yield Problem((*where, "prompt"), f"This critic never receives the text that it scores. {advice}")


def unused_inputs(draft: Data) -> Iterator[Problem]:
    named = [part[name] for part in parts_of(draft["flow"]) for name in part.keys() & NAMING_FIELDS]
    named += draft["output"].values() if isinstance(draft["output"], dict) else [draft["output"]]
    used = {str(name).split(".")[0] for name in named}.union(*(reads(step) for _, step in walk(draft["flow"])))
    for index, item in enumerate(draft["inputs"]):
        if item["name"] not in used and item["kind"] != "json":
            message = f"No step uses this input. Put {{{item['name']}}} in an agent's task, or remove the input."
            yield Problem(("inputs", index, "name"), message)
