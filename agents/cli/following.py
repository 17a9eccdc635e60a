"""Start a run from the command line, and report its progress."""

import argparse
from collections.abc import Mapping
from typing import Any

from ..models.choice import host_key
from ..runs.service import LOCAL_OWNER, Runs, RunSettings, Upload
from ..runs.views.view import RunView
from ..workflows.spec import WorkflowSpec
from .common import BAD_INPUT, FAILED, INTERRUPTED, Progress, model_choice, tell


def run_to_the_end(
    spec: WorkflowSpec,
    inputs: Mapping[str, Any],
    options: argparse.Namespace,
    uploads: Mapping[str, Upload] | None = None,
) -> tuple[str, RunView]:
    """Ctrl+C stops the run and keeps its best version."""
    runs, choice = Runs(LOCAL_OWNER), model_choice(options)
    keys = {choice.name: key} if (key := host_key(choice)) else {}
    run_id = runs.start(spec, inputs, RunSettings(writer=choice), keys=keys, uploads=uploads, foreground=True)
    return run_id, followed(runs, run_id, RunView())


def followed(runs: Runs, run_id: str, before: RunView) -> RunView:
    """Tells what happens after `before`, and gives the last view."""
    progress, reviews = Progress(), len(before.reviews)
    said = {notice for step in before.steps for notice in step.notices}
    try:
        for view in runs.follow(run_id):
            for step in view.steps:
                if step.progress is not None:
                    progress(step.notices[-1], step.progress)
                    said.add(step.notices[-1])
                for notice in [notice for notice in step.notices if notice not in said]:
                    tell(notice)
                    said.add(notice)
            for number, entry in enumerate(view.reviews[reviews:], reviews):
                tell(f"Round {number}: " + ("reviewed" if entry.review.score is None else f"{entry.review.score:.2f}"))
            reviews = len(view.reviews)
    except KeyboardInterrupt:
        runs.stop(run_id)
    return runs.wait(run_id)


def exit_status(view: RunView) -> int:
    if view.stop is None or view.stop.code in ("error", "interrupted"):
        return BAD_INPUT if view.bad_input else FAILED
    return INTERRUPTED if view.stop.code == "cancelled" else 0


def summary(run_id: str, view: RunView) -> dict[str, Any]:
    """The keys that `--json` gives for any run."""
    return {
        "run_id": run_id,
        "passed": bool(view.stop and view.stop.passed),
        "stop_code": view.stop.code if view.stop else "error",
        "stop_reason": view.stop.reason if view.stop else view.problem,
        "rounds": [{"round": number, "score": entry.review.score} for number, entry in enumerate(view.reviews)],
    }
