"""Changes to a draft, made in place. Those that place a step return it, and keep arrows and routes in step."""

import copy
import re
from typing import Any

from ...engine import END
from ...errors import InputError
from .. import registry
from ..nodes import EdgeSpec
from ..parts import FieldPath
from ..spec import MAX_NESTING, MAX_STEPS
from .starters import Starter, blank, is_reviewer, route_to
from .tree import Data, at, children, is_group, lineage, parent_of, path_of, unused, walk, within
from .variables import RESULT, available, defined, rename_uses, written_in

_KEY = re.compile(r"[^\W\d_]\w*")


def add_inside(draft: Data, group: Data, kind: str) -> Data:
    return _add(draft, group, len(_members(group)), kind)


def add_after(draft: Data, step: Data, kind: str) -> Data:
    group, index = _group_of(draft, step)
    return _add(draft, group, index + 1, kind)


def add_afterwards(draft: Data, parallel: Data) -> Data:
    """The step that sees the results of all of a parallel group's steps."""
    step = parallel["then"] = _placeholder()
    return replace(draft, step, "agent")


def replace(draft: Data, step: Data, kind: str) -> Data:
    path, parent = path_of(draft, step), parent_of(draft, path_of(draft, step))
    known = available(draft, path)
    # Without the old step, so that the new one can take over the names of its results.
    _put(draft, path, _placeholder())
    starter = Starter(draft, known, path)
    kind = "reviewer" if kind == "agent" and path[-1] == "judge" else kind
    if kind == "reviewer" and parent and parent["kind"] == "parallel" and parent["average"]:
        new = starter.panel_member()
    elif kind == "agent" and parent and path[-1] == "revise":
        new = starter.reviser(parent["document"], parent["review"])
    else:
        new = starter.step(kind)
    if parent and path[-1] == "judge" and kind in ("reviewer", "scorer", "panel"):
        new["output"] = parent["review"]
    elif kind in ("reviewer", "scorer") and is_reviewer(step):
        new["output"] = step["output"]
    _put(draft, path, step)
    _swap(draft, step, new)
    _keep_a_result(draft, new)
    return new


def wrappers(step: Data) -> list[str]:
    """The kinds that it can be wrapped in."""
    return ["panel"] * is_reviewer(step) + ["refine", "sequence", "parallel", "loop", "for_each", "router", "graph"]


def wrap(draft: Data, step: Data, kind: str) -> Data:
    outer = Starter(draft, available(draft, path := path_of(draft, step)), path).step(kind, step)
    _swap(draft, step, outer)
    return outer


def can_unwrap(draft: Data, step: Data) -> bool:
    count = len(children(step))
    return count == 1 or (count > 1 and path_of(draft, step)[-2:-1] == ("steps",))


def unwrap(draft: Data, step: Data) -> Data:
    """Puts the steps inside it in its place."""
    first, *rest = (child for _, child in children(step))
    _swap(draft, step, first)
    for child in reversed(rest):
        group, index = _group_of(draft, first)
        _insert(group, index + 1, child)
    return first


def duplicate(draft: Data, step: Data) -> Data:
    group, index = _group_of(draft, step)
    twin = copy.deepcopy(step)
    if group["kind"] == "parallel" and twin["kind"] == "agent":
        twin["output"] = unused(twin["output"], defined(draft))
    _insert(group, index + 1, twin)
    return twin


def can_remove(draft: Data, step: Data) -> bool:
    """A judge, a reviser and the like can only be replaced."""
    path = path_of(draft, step)
    return isinstance(path[-1], int) or path[-1] in ("step", "then")


def remove(draft: Data, step: Data) -> Data:
    """Returns the step that held it."""
    parent = _detach(draft, step)
    _keep_a_result(draft, draft["flow"])
    return parent


def can_shift(draft: Data, step: Data, by: int) -> bool:
    if not can_remove(draft, step) or path_of(draft, step)[-1] == "then":
        return False
    group, index = _group_of(draft, step)
    return 0 <= index + by < len(_members(group))


def shift(draft: Data, step: Data, by: int) -> Data:
    group, index = _group_of(draft, step)
    members = _members(group)
    members.insert(index + by, members.pop(index))
    return step


def destinations(draft: Data, step: Data) -> list[Data]:
    """The groups that it can be moved into."""
    path = path_of(draft, step)
    parent = parent_of(draft, path)
    groups = [other for where, other in walk(draft["flow"]) if is_group(other) and not within(where, path)]
    return [group for group in groups if group is not parent] if can_remove(draft, step) else []


def move_into(draft: Data, step: Data, group: Data) -> Data:
    _detach(draft, step)
    _insert(group, len(_members(group)), step)
    return step


def set_field(draft: Data, part: Data, name: str, value: Any) -> None:
    """Whatever pointed at a renamed step, input or result follows it."""
    old, part[name] = part[name], value
    if name == "kind" and not {old, value} <= {"text", "line", "code", "list"}:
        # An input's values for one kind are no use to another.
        part |= {"default": None, "sample": None, "sample_files": [], "minimum": None, "maximum": None}
    elif name == "use" and part["kind"] == "step":
        if part["name"].rstrip("_0123456789") in ("built_in", old):
            set_field(draft, part, "name", unused(value, [step["name"] for _, step in walk(draft["flow"])]))
        part["instructions"] = getattr(registry.steps().get(value), "instructions", "")
        _keep_a_result(draft, part)
    elif name in ("name", "output", "item") and old and _KEY.fullmatch(value):
        if name != "name":
            _follow_result(draft, part, old, value)
        elif any(item is part for item in draft["inputs"]):
            if defined(draft).count(value) == 1:
                _follow_result(draft, part, old, value)
        else:
            _follow_name(draft, part, old, value)


def _follow_result(draft: Data, origin: Data, old: str, new: str) -> None:
    """Revisers of the text take the new name too. If anything else still writes the old name, it stays in use."""
    loops = [step for _, step in walk(draft["flow"]) if step.get("document") == old]
    inside = {id(step): step for loop in loops for _, step in walk(loop)}
    revisers = [] if id(origin) in inside else [step for step in inside.values() if step.get("output") == old]
    if defined(draft).count(old) == len(revisers):
        for step in revisers:
            step["output"] = new
        rename_uses(draft, old, new)


def _follow_name(draft: Data, part: Data, old: str, new: str) -> None:
    """`part` is a step, or a field of an agent's reply."""
    for _, step in walk(draft["flow"]):
        members = [child for _, child in children(step)] or step.get("reply", {}).get("fields", [])
        others = [member["name"] for member in members if member is not part]
        if len(others) == len(members) or {old, new} & set(others):
            continue
        if "reply" not in step:
            _repoint(step, old, new)
        elif f"{step['output']}.{old}" not in defined(draft):
            rename_uses(draft, f"{step['output']}.{old}", f"{step['output']}.{new}")


def require_within_limits(draft: Data) -> None:
    paths = [path for path, _ in walk(draft["flow"])]
    if len(paths) > MAX_STEPS:
        raise InputError(f"Nothing was changed: a workflow can have at most {MAX_STEPS} steps.")
    if max(sum(within(path, outer) for outer in paths) for path in paths) > MAX_NESTING:
        raise InputError(f"Nothing was changed: steps can be nested at most {MAX_NESTING} deep.")


def _placeholder() -> Data:
    return {"kind": "sequence", "name": "", "steps": []}


def _members(group: Data) -> list[Data]:
    members: list[Data] = group["routes" if group["kind"] == "router" else "steps"]
    return members


def _group_of(draft: Data, step: Data) -> tuple[Data, int]:
    """The group that lists the step, and its place there. A step that stands alone gets a sequence around it."""
    path = path_of(draft, step)
    index = path[-2] if path[-1] == "step" else path[-1]
    if isinstance(index, int):
        return lineage(draft, path)[-2][1], index
    return wrap(draft, step, "sequence"), 0


def _add(draft: Data, group: Data, index: int, kind: str) -> Data:
    spot = _placeholder()
    _insert(group, index, spot)
    step = replace(draft, spot, kind)
    if group["kind"] == "router":
        group["routes"][index] = route_to(step)
        answers = [route["step"].get("output") for route in group["routes"] if route["step"] is not step]
        if step["kind"] == "agent" and any(answers):
            step["output"] = next(filter(None, answers))
            step["history"] = group.get("hands_over", False)
    _join_panel(group, step)
    return step


def _insert(group: Data, index: int, step: Data) -> None:
    step["name"] = unused(step["name"], [child["name"] for _, child in children(group)])
    if group["kind"] == "graph" and index:
        previous = group["steps"][index - 1]["name"]
        onward = next((edge for edge in group["edges"] if edge["source"] == previous and not edge["when"]), None)
        if onward:
            onward["source"] = step["name"]
        group["edges"].append(blank(EdgeSpec, source=previous, target=step["name"]))
    if group["kind"] == "router" and not group["routes"]:
        group["fallback"] = step["name"]
    _members(group).insert(index, route_to(step) if group["kind"] == "router" else step)
    _join_panel(group, step)


def _join_panel(group: Data, step: Data) -> None:
    if group.get("average") and is_reviewer(step) and step["output"] not in group["average"]:
        group["average"].append(step["output"])


def _detach(draft: Data, step: Data) -> Data:
    parent, name = lineage(draft, path_of(draft, step))[-2][1], step["name"]
    if parent.get("then") is step:
        parent["then"] = None
        return parent
    del _members(parent)[_group_of(draft, step)[1]]
    if parent["kind"] == "graph":
        plain = (edge["target"] for edge in parent["edges"] if edge["source"] == name and not edge["when"])
        parent["edges"] = [edge for edge in parent["edges"] if edge["source"] != name]
        _repoint(parent, name, next((target for target in plain if target != name), END))
    elif parent["kind"] == "router" and parent["routes"]:
        _repoint(parent, name, parent["routes"][-1]["step"]["name"])
    elif parent["kind"] == "parallel":
        parent["average"] = [key for key in parent["average"] if key != step.get("output")]
    return parent


def _swap(draft: Data, old: Data, new: Data) -> None:
    path = path_of(draft, old)
    if parent := parent_of(draft, path):
        new["name"] = unused(new["name"], [child["name"] for _, child in children(parent) if child is not old])
        _repoint(parent, old["name"], new["name"])
    _put(draft, path, new)


def _put(draft: Data, path: FieldPath, step: Data) -> None:
    at(draft, path[:-1])[path[-1]] = step


def _repoint(parent: Data, old: str, new: str) -> None:
    for part in (parent, *parent.get("edges", ())):
        for name in part.keys() & {"fallback", "source", "target"}:
            if part[name] == old:
                part[name] = new


def _keep_a_result(draft: Data, step: Data) -> None:
    """While no step writes the workflow's result, it is the last thing that this step writes."""
    written = {item.name for item in available(draft, RESULT)}
    if isinstance(draft["output"], str) and draft["output"].split(".")[0] not in written:
        results = [item for item in written_in(step) if "." not in item.name]
        said = {part["output"] for _, part in walk(step) if part["kind"] == "person"}
        texts = [item for item in results if item.kind != "review" and item.name not in said] or results
        draft["output"] = texts[-1].name if texts else ""
