"""Turns a spec's nodes into the engine's."""

import copy
import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, reduce
from itertools import zip_longest
from typing import Any, TypeVar

from .. import engine
from ..engine import Condition, Context, Node
from ..engine.node import Outcome, Place
from ..engine.review import as_json, read_score
from ..engine.state import State, Writes, lookup
from ..engine.step import Leaf
from ..errors import InputError
from . import nodes, registry, stops
from .nodes import NodeSpec
from .parts import FieldPath, label_for
from .replies import reply_guide, reply_schema
from .steps.instructed import InstructedStep

Wrap = Callable[[Node, NodeSpec, FieldPath], Node]
Number = TypeVar("Number", int, float)


def resolved(number: Number | str, inputs: Mapping[str, Any]) -> Number:
    """A number in a spec, or the value of the input that it names."""
    value: Number = inputs[number] if isinstance(number, str) else number
    return value


def assemble(spec: NodeSpec, inputs: Mapping[str, Any], wrap: Wrap | None = None, path: FieldPath = ("flow",)) -> Node:
    """Every name in the spec must be known: see `check`, which uses `wrap` to watch each node."""
    inside = [assemble(child, inputs, wrap, (*path, *where)) for where, child in nodes.children(spec)]
    node = _node(spec, inside, inputs)
    return wrap(node, spec, path) if wrap else node


def _node(spec: NodeSpec, inside: list[Node], inputs: Mapping[str, Any]) -> Node:
    match spec:
        case nodes.AgentSpec() | nodes.PersonSpec() if _is_skipped(spec, inputs):
            return _Skipped(spec.name)
        case nodes.AgentSpec():
            return _agent(spec)
        case nodes.PersonSpec():
            return engine.Person(
                spec.name,
                spec.prompt,
                output=spec.output,
                schema=reply_schema(spec.reply),
                document=spec.document,
                optional=spec.optional,
                title=spec.title or None,
            )
        case nodes.StepSpec():
            step = copy.copy(registry.steps()[spec.use])
            step.name, step.title = spec.name, spec.title or step.title
            if isinstance(step, InstructedStep):
                step.instructions = spec.instructions or step.instructions
            return step
        case nodes.SequenceSpec():
            return engine.Sequence(*inside, name=spec.name)
        case nodes.ParallelSpec():
            after = [_Average(spec.average, spec.output)] * bool(spec.average) + inside[len(spec.steps) :]
            then = engine.Sequence(*after, name="then") if len(after) > 1 else next(iter(after), None)
            return engine.Parallel(*inside[: len(spec.steps)], then=then, name=spec.name)
        case nodes.LoopSpec():
            return engine.Loop(
                *inside,
                max_rounds=resolved(spec.max_rounds, inputs),
                until=_optional(spec.until, inputs),
                test_each_step=spec.test_each_step,
                document=spec.document,
                review=spec.review,
                name=spec.name,
            )
        case nodes.ForEachSpec():
            each = engine.ForEach(spec.over, inside[0], item=spec.item, max_items=spec.max_items, name=spec.name)
            return engine.Sequence(_Pick(spec.over), each, name=spec.name) if "." in spec.over else each
        case nodes.RefineSpec():
            return engine.Refine(
                spec.document,
                judge=inside[0],
                revise=inside[1],
                max_revisions=resolved(spec.max_revisions, inputs),
                until=_optional(spec.until, inputs),
                review=spec.review,
                name=spec.name,
            )
        case nodes.RouterSpec():
            routes = [engine.Route(node, route.description) for node, route in zip(inside, spec.routes, strict=True)]
            # Each route gets an example, and they take turns: a small model leans to the route that it saw last.
            turns = zip_longest(*([(text, r.step.name) for text in r.examples or [r.description]] for r in spec.routes))
            router = (
                partial(engine.Team, first=spec.fallback)
                if spec.hands_over
                else partial(engine.Router, fallback=spec.fallback)
            )
            return router(
                spec.prompt,
                *routes,
                output=spec.output,
                examples=[example for turn in turns for example in turn if example],
                role=spec.role,
                name=spec.name,
            )
        case nodes.GraphSpec():
            return engine.Graph(
                *inside,
                edges=[engine.Edge(e.source, e.target, _optional(e.when, inputs)) for e in spec.edges],
                max_steps=resolved(spec.max_steps, inputs),
                document=spec.document,
                review=spec.review,
                name=spec.name,
            )


def _is_skipped(spec: nodes.AgentSpec | nodes.PersonSpec, inputs: Mapping[str, Any]) -> bool:
    if isinstance(spec, nodes.AgentSpec):
        return bool(spec.unless and inputs[spec.unless])
    return bool(spec.only_if and not inputs[spec.only_if])


def _agent(spec: nodes.AgentSpec) -> Node:
    return engine.Agent(
        spec.name,
        spec.prompt,
        output=spec.output,
        instructions=f"{spec.instructions.strip()}\n{reply_guide(spec.reply)}".strip(),
        schema=reply_schema(spec.reply),
        examples=[(example.prompt.strip(), example.reply.strip()) for example in spec.examples],
        tools=[registry.tools()[name] for name in spec.tools],
        max_tool_calls=spec.max_tool_calls,
        history=spec.history,
        append=spec.append,
        role=spec.role,
        title=spec.title or None,
        max_tokens=spec.max_tokens,
        temperature=spec.temperature,
    )


def _optional(spec: stops.StopSpec | None, inputs: Mapping[str, Any]) -> Condition | None:
    return _condition(spec, inputs) if spec else None


def _condition(spec: stops.StopSpec, inputs: Mapping[str, Any]) -> Condition:
    match spec:
        case stops.Combined():
            members = (_condition(member, inputs) for member in spec.of)
            return reduce(operator.or_ if spec.kind == "any" else operator.and_, members)
        case stops.ScoreAtLeast(at_least=str(key)):
            return replace(engine.score_at_least(lambda state: _target(state, key)), reads=frozenset({key}))
        case stops.ScoreAtLeast():
            return engine.score_at_least(float(spec.at_least))
        case stops.AtCeiling():
            return engine.at_ceiling()
        case stops.Approved():
            return engine.approved()
        case stops.Says():
            return engine.says(spec.key, spec.phrase)
        case stops.Flag():
            return engine.flag(spec.key)
        case stops.Check():
            return registry.checks()[spec.use]
        case stops.Plateau():
            return engine.plateau(spec.delta, reviews=spec.reviews)
        case stops.Converged():
            return engine.converged()
        case stops.Rounds():
            return engine.round_limit(resolved(spec.limit, inputs))
        case stops.Time():
            return engine.time_limit(resolved(spec.limit, inputs))
        case stops.Tokens():
            return engine.token_limit(resolved(spec.limit, inputs))
        case stops.Cost():
            return engine.cost_limit(resolved(spec.limit, inputs))


def _target(state: Mapping[str, Any], key: str) -> float:
    try:
        return read_score(state.get(key))
    except ValueError:
        raise InputError(f"The target '{key}' must be a number from 0 to 1 by the time of the first review.") from None


class _Skipped(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        return known

    async def run(self, state: State, place: Place) -> Outcome:
        return Outcome({})


class _Average(Leaf):
    def __init__(self, members: list[str], output: str) -> None:
        super().__init__("average", "Combine the panel's reviews", dict.fromkeys(members, True), [output])
        self._output = output

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        review = engine.average({label_for(key): engine.Review.model_validate(inputs[key]) for key in self.reads})
        return {self._output: as_json(review)}


class _Pick(Leaf):
    """Copies a field of a result to a key of its own, where ForEach can read it."""

    def __init__(self, path: str) -> None:
        super().__init__("list-items", "List the items", {path.split(".")[0]: True}, [path])
        self._path = path

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        return {self._path: lookup(inputs, self._path)}
