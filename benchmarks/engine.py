"""The engine's own cost a step, beside LangGraph's on the same two-step loop: in memory, and stored in SQLite.

Both steps read a full-length CV, and one writes it anew.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

from agents.engine import Event, Loop, Step, check, run
from agents.runs.execution.journal import Journal
from agents.runs.service import LOCAL_OWNER, RunSettings
from agents.runs.store import log
from agents.runs.store.database import database
from agents.runs.store.events import Created
from agents.runs.store.owned import Store

from .harness import FULL_LENGTH, ROOT, report, scratch_home

ROUNDS, REPEATS = 500, 5
CV = FULL_LENGTH / "cv.txt"
PEERS = ROOT / ".venv-bench"


def judge(cv: str, turn: int) -> dict[str, float]:
    return {"score": turn / ROUNDS}


def revise(cv: str, turn: int) -> dict[str, object]:
    return {"cv": cv[1:] + cv[0], "turn": turn + 1}


def ours(on_event: Callable[[Event], None] | None) -> float:
    steps = Step(judge, writes="score"), Step(revise, writes=["cv", "turn"])
    loop = Loop(*steps, max_rounds=ROUNDS + 1, until=check(lambda state: state["turn"] >= ROUNDS))
    inputs, started = {"cv": CV.read_text(encoding="utf-8"), "turn": 0}, time.perf_counter()
    result = asyncio.run(run(loop, inputs, on_event=on_event))
    assert result.state["turn"] == ROUNDS
    return (time.perf_counter() - started) / (2 * ROUNDS) * 1e6


def journal() -> Journal:
    created = log.now(Created(spec={}, inputs={}, settings=RunSettings()))
    row = {"title": "", "job": "", "workflow": "", "model": ""}
    run_id = Store(database(), LOCAL_OWNER).create(created, {}, status="queued", lane="foreground", **row)
    opened = Journal(database(), run_id)
    opened.claim("benchmark")
    return opened


def install_peers() -> str:
    python = PEERS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "-r", ROOT / "benchmarks/requirements.txt"], check=True)
    return str(python)


def main() -> None:
    python = install_peers()

    def theirs(storage: str) -> float:
        command = [python, "-I", str(ROOT / "benchmarks/langgraph_loop.py"), str(ROUNDS), storage, str(CV)]
        return float(subprocess.check_output(command))

    with scratch_home():
        rows = [(ours(None), theirs("memory"), ours(journal().record), theirs("sqlite")) for _ in range(REPEATS)]
    memory, peer, stored, peer_stored = map(median, zip(*rows, strict=True))
    report(
        "engine",
        ours_us=round(memory, 1),
        langgraph_us=round(peer, 1),
        ratio=round(memory / peer, 3),
        ours_sqlite_us=round(stored, 1),
        langgraph_sqlite_us=round(peer_stored, 1),
        sqlite_ratio=round(stored / peer_stored, 3),
    )


if __name__ == "__main__":
    main()
