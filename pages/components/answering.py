"""The question that a run is waiting on, and the form that answers it."""

import streamlit as st

from agents.engine import Question
from agents.engine.prompt import readable
from agents.runs.answers import MOST_CHARACTERS, answer_to
from agents.runs.service import RunInfo, Runs

from .model_choice import run_key_fields
from .page_preview import page_preview
from .reporting import act
from .result_views import jpeg_in
from .text import literal

_LONGEST_LABEL = 100


def answer_form(runs: Runs, info: RunInfo, question: Question) -> None:
    key, is_short = f"answer-{info.id}-{question.address}", len(question.text) <= _LONGEST_LABEL
    is_message = not question.fields
    if not (is_message and is_short):
        st.text(question.text)
    if isinstance(version := question.version, str) and info.spec.view == "page":
        page_preview(version)
    elif image := jpeg_in(version):
        st.image(image, width=420)
    elif version:
        st.container(border=True).text(readable(version.get("text", version) if isinstance(version, dict) else version))
    with st.form(key, border=False):
        score = None
        if "score" in question.fields:
            most = int(question.fields["score"].get("maximum", 100))
            score = f"{st.slider('Your score', 0, most, most // 2, key=f'{key}-score')}/{most}"
        label = "What should change?" if question.fields else literal(question.text) if is_short else "Your answer"
        text = st.text_area(label, key=f"{key}-text", height=90, max_chars=MOST_CHARACTERS)
        with st.container(horizontal=True):
            sent = st.form_submit_button("Send", type="primary", icon=":material/send:")
            approved = "approved" in question.fields and st.form_submit_button("Approve", icon=":material/check:")
    keys = run_key_fields(key, info.settings)
    if sent or approved:
        act(lambda: runs.resume(info.id, answer=answer_to(question, text, score, approved), keys=keys))
