"""Everything of this person's: runs, saved CVs, and ways to bring them in or remove them."""

import streamlit as st

from pages.components.history.listing import run_list
from pages.components.history.my_data import my_data, retention_note
from pages.components.history.saved_cvs import saved_cvs
from pages.components.identity import my_runs
from pages.components.text import literal

_TABS = {"Runs": run_list, "Saved CVs": saved_cvs, "Import or delete": my_data}


def page() -> None:
    runs = my_runs()
    st.title("History", anchor=False)
    st.caption(retention_note())
    if done := st.session_state.pop("history_done", None):
        st.toast(literal(done), icon=":material/check:")
    for tab, show in zip(st.tabs(list(_TABS), key="history_tab", on_change="rerun"), _TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(runs)
