"""The two-step loop of `engine.py` in LangGraph. It runs in the peers' environment, and prints microseconds a step."""

import sqlite3
import sys
import tempfile
import time
from pathlib import Path
from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    cv: str
    turn: int
    score: float


def microseconds_a_step(cv: str, rounds: int, database: Path | None) -> float:
    graph = StateGraph(State)
    graph.add_node("judge", lambda state: {"score": state["turn"] / rounds})
    graph.add_node("revise", lambda state: {"cv": state["cv"][1:] + state["cv"][0], "turn": state["turn"] + 1})
    graph.add_edge(START, "judge")
    graph.add_edge("judge", "revise")
    graph.add_conditional_edges("revise", lambda state: END if state["turn"] >= rounds else "judge")
    saver = SqliteSaver(sqlite3.connect(database, check_same_thread=False)) if database else None
    compiled = graph.compile(checkpointer=saver)
    # "sync" stores each step before the next begins, as Redraft's journal does.
    options = {"durability": "sync"} if saver else {}
    started = time.perf_counter()
    settings = {"recursion_limit": 2 * rounds + 5, "configurable": {"thread_id": "1"}}
    state = compiled.invoke({"cv": cv, "turn": 0, "score": 0}, settings, **options)
    assert state["turn"] == rounds
    return (time.perf_counter() - started) / (2 * rounds) * 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        stored, cv = sys.argv[2] == "sqlite", Path(sys.argv[3]).read_text(encoding="utf-8")
        microseconds_a_step(cv, 20, Path(folder, "warm.db") if stored else None)
        print(microseconds_a_step(cv, int(sys.argv[1]), Path(folder, "graph.db") if stored else None))
