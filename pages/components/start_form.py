"""Keeps the Start page's boxes and settings through a reload. ?form= names them, so each tab has its own."""

import secrets
from typing import Any

import streamlit as st

from .cv_inputs import SETTINGS
from .document_input import Entered, enter, entered
from .recall import hold, recalled

_BOXES = ("cv", "job")


def restore_form() -> None:
    """Call before the widgets are drawn."""
    if "start_form" in st.session_state:
        return
    # A new name, as a copied tab has the same address.
    st.session_state["start_form"] = secrets.token_hex(4)
    held = recalled(f"form-{st.query_params.get('form')}")
    for key, value in held.items() if isinstance(held, dict) else ():
        if isinstance(value, Entered):
            enter(key, value)
        else:
            st.session_state[key] = value


def keep_form() -> None:
    boxes = {key: entered(key) for key in _BOXES}
    settings: dict[str, Any] = {key: st.session_state[key] for key in SETTINGS}
    if settings == SETTINGS and not any(box.text for box in boxes.values()) and "form" not in st.query_params:
        return
    name = st.session_state["start_form"]
    size = sum(8 * len(box.text) + (len(box.upload.data) if box.upload else 0) for box in boxes.values())
    hold(f"form-{name}", boxes | settings, size)
    if st.query_params.get("form") != name:
        st.query_params["form"] = name
