"""One run, addressed by ?run=ID. All of it is drawn from the run's stored events."""

import streamlit as st

from agents.runs.service import RunInfo, Runs
from agents.runs.views.view import RunView
from pages.components.again import run_again
from pages.components.answering import answer_form
from pages.components.charts import history_table, trend_chart
from pages.components.continuing import offer_to_continue
from pages.components.conversation import conversation
from pages.components.cv_result import cv_result
from pages.components.diagram import run_diagram
from pages.components.document_input import Entered, enter
from pages.components.identity import my_runs
from pages.components.live import current_view, live_run
from pages.components.moments import clock
from pages.components.navigation import go_to, link
from pages.components.reporting import show_error
from pages.components.results import workflow_result
from pages.components.sharing import share_panel
from pages.components.text import literal
from pages.components.versions import compare_versions, usage_table


def page() -> None:
    run_id = st.query_params.get("run")
    if not run_id:
        st.info("No run is open. Start one, or pick one from your history.")
        link("start", "Tailor a CV →")
        link("history", "History →")
        return
    runs = my_runs()
    info, view = runs.get(run_id), current_view(runs, run_id)
    st.session_state["last_run"] = run_id
    _heading(runs, info, view)
    if view.active:
        live_run(runs, run_id, info.spec, view)
        return
    if info.spec.view == "cv" and not view.question:
        cv_result(runs, info, view)
    else:
        _outcome(view)
        offer_to_continue(runs, info, view)
        _result(runs, info, view)
    usage_table(view)


def _heading(runs: Runs, info: RunInfo, view: RunView) -> None:
    st.title(literal(info.title), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="run-actions"):
        took = "" if view.active else f" · {clock(view.seconds)}"
        st.caption(literal(f"{info.spec.title} · {info.settings.label}{took}"))
        if view.active:
            return
        if info.spec.view == "cv" and st.button("Another job", icon=":material/add:", size="medium"):
            cv, headings = str(info.inputs.get("cv", "")), tuple(info.inputs.get("headings") or ())
            enter("cv", Entered(cv, headings, runs.upload(info.id, "cv")))
            enter("job", Entered())
            go_to("start")
        if st.button("Run again", icon=":material/replay:", size="medium"):
            run_again(runs, info.id)
        share_panel(runs, info, view)


def _outcome(view: RunView) -> None:
    if view.stop and view.stop.code == "error":
        show_error(view.stop.reason)
    elif view.question:
        if view.stop and not view.stop.passed:
            st.info(
                "Your turn. The run waits here for as long as you like, also if you close this.", icon=":material/face:"
            )
    elif view.stop and view.stop.passed:
        st.success(literal(view.stop.reason), icon=":material/check_circle:")
    elif view.stop:
        st.info(literal(f"Stopped without passing. {view.stop.reason}"), icon=":material/flag:")


def _result(runs: Runs, info: RunInfo, view: RunView) -> None:
    if not view.question or (view.stop and view.stop.passed):
        workflow_result(info.spec, view)
    if view.question:
        answer_form(runs, info, view.question)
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
