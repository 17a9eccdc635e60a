"""Asking a language model for a letter or for interview questions, and waiting for it."""

from functools import partial

import streamlit as st

from agents.models.choice import BUILT_IN
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.pack import Piece, start_piece
from agents.runs.service import Runs
from agents.runs.views.view import RunView

from ..conversation import conversation
from ..model_choice import chosen_models, label
from ..navigation import link
from ..reporting import act, errors_shown, show_error
from ..text import literal


def is_under_way(runs: Runs, newest: tuple[str, RunView] | None) -> bool:
    """Shows the work, or why the last attempt gave nothing."""
    if newest is None:
        return False
    run_id, view = newest
    if view.active:
        _working(runs, run_id)
    elif view.stop and not view.output:
        show_error(view.stop.reason)
    elif not view.output:
        link("run", "The last attempt is waiting for your key →", run=run_id)
    return view.active


def ask_button(runs: Runs, run_id: str, run: CvRun, piece: Piece, title: str, *, primary: bool) -> None:
    models = chosen_models()
    if models.writer.name == BUILT_IN:
        link("models", "Connect a language model to have it written →")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(title, type="primary" if primary else "secondary", icon=":material/edit_note:")
        st.caption(f"Model: {literal(label(models.writer))}. {models.destination}")
    if pressed:
        act(partial(start_piece, runs, run_id, run, piece, models.settings(), models.keys))


@st.fragment(run_every=1)
def _working(runs: Runs, run_id: str) -> None:
    with errors_shown():
        view = runs.view(run_id)
        if not view.active:
            st.rerun()
        conversation(view)
        st.button("Stop", icon=":material/stop:", on_click=runs.stop, args=(run_id,))
