"""Likely interview questions, each with the person's own lines to answer from."""

import streamlit as st

from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.pack import attempts, questions_of
from agents.runs.service import Runs

from ..text import literal
from .pack import ask_button, is_under_way


def interview_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    newest, written = attempts(runs, run, "interview")
    if is_under_way(runs, newest):
        return
    if not written:
        st.markdown(
            "A capable language model can list the questions that this advert and your CV are likely to raise, "
            "each with the lines of your own to answer from."
        )
        ask_button(runs, run_id, run, "interview", "List likely questions", primary=True)
        return
    st.caption("The questions and the advice are a language model's. The quoted lines are from your CV and answers.")
    for number, item in enumerate(questions_of(written), 1):
        with st.container(border=True, gap="xsmall", key=f"likely-{number}"):
            st.markdown(f"**{number}\\. {literal(item.question)}**")
            if item.advice:
                st.markdown(literal(item.advice))
            for quote in item.evidence:
                st.markdown(f"> “{literal(quote.text)}”" + (f"  \n> :small[{literal(quote.job)}]" if quote.job else ""))
            if not item.evidence:
                st.markdown(":orange[:material/help:] Your CV has no line for this, so think of an answer beforehand.")
    ask_button(runs, run_id, run, "interview", "List them again", primary=False)
