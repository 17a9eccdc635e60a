"""What every page has around it."""

from pathlib import Path

import streamlit as st

from agents.errors import RedraftError

from .identity import admit
from .navigation import PAGES, page_named
from .text import show_error

_ASSETS = Path(__file__).parent / "assets"


def show() -> None:
    st.set_page_config(page_title="Redraft", page_icon=str(_ASSETS / "icon.svg"), layout="wide")
    st.logo(str(_ASSETS / "logo.svg"), size="large")
    st.html(_ASSETS / "layout.css")
    current = st.navigation([page_named(name) for name in PAGES], position="top")
    try:
        if current.url_path == "shared" or admit():  # a shared link is its own invitation
            current.run()
    except RedraftError as error:
        show_error(error)
