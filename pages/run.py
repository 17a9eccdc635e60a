"""One run, addressed by ?run=ID. All of it is drawn from the run's stored events."""

import streamlit as st

from agents.runs.service import RunInfo
from agents.runs.view import RunView
from pages.components.charts import history_table, trend_chart
from pages.components.continuing import offer_to_continue
from pages.components.cv_result import cv_result
from pages.components.diagram import run_diagram
from pages.components.identity import my_runs
from pages.components.live import clock, conversation, current_view, live_run
from pages.components.navigation import link
from pages.components.results import workflow_result
from pages.components.sharing import share_panel
from pages.components.text import literal, show_error
from pages.components.versions import compare_versions, usage_table


def page() -> None:
    run_id = st.query_params.get("run")
    if not run_id:
        st.info("No run is open. Start one, or pick one from your history.")
        link("start", "Tailor a CV")
        link("history", "History")
        return
    runs = my_runs()
    info, view = runs.get(run_id), current_view(runs, run_id)
    st.title(literal(info.title), anchor=False)
    took = "" if view.active else f" · {clock(view.seconds)}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{info.spec.title} · {info.settings.label}{took}"))
        if not view.active:
            share_panel(runs, info, view)
    if view.active:
        live_run(runs, run_id, info.spec)
        return
    if info.spec.view == "cv":
        cv_result(runs, info, view)
    else:
        _outcome(view)
        offer_to_continue(runs, info, view)
        _result(info, view)
    usage_table(view)


def _outcome(view: RunView) -> None:
    if view.stop and view.stop.code == "error":
        show_error(view.stop.reason)
    elif view.stop and view.stop.passed:
        st.success(literal(view.stop.reason), icon=":material/check_circle:")
    elif view.stop:
        st.info(literal(f"Stopped without passing. {view.stop.reason}"), icon=":material/flag:")


def _result(info: RunInfo, view: RunView) -> None:
    workflow_result(info.spec, view)
    if view.reviews:
        st.subheader("Reviews", anchor=False)
        trend_chart(view)
        history_table(view)
    if len(view.reviews) > 1 and view.reviews[0].version:
        with st.expander("Compare two versions"):
            compare_versions(view)
    with st.expander("What was said"):
        conversation(view)
    with st.expander("The steps"):
        run_diagram(info.spec, view)
