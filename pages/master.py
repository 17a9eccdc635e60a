"""The master CV: everything that the person has told us, from which each application starts."""

from functools import partial

import streamlit as st

from agents.cv.edit.marking import marked
from agents.runs.applications.editing import Action
from agents.runs.applications.master import Master, edit_master
from agents.runs.service import Runs
from pages.components.cv_editor import cv_editor
from pages.components.cv_editor.rows import row_data
from pages.components.cv_inputs import saved_cv_names, use_saved
from pages.components.downloads import cv_downloads
from pages.components.evidence import fact_card
from pages.components.identity import my_runs
from pages.components.navigation import go_to, link


def page() -> None:
    runs = my_runs()
    st.title("Master CV", anchor=False)
    st.markdown("Your CV with every correction and answer that you have given. Each new application starts from it.")
    if not (saved := {cv.id: cv for cv in runs.cvs()}):
        st.info("There is none yet. It begins with the first CV that you tailor.", icon=":material/info:")
        link("start", "Tailor a CV →")
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        names = saved_cv_names(saved.values())
        cv = saved[st.selectbox("Saved CV", saved, format_func=names.__getitem__, key="master-cv")]
        if st.button("Tailor it to a job", type="primary", icon=":material/edit_document:"):
            use_saved(runs, cv)
            go_to("start")
    master = Master.of(runs, cv.text)
    with left:
        _editor(runs, master, cv.id)
    with right:
        st.caption(
            "Corrections are in every new application. An answer is used where an advert calls for it. "
            "Finished applications stay as they are."
        )
        if master.other_answers:
            st.subheader("Not to be asked again", anchor=False)
        for fact in master.other_answers:
            fact_card(fact, cv.id, partial(runs.delete_fact, cv.text, fact.id))
        st.subheader("Download it whole", anchor=False)
        upload = runs.cv_upload(cv.id)
        cv_downloads(master.uploaded, master.final, upload.data if upload else None, key="master")


def _editor(runs: Runs, master: Master, key: str) -> None:
    def perform(action: Action) -> str:
        edit_master(runs, master, action)
        return "Saved. New applications will start from this."

    data = {
        "title": "Your master CV",
        "hint": "Click a line to correct it, remove it or add another. Blue is what you have told us.",
        "rows": [row_data(master.sheet, row, lambda _: False) for row in marked(master.sheet)],
        "master": True,
    }
    cv_editor(f"editor-{key}", data, perform)
