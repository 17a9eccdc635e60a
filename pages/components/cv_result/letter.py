"""A cover letter from the same facts: a language model's, checked, or an outline to write from."""

from functools import partial

import streamlit as st

from agents.cv.export.files import Exports, export_letter
from agents.cv.write.letter import best_evidence, outline
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.pack import LONGEST_LETTER, attempts, job_of, keep_letter, left_out_of, letter_of
from agents.runs.service import Runs
from agents.runs.store.applications import Details
from agents.runs.views.view import RunView

from ..downloads import chosen_look, file_buttons, remembered
from ..reporting import act
from ..text import literal
from .pack import ask_button, is_under_way


def letter_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    newest, written = attempts(runs, run, "letter")
    if is_under_way(runs, newest):
        return
    job, text = job_of(runs, run_id, run), letter_of(run, written)
    if not text:
        ask_button(runs, run_id, run, "letter", "Write my letter", primary=True)
        if not (evidence := best_evidence(run.original, run.supports, run.facts)):
            st.markdown("Your work history shows nothing that this advert asks for, so there is no outline.")
            return
        st.markdown(
            "**This is an outline, not a finished letter.** It lists your best evidence, to put into your own words."
        )
    elif written and text == written.output:
        st.caption("Written by a language model, and checked sentence by sentence against your CV. Read it first.")
        for finding in left_out_of(written):
            st.caption(literal(f"Left out: “{finding.line}” {finding.reason}"))
    else:
        st.caption("This is your own version. What you typed has not been checked.")
    shown = text or outline(run.original, job.role, evidence)
    with st.container(border=True, key="letter"):
        st.text(shown)
    if st.button("Edit the letter", icon=":material/edit:"):
        _edit(runs, run_id, written, shown)
    file_buttons(letter_files(run, shown, job), "letter")
    if text:
        ask_button(runs, run_id, run, "letter", "Write a new letter", primary=False)


def letter_files(run: CvRun, text: str, job: Details) -> Exports:
    """In the template and on the paper that are chosen for the CV."""
    template, paper = chosen_look("cv")
    make = partial(export_letter, run.final, text, template=template, paper=paper, employer=job.employer, role=job.role)
    return remembered(("letter", run.final, text, template, paper, job.employer, job.role), make)


@st.dialog("Edit the letter", width="large")
def _edit(runs: Runs, run_id: str, written: RunView | None, text: str) -> None:
    with st.form("own-letter", border=False):
        typed = st.text_area("Your letter", text, height=420, max_chars=LONGEST_LETTER)
        if st.form_submit_button("Save", type="primary"):
            act(partial(keep_letter, runs, run_id, written, typed), "Your letter is saved.")
