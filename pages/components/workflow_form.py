"""A workflow's form, drawn from its inputs. It starts the run and opens it."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agents.errors import InputError
from agents.models.choice import BUILT_IN
from agents.workflows.inputs import FILES, NUMBERS, checked_value, from_files, has_sample, sample_inputs
from agents.workflows.spec import InputSpec, WorkflowSpec

from .identity import my_runs
from .model_choice import ChosenModels, model_picker
from .navigation import go_to
from .reporting import errors_shown, show_error
from .text import literal

_Reader = Callable[[], Any]  # files are read only once a run is asked for


def workflow_form(spec: WorkflowSpec, key: str = "workflow") -> None:
    if spec.note:
        st.caption(literal(spec.note))
    form, side = st.columns([2, 1], gap="large")
    with side:
        models = model_picker(key, needs_llm=spec.needs_llm)
    with form:
        fields = [field for field in spec.inputs if field.kind != "json"]
        options = [field for field in fields if field.kind in NUMBERS and not field.required]
        widgets = {field.name: _widget(field, key) for field in fields if field not in options}
        if options:
            with st.expander("Options"):
                widgets |= {field.name: _widget(field, key) for field in options}
        with st.container(horizontal=True):
            started = st.button("Start", type="primary", icon=":material/play_arrow:", key=f"{key}-start")
            sampled = has_sample(spec) and st.button("Run the sample", icon=":material/bolt:", key=f"{key}-sample")
        if started or sampled:
            inputs = _entered(options if sampled else fields, widgets)
            if inputs is not None:
                _start(spec, inputs, models, sampled)
        st.caption(models.destination)


def _entered(fields: list[InputSpec], widgets: dict[str, tuple[_Reader, DeltaGenerator]]) -> dict[str, Any] | None:
    """The values, or None once each mistake is shown under its field."""
    values = {}
    for field in fields:
        read, under = widgets[field.name]
        try:
            values[field.name] = checked_value(field, read())
        except InputError as error:
            with under:
                show_error(error)
    return values if len(values) == len(fields) else None


def _start(spec: WorkflowSpec, inputs: dict[str, Any], models: ChosenModels, sampled: bool) -> None:
    if spec.needs_llm and models.writer.name == BUILT_IN:
        show_error("This workflow needs a language model. Choose one under Model, then start again.")
        return
    with errors_shown():
        given = ((sample_inputs(spec) or {}) if sampled else {}) | inputs
        go_to("run", run=my_runs().start(spec, given, models.settings(), keys=models.keys))


def _widget(field: InputSpec, form_key: str) -> tuple[_Reader, DeltaGenerator]:
    key = f"{form_key}-{field.name}-{field.kind}"
    label, hint = literal(field.title + " (optional)" * field.optional), literal(field.help) or None
    with st.container():
        if field.kind in FILES:
            several = field.kind in ("documents", "database")
            read = _reader(field, st.file_uploader(label, accept_multiple_files=several, key=key), None)
            if hint:
                st.caption(hint)
        elif field.kind in ("text", "code"):
            typed = st.text_area(
                label, str(field.default or ""), height=160, key=key, help=hint, placeholder=_example(field)
            )
            with st.popover("Use a file instead", icon=":material/attach_file:", type="tertiary"):
                file = st.file_uploader(f"{label}: a file", key=f"{key}-file")
            if file:
                st.caption(literal(f"{file.name} is used instead of the box above."))
            read = _reader(field, file, typed)
        else:
            read = _reader(field, None, _value(field, label, hint, key))
        return read, st.container()


def _reader(field: InputSpec, uploaded: Any, otherwise: Any) -> _Reader:
    files = uploaded if isinstance(uploaded, list) else [uploaded] if uploaded else []
    return lambda: from_files(field, [(file.name, file.getvalue()) for file in files]) if files else otherwise


def _value(field: InputSpec, label: str, hint: str | None, key: str) -> Any:
    default = None if field.default is None else checked_value(field, field.default)
    match field.kind:
        case "score":
            return st.slider(label, 0, 100, 80 if default is None else round(default * 100), key=key, help=hint) / 100
        case "integer" | "number":
            step = 1 if field.kind == "integer" else None
            return st.number_input(label, value=default, step=step, key=key, help=hint)
        case "yes_no":
            return st.checkbox(label, bool(default), key=key, help=hint)
        case "choice":
            index = field.choices.index(default) if default in field.choices else None
            return st.selectbox(label, field.choices, index, key=key, help=hint)
        case "list":
            return st.text_area(label, "\n".join(default or ()), key=key, help=hint, placeholder="One on each line")
    return st.text_input(label, default or "", key=key, help=hint, placeholder=_example(field))


def _example(field: InputSpec) -> str | None:
    return f"For example: {field.sample}" if isinstance(field.sample, str) else None
