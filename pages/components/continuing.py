"""Going on with a run that failed, was stopped, or lost its key."""

import streamlit as st

from agents.errors import RedraftError
from agents.runs.service import RunInfo, Runs, RunSettings
from agents.runs.view import RunView

from .model_choice import ChosenModels, model_picker
from .text import literal, show_error

_INTERRUPTIONS = ("error", "interrupted", "cancelled", "time", "tokens", "cost")


def run_settings(models: ChosenModels, seconds: float | None = None) -> RunSettings:
    return RunSettings(
        writer=models.writer,
        reviewer=models.reviewer,
        seconds=seconds,
        max_tokens=models.max_tokens,
        max_cost=models.max_cost,
    )


def offer_to_continue(runs: Runs, info: RunInfo, view: RunView) -> None:
    if view.status == "waiting":
        st.warning(literal(view.problem), icon=":material/key:")
    elif not (view.stop and view.stop.code in _INTERRUPTIONS):
        return
    with st.expander("Continue this run", expanded=view.status == "waiting" or not view.reviews):
        st.caption("Finished rounds are kept and not done again. You can go on with another model.")
        models = model_picker("continue", needs_llm=info.spec.needs_llm)
        if st.button("Continue", type="primary"):
            try:
                runs.resume(
                    info.id, settings=run_settings(models, info.settings.seconds), keys=models.keys, note="Continued"
                )
            except RedraftError as error:
                show_error(error)
            else:
                st.rerun()
