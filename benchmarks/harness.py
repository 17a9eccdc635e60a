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

from agents.cv.parse.structure import parse_cv
from agents.documents.read import read_document
from agents.models.choice import ModelChoice
from agents.runs.applications.cv_run import CvRun
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from agents.workflows.catalog import load

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT / "benchmarks" / "cases"
FULL_LENGTH = CASES / "full-length"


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


def pair_in(folder: Path) -> tuple[str, str]:
    """The texts of its files `cv` and `job`, in any format."""
    cv, job = (next(folder.glob(f"{name}.*")) for name in ("cv", "job"))
    return read_document(cv.read_bytes(), cv.name).text, read_document(job.read_bytes(), job.name).text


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


def warm_up(model: str = "built-in") -> None:
    """Load the models on text that no benchmark measures."""
    case = next(case for case in cases(CASES / "tuning") if case.name == "chef")
    timed_run(case.cv, case.job, model=model, target=1, max_revisions=1)


def _english_cases() -> list[Case]:
    found = cases(CASES / "tuning") + cases(CASES / "held-out")
    return [case for case in found if case.labels["language"] == "en" and case.name != "chef"]


def long_cv(lines: int) -> str:
    """The jobs of several people, one after another, up to this many lines of work history."""
    work = [
        line
        for case in _english_cases()
        for line in parse_cv(case.cv).lines
        if line.entry and line.section == "experience"
    ]
    assert len(work) >= lines
    rows = (f"- {line.text}" if line.kind == "bullet" else line.text for line in work[:lines])
    return "\n".join(["Sam Example", "sam@example.org", "", "EXPERIENCE", *rows, "", "SKILLS", "Excel, first aid"])


def long_advert(requirements: int) -> str:
    lines = dict.fromkeys(label["line"] for case in _english_cases() for label in case.labels["requirements"])
    return "\n- ".join(["Generalist\n\nRequirements", *list(lines)[:requirements]])


def report(benchmark: str, **figures: Any) -> None:
    print(json.dumps({"benchmark": benchmark, **figures}, ensure_ascii=False))
