"""The front door: a CV, an advert, and a button."""

import streamlit as st

from agents.errors import RedraftError
from agents.runs.cv_start import EXAMPLES, CvOptions, example_texts, start_cv_run
from agents.runs.service import Runs, Upload
from pages.components.continuing import run_settings
from pages.components.cv_inputs import cv_and_advert, cv_options, warn_if_swapped
from pages.components.identity import my_runs
from pages.components.model_choice import ChosenModels
from pages.components.navigation import go_to
from pages.components.text import literal, show_error


def page() -> None:
    runs = my_runs()
    st.title("A better CV that says nothing untrue", anchor=False)
    st.markdown(
        "Give it your CV and a job advert. A reviewer and a tailor take turns while you watch, "
        "and every change is checked against what you really wrote."
    )
    example = _example_buttons()
    example_problem = st.container()
    cv, advert = cv_and_advert(runs)
    just_warned = warn_if_swapped(cv, advert)
    options, models, seconds = cv_options()
    if st.button("Tailor my CV", type="primary", icon=":material/play_arrow:") and not just_warned:
        _start(runs, cv.text, advert.text, options, models, seconds, cv.headings, cv.upload)
    chosen = filter(None, (models.writer, models.reviewer))
    st.caption(literal(" ".join(dict.fromkeys(choice.destination for choice in chosen))))
    if example:
        with example_problem:
            _start(runs, *example_texts(example), options, models, seconds)


def _example_buttons() -> str | None:
    with st.container(horizontal=True, vertical_alignment="center"):
        first, *others = EXAMPLES
        pressed = {
            first: st.button("Try an example", icon=":material/bolt:", help=f"{first}. The people are fictional.")
        }
        pressed |= {name: st.button(name, type="tertiary", icon=":material/chevron_right:") for name in others}
    return next((name for name in pressed if pressed[name]), None)


def _start(
    runs: Runs,
    cv: str,
    advert: str,
    options: CvOptions,
    models: ChosenModels,
    seconds: float,
    headings: tuple[str, ...] = (),
    upload: Upload | None = None,
) -> None:
    try:
        run_id = start_cv_run(runs, cv, advert, options, run_settings(models, seconds), models.keys, headings, upload)
    except RedraftError as error:
        show_error(error)
    else:
        go_to("run", run=run_id)
