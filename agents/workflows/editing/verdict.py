"""Whether a draft is a workflow yet, and what stands in the way."""

from dataclasses import dataclass

from ..check import check
from ..parts import Problem, SpecError
from ..spec import WorkflowSpec, spec_from
from .slips import slips
from .tree import Data, at, lineage, title_of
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


def cautions(spec: WorkflowSpec) -> list[str]:
    """The slips of a workflow that can run. Files that have them go on running, so they are told and not refused."""
    draft, told = spec.model_dump(mode="json"), []
    for problem in () if check(spec).problems else slips(draft):
        steps = lineage(draft, problem.path)
        told.append(
            f"{title_of(steps[-1][1]) if steps else spec.inputs[int(problem.path[1])].title}: {problem.message}"
        )
    return told


def _for_a_form(draft: Data, problem: Problem) -> Problem:
    value = at(draft, problem.path)
    if value == "" or value is None:
        return Problem(problem.path, "Fill this in.")
    if problem.path[-1:] in (("steps",), ("routes",)) and not value:
        return Problem(problem.path, "Add at least one step.")
    part = at(draft, problem.path[:-1]) if problem.path else {}
    is_score = problem.path[-1:] in (("at_least",), ("delta",)) or (
        problem.path[-1:] in (("default",), ("sample",)) and part["kind"] == "score"
    )
    if is_score and isinstance(value, int | float):  # forms show scores out of 100
        return Problem(problem.path, f"Give a number from {int(problem.path[-1] == 'delta')} to 100.")
    steps = lineage(draft, problem.path)
    if steps and steps[-1][0] == problem.path and value["kind"] in ("refine", "for_each"):
        # The engine blames the whole step for the one thing that it reads.
        field = "document" if value["kind"] == "refine" else "over"
        sure = {variable.name for variable in available(draft, problem.path) if variable.sure}
        if value[field].split(".")[0] not in sure:
            message = f"'{value[field]}' is not an input, and no earlier step is sure to write it."
            return Problem((*problem.path, field), message)
    return problem
