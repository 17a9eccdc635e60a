"""A run while it works: who is speaking, what they say, and a way to stop."""

from html import escape

import streamlit as st

from agents.runs.service import Runs
from agents.runs.view import RunView, StepView
from agents.workflows.spec import WorkflowSpec

from .charts import history_table, trend_chart
from .diagram import run_diagram
from .text import literal

_POLL_SECONDS = 0.4
_MOST_STEPS_SHOWN = 60
_ICONS = {"Tailor": "edit", "Truth check": "verified_user", "Reading your CV": "description"}


def current_view(runs: Runs, run_id: str) -> RunView:
    """Reads only the events that this tab has not seen."""
    seen_id, seen = st.session_state.get("run_view", (None, None))
    view = runs.view(run_id, seen if seen_id == run_id else None)
    st.session_state["run_view"] = run_id, view
    return view


@st.fragment(run_every=_POLL_SECONDS)
def live_run(runs: Runs, run_id: str, spec: WorkflowSpec) -> None:
    view = current_view(runs, run_id)
    if not view.active:
        st.rerun()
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
    if view.problem:
        st.warning(literal(view.problem))
    if spec.view != "cv":
        run_diagram(spec, view)
    left, right = st.columns([1, 1], gap="large")
    with left, st.container(height=430, autoscroll=True, key="conversation"):
        conversation(view)
    with right:
        trend_chart(view)
        if not view.reviews:
            st.caption("Scores appear here after the first review.")
    if spec.view == "cv":
        # Drawn only when opened, so that the browser loads no diagram code for a CV run.
        with (steps := st.expander("The steps", key="live-steps", on_change="rerun")):
            if steps.open:
                run_diagram(spec, view)
    history_table(view)


def conversation(view: RunView) -> None:
    steps = [step for step in view.steps if step.text or step.notices or (view.active and not step.done)]
    if len(steps) > _MOST_STEPS_SHOWN:
        st.caption(f"The last {_MOST_STEPS_SHOWN} of {len(steps)} steps.")
    for step in steps[-_MOST_STEPS_SHOWN:]:
        _turn(step, view)


def clock(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 60 else f"{seconds // 60:.0f} min {int(seconds % 60)} s"


def _doing(view: RunView) -> str:
    if view.status == "queued":
        return f"Waiting for a turn: number {view.queue_place} in the queue" if view.queue_place else "Starting"
    return ", ".join(step.title for step in view.steps if not step.done) or "Next step"


def _turn(step: StepView, view: RunView) -> None:
    icon = _ICONS.get(step.title, "rate_review" if "[" in step.address else "checklist")
    in_round = f" :gray[· round {step.round}]" if "[" in step.address and (view.reviews or view.active) else ""
    st.markdown(f":primary[:material/{icon}:] **{literal(step.title)}**{in_round}")
    for notice in step.notices[:-1] if step.progress is not None else step.notices:
        st.caption(literal(notice))
    if step.progress is not None and view.active:
        st.progress(min(max(step.progress, 0.0), 1.0), literal(step.notices[-1]))
    if step.text:
        rows = (
            f'<span class="point">• {escape(row[2:])}</span>' if row.startswith("- ") else escape(row) + "\n"
            for row in step.text.strip().splitlines()
        )
        st.html(f'<div class="said">{"".join(rows)}</div>')
