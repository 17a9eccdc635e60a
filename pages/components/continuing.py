"""Going on with a run that failed, was stopped, or lost its key."""

import streamlit as st

from agents.runs.service import RunInfo, Runs
from agents.runs.views.view import RunView

from .model_choice import run_models_picker
from .reporting import act
from .text import literal

_INTERRUPTIONS = ("error", "interrupted", "cancelled", "time", "tokens", "cost")


def offer_to_continue(runs: Runs, info: RunInfo, view: RunView, inputs: dict[str, object] | None = None) -> None:
    if view.status == "waiting":
        st.warning(literal(view.problem), icon=":material/key:")
    elif not (view.stop and view.stop.code in _INTERRUPTIONS):
        return
    with st.expander("Continue this run", expanded=not view.stop or view.stop.code == "error" or not view.reviews):
        st.caption("Finished rounds are kept and not done again. You can go on with another model.")
        models = run_models_picker(f"continue-{info.id}", info.settings)
        st.caption(models.destination)
        if st.button("Continue", type="primary"):
            settings = models.settings(info.settings.seconds)
            act(lambda: runs.resume(info.id, inputs=inputs, settings=settings, keys=models.keys, note="Continued"))
