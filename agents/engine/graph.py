"""Named nodes joined by plain and conditional edges, cycles included."""

from collections.abc import Iterable
from dataclasses import dataclass

from .conditions import Condition
from .cycle import Cycle
from .errors import WorkflowError
from .events import Stop
from .node import Interrupt, Node, Outcome, Place
from .state import State

END = "end"


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    when: Condition | None = None


class Graph(Node):
    """Starts at the first node and follows the first edge that holds, until `END` or a node with no such edge."""

    def __init__(
        self,
        *nodes: Node,
        edges: Iterable[Edge],
        max_steps: int = 25,
        document: str | None = None,
        review: str = "review",
        name: str = "graph",
    ) -> None:
        self.name, self.nodes, self.edges = name, nodes, tuple(edges)
        self.max_steps, self.document, self.review = max_steps, document, review

    def validate(self, known: frozenset[str]) -> frozenset[str]:
        self.require_distinct(self.nodes)
        nodes = {node.name: node for node in self.nodes}
        if self.max_steps < 1:
            raise WorkflowError(self.name, "needs a limit of at least 1 step")
        if END in nodes:
            raise WorkflowError(self.name, f"has a step named '{END}', a name that is kept for the way out")
        for edge in self.edges:
            if unknown := ({edge.source} | {edge.target} - {END}) - nodes.keys():
                raise WorkflowError(self.name, f"has an arrow for '{min(unknown)}', which is not one of its steps")

        # A key is known at a node only if every path to the node writes it.
        before, pending = {self.nodes[0].name: known}, [self.nodes[0].name]
        while pending:
            name = pending.pop()
            after = nodes[name].validate(before[name])
            leaving = [edge for edge in self.edges if edge.source == name]
            self.require((key for edge in leaving if edge.when for key in edge.when.reads), after)
            may_end = all(edge.when for edge in leaving)
            for target in [edge.target for edge in leaving] + [END] * may_end:
                common = before.get(target, after) & after
                if before.get(target) != common:
                    before[target] = common
                    pending += [target] if target != END else []
        if unreachable := nodes.keys() - before.keys():
            raise WorkflowError(min(unreachable), "can never be reached: no arrow leads to it")
        return before.get(END, known)

    async def run(self, state: State, place: Place) -> Outcome:
        cycle = Cycle(state, place, None, self.document, self.review)
        nodes, node = {node.name: node for node in self.nodes}, self.nodes[0]
        for index in range(self.max_steps):
            if interrupt := await cycle.step(node, index):
                return cycle.end(interrupt)
            cycle.rounds += 1
            target, stop = END, None
            for number, edge in enumerate(self.edges):
                if edge.source == node.name and (
                    not edge.when or (stop := cycle.holds(edge.when, f"{index}/{number}"))
                ):
                    target = edge.target
                    break
            if target == END or isinstance(stop, Interrupt):
                return cycle.end(stop) if stop else cycle.outcome()
            node = nodes[target]
        return cycle.end(Stop(code="steps", reason=f"The limit of {self.max_steps} steps was reached."))
