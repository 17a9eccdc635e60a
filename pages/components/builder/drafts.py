"""Which draft is open, and those that were left with unsaved changes."""

import copy

import streamlit as st

from agents.workflows.editing.tree import FLOW, Data, is_agent, walk

from ..identity import my_runs
from .bench import Bench


def current() -> Bench | None:
    bench: Bench | None = st.session_state.get("builder_bench")
    return bench


def unfinished() -> list[Bench]:
    benches = [Bench(**fields, id=draft_id) for draft_id, fields in my_runs().drafts().items()]
    for bench in benches:
        bench.selected, bench.stored = tuple(bench.selected), copy.deepcopy(bench.draft)
    return benches


def work_on(bench: Bench | None) -> None:
    if left := current():
        left.store()
        if bench and left.unsaved:
            bench.news = f"Your changes to '{left.draft['title']}' are kept under More, Open another."
    if bench:
        bench.store()
    st.session_state["builder_bench"] = bench


def open_draft(draft: Data, saved_as: str | None = None) -> None:
    # A plain list of steps has nothing to fill in, so its first agent is the better place to begin.
    agents = (path for path, step in walk(draft["flow"]) if is_agent(step))
    selected = next(agents, FLOW) if draft["flow"]["kind"] == "sequence" else FLOW
    work_on(Bench(draft, copy.deepcopy(draft), saved_as, selected=selected))


def address_of(bench: Bench | None) -> dict[str, str]:
    """The query that opens this draft again after a reload."""
    if bench and bench.stored:
        return {"draft": bench.id}
    return {"saved": bench.saved_as} if bench and bench.saved_as else {}
