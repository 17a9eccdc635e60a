"""Saying what went wrong, or what was done, where the person is looking."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from agents.errors import RedraftError

from .text import literal


def show_error(error: Exception | str) -> None:
    st.error(literal(error), icon=":material/error:")


@contextmanager
def errors_shown() -> Iterator[None]:
    try:
        yield
    except RedraftError as error:
        show_error(error)


def act(action: Callable[[], object], news: str = "") -> None:
    """Does it, then draws the page again, which closes any dialog."""
    with errors_shown():
        action()
        st.session_state["news"] = news
        st.rerun()


def act_and_tell(action: Callable[[], str]) -> None:
    """For an action that says what it did."""
    with errors_shown():
        st.session_state["news"] = action()
        st.rerun()


def show_news() -> None:
    if news := st.session_state.pop("news", ""):
        st.toast(literal(news), icon=":material/check:")
