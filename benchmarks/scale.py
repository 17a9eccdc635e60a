"""Time and memory at ten times the CV, the advert, the rounds and the stored runs.

Each size is measured in a new process, after a warm-up on other text, so that no answer comes from a cache.
"""

import json
import subprocess
import sys
import time
from statistics import median

import psutil

from agents.runs.service import LOCAL_OWNER, Runs
from agents.workflows.catalog import load
from agents.workflows.spec import spec_from

from .harness import FULL_LENGTH, long_advert, long_cv, pair_in, report, scratch_home, timed_run, warm_up

_LINES, _REQUIREMENTS = 70, 60  # about 650 and 300 words


def cv(times: int) -> float:
    return timed_run(long_cv(_LINES * times), pair_in(FULL_LENGTH)[1], target=1)[1]


def advert(times: int) -> float:
    return timed_run(pair_in(FULL_LENGTH)[0], long_advert(_REQUIREMENTS * times), target=1)[1]


def rounds(times: int) -> float:
    endless = load("cv").model_dump(mode="json")
    endless["flow"]["steps"][-1]["until"] = None
    text, job = pair_in(FULL_LENGTH)
    runs, inputs = Runs(LOCAL_OWNER), {"cv": text, "job": job, "max_revisions": 3 * times}
    started = time.perf_counter()
    view = runs.wait(runs.start(spec_from(endless), inputs))
    assert len(view.reviews) == 3 * times + 1
    return time.perf_counter() - started


def stored_runs(times: int) -> float:
    """What the History page asks of the store."""
    runs = Runs(LOCAL_OWNER)
    exported = runs.export_run(runs.history()[0].id)
    for _ in range(100 * times - 1):
        runs.import_run(exported)
    seconds = []
    for _ in range(21):
        started = time.perf_counter()
        runs.count(), runs.history(limit=20), runs.cvs()
        seconds.append(time.perf_counter() - started)
    return median(seconds)


DIMENSIONS = {measure.__name__: measure for measure in (cv, advert, rounds, stored_runs)}


def main() -> None:
    if sys.argv[1:]:
        with scratch_home():
            warm_up()
            print(json.dumps([DIMENSIONS[sys.argv[1]](int(sys.argv[2])), psutil.Process().memory_info().rss]))
        return
    figures = {}
    for name in DIMENSIONS:
        command = [sys.executable, "-m", "benchmarks.scale", name]
        (seconds, memory), (more_seconds, more_memory) = (
            json.loads(subprocess.check_output([*command, n])) for n in ("1", "10")
        )
        figures[name] = {
            "seconds": [round(seconds, 4), round(more_seconds, 4)],
            "time_ratio": round(more_seconds / seconds, 2),
            "memory_ratio": round(more_memory / memory, 2),
        }
    report("scale", **figures)


if __name__ == "__main__":
    main()
