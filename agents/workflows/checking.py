"""The truth check on its own, for CVs that were rewritten elsewhere. It stores nothing."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from ..cv.model import Cv, Finding
from ..cv.verify import changed_lines
from ..engine import Context, Event, Model, Node, Result, Step, run
from ..errors import InputError
from ..models.download import Progress
from .steps.cv_work import Work

_LINES_A_CALL = 80


def check_versions(
    cv: Cv, versions: Sequence[Cv], model: Model | None, progress: Progress, *, rules_alone: bool = False
) -> list[list[Finding]]:
    """For each version, what it says that `cv` does not."""
    changed = [changed_lines(cv, version) for version in versions]
    lines = [line for new, _ in changed for line in new]
    found: list[Finding] = []

    async def check(context: Context) -> None:
        work = Work("checked the new lines", context, rules_alone=rules_alone)
        for start in range(0, len(lines), _LINES_A_CALL):
            found.extend(await work.check(lines[start : start + _LINES_A_CALL], cv, ()))

    run_unstored(Step(check, title="Truth check"), {}, model, progress)
    rest = iter(found)
    return [[item for item in (*islice(rest, len(new)), *fixed) if item.status != "proved"] for new, fixed in changed]


def run_unstored(
    node: Node, inputs: Mapping[str, Any], model: Model | Mapping[str, Model] | None, progress: Progress
) -> Result:
    """Raises the run's error, if it has one."""

    def report(event: Event) -> None:
        if event.type == "noticed":
            progress(event.text, event.progress)

    running = run(node, inputs, model=model, on_event=report)
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        result = asyncio.run(running)
    else:  # as in a notebook
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(asyncio.run, running).result()
    if result.error:
        raise result.error.__cause__ if isinstance(result.error.__cause__, InputError) else result.error
    return result
