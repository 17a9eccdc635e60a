"""What every page has around it."""

import threading
from functools import cache
from pathlib import Path

import streamlit as st

from agents.runs.execution.warming import warm_up

from .identity import admit
from .navigation import menu
from .pacing import page_turn
from .reporting import errors_shown, show_news
from .uploading import keep_uploads_through_reruns

ASSETS = Path(__file__).parent / "assets"
_DRAWING_SECONDS = 1  # the browser may share this computer's cores


@page_turn()
def show() -> None:
    keep_uploads_through_reruns()
    st.set_page_config(page_title="Redraft", page_icon=_asset("icon.svg"), layout="wide")
    st.logo(_asset("logo.svg"), size="large")
    st.html(f"<style>{_asset('layout.css')}</style>")
    st.html(_asset("phone-menu.html"), unsafe_allow_javascript=True)
    current = st.navigation(menu(), position="top")
    try:
        with errors_shown():
            if current.url_path == "shared" or admit():  # a shared link is its own invitation
                show_news()
                current.run()
    finally:
        _warm_up_once()


@cache
def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


@cache
def _warm_up_once() -> None:
    behind_the_first_page = threading.Timer(_DRAWING_SECONDS, warm_up)
    behind_the_first_page.daemon = True
    behind_the_first_page.start()
