"""What a CV run starts from: the documents and the settings."""

from collections.abc import Iterable

import streamlit as st

from agents.runs.applications.cv_start import CvOptions
from agents.runs.service import Runs, SavedCv

from .cv_model import cv_model
from .document_input import Entered, document_input, enter, entered
from .model_choice import ChosenModels
from .moments import local_time

_ENOUGH_TO_TELL = 20_000  # characters
SETTINGS = {"target": 80, "revisions": 3, "minutes": 15, "senior": False}
_LOOPS = {
    "cv": "One reviewer",
    "cv-panel": "A panel of three reviewers",
    "cv-classic": "The textbook loop (unchecked rewrites, for comparison)",
}


def cv_input(runs: Runs) -> Entered:
    cv = document_input("Your CV", "cv")
    if saved := {item.id: item for item in runs.cvs()}:
        st.selectbox(
            "Or use a CV from before",
            saved,
            index=None,
            format_func=saved_cv_names(saved.values()).__getitem__,
            key="saved_cv",
            placeholder="Choose a saved CV",
            on_change=lambda: use_saved(runs, saved.get(st.session_state["saved_cv"])),
        )
    return cv


def saved_cv_names(saved: Iterable[SavedCv]) -> dict[str, str]:
    # Numbered, as two versions of one CV may have the same name and minute.
    return {cv.id: f"{number}. {cv.name}, used {local_time(cv.used)}" for number, cv in enumerate(saved, 1)}


def use_saved(runs: Runs, cv: SavedCv | None) -> None:
    if cv:
        enter("cv", Entered(cv.text, cv.headings, runs.cv_upload(cv.id)))


def warn_if_swapped(cv: Entered, advert: Entered) -> bool:
    """Whether the warning is new. A click on Start that also sent the pasted text must not run past it."""
    if not (cv.text and advert.text):
        return False
    from agents.cv.advert import looks_swapped

    if not looks_swapped(cv.text[:_ENOUGH_TO_TELL], advert.text[:_ENOUGH_TO_TELL]):
        return False
    st.warning("These look the wrong way round: the CV reads like an advert.", icon=":material/swap_horiz:")
    st.button("Swap them", on_click=_swap)
    is_new = st.session_state.get("swap_warning") != (cv.text, advert.text)
    st.session_state["swap_warning"] = cv.text, advert.text
    return bool(is_new)


def cv_options() -> tuple[CvOptions, ChosenModels, float]:
    """The options, the models, and the time limit in seconds."""
    asked = st.query_params.get("workflow")
    for key, default in SETTINGS.items():
        st.session_state.setdefault(key, default)
    loop = f"loop-{asked if asked in _LOOPS else 'cv'}"
    st.session_state.setdefault(loop, loop.removeprefix("loop-"))
    above, unusual = st.container(), loop != "loop-cv"
    # Drawn only when opened, as few do and this page is drawn again for all that is typed.
    with (settings := st.expander("Settings", unusual, key="settings", icon=":material/settings:", on_change="rerun")):
        if settings.open:
            _settings(loop)
    target, revisions, minutes, senior, workflow = (st.session_state[key] for key in (*SETTINGS, loop))
    with above:
        models = cv_model(needs_llm=workflow == "cv-classic")
    return CvOptions(workflow, target / 100, revisions, 0.9 if senior else None), models, minutes * 60


def _settings(loop: str) -> None:
    """Each is kept while it is out of sight, as on a visit to the Models page, which the picker invites."""
    first, second, third = st.columns(3, gap="large")
    first.slider("Target score", 10, 100, step=5, key="target", persist_state="session")
    second.slider("Most revisions", 1, 10, key="revisions", persist_state="session")
    third.slider("Time limit in minutes", 1, 60, key="minutes", persist_state="session")
    st.checkbox("Aim for at least 90 if the post is a senior one", key="senior", persist_state="session")
    st.selectbox("Who reviews", _LOOPS, format_func=_LOOPS.__getitem__, key=loop, persist_state="session")


def _swap() -> None:
    cv, advert = entered("cv"), entered("job")
    enter("cv", advert)
    enter("job", cv)
