"""Choose the models that write and review, give their keys, try them, and set a budget."""

import streamlit as st

from pages.components.models.choosing import choose
from pages.components.models.summary import budget, in_use
from pages.components.navigation import link


def page() -> None:
    st.title("Models", anchor=False)
    st.markdown("Redraft works with no key. A language model writes better, and the other workflows need one.")
    if run_id := st.session_state.get("last_run"):  # a run that failed sends people here for a key
        link("run", "← Back to your run", run=run_id)
    choosing, summary = st.columns([3, 2], gap="large")
    with choosing:
        for tab, role in zip(st.tabs(["Writer", "Reviewer"]), ("writer", "reviewer"), strict=True):
            with tab:
                choose(role)
    with summary:
        in_use()
        budget()
