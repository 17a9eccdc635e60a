"""The engine's nodes as data."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from .parts import DottedKey, FieldPath, Key, Line, Part, Prose
from .replies import PersonReply, ReplySpec, TextReply
from .stops import StopSpec

Role = Literal["writer", "reviewer"]


class Example(Part):
    prompt: Prose = Field(title="Asked")
    reply: Prose = Field(title="Answered")


class AgentSpec(Part):
    """An agent: asks a language model."""

    kind: Literal["agent"] = "agent"
    name: Key = Field(title="Name")
    title: Line = Field("", title="Shown as")
    instructions: Prose = Field("", title="Instructions", description="Who the agent is, and how it works.")
    prompt: Prose = Field(min_length=1, title="Task", description="Put {name} where an input or a result goes.")
    output: Key = Field(title="Save the result as")
    reply: ReplySpec = Field(TextReply(), title="Replies with")
    examples: list[Example] = Field([], max_length=12, title="Examples")
    tools: list[Key] = Field([], max_length=10, title="Tools")
    max_tool_calls: int = Field(5, ge=1, le=20, title="Most uses of tools")
    history: bool = Field(False, title="Sees what earlier agents said")
    append: bool = Field(False, title="Add the result to a list")
    role: Role = Field("writer", title="Model")
    max_tokens: int | None = Field(None, ge=1, le=32_000, title="Longest reply, in tokens")
    temperature: float | None = Field(None, ge=0, le=2, title="Temperature")
    unless: Key | None = Field(None, title="Skip it when", description="A yes-or-no input.")


class PersonSpec(Part):
    """The run waits for the person's message, score or verdict, and then goes on."""

    kind: Literal["person"] = "person"
    name: Key = Field(title="Name")
    title: Line = Field("", title="Shown as")
    prompt: Prose = Field(min_length=1, title="Question", description="Put {name} where an input or a result goes.")
    document: Key | None = Field(None, title="Text to show them")
    output: Key = Field(title="Save the answer as")
    reply: PersonReply = Field(TextReply(), title="Replies with")
    optional: bool = Field(False, title="The result is complete without an answer")
    only_if: Key | None = Field(None, title="Ask only when", description="A yes-or-no input.")


class StepSpec(Part):
    """A built-in step: plain code, such as a search or a check."""

    kind: Literal["step"] = "step"
    name: Key = Field(title="Name")
    use: Key = Field(title="Step")
    title: Line = Field("", title="Shown as")
    instructions: Prose = Field("", title="Instructions", description="For a step that is an agent: how it works.")

    @model_validator(mode="before")
    @classmethod
    def _named_after_its_use(cls, data: Any) -> Any:
        return {"name": data["use"], **data} if isinstance(data, dict) and "use" in data else data


class SequenceSpec(Part):
    """Steps in order."""

    kind: Literal["sequence"] = "sequence"
    name: Key = Field("sequence", title="Name")
    steps: list["NodeSpec"] = Field(min_length=1, title="Steps")


class ParallelSpec(Part):
    """Steps at the same time."""

    kind: Literal["parallel"] = "parallel"
    name: Key = Field("parallel", title="Name")
    steps: list["NodeSpec"] = Field(min_length=1, max_length=12, title="Steps")
    average: list[Key] = Field([], max_length=12, title="Reviews to average", description="For a panel.")
    output: Key = Field("review", title="Save the average as")
    then: "NodeSpec | None" = Field(None, title="Afterwards")


class LoopSpec(Part):
    """Steps that repeat."""

    kind: Literal["loop"] = "loop"
    name: Key = Field("loop", title="Name")
    steps: list["NodeSpec"] = Field(min_length=1, title="Steps")
    max_rounds: Annotated[int, Field(ge=1, le=1000)] | Key = Field(5, title="Most rounds")
    until: StopSpec | None = Field(None, title="Stop when")
    test_each_step: bool = Field(True, title="Stop in the middle of a round")
    document: Key | None = Field(None, title="Text being improved")
    review: Key = Field("review", title="Review to follow")


class ForEachSpec(Part):
    """A step for each item of a list."""

    kind: Literal["for_each"] = "for_each"
    name: Key = Field("each", title="Name")
    over: DottedKey = Field(title="List", description="A list, or a list field of a result: plan.items")
    item: Key = Field("item", title="Call each item")
    body: "NodeSpec" = Field(title="Step")
    max_items: int = Field(20, ge=1, le=1000, title="Most items")


class RefineSpec(Part):
    """A judge and a reviser take turns, and the best reviewed version is kept."""

    kind: Literal["refine"] = "refine"
    name: Key = Field("refine", title="Name")
    document: Key = Field(title="Text being improved")
    judge: "NodeSpec" = Field(title="Judge")
    revise: "NodeSpec" = Field(title="Reviser")
    max_revisions: Annotated[int, Field(ge=0, le=1000)] | Key = Field(3, title="Most revisions")
    until: StopSpec | None = Field(None, title="Stop when")
    review: Key = Field("review", title="Review to follow")


class RouteSpec(Part):
    description: Line = Field(min_length=1, title="Choose it for")
    step: "NodeSpec" = Field(title="Step")
    examples: list[Line] = Field([], max_length=8, title="Requests that belong here")


class RouterSpec(Part):
    """A model picks one of several steps."""

    kind: Literal["router"] = "router"
    name: Key = Field("router", title="Name")
    prompt: Prose = Field(min_length=1, title="Request to route")
    routes: list[RouteSpec] = Field(min_length=1, max_length=20, title="Routes")
    fallback: Key = Field(title="When unsure, use")
    output: Key = Field("route", title="Save the choice as")
    role: Role = Field("reviewer", title="Model")
    hands_over: bool = Field(
        False,
        title="The chosen agent keeps the conversation until it hands over",
        description="The route for when unsure holds it first.",
    )


class EdgeSpec(Part):
    source: Key = Field(title="From")
    target: Key = Field(title="To", description="A step, or 'end'.")
    when: StopSpec | None = Field(None, title="Only when")


class GraphSpec(Part):
    """Steps joined by arrows. It starts at the first step and follows the first arrow that holds."""

    kind: Literal["graph"] = "graph"
    name: Key = Field("graph", title="Name")
    steps: list["NodeSpec"] = Field(min_length=1, title="Steps")
    edges: list[EdgeSpec] = Field([], max_length=100, title="Arrows")
    max_steps: Annotated[int, Field(ge=1, le=1000)] | Key = Field(25, title="Most steps")
    document: Key | None = Field(None, title="Text being improved")
    review: Key = Field("review", title="Review to follow")


NodeSpec = Annotated[
    AgentSpec | PersonSpec | StepSpec | SequenceSpec | ParallelSpec | LoopSpec | ForEachSpec | RefineSpec | RouterSpec
    | GraphSpec,
    Field(discriminator="kind"),
]  # fmt: skip
for _holder in (SequenceSpec, ParallelSpec, LoopSpec, ForEachSpec, RefineSpec, RouteSpec, RouterSpec, GraphSpec):
    _holder.model_rebuild()


def children(node: NodeSpec) -> list[tuple[FieldPath, NodeSpec]]:
    """The nodes directly inside this one, each with its path from here."""
    match node:
        case AgentSpec() | PersonSpec() | StepSpec():
            return []
        case ForEachSpec():
            return [(("body",), node.body)]
        case RefineSpec():
            return [(("judge",), node.judge), (("revise",), node.revise)]
        case RouterSpec():
            return [(("routes", index, "step"), route.step) for index, route in enumerate(node.routes)]
    steps: list[tuple[FieldPath, NodeSpec]] = [(("steps", index), step) for index, step in enumerate(node.steps)]
    return [*steps, (("then",), node.then)] if isinstance(node, ParallelSpec) and node.then else steps


def walk(node: NodeSpec, path: FieldPath = ("flow",)) -> Iterator[tuple[FieldPath, NodeSpec]]:
    yield path, node
    for where, child in children(node):
        yield from walk(child, (*path, *where))
