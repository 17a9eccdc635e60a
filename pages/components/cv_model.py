"""Choosing or connecting the model on the Start page, with what each kind does for a CV."""

import streamlit as st

from .model_choice import ChosenModels, model_picker
from .preferences import preferences

_WHAT_EACH_DOES = """\
- **Built-in** mends typos and layout slips, shows what is missing, and asks you. It does not rewrite your CV.
- **A small model on your computer** does the same, and adds only a few rewordings for you to accept.
- **A capable language model** rewrites the whole CV for the job, and has each new line checked against your own.
"""


def cv_model(needs_llm: bool) -> ChosenModels:
    with st.container(border=True, key="cv-model"):
        left, right = st.columns(2, gap="medium")
        with left:
            models = model_picker("start", needs_llm)
        with right:
            st.markdown(_WHAT_EACH_DOES)
            if st.button("Connect a model", icon=":material/link:"):
                _connect()
    return models


@st.dialog("Connect a model", width="medium", on_dismiss="rerun")
def _connect() -> None:
    from .models.choosing import choose

    before = preferences().writer
    choose("writer")
    if preferences().writer != before:
        st.rerun()
