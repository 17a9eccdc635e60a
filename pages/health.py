"""Health check: what is wrong with a CV's writing, with or without an advert."""

import streamlit as st

from agents.cv.assess.health import check_health
from agents.cv.parse.structure import parse_cv
from agents.errors import InputError
from agents.runs.applications.cv_start import EXAMPLES, example_texts
from pages.components.document_input import Entered, document_input, enter
from pages.components.health_report import health_report
from pages.components.layout import scroll_to
from pages.components.navigation import go_to
from pages.components.reporting import show_error


def page() -> None:
    st.title("Health check", anchor=False)
    st.markdown(
        "Find the typos, repeats and leftovers that stop a CV from being read. "
        "The advert is optional. Nothing is saved or sent to an AI provider."
    )
    example = st.button("Try an example", icon=":material/bolt:", on_click=_fill_in, help="The person is fictional.")
    left, right = st.columns(2, border=True)
    with left:
        given = document_input("Your CV", "health_cv")
    with right:
        advert = document_input("The job advert", "health_job")
    texts = (given.text, advert.text)
    if asked := st.button("Check my CV", key="main-action", type="primary", icon=":material/search:") or example:
        if not given.text.strip():
            show_error(InputError("Upload or paste your CV first."))
            return
        cv = parse_cv(given.text, given.headings, given.document)
        st.session_state["health_result"] = (texts, cv, check_health(cv, advert.text))
    # A result is shown only beside the very texts that it is about.
    if (result := st.session_state.get("health_result")) and result[0] == texts:
        with st.container(key="findings"):
            health_report(*result[1:])
            if st.button("Tailor this CV", icon=":material/edit_document:", help="Mends what can be proved."):
                enter("cv", given)
                if advert.text:
                    enter("job", advert)
                go_to("start")
        if asked:
            scroll_to("findings")


def _fill_in() -> None:
    for key, text in zip(("health_cv", "health_job"), example_texts(next(iter(EXAMPLES))), strict=True):
        enter(key, Entered(text))
