"""The Start page's two documents, and its settings."""

import streamlit as st

from agents.runs.cv_start import CvOptions
from agents.runs.service import Runs, SavedCv

from .document_input import Entered, document_input, enter, entered
from .model_choice import ChosenModels, model_picker

_ENOUGH_TO_TELL = 20_000  # characters
_LOOPS = {
    "cv": "One reviewer",
    "cv-panel": "A panel of three reviewers",
    "cv-classic": "The textbook loop (unchecked rewrites, for comparison)",
}


def cv_and_advert(runs: Runs) -> tuple[Entered, Entered]:
    left, right = st.columns(2, border=True)
    with left:
        cv = document_input("Your CV", "cv")
        if saved := {item.id: item for item in runs.cvs()}:
            st.selectbox(
                "Or use a CV from before",
                saved,
                index=None,
                format_func=lambda cv_id: f"{saved[cv_id].name} ({saved[cv_id].used:%d %b %Y})",
                key="saved_cv",
                on_change=_use_saved,
                args=(runs, saved),
            )
    with right:
        advert = document_input("The job advert", "job")
    return cv, advert


def warn_if_swapped(cv: Entered, advert: Entered) -> bool:
    """Whether the warning is new. A click on Start that also sent the pasted text must not run past it."""
    if not (cv.text and advert.text):
        return False
    from agents.cv.requirements import looks_swapped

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
    with st.expander("Settings", expanded=asked in ("cv-panel", "cv-classic"), icon=":material/settings:"):
        first, second, third = st.columns(3, gap="large")
        target = first.slider("Target score", 10, 100, 80, 5)
        revisions = second.slider("Most revisions", 1, 10, 3)
        minutes = third.slider("Time limit in minutes", 1, 60, 15)
        senior = st.checkbox("Aim for at least 90 if the post is a senior one")
        index = list(_LOOPS).index(asked) if asked in _LOOPS else 0
        workflow = st.selectbox("Who reviews", list(_LOOPS), index, format_func=_LOOPS.__getitem__)
        models = model_picker("start", needs_llm=workflow == "cv-classic")
    return CvOptions(workflow, target / 100, revisions, 0.9 if senior else None), models, minutes * 60


def _use_saved(runs: Runs, saved: dict[str, SavedCv]) -> None:
    if item := saved.get(st.session_state["saved_cv"]):
        enter("cv", Entered(item.text, item.headings, runs.cv_upload(item.id)))


def _swap() -> None:
    cv, advert = entered("cv"), entered("job")
    enter("cv", advert)
    enter("job", cv)
