"""The CVs that runs have used, and the answers remembered for each."""

from functools import partial

import streamlit as st

from agents.cv.model import Cv, Fact
from agents.cv.questions import answer_as_fact
from agents.cv.structure import parse_cv
from agents.runs.service import Runs, SavedCv

from ..cv_result.acting import job_picker
from ..document_input import Entered, enter
from ..moments import local_time
from ..navigation import go_to
from ..text import literal
from . import confirm, finish


def saved_cvs(runs: Runs) -> None:
    if not (saved := runs.cvs()):
        st.markdown("No CVs yet. A CV is saved when you first tailor it, so that you upload it only once.")
        return
    cv = saved_cv_picker(saved, "CV", 0) or saved[0]
    with st.container(horizontal=True):
        if st.button("Tailor this CV", type="primary", icon=":material/edit_document:"):
            enter("cv", Entered(cv.text, cv.headings, runs.cv_upload(cv.id)))
            go_to("start")
        if st.button("Delete this CV", icon=":material/delete:"):
            question = (
                f"Delete “{literal(cv.name)}”? Your answers go with its last version. "
                "Runs keep their own copy until you delete them."
            )
            confirm(question, "Delete the CV", partial(runs.delete_cv, cv.id), "The CV is deleted.")
    text, answers = st.columns(2, gap="large")
    with text, st.container(border=True, height=480):
        st.text(cv.text)
    with answers:
        st.subheader("Remembered answers", anchor=False)
        facts, parsed = runs.facts(cv.text), parse_cv(cv.text, cv.headings)
        st.caption(
            "New runs on this CV take these as true. Finished runs stay as they are."
            if facts
            else "None yet. What you say under a run's Questions is kept here for your next application."
        )
        for fact in facts:
            _fact(runs, cv, parsed, fact)


def saved_cv_picker(saved: list[SavedCv], label: str, index: int | None) -> SavedCv | None:
    # Numbered, as two versions of one CV may have the same name and minute.
    names = {cv.id: f"{number}. {cv.name}, used {local_time(cv.used)}" for number, cv in enumerate(saved, 1)}
    chosen = st.selectbox(label, names, index, format_func=names.__getitem__, key=f"saved-{label}")
    return next((cv for cv in saved if cv.id == chosen), None)


def _fact(runs: Runs, cv: SavedCv, parsed: Cv, fact: Fact) -> None:
    key = f"fact-{cv.id}-{fact.id}"
    with st.form(key):
        text = st.text_input(literal(fact.requirement or "Your answer"), fact.text, key=f"{key}-{fact.text}")
        entry = job_picker(parsed, f"{key}-job", fact.entry, tied=False)
        with st.container(horizontal=True):
            save, delete = st.form_submit_button("Save"), st.form_submit_button("Forget this")
        if save:
            finish(partial(_save, runs, cv, fact, text, entry), "The answer is saved.")
        if delete:
            finish(partial(runs.delete_fact, cv.text, fact.id), "The answer is forgotten.")


def _save(runs: Runs, cv: SavedCv, fact: Fact, text: str, entry: str | None) -> None:
    runs.save_fact(cv.text, answer_as_fact(fact.requirement, text, entry).model_copy(update={"id": fact.id}))
