"""What is in use, and what a run may spend."""

import streamlit as st

from ..model_choice import destination, label, lacks_key
from ..preferences import preferences
from ..text import literal


def in_use() -> None:
    chosen = preferences()
    with st.container(border=True, key="in-use"):
        st.subheader("In use", anchor=False)
        roles = {"Writes": chosen.writer, "Reviews": chosen.reviewer} if chosen.reviewer else {}
        for does, choice in (roles or {"Writes and reviews": chosen.writer}).items():
            st.markdown(f"**{does}:** {literal(label(choice))}")
            st.caption(destination(choice))
            if lacks_key(choice):
                st.warning("Its key is needed again, as keys are never saved.", icon=":material/key:")
        if chosen.keys:
            st.button("Forget my keys", on_click=_forget_keys)


def _forget_keys() -> None:
    preferences().keys.clear()
    for name in st.session_state:
        if str(name).startswith(("writer-", "reviewer-")) and str(name).endswith("-key"):
            st.session_state[name] = ""


def budget() -> None:
    chosen = preferences()

    def changed() -> None:
        chosen.max_cost, chosen.max_tokens = st.session_state["budget-cost"], st.session_state["budget-tokens"]
        chosen.save()

    st.session_state["budget-cost"], st.session_state["budget-tokens"] = chosen.max_cost, chosen.max_tokens
    with st.container(border=True):
        st.subheader("Budget for each run", anchor=False)
        st.caption("A run that reaches either limit stops after the step it is on, and keeps its best version.")
        st.number_input(
            "Most cost, in US dollars",
            min_value=0.01,
            value=None,
            step=0.05,
            key="budget-cost",
            placeholder="No limit",
            on_change=changed,
            help="This cannot stop a model whose price is unknown. Limit its tokens instead.",
        )
        st.number_input(
            "Most tokens",
            min_value=1,
            value=None,
            step=1000,
            key="budget-tokens",
            placeholder="No limit",
            on_change=changed,
            help="Models count what they read and write in tokens. One is about three quarters of a word.",
        )
