"""The CVs that runs have used."""

from functools import partial

import streamlit as st

from agents.runs.service import Runs

from ..cv_inputs import saved_cv_names, use_saved
from ..navigation import go_to, link
from ..text import literal
from . import confirm


def saved_cvs(runs: Runs) -> None:
    if not (saved := {cv.id: cv for cv in runs.cvs()}):
        st.markdown("No CVs yet. A CV is saved when you first tailor it, so that you upload it only once.")
        return
    cv = saved[st.selectbox("CV", saved, format_func=saved_cv_names(saved.values()).__getitem__)]
    with st.container(horizontal=True):
        if st.button("Tailor this CV", type="primary", icon=":material/edit_document:"):
            use_saved(runs, cv)
            go_to("start")
        if st.button("Delete this CV", icon=":material/delete:"):
            question = (
                f"Delete “{literal(cv.name)}”? Your answers and corrections go with its last version. "
                "Runs keep their own copy until you delete them."
            )
            confirm(question, "Delete the CV", partial(runs.delete_cv, cv.id), "The CV is deleted.")
    link("master", "See it with your corrections and answers, as your master CV →")
    with st.container(border=True, height=480):
        st.text(cv.text)
