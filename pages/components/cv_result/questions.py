"""Questions about the most valuable gaps, and the answers given so far."""

from functools import partial

import streamlit as st

from agents.cv.assess.questions import Question, questions
from agents.cv.model import Fact, Requirement
from agents.runs.applications.cv_run import CvRun, answer, forget
from agents.runs.service import Runs

from ..evidence import fact_form, job_picker
from ..model_choice import keys_for
from ..reporting import act
from ..text import counted, literal


def questions_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    if asked := questions(run.supports, run.facts):
        st.caption(
            "CVs leave things out. Answer in a sentence that you would put on your CV, or answer “No”. "
            "Skip any that you like. Answers are remembered for this CV's next application."
        )
        with st.form("questions", border=False):
            given = [_question(question, run, run_id) for question in asked]
            if st.form_submit_button("Add my answers and continue", type="primary"):
                answers = [item for item in given if item[1].strip()]
                act(partial(answer, runs, run_id, run, answers, keys_for(runs.get(run_id).settings)))
    else:
        st.markdown("There is nothing more to ask.")
    if run.facts:
        st.subheader("What you have told us", anchor=False)
    for fact in run.facts:
        _stated(runs, run_id, run, fact)


def _question(question: Question, run: CvRun, run_id: str) -> tuple[Requirement, str, str | None]:
    requirement = question.requirement
    key = f"{run_id}-{requirement.id}"
    with st.container(border=True, gap="xsmall"):
        left, right = st.columns([3, 2])
        text = left.text_input(literal(question.text), key=f"answer-{key}", placeholder="What you did or hold, or No")
        with right:
            entry = job_picker(run.original, f"job-{key}") if requirement.kind == "skill" else None
        st.caption(f"Worth up to {counted(max(1, round(question.gain * 100)), 'point')}.")
    return requirement, text, entry


def _stated(runs: Runs, run_id: str, run: CvRun, fact: Fact) -> None:
    keys = keys_for(runs.get(run_id).settings)

    def save(text: str, entry: str | None) -> None:
        act(partial(answer, runs, run_id, run, [(run.requirement_of(fact), text, entry)], keys))

    fact_form(run.original, fact, run_id, save, lambda: act(partial(forget, runs, run_id, run, fact, keys)))
