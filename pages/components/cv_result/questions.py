"""Questions about the most valuable gaps, and the answers given so far."""

from functools import partial

import streamlit as st

from agents.cv.model import Fact, Requirement
from agents.cv.questions import Question, questions
from agents.runs.cv_run import CvRun, answer, forget
from agents.runs.service import Runs

from ..model_choice import chosen_models
from ..text import literal
from .acting import act, job_picker


def open_questions(run: CvRun) -> list[Question]:
    return questions(run.supports, run.facts)


def questions_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    if asked := open_questions(run):
        st.caption(
            "CVs leave things out. Answer in a sentence that you would put on your CV, or answer “No”. "
            "Skip any that you like. Answers are remembered for this CV's next application."
        )
        with st.form("questions", border=False):
            given = [_question(question, run, run_id) for question in asked]
            if st.form_submit_button("Add my answers and continue", type="primary"):
                act(
                    partial(
                        answer, runs, run_id, run, [item for item in given if item[1].strip()], chosen_models().keys
                    )
                )
    else:
        st.markdown("There is nothing more to ask.")
    if run.facts:
        st.subheader("What you have told us", anchor=False)
    for fact in run.facts:
        _stated(runs, run_id, run, fact)


def _question(question: Question, run: CvRun, run_id: str) -> tuple[Requirement, str, str | None]:
    requirement = question.requirement
    key = f"{run_id}-{requirement.id}"
    with st.container(border=True):
        left, right = st.columns([2, 1])
        text = left.text_input(literal(question.text), key=f"answer-{key}", placeholder="What you did or hold, or No")
        with right:
            entry = job_picker(run.original, f"job-{key}") if requirement.kind == "skill" else None
        st.caption(f"Worth up to {question.gain * 100:.0f} points.")
    return requirement, text, entry


def _stated(runs: Runs, run_id: str, run: CvRun, fact: Fact) -> None:
    with st.form(f"fact-{fact.id}"):
        left, right = st.columns([2, 1])
        text = left.text_input(literal(fact.requirement), fact.text, key=f"fact-{run_id}-{fact.id}-{fact.text}")
        with right:
            entry = job_picker(run.original, f"fact-job-{run_id}-{fact.id}", fact.entry, tied=False)
        with st.container(horizontal=True):
            save, delete = st.form_submit_button("Save"), st.form_submit_button("Delete")
        if save:
            act(partial(answer, runs, run_id, run, [(run.requirement_of(fact), text, entry)], chosen_models().keys))
        if delete:
            act(partial(forget, runs, run_id, run, fact, chosen_models().keys))
