"""A workflow's form, drawn from its inputs. It starts the run and opens it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agents.errors import InputError
from agents.models.choice import BUILT_IN
from agents.runs.service import Upload
from agents.workflows.data.cells import Order
from agents.workflows.inputs import (
    FILES,
    NUMBERS,
    TABLES,
    File,
    checked_value,
    from_files,
    has_sample,
    reading_notes,
    sample_inputs,
)
from agents.workflows.spec import InputSpec, WorkflowSpec

from .identity import my_runs
from .model_choice import ChosenModels, model_picker
from .navigation import go_to
from .reporting import errors_shown, show_error
from .table_views import table_as_understood
from .text import literal

_Reader = Callable[[], Any]
_ORDERS: dict[str, Order | None] = {"Work it out from the table": None, "Day first": "day", "Month first": "month"}
_MOST_REMEMBERED = 3


def workflow_form(spec: WorkflowSpec, key: str = "workflow") -> None:
    if spec.note:
        st.caption(literal(spec.note))
    form, side = st.columns([2, 1], gap="large")
    with side:
        models = model_picker(key, needs_llm=spec.needs_llm)
    with form:
        fields = [field for field in spec.inputs if field.kind != "json"]
        options = [field for field in fields if field.kind in NUMBERS and not field.required]
        widgets = {field.name: _widget(spec, field, key) for field in fields if field not in options}
        if options:
            with st.expander("Options"):
                widgets |= {field.name: _widget(spec, field, key) for field in options}
        with st.container(horizontal=True):
            started = st.button("Start", type="primary", icon=":material/play_arrow:", key=f"{key}-start")
            sampled = has_sample(spec) and st.button("Run the sample", icon=":material/bolt:", key=f"{key}-sample")
        if started or sampled:
            settings = [
                field for field in fields if field in options or (field.kind == "yes_no" and field.sample is None)
            ]
            inputs = _entered(settings if sampled else fields, widgets)
            if inputs is not None:
                _start(spec, inputs, models, key, sampled)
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


def _start(spec: WorkflowSpec, inputs: dict[str, Any], models: ChosenModels, key: str, sampled: bool) -> None:
    if spec.needs_llm and models.writer.name == BUILT_IN:
        show_error("This workflow needs a language model. Choose one under Model, then start again.")
        return
    with errors_shown():
        runs, uploads = my_runs(), {}
        given = ((sample_inputs(spec) or {}) if sampled else {}) | inputs
        if spec.view == "cv" and not sampled:
            from agents.runs.applications.cv_copy import cv_inputs

            files = _kept().get(f"{key}-cv-text")
            uploads = {"cv": Upload(*files[0])} if files else {}
            given |= cv_inputs(runs, spec, given, uploads.get("cv"))
        go_to("run", run=runs.start(spec, given, models.settings(), keys=models.keys, uploads=uploads))


def _widget(spec: WorkflowSpec, field: InputSpec, form_key: str) -> tuple[_Reader, DeltaGenerator]:
    """What is entered lasts for the session, so that coming back from a result finds the form as it was left."""
    key = f"{form_key}-{field.name}-{field.kind}"
    label, hint = literal(field.title + " (optional)" * field.optional), literal(field.help) or None
    look: dict[str, Any] = {"key": key, "help": hint, "persist_state": "session"}
    typed, order = None, None
    with st.container():
        if field.kind in FILES:
            files = _files(st, label, key, several=field.kind in ("documents", "database"))
            if hint:
                st.caption(hint)
            if field.kind in TABLES and files:
                asked = "In a date such as 01/02/2024"
                order = _ORDERS[st.selectbox(asked, _ORDERS, key=f"{key}-order", persist_state="session")]
        elif field.kind in ("text", "code"):
            typed = st.text_area(label, str(field.default or ""), height=160, placeholder=_example(field), **look)
            popover = st.popover("Use a file instead", icon=":material/attach_file:", type="tertiary")
            if files := _files(popover, f"{label}: a file", key, several=False):
                st.caption(literal(f"{files[0][0]} is used instead of the box above."))
        else:
            files, typed = [], _value(field, label, look)
        under = st.empty()
        if field.kind in TABLES and files:
            with under.container(), errors_shown():
                value = _table(field, files, order, key)
                for note in reading_notes(spec, {field.name: value}):
                    st.warning(literal(note), icon=":material/table:")
                table_as_understood(field, value)
        return lambda: from_files(field, files, order) if files else typed, under


def _kept() -> dict[str, list[File]]:
    kept: dict[str, list[File]] = st.session_state.setdefault("form_files", {})
    return kept


def _forget(key: str) -> None:
    _kept().pop(key, None)


def _files(place: Any, label: str, key: str, several: bool) -> list[File]:
    """A browser cannot put files back into an uploader, so the last few that were given are kept here."""
    kept, widget = _kept(), f"{key}-file"
    was_open = st.session_state.get(f"{widget}-full") and widget in st.session_state
    uploaded = place.file_uploader(label, accept_multiple_files=several, key=widget)
    files = uploaded if isinstance(uploaded, list) else [uploaded] if uploaded else []
    st.session_state[f"{widget}-full"] = bool(files)
    if files or was_open:
        kept.pop(key, None)
    if files:
        kept[key] = [(file.name, file.getvalue()) for file in files]
        for old in list(kept)[:-_MOST_REMEMBERED]:
            del kept[old]
    elif key in kept:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":material/attach_file: {literal(', '.join(name for name, _ in kept[key]))}, from before")
            st.button("Remove", key=f"{key}-forget", type="tertiary", on_click=_forget, args=(key,))
    return kept.get(key, [])


def _table(field: InputSpec, files: list[File], order: Order | None, key: str) -> Any:
    """Read again only when the files or the order change."""
    given = key, files, order
    if st.session_state.get("form_table", (None,))[0] != given:
        st.session_state["form_table"] = given, from_files(field, files, order)
    return st.session_state["form_table"][1]


def _value(field: InputSpec, label: str, look: Mapping[str, Any]) -> Any:
    default = None if field.default is None else checked_value(field, field.default)
    match field.kind:
        case "score":
            return st.slider(label, 0, 100, 80 if default is None else round(default * 100), **look) / 100
        case "integer" | "number":
            return st.number_input(label, value=default, step=1 if field.kind == "integer" else None, **look)
        case "yes_no":
            return st.checkbox(label, bool(default), **look)
        case "choice":
            index = field.choices.index(default) if default in field.choices else None
            return st.selectbox(label, field.choices, index, **look)
        case "list":
            return st.text_area(label, "\n".join(default or ()), placeholder="One on each line", **look)
    return st.text_input(label, default or "", placeholder=_example(field), **look)


def _example(field: InputSpec) -> str | None:
    return f"For example: {field.sample}" if isinstance(field.sample, str) else None
