"""A finished CV run: the CV to edit, its score and downloads, and the reviews."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.going_on import carried_over
from agents.runs.applications.pack import job_of
from agents.runs.service import RunInfo, Runs
from agents.runs.views.view import RunView

from ..charts import history_table, trend_chart
from ..continuing import offer_to_continue
from ..conversation import conversation
from ..downloads import cv_downloads
from ..layout import tabs
from ..text import literal
from ..versions import compare_versions
from .advert import advert_tab
from .application import application_tab
from .editor import editor, page_limit, refit
from .interview import interview_tab
from .letter import letter_tab
from .questions import questions_tab
from .requirements import requirements_tab
from .scoring import scoring_tab
from .summary import before_sending, next_steps, outcome, scores


def cv_result(runs: Runs, info: RunInfo, view: RunView) -> None:
    run = CvRun(view)
    outcome(run)
    # What the person has changed must go along, or the tailor would go on from a version that they have left.
    offer_to_continue(runs, info, view, carried_over(run) if run.revisions else None)
    if run.best is None:
        with st.expander("What was said"):
            conversation(view)
        return
    with st.container(key="result"):
        left, right = st.columns([3, 2], gap="medium")
    with left:
        if run.is_guarded:
            editor(runs, info.id, run)
        else:
            st.container(border=True, height=640).text(run.final.text)
    with right, st.container(gap="small"):
        scores(run)
        before_sending(run)
        _downloads(runs, info, run)
        if run.is_guarded:
            next_steps(run)
        trend_chart(view, height=350)
    st.subheader("Reviews, round by round", anchor=False)
    if run.model_work:
        st.caption(literal(" ".join(run.model_work)))
    history_table(view)
    tabs(_sections(runs, info, run))


def _downloads(runs: Runs, info: RunInfo, run: CvRun) -> None:
    job = job_of(runs, info.id, run)
    if not run.is_guarded:  # a free rewrite's lines no longer match the uploaded file's
        cv_downloads(run.uploaded, run.final, None, key="cv", employer=job.employer, role=job.role)
        return
    page_limit(runs, info.id, run)
    upload, fit = runs.upload(info.id, "cv"), partial(refit, runs, info.id, run, run.pages)
    data = upload.data if upload else None
    cv_downloads(
        run.uploaded, run.final, data, key="cv", pages=run.pages, employer=job.employer, role=job.role, refit=fit
    )


def _sections(runs: Runs, info: RunInfo, run: CvRun) -> dict[str, Callable[[], None]]:
    if not run.is_guarded:
        return {"Before and after": lambda: compare_versions(run.view), "Every turn": lambda: _turns(run.view)}
    return {
        "Requirements": lambda: requirements_tab(runs, info.id, run),
        "Questions": lambda: questions_tab(runs, info.id, run),
        "Advert": lambda: advert_tab(run),
        "Cover letter": lambda: letter_tab(runs, info.id, run),
        "Interview": lambda: interview_tab(runs, info.id, run),
        "Application": lambda: application_tab(runs, info.id, run),
        "Before and after": lambda: compare_versions(run.view, {"Your download": run.final.text}),
        "Every turn": lambda: _turns(run.view),
        "How this is scored": lambda: scoring_tab(run),
    }


def _turns(view: RunView) -> None:
    with st.container(border=True):
        conversation(view)
