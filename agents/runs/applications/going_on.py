"""A finished CV run goes on, with all that the person has done to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from ...cv.advert import make_requirement
from ...cv.changes import Change
from ...cv.model import Fact
from ...errors import InputError
from ..service import Runs
from .cv_run import CvRun

_LONGEST_REQUIREMENT = 1000
_MOST_REQUIREMENTS = 60


def carried_over(run: CvRun) -> dict[str, Any]:
    """The inputs with which it starts where the person has it now."""
    asked = [support.requirement for support in run.supports]
    kept = {"kept_changes": run.changes, "given_requirements": asked, "facts": run.facts, "kept_notes": run.notes}
    return {name: to_jsonable_python(value) for name, value in kept.items() if run.takes(name)}


def go_on(
    runs: Runs, run_id: str, run: CvRun, inputs: Mapping[str, object], keys: Mapping[str, str], note: str
) -> None:
    runs.resume(run_id, inputs=carried_over(run) | to_jsonable_python(inputs), keys=keys, note=note)


def forget(runs: Runs, run_id: str, run: CvRun, fact: Fact, keys: Mapping[str, str]) -> None:
    facts = [other for other in run.facts if other.id != fact.id]
    go_on(runs, run_id, run, {"facts": facts, "kept_changes": without(run.changes, [fact])}, keys, "Answer removed")
    runs.delete_fact(run.cv_text, fact.id)


def without(changes: Sequence[Change], facts: Sequence[Fact]) -> list[Change]:
    """Less all that rests on these answers."""
    gone: list[Change] = []
    for change in changes:
        if any(fact.id in change.rests_on for fact in facts) or any(map(change.builds_on, gone)):
            gone.append(change)
    return [change for change in changes if change not in gone]


def change_requirements(
    runs: Runs, run_id: str, run: CvRun, rows: Sequence[tuple[str, bool]], keys: Mapping[str, str]
) -> None:
    """Each row is a requirement's text, and whether it is a must-have. Rows that did not change keep their ids."""
    known = {(s.requirement.text, s.requirement.importance == "must"): s.requirement for s in run.supports}
    distinct = {" ".join(text.split()): must for text, must in rows if text.strip()}
    if not 0 < len(distinct) <= _MOST_REQUIREMENTS or max(map(len, distinct)) > _LONGEST_REQUIREMENT:
        raise InputError(f"The list needs 1 to {_MOST_REQUIREMENTS} requirements of one line each. It is unchanged.")
    wanted = [
        known.get((text, must)) or make_requirement(f"R{run.view.seq}.{index}", text, "must" if must else "nice")
        for index, (text, must) in enumerate(distinct.items())
    ]
    go_on(runs, run_id, run, {"given_requirements": wanted}, keys, "Your list")
