"""What every page has around it."""

import gc
import threading
import time
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st

from agents.runs.access import policy

from .identity import admit
from .navigation import menu
from .reporting import errors_shown, show_news

ASSETS = Path(__file__).parent / "assets"
_DRAWING_SECONDS = 1  # the browser may share this computer's cores


def show() -> None:
    st.set_page_config(page_title="Redraft", page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(ASSETS / "layout.css")
    st.html(ASSETS / "phone-menu.html", unsafe_allow_javascript=True)
    current = st.navigation(menu(), position="top")
    try:
        with errors_shown():
            if current.url_path == "shared" or admit():  # a shared link is its own invitation
                show_news()
                current.run()
    finally:
        _warm_up_once()


@cache
def _warm_up_once() -> None:
    threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """Load, behind the first page, what the first run would otherwise wait for."""
    time.sleep(_DRAWING_SECONDS)
    import_module("agents.workflows.registry").steps()
    if offered := policy.operator_model():
        import_module("agents.models.wire").warm_up()
    gc.freeze()  # modules are never garbage, and walking them makes every full collection slow
    if not offered:  # with one, the built-in models wait for a visitor who picks them
        import_module("agents.models.small").warm_up()
