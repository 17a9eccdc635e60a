"""What the CV benchmarks share: the labelled cases, a scratch home, and one run."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.models.choice import ModelChoice
from agents.runs.cv_run import CvRun
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from agents.workflows.catalog import load

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT / "benchmarks" / "cases"


@dataclass(frozen=True)
class Case:
    name: str
    cv: str
    job: str
    labels: dict[str, Any]


def cases(folder: Path) -> list[Case]:
    def read(case: Path, name: str) -> str:
        return (case / name).read_text(encoding="utf-8")

    found = sorted(path.parent for path in folder.glob("*/labels.json"))
    return [Case(c.name, read(c, "cv.txt"), read(c, "job.txt"), json.loads(read(c, "labels.json"))) for c in found]


@contextmanager
def scratch_home() -> Iterator[None]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.pop("REDRAFT_DATABASE_URL", None)
        os.environ.update(REDRAFT_HOME=home, REDRAFT_MODE="local")
        yield


def timed_run(cv: str, job: str, workflow: str = "cv", model: str = "built-in", **inputs: Any) -> tuple[CvRun, float]:
    """A whole run through the store, and its seconds."""
    runs, spec, started = Runs(LOCAL_OWNER), load(workflow), time.perf_counter()
    settings = RunSettings(writer=ModelChoice(name=model))
    view = runs.wait(runs.start(spec, {"cv": cv, "job": job, **inputs}, settings, foreground=True))
    return CvRun(view), time.perf_counter() - started


def report(benchmark: str, **figures: Any) -> None:
    print(json.dumps({"benchmark": benchmark, **figures}, ensure_ascii=False))
