"""The coach's questions, and the answers given so far."""

from functools import partial
from typing import Literal

import streamlit as st

from agents.cv.assess.questions import LONGEST_ANSWER, Question
from agents.cv.describe import shortened
from agents.runs.applications import coach
from agents.runs.applications.coach import Answer
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.going_on import forget
from agents.runs.service import Runs

from ..evidence import fact_card, job_picker, quoted
from ..model_choice import keys_for
from ..navigation import link
from ..reporting import act, act_and_tell
from ..text import counted, literal

Said = Literal["yes", "no", "skip", "shown"]
_WORDS: dict[Said, str] = {"yes": "Yes", "no": "No", "skip": "Skip", "shown": "My CV already shows this"}
_FLAW_WORDS: dict[Said, str] = {"yes": "Yes, put it right", "no": "No, leave it", "skip": "Skip"}


def questions_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    keys = keys_for(runs.get(run_id).settings)
    if coach.needs_wording(run):
        with st.spinner("The coach is reading your CV"):
            act(partial(coach.word, runs, run_id, run, keys))
    if coach.questions(run):
        _form(runs, run_id, run)
    else:
        st.markdown("There is nothing more to ask.")
    if coach.skipped(run) and st.button("Ask the skipped questions again", type="tertiary", icon=":material/replay:"):
        act(partial(coach.ask_skipped_again, runs, run_id))
    if run.facts:
        st.subheader("What you have told us", anchor=False)
        link("master", "Edit it all in your master CV →")
    for fact in run.facts:
        fact_card(fact, run_id, partial(forget, runs, run_id, run, fact, keys))


def answer_fields(run: CvRun, question: Question, said: Said, key: str, hint: str = "") -> Answer:
    """Whatever else that answer needs."""
    if said == "shown":
        lines = {line.id: line.text for line in run.original.lines if line.kind not in ("name", "contact", "heading")}
        picked = st.selectbox(
            "Which line shows it?", lines, None, lambda line: shortened(lines[line], 140), key=f"line-{key}"
        )
        return Answer(question, said, line=picked)
    if said != "yes":
        return Answer(question, said)
    start, label = "", "Tell us in your own words. It is written up for you, and checked against what you say."
    if not coach.takes_rough_words(run, question):
        start = question.line.text if question.line and not question.adds_contact else ""
        label = "Change the line" if start else "Say it as it should read on your CV"
    text = st.text_area(label, start, 68, LONGEST_ANSWER, key=f"answer-{key}", placeholder=hint or None)
    in_a_job = question.requirement is not None and question.requirement.kind in ("skill", "trait", "years")
    entry = None if question.line else job_picker(run.final, f"job-{key}", tied=in_a_job)
    return Answer(question, said, text, entry)


def send(runs: Runs, run_id: str, run: CvRun, answers: list[Answer]) -> None:
    def answer() -> str:
        goes_on = coach.answer(runs, run_id, run, answers, keys_for(runs.get(run_id).settings))
        return "" if goes_on else "Your answers are saved, and your CV follows them."

    with st.spinner("Working your answers in"):
        act_and_tell(answer)


@st.fragment
def _form(runs: Runs, run_id: str, run: CvRun) -> None:
    st.caption("CVs leave things out. Answer any that you like: each answer is remembered for later applications.")
    answers = [_question(run, question, f"{run_id}-{question.id}") for question in coach.questions(run)]
    if st.button("Use my answers", type="primary"):
        send(runs, run_id, run, list(filter(None, answers)))


def _question(run: CvRun, question: Question, key: str) -> Answer | None:
    worded = coach.wordings(run).get(question.id)
    text = worded.question if worded else question.text
    words = _FLAW_WORDS if question.kind == "flaw" and not worded else _WORDS
    options = [said for said in words if said != "shown" or question.requirement]
    with st.container(border=True, gap="xsmall", key=f"question-{question.id}"):
        if question.requirement and not worded:
            st.markdown(f"**{literal(shortened(question.subject, 160).rstrip('.。'))}**  \n{literal(text)}")
        else:
            st.markdown(f"**{literal(text)}**")
        if question.line and not question.adds_contact:
            st.caption(quoted([question.line.text]))
        with st.container(horizontal=True, vertical_alignment="center"):
            said = st.pills(
                "Your answer", options, format_func=words.__getitem__, key=f"said-{key}", label_visibility="collapsed"
            )
            if question.gain:
                gain = question.gain * run.lenses[0].match
                st.caption(f"Worth up to {counted(max(1, round(gain * 100)), 'point')}", width="content")
        return answer_fields(run, question, said, key, worded.hint if worded else "") if said else None
