"""Everything of this person's: runs, saved CVs, and ways to bring them in or remove them."""

from functools import partial

import streamlit as st

from pages.components.history.listing import run_list
from pages.components.history.my_data import my_data, retention_note
from pages.components.history.saved_cvs import saved_cvs
from pages.components.identity import my_runs
from pages.components.layout import tabs

_TABS = {"Runs": run_list, "Saved CVs": saved_cvs, "Import or delete": my_data}


def page() -> None:
    runs = my_runs()
    st.title("History", anchor=False)
    st.caption(retention_note())
    tabs({name: partial(show, runs) for name, show in _TABS.items()})
