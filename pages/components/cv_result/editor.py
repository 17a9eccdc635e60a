"""The new CV, to read and to edit, and its page limit."""

from functools import partial

import streamlit as st

from agents.cv.edit.marking import marked
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.editing import Action, can_last, edit, fit_pages
from agents.runs.service import Runs

from ..cv_editor import cv_editor
from ..cv_editor.rows import places, row_data
from ..downloads import chosen_look
from ..reporting import act_and_tell
from ..text import counted, points

_LIMITS = {0: "Any length", 1: "One page", 2: "Two pages"}


def editor(runs: Runs, run_id: str, run: CvRun) -> None:
    def perform(action: Action) -> str:
        after = edit(runs, run_id, run, action)
        lasting = " Your master CV has it too." * (len(after.lasting) > len(run.lasting))
        return f"Saved. Your download now scores {points(after.score)}.{lasting}"

    flaws = [flaw for result in run.scores.values() for flaw in result.flaws]
    data = {
        "title": "Your new CV",
        "hint": "Click a line to see its source or to change it. Green is the tailor's, blue is yours.",
        "rows": [row_data(run.sheet, row, partial(can_last, run)) for row in marked(run.sheet, run.facts, flaws)],
        "places": places(run.sheet),
        "canUndo": bool(run.revisions),
    }
    cv_editor(f"editor-{run_id}", data, perform)


def page_limit(runs: Runs, run_id: str, run: CvRun) -> None:
    now = run.pages or 0
    limits = {now: counted(now, "page")} | _LIMITS
    key = f"pages-{run_id}-{run.view.seq}"  # so that it follows an undo
    chosen = st.segmented_control(
        "Length",
        sorted(limits),
        default=now,
        format_func=limits.__getitem__,
        key=key,
        required=True,
        label_visibility="collapsed",
    )
    if chosen != now:
        refit(runs, run_id, run, chosen)
    if cuts := sum(change.to_fit and change.status == "applied" for change in run.changes):
        st.caption(f"{counted(cuts, 'line')} cut to fit. Each is under **Cut** above your CV, and can be put back.")


def refit(runs: Runs, run_id: str, run: CvRun, pages: int | None) -> None:
    template, paper = chosen_look("cv")
    with st.spinner("Setting the pages"):
        act_and_tell(lambda: fit_pages(runs, run_id, run, pages or None, template=template, paper=paper)[1])
