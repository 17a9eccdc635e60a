"""One warm `built-in` run of a two-page CV: its time, the wait for first output, and the process's memory."""

import time

import psutil

from agents.cv.export.files import export_all
from agents.runs.applications.cv_run import CvRun
from agents.runs.service import LOCAL_OWNER, Runs
from agents.workflows.catalog import load

from .harness import long_advert, long_cv, report, scratch_home, warm_up


def main() -> None:
    with scratch_home():
        warm_up()
        runs, inputs = Runs(LOCAL_OWNER), {"cv": long_cv(50), "job": long_advert(20), "target": 1}
        started, first_output = time.perf_counter(), 0.0
        for view in runs.follow(runs.start(load("cv"), inputs)):
            if not first_output and any(step.text for step in view.steps):
                first_output = time.perf_counter() - started
        seconds, run = time.perf_counter() - started, CvRun(view)
        report(
            "latency",
            pages=export_all(run.original, run.final).pages,
            requirements=len(run.supports),
            seconds=round(seconds, 2),
            first_output_s=round(first_output, 2),
            megabytes=psutil.Process().memory_info().rss // 10**6,
            steps={f"{step.title} {step.round}": round(step.seconds, 2) for step in view.steps if step.seconds >= 0.05},
        )


if __name__ == "__main__":
    main()
