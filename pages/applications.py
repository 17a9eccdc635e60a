"""Every job that this person is applying for."""

from collections import Counter
from functools import partial
from math import ceil

import streamlit as st

from agents.runs.applications.tracking import as_csv
from agents.runs.store.applications import STAGES
from pages.components.application import add_application, application_card
from pages.components.history.my_data import retention_note
from pages.components.identity import my_runs
from pages.components.navigation import link

_PAGE_SIZE = 10


def page() -> None:
    runs = my_runs()
    everything = runs.applications.all()
    st.title("Applications", anchor=False)
    st.caption(retention_note())
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Add one by hand", icon=":material/add:"):
            add_application(runs)
        if everything:
            data = partial(as_csv, everything)
            st.download_button(
                "Download as CSV", data, "applications.csv", "text/csv", on_click="ignore", icon=":material/download:"
            )
    if not everything:
        st.markdown("None yet. Each job that you tailor your CV for appears here, with its status, dates and files.")
        link("start", "Tailor a CV →")
        return
    counts = Counter(item.details.status for item in everything)
    st.caption(" · ".join(f"{stage.capitalize()}: {counts[stage]}" for stage in STAGES if counts[stage]))
    status = st.pills("Show only", STAGES, format_func=str.capitalize, key="status")
    shown = [item for item in everything if status in (None, item.details.status)]
    if not shown:
        st.markdown("No application has that status.")
    cards, pages = st.container(), ceil(len(shown) / _PAGE_SIZE)
    number = min(st.pagination(pages, max_visible_pages=5, key=f"page-{status}"), pages) if pages > 1 else 1
    with cards:
        for application in shown[(number - 1) * _PAGE_SIZE :][:_PAGE_SIZE]:
            application_card(runs, application)
