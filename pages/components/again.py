"""A new run on an old one's documents, with other settings."""

from typing import Any

import streamlit as st

from agents.runs.applications.batches import start_again
from agents.runs.service import RunInfo, Runs
from agents.workflows.catalog import ready_made
from agents.workflows.spec import InputSpec, WorkflowSpec

from .model_choice import model_picker
from .navigation import go_to
from .reporting import errors_shown
from .text import literal


@st.dialog("Run again")
def run_again(runs: Runs, run_id: str) -> None:
    with errors_shown():
        info = runs.get(run_id)
        st.caption(literal(f"A new run on the same text as “{info.title}”, which used {info.settings.label}."))
        spec = _workflow(info)
        options = {field.name: _option(field, info.first_inputs.get(field.name)) for field in spec.inputs}
        models = model_picker("again", needs_llm=spec.needs_llm)
        st.caption(models.destination)
        if st.button("Start", type="primary", icon=":material/play_arrow:"):
            chosen = {name: value for name, value in options.items() if value is not None}
            settings = models.settings(info.settings.seconds)
            go_to("run", run=start_again(runs, info, spec, chosen, settings, models.keys))


def _workflow(info: RunInfo) -> WorkflowSpec:
    sisters = {spec.name: spec for spec in ready_made() if spec.view == "cv"}
    if info.spec.name not in sisters:
        return info.spec
    index = list(sisters).index(info.spec.name)
    name = st.selectbox("Workflow", sisters, index, format_func=lambda name: sisters[name].title)
    return info.spec if name == info.spec.name else sisters[name]


def _option(field: InputSpec, was: Any) -> Any:
    """None for what is not a setting, or was not set."""
    label, key = literal(field.title), f"again-{field.name}"
    match field.kind, was:
        case "yes_no", bool():
            return st.checkbox(label, was, key=key)
        case "score", int() | float() if 0 <= was <= 1:
            return st.slider(label, 0, 100, round(was * 100), key=key) / 100
        case "integer" | "number", int() | float() if abs(was) < 1e15:
            return st.number_input(label, value=was, key=key)
        case "choice", str() if was in field.choices:
            return st.selectbox(label, field.choices, field.choices.index(was), key=key)
    return None
