"""The CVs that runs have used, and the answers remembered for each."""

from functools import partial

import streamlit as st

from agents.cv.assess.questions import answer_as_fact
from agents.cv.model import Cv, Fact
from agents.cv.parse.structure import parse_cv
from agents.runs.service import Runs, SavedCv

from ..cv_inputs import saved_cv_names, use_saved
from ..evidence import fact_form
from ..navigation import go_to
from ..reporting import act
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


def _fact(runs: Runs, cv: SavedCv, parsed: Cv, fact: Fact) -> None:
    def save(text: str, entry: str | None) -> None:
        runs.save_fact(cv.text, answer_as_fact(fact.requirement, text, entry).model_copy(update={"id": fact.id}))

    fact_form(
        parsed,
        fact,
        cv.id,
        save=lambda text, entry: act(partial(save, text, entry), "The answer is saved."),
        forget=lambda: act(partial(runs.delete_fact, cv.text, fact.id), "The answer is forgotten."),
    )
