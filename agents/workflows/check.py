"""Finds a workflow's mistakes before any model call, each with the path of its field."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..engine import END, Node, WorkflowError
from ..engine.node import Outcome, Place
from ..engine.prompt import variables
from ..engine.state import State
from ..engine.step import Leaf
from ..errors import InputError
from . import nodes, registry, stops
from .assemble import assemble, resolved
from .inputs import FILES, NUMBERS, checked_value, is_blank, sample_files
from .kinds import wrong_kinds
from .nodes import AgentSpec, GraphSpec, LoopSpec, NodeSpec, PersonSpec, RefineSpec, StepSpec, children, walk
from .parts import FieldPath, Problem
from .replies import REVIEWS, FieldsReply, ReplySpec, TextReply, VerdictReply
from .spec import WorkflowSpec

MAX_CALLS = 1000
_RESERVED = ("messages", "reviews", "tool_calls")
_NEED_A_REVIEW = (stops.ScoreAtLeast, stops.AtCeiling, stops.Approved, stops.Plateau, stops.Converged)


@dataclass
class Checked:
    problems: list[Problem] = field(default_factory=list)
    # What each step can read, by the step's path; under ("output",), what the workflow can give as its result.
    available: dict[FieldPath, frozenset[str]] = field(default_factory=dict)


def check(spec: WorkflowSpec, inputs: Mapping[str, Any] | None = None) -> Checked:
    """Limits that name an input are taken from `inputs`, or else from the input's default."""
    checked = Checked([*_input_problems(spec), *_name_problems(spec)])
    if checked.problems:
        return checked
    if inputs is None:
        settings = [item for item in spec.inputs if item.kind in (*NUMBERS, "yes_no")]
        inputs = {item.name: 1 if is_blank(item.default) else checked_value(item, item.default) for item in settings}
        # A step that can be skipped is tried both ways.
        for name in (item.name for item in settings if item.kind == "yes_no" and item.name in switches(spec)):
            checked.problems += check(spec, {**inputs, name: not inputs[name]}).problems
    known = assemble(spec.flow, inputs, lambda node, part, path: _Watched(node, part, path, checked)).validate(
        frozenset(item.name for item in spec.inputs)
    )
    checked.available["output",] = known
    problems = [*checked.problems, *_output_problems(spec, known), *wrong_kinds(spec, _written(spec.flow))]
    problems += [problem for path, node in walk(spec.flow) for problem in _fit_problems(node, path)]
    if (calls := most_calls(spec.flow, inputs)) > MAX_CALLS:
        message = f"This could take {calls:,} calls, and the limit is {MAX_CALLS:,}. Lower its rounds or items."
        problems.append(Problem(("flow",), message))
    checked.problems = list(dict.fromkeys(problems))
    return checked


def switches(spec: WorkflowSpec) -> set[str]:
    """The inputs that decide whether a step is taken."""
    names = (getattr(node, field, None) for _, node in walk(spec.flow) for field in ("unless", "only_if"))
    return set(filter(None, names))


def most_calls(node: NodeSpec, inputs: Mapping[str, Any]) -> int:
    """How many model calls and built-in steps a run can take, apart from retries."""
    inside = [most_calls(child, inputs) for _, child in children(node)]
    match node:
        case AgentSpec():
            return 1 + (node.max_tool_calls if set(node.tools) - {"exit_loop"} else 0)
        case StepSpec():
            return 1
        case LoopSpec():
            return max(resolved(node.max_rounds, inputs), 0) * sum(inside)
        case nodes.ForEachSpec():
            return node.max_items * sum(inside)
        case RefineSpec():
            return inside[0] + max(resolved(node.max_revisions, inputs), 0) * sum(inside)
        case nodes.RouterSpec():
            return 1 + max(inside)
        case GraphSpec():
            return max(resolved(node.max_steps, inputs), 0) * max(inside)
    return sum(inside)


class _Watched(Node):
    """Notes what a node can read and what the engine holds against it, then lets validation go on."""

    def __init__(self, node: Node, spec: NodeSpec, path: FieldPath, checked: Checked) -> None:
        self.name, self.can_exit = node.name, node.can_exit
        self._node, self._spec, self._path, self._checked = node, spec, path, checked

    async def run(self, state: State, place: Place) -> Outcome:
        return await self._node.run(state, place)

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self._checked.available[self._path] = known
        if isinstance(self._node, Leaf):
            for key in (key for key, required in self._node.reads.items() if required and key not in known):
                message = f"'{key}' is not an input, and no earlier step is sure to write it."
                self._checked.problems.append(Problem((*self._path, self._field_reading(key)), message))
            return known | self._node.writes
        try:
            return self._node.validate(known)
        except WorkflowError as error:
            self._checked.problems.append(Problem(self._path, str(error)))
            return known | _written(self._spec)

    def _field_reading(self, key: str) -> str:
        if isinstance(self._spec, PersonSpec):
            return "document" if key == self._spec.document else "prompt"
        if not isinstance(self._spec, AgentSpec):
            return "use"
        texts = {"prompt": self._spec.prompt, "instructions": self._spec.instructions}
        return next(
            (name for name, text in texts.items() if key in variables(text)), "tools" if self._spec.tools else "reply"
        )


def _written(node: NodeSpec) -> set[str]:
    """Every key that the node may write."""
    keys: set[str] = set()
    for _, part in walk(node):
        if isinstance(part, StepSpec):
            keys |= registry.steps()[part.use].writes
        elif isinstance(part, AgentSpec | PersonSpec | nodes.RouterSpec) or (
            isinstance(part, nodes.ParallelSpec) and part.average
        ):
            keys.add(part.output)
    return keys


def _conditions(node: NodeSpec, path: FieldPath) -> Iterator[tuple[FieldPath, stops.StopSpec]]:
    if isinstance(node, LoopSpec | RefineSpec):
        yield from stops.walk_stops(node.until, (*path, "until"))
    elif isinstance(node, GraphSpec):
        for index, edge in enumerate(node.edges):
            yield from stops.walk_stops(edge.when, (*path, "edges", index, "when"))


def _input_problems(spec: WorkflowSpec) -> Iterator[Problem]:
    taken = set(_RESERVED)
    for index, item in enumerate(spec.inputs):
        if item.name in taken:
            yield Problem(("inputs", index, "name"), f"The name '{item.name}' is already taken. Choose another.")
        taken.add(item.name)
        if item.kind == "choice" and not item.choices:
            yield Problem(("inputs", index, "choices"), "Give at least one choice.")
        if item.minimum is not None and item.maximum is not None and item.minimum > item.maximum:
            yield Problem(("inputs", index, "maximum"), "The highest value is below the lowest.")
        for name in ("default", "sample", "sample_files"):
            try:
                if name == "sample_files":
                    sample_files(item)
                elif getattr(item, name) is not None:
                    checked_value(item, getattr(item, name))
            except InputError as error:
                yield Problem(("inputs", index, name), str(error))


def _name_problems(spec: WorkflowSpec) -> Iterator[Problem]:
    """Names that must be known before the workflow can be put together at all."""
    inputs = {item.name: item for item in spec.inputs}

    def number(path: FieldPath, value: object, kinds: tuple[str, ...]) -> Iterator[Problem]:
        item = inputs.get(value) if isinstance(value, str) else None
        if isinstance(value, str) and not (
            item and item.kind in kinds and (item.required or not is_blank(item.default))
        ):
            kind = "number" if "number" in kinds else "whole-number"
            yield Problem(path, f"'{value}' is not a {kind} input that always has a value.")

    for path, node in walk(spec.flow):
        for name in ("max_rounds", "max_revisions", "max_steps"):
            yield from number((*path, name), getattr(node, name, None), ("integer",))
        for name in ("unless", "only_if"):
            if (switch := getattr(node, name, None)) and getattr(inputs.get(switch), "kind", "") != "yes_no":
                yield Problem((*path, name), f"'{switch}' is not a yes-or-no input.")
        if isinstance(node, StepSpec) and node.use not in registry.steps():
            yield Problem((*path, "use"), f"There is no built-in step named '{node.use}'.")
        if isinstance(node, AgentSpec):
            for name in (name for name in node.tools if name not in registry.tools()):
                yield Problem((*path, "tools"), f"There is no tool named '{name}'.")
            for key in variables(node.prompt).keys() & inputs.keys():
                if inputs[key].kind == "database":
                    yield Problem((*path, "prompt"), f"'{key}' is a database. Give the agent the database tools.")
        for where, stop in _conditions(node, path):
            yield from number((*where, "limit"), getattr(stop, "limit", None), ("integer", "number"))
            if isinstance(stop, stops.Check) and stop.use not in registry.checks():
                yield Problem((*where, "use"), f"There is no check named '{stop.use}'.")
            target = inputs.get(str(stop.at_least)) if isinstance(stop, stops.ScoreAtLeast) else None
            if target and target.kind in (*FILES, "text", "line", "code", "list", "yes_no", "integer"):
                yield Problem((*where, "at_least"), f"'{target.name}' is not a score input.")


def _fit_problems(node: NodeSpec, path: FieldPath) -> Iterator[Problem]:
    """Steps that the engine would accept, but that could only fail or never stop once running."""
    agents = [(where, part) for where, part in walk(node, path) if isinstance(part, AgentSpec | PersonSpec)]
    if getattr(node, "output", None) in _RESERVED:
        yield Problem((*path, "output"), "Redraft keeps that name for itself. Choose another.")
    if isinstance(node, nodes.RouterSpec) and node.fallback not in (route.step.name for route in node.routes):
        yield Problem((*path, "fallback"), "Choose one of the routes.")
    if isinstance(node, GraphSpec):
        names = {step.name for step in node.steps}
        for index, edge in enumerate(node.edges):
            for end, known in (("source", names), ("target", names | {END})):
                if getattr(edge, end) not in known:
                    yield Problem((*path, "edges", index, end), "Choose one of this graph's steps.")
    if isinstance(node, nodes.ParallelSpec):
        branch_of: dict[str, str | int] = {}
        for where, agent in agents:
            branch = where[len(path) + 1] if where[len(path)] == "steps" else None
            if branch is not None and not _appends(agent) and branch_of.setdefault(agent.output, branch) != branch:
                yield Problem((*where, "output"), f"Another step running at the same time writes '{agent.output}'.")
            if agent.output in node.average and not isinstance(agent.reply, REVIEWS):
                yield Problem((*where, "reply"), "A member of a panel must reply with a score, rubric or verdict.")
    if isinstance(node, LoopSpec | RefineSpec | GraphSpec):
        judges = [(where, agent) for where, agent in agents if agent.output == node.review]
        for where, agent in judges:
            if isinstance(agent.reply, TextReply) or _appends(agent):
                yield Problem((*where, "reply"), f"'{node.review}' must be one score, rubric or verdict.")
        for where, stop in _conditions(node, path):
            if message := _never_holds(stop, node, [agent.reply for _, agent in judges]):
                yield Problem(where, message)


def _appends(node: AgentSpec | PersonSpec) -> bool:
    return isinstance(node, AgentSpec) and node.append


def _never_holds(stop: stops.StopSpec, node: LoopSpec | RefineSpec | GraphSpec, given: list[ReplySpec]) -> str:
    replies = [reply for reply in given if not isinstance(reply, FieldsReply)]
    if isinstance(stop, _NEED_A_REVIEW) and node.review not in _written(node):
        return f"This needs a review, but no step here saves its result as '{node.review}'."
    if isinstance(stop, stops.Converged) and not node.document:
        return "This needs to know which text is being improved."
    if replies and isinstance(stop, stops.Approved) and not any(isinstance(r, VerdictReply) for r in replies):
        return "This needs a verdict, but the reviewer gives a score."
    verdicts_only = replies and all(isinstance(reply, VerdictReply) for reply in replies)
    if verdicts_only and isinstance(stop, stops.ScoreAtLeast | stops.Plateau):
        return "This needs a score, but the reviewer gives a verdict."
    return ""


def _output_problems(spec: WorkflowSpec, known: frozenset[str]) -> Iterator[Problem]:
    possible = known | _written(spec.flow) | set(_RESERVED)
    for key in [spec.output] if isinstance(spec.output, str) else spec.output.values():
        if key.split(".")[0] not in possible:
            yield Problem(("output",), f"No step writes '{key}'.")
