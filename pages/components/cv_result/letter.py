"""A cover letter from the same facts: an outline, or a language model's sentences."""

from functools import partial

import streamlit as st

from agents.cv.write.letter import best_evidence, outline
from agents.models.choice import BUILT_IN
from agents.runs.applications.cv_run import CvRun, letter_view, start_letter
from agents.runs.service import RunInfo, Runs

from ..conversation import conversation
from ..downloads import text_downloads
from ..model_choice import chosen_models
from ..navigation import link
from ..reporting import act, errors_shown, show_error
from ..text import literal


def letter_tab(runs: Runs, info: RunInfo, run: CvRun) -> None:
    evidence = best_evidence(run.original, run.supports, run.facts)
    if not evidence:
        st.markdown(
            "Your work history shows nothing that this advert asks for, so there is nothing to build a letter on."
        )
        return
    written = letter_view(runs, run)
    if written and written.active:
        _writing(runs, run)
        return
    if written and written.output:
        text = str(written.output)
        st.caption(
            "Written by a language model from your CV. Each sentence was checked against the line that it rests on."
        )
        for notice in (notice for step in written.steps for notice in step.notices):
            st.caption(literal(notice))
    else:
        if written and written.stop:
            show_error(written.stop.reason)
        text = outline(run.original, run.job_title, evidence)
        st.markdown(
            "**This is an outline, not a finished letter.** It lists your best evidence, to put into your own words."
        )
    with st.container(border=True):
        st.text(text)
    text_downloads(text, "cover-letter", "letter")
    models = chosen_models()
    if models.writer.name == BUILT_IN:
        link("models", "Choose a language model to have it written out →")
    elif st.button(f"Write it out with {literal(models.writer.name)}", help=models.destination):
        act(partial(start_letter, runs, info.id, run, models.settings(), models.keys))


@st.fragment(run_every=0.5)
def _writing(runs: Runs, run: CvRun) -> None:
    with errors_shown():
        written = letter_view(runs, run)
        if not (written and written.active):
            st.rerun()
        conversation(written)
