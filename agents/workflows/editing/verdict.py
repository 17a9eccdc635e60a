"""Whether a draft is a workflow yet, and what stands in the way."""

from dataclasses import dataclass

from ..check import check
from ..parts import Problem, SpecError
from ..spec import WorkflowSpec, spec_from
from .slips import slips
from .tree import Data, at, lineage
from .variables import RESULT, available


@dataclass(frozen=True)
class Verdict:
    """With a `spec` it can be saved. Without `problems` it can also be run."""

    spec: WorkflowSpec | None
    problems: list[Problem]


def examine(draft: Data) -> Verdict:
    try:
        spec = spec_from(draft)
    except SpecError as error:
        # A bad heading for one of several results is also reported as "this is not one result".
        found = [p for p in error.problems if p.path != RESULT or isinstance(draft["output"], str)]
        return Verdict(None, [_for_a_form(draft, problem) for problem in found or error.problems])
    return Verdict(spec, [_for_a_form(draft, problem) for problem in check(spec).problems] or list(slips(draft)))


def _for_a_form(draft: Data, problem: Problem) -> Problem:
    value = at(draft, problem.path)
    if value == "" or value is None:
        return Problem(problem.path, "Fill this in.")
    if problem.path[-1:] in (("steps",), ("routes",)) and not value:
        return Problem(problem.path, "Add at least one step.")
    steps = lineage(draft, problem.path)
    if steps and steps[-1][0] == problem.path and value["kind"] in ("refine", "for_each"):
        # The engine blames the whole step for the one thing that it reads.
        field = "document" if value["kind"] == "refine" else "over"
        sure = {variable.name for variable in available(draft, problem.path) if variable.sure}
        if value[field].split(".")[0] not in sure:
            message = f"'{value[field]}' is not an input, and no earlier step is sure to write it."
            return Problem((*problem.path, field), message)
    return problem
