"""Runs a workflow for this computer's owner, in this process, and reports its progress."""

from collections.abc import Mapping
from typing import Any

from ..models.choice import ModelChoice, host_key
from ..models.download import Progress
from ..workflows.spec import WorkflowSpec
from .service import LOCAL_OWNER, Runs, RunSettings, Upload
from .views.view import RunView


def run_to_the_end(
    spec: WorkflowSpec,
    inputs: Mapping[str, Any],
    choice: ModelChoice,
    progress: Progress,
    uploads: Mapping[str, Upload] | None = None,
    link: str = "",
) -> tuple[str, RunView]:
    """Ctrl+C stops the run and keeps its best version."""
    runs = Runs(LOCAL_OWNER)
    keys = {choice.name: key} if (key := host_key(choice)) else {}
    run_id = runs.start(
        spec, inputs, RunSettings(writer=choice), keys=keys, uploads=uploads, link=link, foreground=True
    )
    return run_id, followed(runs, run_id, RunView(), progress)


def followed(runs: Runs, run_id: str, before: RunView, progress: Progress) -> RunView:
    """Tells what happens after `before`, and gives the last view."""
    reviews = len(before.reviews)
    said = {notice for step in before.steps for notice in step.notices}
    try:
        for view in runs.follow(run_id):
            for step in view.steps:
                if step.progress is not None:
                    progress(step.notices[-1], step.progress)
                    said.add(step.notices[-1])
                for notice in [notice for notice in step.notices if notice not in said]:
                    progress(notice, None)
                    said.add(notice)
            for number, entry in enumerate(view.reviews[reviews:], reviews):
                score = entry.review.score
                progress(f"Round {number}: {'reviewed' if score is None else f'{score:.2f}'}", None)
            reviews = len(view.reviews)
    except KeyboardInterrupt:
        runs.stop(run_id)
    return runs.wait(run_id)
