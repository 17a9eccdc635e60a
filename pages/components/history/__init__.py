"""The parts of the History page."""

from collections.abc import Callable

import streamlit as st

from ..reporting import act


@st.dialog("Are you sure?")
def confirm(question: str, label: str, action: Callable[[], object], news: str) -> None:
    st.markdown(f"{question} This cannot be undone.")
    with st.container(horizontal=True):
        if st.button("Keep it"):
            st.rerun()
        confirmed = st.button(label, type="primary", icon=":material/delete:")
    if confirmed:
        act(action, news)
