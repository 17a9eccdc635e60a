"""The job advert: by its link, as a file, or pasted."""

import streamlit as st

from agents import settings
from agents.documents.given import is_link
from agents.errors import InputError

from .document_input import Entered, document_input, enter, entered
from .reporting import show_error


def advert_input() -> tuple[Entered, bool]:
    """Also whether a link was tried just now. The person then sees what came of it before any run starts."""
    return document_input("The job advert", "job", above=_link_field), st.session_state.pop("job_link_tried", False)


def _link_field() -> None:
    if is_link(pasted := entered("job").text):  # into the box for its text
        enter("job", Entered())
        st.session_state.update(job_link=pasted.strip(), job_link_asked=True)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        link = st.text_input("Link to the advert", key="job_link", placeholder="https://", on_change=_ask).strip()
        st.button("Fetch", on_click=_ask)
    if not st.session_state.get("job_link_asked") or not link:
        return
    st.session_state["job_link_tried"] = True
    try:
        with st.spinner("Fetching the advert"):
            _fetch(link)
    except InputError as error:
        show_error(error)
    else:
        st.caption("Fetched. Check below that this is the advert, and that it is whole.")
    st.session_state.pop("job_link_asked", None)


def _ask() -> None:
    st.session_state["job_link_asked"] = True


def _fetch(link: str) -> None:
    from agents.documents.fetch import fetch_advert, with_scheme

    document = fetch_advert(link, public_only=not settings.is_local())
    enter("job", Entered(document.text, link=with_scheme(link)))
