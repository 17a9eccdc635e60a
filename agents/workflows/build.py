"""From a spec and what the person gave, to something that the engine can run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..engine import Node
from ..engine.prompt import readable
from ..engine.state import lookup
from ..errors import InputError
from .assemble import assemble
from .check import check
from .inputs import checked_inputs, is_blank
from .nodes import walk
from .parts import SpecError
from .spec import WorkflowSpec


@dataclass(frozen=True)
class Prepared:
    node: Node
    inputs: dict[str, Any]
    output: Callable[[Mapping[str, Any]], Any]


def prepare(spec: WorkflowSpec, inputs: Mapping[str, Any]) -> Prepared:
    """Raises InputError for any mistake in the spec or the inputs, before any model is called."""
    values = checked_inputs(spec, inputs)
    if problems := check(spec, values).problems:
        raise SpecError(*problems)
    steps = {getattr(node, "use", "") for _, node in walk(spec.flow)}
    if "market_facts" in steps and all(is_blank(values.get(name, True)) for name in ("prices", "notes")):
        raise InputError("There is nothing to report on. Give daily prices, notes on the company, or both.")
    return Prepared(assemble(spec.flow, values), values, lambda state: shaped_output(spec, state))


def output_text(spec: WorkflowSpec, output: Any) -> str:
    """A result in words, for a terminal, a comparison or a shared link."""
    if isinstance(output, dict) and spec.view == "table" and isinstance(output.get("csv"), str):
        return str(output["csv"]).removesuffix("\n")
    if isinstance(output, dict) and spec.view == "pictures" and output.get("image"):
        return readable(output | {"image": "Open the run to see it."})
    return readable(output)


def shaped_output(spec: WorkflowSpec, state: Mapping[str, Any]) -> Any:
    """A result that a stopped run did not reach is None."""
    if isinstance(spec.output, str):
        return lookup(state, spec.output)
    return {name: lookup(state, path) for name, path in spec.output.items()}
