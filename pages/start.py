"""The front door: a CV, an advert, and a button."""

import streamlit as st

from agents.runs.applications.cv_start import EXAMPLES, example_texts, start_cv_run
from pages.components.advert_input import advert_input
from pages.components.cv_inputs import cv_input, cv_options, warn_if_swapped
from pages.components.document_input import Entered
from pages.components.identity import my_runs
from pages.components.navigation import go_to, link
from pages.components.reporting import errors_shown
from pages.components.start_form import keep_form, restore_form


def page() -> None:
    runs = my_runs()
    restore_form()
    st.title("A better CV that says nothing untrue", anchor=False)
    st.markdown(
        "Give it your CV and a job advert. A reviewer and a tailor take turns while you watch, "
        "and every change is checked against what you really wrote."
    )
    example, under_examples = _example_buttons(), st.container()
    left, right = st.columns(2, border=True)
    with left:
        cv = cv_input(runs)
    with right:
        advert, just_fetched = advert_input()
        link("compare", "Several adverts? See which fits best →")
    just_warned = warn_if_swapped(cv, advert)
    action = st.container()
    options, models, seconds = cv_options()
    keep_form()

    def start(cv: Entered, advert: Entered) -> None:
        settings = models.settings(seconds)
        run_id = start_cv_run(
            runs, cv.text, advert.text, options, settings, models.keys, cv.headings, cv.upload, cv.document, advert.link
        )
        go_to("run", run=run_id)

    with action.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Tailor my CV", key="main-action", type="primary", icon=":material/play_arrow:")
        st.caption(models.destination, width="content")
    if pressed and not (just_warned or just_fetched):
        with action, errors_shown():
            start(cv, advert)
    if example:
        with under_examples, errors_shown():
            start(*map(Entered, example_texts(example)))


def _example_buttons() -> str | None:
    first = next(iter(EXAMPLES))
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Try an example", icon=":material/bolt:", help=f"{first}. The people are fictional.")
        chosen: str | None = st.menu_button("More examples", list(EXAMPLES)[1:], type="tertiary")
    return first if pressed else chosen
