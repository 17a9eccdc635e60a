"""The CV loop beside the textbook loop, on the same local model and the same settings.

The target is 100, so that neither loop is let off by a kind first score. Read the CVs that this writes: the counts of
unsupported lines come from the guard, which cannot judge itself.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from agents.cv.verify import check_text
from agents.engine.review import version_text
from agents.models import small

from .harness import FULL_LENGTH, pair_in, report, scratch_home, timed_run, warm_up

LOOPS = {"built_in": ("cv", "built-in"), "cv": ("cv", "local"), "classic": ("cv-classic", "local")}
REPEATS = 3


def measure(cv: str, job: str, loop: str, revisions: int, out: Path) -> dict[str, Any]:
    run, seconds = timed_run(cv, job, *LOOPS[loop], target=1, max_revisions=revisions)
    text = version_text(run.best.version) if run.best else ""
    out.write_text(text, encoding="utf-8")
    again = [timed_run(cv, job, *LOOPS[loop], max_revisions=0)[0].score for _ in range(REPEATS)]
    scores = [score for score in again if score is not None]
    return {
        "seconds": round(seconds, 2),
        "output_tokens": run.view.usage.output_tokens,
        "scores": [entry.review.score for entry in run.view.reviews],
        "stop": run.view.stop and run.view.stop.code,
        "unsupported_lines": len(check_text(run.original, text, (), small.load())),
        "spread": round(max(scores) - min(scores), 3) if scores else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", type=Path, default=[FULL_LENGTH], help="folders with a `cv` and a `job`")
    parser.add_argument("--revisions", type=int, default=1, help="each one more costs only the textbook loop")
    parser.add_argument("--out", type=Path, help="the folder for the CVs")
    options = parser.parse_args()
    out = options.out or Path(tempfile.mkdtemp(prefix="redraft-loop-"))
    out.mkdir(parents=True, exist_ok=True)
    results: dict[str, list[dict[str, Any]]] = {loop: [] for loop in LOOPS}
    with scratch_home():
        warm_up("local")
        for folder in options.pairs:
            name, (cv, job) = folder.name, pair_in(folder)
            for loop in LOOPS:
                results[loop].append(measure(cv, job, loop, options.revisions, out / f"{name}-{loop}.txt"))
                print(name, loop, results[loop][-1], flush=True)
    print(f"The CVs are in {out}")
    seconds, tokens = (
        {loop: sum(row[key] for row in rows) for loop, rows in results.items()} for key in ("seconds", "output_tokens")
    )
    report(
        "loop",
        token_ratio=round(tokens["cv"] / tokens["classic"], 3),
        time_ratio=round(seconds["cv"] / seconds["classic"], 3),
        built_in_speedup=round(seconds["classic"] / seconds["built_in"], 1),
        **results,
    )


if __name__ == "__main__":
    main()
