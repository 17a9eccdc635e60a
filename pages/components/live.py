"""A run while it works: who is speaking, the scores so far, and a way to stop."""

from dataclasses import replace
from functools import partial

import streamlit as st

from agents.runs.service import NotFound, Runs, StorageError
from agents.runs.views.view import RunView
from agents.workflows.spec import WorkflowSpec

from .charts import history_table, trend_chart
from .conversation import conversation
from .diagram import run_diagram
from .moments import clock
from .pacing import keep_drawing
from .text import literal


def current_view(runs: Runs, run_id: str) -> RunView:
    """Reads only the events that this tab has not seen."""
    seen_id, seen = st.session_state.get("run_view", (None, None))
    view = runs.view(run_id, seen if seen_id == run_id else None)
    st.session_state["run_view"] = run_id, view
    return view


def live_run(runs: Runs, run_id: str, spec: WorkflowSpec, view: RunView) -> None:
    def look() -> RunView:
        try:
            return current_view(runs, run_id)
        except NotFound:  # deleted in another tab, as the page will say
            st.rerun()
        except StorageError as error:
            seen: RunView = st.session_state["run_view"][1]
            return replace(seen, problem=str(error))

    keep_drawing(run_id, view, look, partial(_draw, runs, run_id, spec))


def _draw(runs: Runs, run_id: str, spec: WorkflowSpec, view: RunView) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":green-badge[:material/autorenew: Working] {literal(_doing(view))} · {clock(view.seconds)}",
            width="stretch",
        )
        st.button(
            "Stop",
            icon=":material/stop_circle:",
            on_click=runs.stop,
            args=(run_id,),
            help="Keeps the best version so far.",
        )
    notice = st.empty()  # always there, so that what follows keeps its place and is not drawn twice
    if view.problem:
        notice.warning(literal(view.problem))
    is_cv = spec.view == "cv"
    if not is_cv:
        run_diagram(spec, view)
    # Other workflows may never have a score, so they keep no room for a chart.
    charted = is_cv or any(entry.review.score is not None for entry in view.reviews)
    columns = st.columns(2 if charted else 1, gap="medium")
    with columns[0], st.container(height=430, autoscroll=True, key="conversation"):
        conversation(view)
        if not view.steps:
            st.caption("Each turn appears here as it is taken.")
    with columns[-1]:
        trend_chart(view)
        if is_cv and not view.reviews:
            st.html('<div class="awaited">Scores appear here after the first review.</div>')
        st.caption("You can refresh or leave this page. The run goes on, and is under History.")
    if is_cv:
        # Drawn only when opened, so that the browser loads no diagram code for a CV run.
        with (steps := st.expander("The steps", key="live-steps", on_change="rerun")):
            if steps.open:
                run_diagram(spec, view)
    history_table(view)


def _doing(view: RunView) -> str:
    if view.status == "queued" and view.queue_place:
        return f"Waiting for a turn: number {view.queue_place} in the queue"
    working = [step for step in view.steps if not step.done] or view.steps[-1:]
    return ", ".join(step.title for step in working) or "Starting"
