"""A finished CV run: the outcome, the download, and the person's part."""

from collections.abc import Callable

import streamlit as st

from agents.runs.applications.cv_run import CvRun
from agents.runs.service import RunInfo, Runs
from agents.runs.views.view import RunView

from ..charts import history_table, trend_chart
from ..continuing import offer_to_continue
from ..conversation import conversation
from ..downloads import cv_downloads
from ..layout import tabs
from ..versions import compare_versions
from .changes import changes_tab
from .letter import letter_tab
from .questions import questions_tab
from .requirements import requirements_tab
from .scoring import scoring_tab
from .summary import before_sending, next_steps, outcome, scores


def cv_result(runs: Runs, info: RunInfo, view: RunView) -> None:
    run = CvRun(view)
    outcome(run)
    offer_to_continue(runs, info, view)
    if run.best is None:
        with st.expander("What was said"):
            conversation(view)
        return
    left, right = st.columns(2, border=True)
    with left:
        st.subheader("Your new CV" if run.final != run.original else "Your CV, unchanged", anchor=False)
        scores(run)
        before_sending(run)
        # A free rewrite's lines no longer match the uploaded file's, so it cannot be edited in place.
        upload = runs.upload(info.id, "cv") if run.is_guarded else None
        cv_downloads(run.original, run.final, upload.data if upload else None, key="cv")
        if run.is_guarded:
            next_steps(run)
    with right:
        trend_chart(view)
    tabs(_sections(runs, info, run))


def _sections(runs: Runs, info: RunInfo, run: CvRun) -> dict[str, Callable[[], None]]:
    if not run.is_guarded:
        return {"Reviews": lambda: _reviews(run.view), "Before and after": lambda: compare_versions(run.view)}
    return {
        "Reviews": lambda: _reviews(run.view),
        "Before and after": lambda: compare_versions(run.view, {"Your download": run.final.text}),
        "Changes": lambda: changes_tab(runs, info.id, run),
        "Questions": lambda: questions_tab(runs, info.id, run),
        "Requirements": lambda: requirements_tab(runs, info.id, run),
        "Cover letter": lambda: letter_tab(runs, info, run),
        "How this is scored": lambda: scoring_tab(run),
    }


def _reviews(view: RunView) -> None:
    history_table(view)
    st.subheader("Every turn, as it was said", anchor=False)
    with st.container(border=True):
        conversation(view)
