"""One `built-in` run of a full-length CV, from a cold command and in a warm process.

Give folders that hold a `cv` and a `job` to time those instead. The figures are medians over them.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from agents.runs.service import LOCAL_OWNER, Runs
from agents.workflows.catalog import load

from .harness import FULL_LENGTH, ROOT, pair_in, report, scratch_home, warm_up


def cold(folder: Path) -> float:
    files = (str(next(folder.glob(f"{name}.*"))) for name in ("cv", "job"))
    with tempfile.TemporaryDirectory() as out:
        command, started = [sys.executable, "-m", "agents", "tailor", *files, "--out", out], time.perf_counter()
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        return time.perf_counter() - started


def warm(folder: Path) -> tuple[float, float]:
    """The seconds to the end, and to the first output."""
    runs, (cv, job) = Runs(LOCAL_OWNER), pair_in(folder)
    started, first_output = time.perf_counter(), 0.0
    for view in runs.follow(runs.start(load("cv"), {"cv": cv, "job": job})):
        if not first_output and any(step.text for step in view.steps):
            first_output = time.perf_counter() - started
    return time.perf_counter() - started, first_output


def main() -> None:
    folders = [Path(name).resolve() for name in sys.argv[1:]] or [FULL_LENGTH]
    with scratch_home():
        warm_up()
        rows = [(cold(folder), *warm(folder)) for folder in folders]
    from_cold, when_warm, first_output = map(median, zip(*rows, strict=True))
    report(
        "latency",
        pairs=len(rows),
        cold_s=round(from_cold, 2),
        warm_s=round(when_warm, 2),
        cold_ratio=round(from_cold / when_warm, 2),
        first_output_s=round(first_output, 2),
        megabytes=psutil.Process().memory_info().rss // 10**6,
    )


if __name__ == "__main__":
    main()
