"""A model picks one child."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import create_model

from ..errors import ModelError
from .context import Context
from .errors import WorkflowError
from .model import Message, Request
from .node import Node, Outcome, Place, Scope
from .prompt import fill, variables
from .state import State, Writes
from .step import Leaf


@dataclass(frozen=True)
class Route:
    node: Node
    description: str


class Router(Node):
    """Writes the chosen child's name to `output` and runs it. An unknown or failed choice goes to `fallback`."""

    def __init__(
        self,
        prompt: str,
        *routes: Route,
        fallback: str,
        output: str = "route",
        examples: Iterable[tuple[str, str]] = (),
        role: str = "reviewer",
        name: str = "router",
    ) -> None:
        self.name, self.routes, self.fallback, self.output = name, routes, fallback, output
        self.can_exit = any(route.node.can_exit for route in routes)
        # Without examples a small model always takes the first route, so the descriptions stand in for them.
        self.examples = tuple(examples) or tuple((route.description, route.node.name) for route in routes)
        self._choose: Leaf = _Choose(self, prompt, role)

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require_distinct([self._choose, *(route.node for route in self.routes)])
        if self.fallback not in (route.node.name for route in self.routes):
            raise WorkflowError(self.name, f"has no route named '{self.fallback}' to fall back on")
        known = self._choose.validate(known)
        return frozenset.intersection(*(route.node.validate(known) for route in self.routes))

    async def run(self, state: State, place: Place) -> Outcome:
        scope = Scope(state)
        if interrupt := (await scope.run(self._choose, place.child(self._choose))).interrupt:
            return scope.outcome(interrupt)
        chosen = next(route.node for route in self.routes if route.node.name == scope.state[self.output])
        return scope.outcome((await scope.run(chosen, place.child(chosen))).interrupt)


class _Choose(Leaf):
    def __init__(self, router: Router, prompt: str, role: str) -> None:
        super().__init__("choose", "Choose a route", variables(prompt), [router.output])
        self._router, self._prompt, self._role = router, prompt, role

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        router, task = self._router, "Choose the one route that fits the request best."
        try:
            chosen = await picked(router.routes, task, router.examples, fill(self._prompt, inputs), context, self._role)
        except ModelError as error:
            context.warn(f"No route could be chosen, so '{router.fallback}' takes it. {error}")
            chosen = router.fallback
        return {router.output: chosen}


async def picked(
    routes: tuple[Route, ...], task: str, examples: Iterable[tuple[str, str]], text: str, context: Context, role: str
) -> str:
    names: Any = tuple(route.node.name for route in routes)
    one_of_them: Any = Literal[names]
    choice = create_model("Choice", route=(one_of_them, ...))
    messages = [
        Message("system", "\n".join([task, *(f"- {route.node.name}: {route.description}" for route in routes)]))
    ]
    for asked, name in examples:
        messages += [Message("user", asked), Message("assistant", choice(route=name).model_dump_json())]
    request = Request((*messages, Message("user", text)), temperature=0)
    return str(dict(await context.ask_for(choice, request, role))["route"])
