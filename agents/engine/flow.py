"""Nodes that run their children in order, at once, or once per item."""

import asyncio

from .node import EXIT, Node, Outcome, Place, Scope
from .state import Append, State


class Sequence(Node):
    def __init__(self, *steps: Node, name: str = "sequence") -> None:
        self.name, self.steps = name, steps
        self.can_exit = any(step.can_exit for step in steps)

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require_distinct(self.steps)
        for step in self.steps:
            known = step.validate(known)
        return known

    async def run(self, state: State, place: Place) -> Outcome:
        scope = Scope(state)
        for step in self.steps:
            if interrupt := (await scope.run(step, place.child(step))).interrupt:
                return scope.outcome(interrupt)
        return scope.outcome()


class Parallel(Node):
    """Branches run at once on one snapshot and merge in declared order. `then` sees the merged state."""

    def __init__(self, *branches: Node, then: Node | None = None, name: str = "parallel") -> None:
        self.name, self.branches, self.then = name, branches, then
        self.can_exit = any(node and node.can_exit for node in (*branches, then))

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require_distinct([*self.branches, *([self.then] if self.then else [])])
        known = known.union(*(branch.validate(known) for branch in self.branches))
        return self.then.validate(known) if self.then else known

    async def run(self, state: State, place: Place) -> Outcome:
        tasks = [asyncio.create_task(branch.run(state, place.child(branch))) for branch in self.branches]
        try:
            for next_done in asyncio.as_completed(tasks):
                interrupt = (await next_done).interrupt
                if interrupt and interrupt is not EXIT and not interrupt.question:
                    return Outcome({}, interrupt)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        scope, outcomes = Scope(state), [task.result() for task in tasks]
        for outcome in outcomes:
            if (
                outcome.interrupt and outcome.interrupt.question
            ):  # only now, so that no call is cut short and paid twice
                return Outcome({}, outcome.interrupt)
            for key, value in outcome.writes.items():
                if key in scope.writes and not (isinstance(value, Append) and isinstance(scope.writes[key], Append)):
                    return Outcome({}, self.failure(place, f"has two branches that both write '{key}'"))
            scope.write(outcome.writes)
            scope.stop = outcome.stop or scope.stop
        if any(outcome.interrupt for outcome in outcomes):
            return scope.outcome(EXIT)
        return scope.outcome((await scope.run(self.then, place.child(self.then))).interrupt if self.then else None)


class ForEach(Node):
    """Runs the body once per item of the list at `over`, with the item at key `item` for the body alone."""

    def __init__(self, over: str, body: Node, *, item: str = "item", max_items: int = 100, name: str = "each") -> None:
        self.name, self.over, self.body, self.item, self.max_items = name, over, body, item, max_items

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require([self.over], known)
        return self.body.validate(known | {self.item}) - {self.item} | known

    async def run(self, state: State, place: Place) -> Outcome:
        items = state.get(self.over)
        if not isinstance(items, list):
            return Outcome({}, self.failure(place, f"needs a list at '{self.over}'"))
        if len(items) > self.max_items:
            return Outcome({}, self.failure(place, f"got {len(items)} items, and its limit is {self.max_items}"))
        scope, interrupt = Scope(state), None
        for index, item in enumerate(items):
            scope.write({self.item: item})
            if interrupt := (await scope.run(self.body, place.child(self.body, index))).interrupt:
                break
        scope.writes.pop(self.item, None)
        return scope.outcome(None if interrupt is EXIT else interrupt)
