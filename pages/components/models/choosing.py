"""Choosing the model for one role."""

import asyncio

import streamlit as st

from agents import settings
from agents.errors import InputError, RedraftError
from agents.models.choice import BUILT_IN, LOCAL, ModelChoice, connect
from agents.models.providers import OLLAMA
from agents.runs.access import policy

from ..identity import my_runs
from ..model_choice import destination
from ..preferences import preferences
from ..reporting import show_error
from ..text import literal
from .kinds import ADDRESS, KINDS, SAME, SITE, details, kind_of
from .trial import try_model


def choose(role: str) -> None:
    chosen = preferences()
    if role == "reviewer" and chosen.writer.name == BUILT_IN:
        st.info("Choose a language model as the writer first. A different one can then review its work.")
        return
    current = chosen.writer if role == "writer" else chosen.reviewer
    hidden = {SAME if role == "writer" else BUILT_IN}
    hidden |= {SITE} if settings.is_local() else {LOCAL, OLLAMA, ADDRESS} | (set() if policy.site_model() else {SITE})
    kinds = [kind for kind in KINDS if kind not in hidden]
    st.session_state.setdefault(f"{role}-kind", kind_of(current) if kind_of(current) in kinds else kinds[0])
    question = "Who writes?" if role == "writer" else "Who reviews?"
    kind = st.selectbox(question, kinds, format_func=KINDS.__getitem__, key=f"{role}-kind")
    try:
        choice, key = details(kind, current if kind_of(current) == kind else None, f"{role}-{kind}")
        if choice and choice.name != BUILT_IN:
            st.caption(destination(choice))
        _actions(role, kind, choice, key)
    except RedraftError as error:
        show_error(error)


def _actions(role: str, kind: str, choice: ModelChoice | None, pasted: str) -> None:
    with st.container(horizontal=True):
        use = st.button("Set up and use" if kind == LOCAL else "Use this model", type="primary", key=f"{role}-use")
        test = kind not in (SAME, BUILT_IN, SITE, LOCAL) and st.button("Test the connection", key=f"{role}-test")
    if not (use or test):
        return
    chosen = preferences()
    if choice is None and kind != SAME:
        raise InputError("Fill in the fields above first.")
    if choice and kind not in (BUILT_IN, SITE):
        key = pasted or chosen.key_for(choice)
        policy.is_on_the_operator(my_runs().owner, choice, key)  # raises for what a visitor may not choose
        if role == "reviewer" and choice.name == chosen.writer.name and choice != chosen.writer:
            raise InputError(
                "The writer's model has the same name. One name cannot be used with two keys or addresses."
            )
        connect(choice, key)  # raises if the key is missing
        if test or kind == LOCAL:
            st.success(literal(asyncio.run(try_model(choice, key))), icon=":material/check_circle:")
    if use:
        chosen.use(role, choice, pasted)
        st.success("Saved. Your next run will use it.", icon=":material/check_circle:")
