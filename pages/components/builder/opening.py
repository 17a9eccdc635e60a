"""Where to start: a pattern, nothing, a ready-made or saved workflow, or a file."""

from collections.abc import Callable

import streamlit as st

from agents.documents.readers.text import decode
from agents.errors import InputError
from agents.workflows.catalog import load, ready_made
from agents.workflows.editing.starters import empty_draft, writer_and_critic
from agents.workflows.spec import MAX_CHARACTERS, WorkflowSpec, parse_spec

from ..identity import my_runs
from ..text import literal, show_error
from .bench import Bench, open_draft, unfinished, work_on

_MOST_BYTES_IN_A_CHARACTER = 4


def follow_link() -> None:
    """Opens ?workflow=NAME or ?saved=NAME once. Left in the address, it would undo each edit."""
    if name := st.query_params.pop("workflow", None):
        try:
            _open(load(name))
        except InputError as error:
            show_error(error)
    elif name := st.query_params.pop("saved", None):
        if spec := next((spec for spec in my_runs().workflows() if spec.name == name), None):
            _open_saved(spec)
        else:
            show_error("That workflow is not among your saved ones. It may have been deleted.")


def starting_points() -> None:
    st.title("Build a workflow", anchor=False)
    st.markdown("Put agents together to write, review and revise. There is nothing to program.")
    if unfinished():
        st.subheader("Not saved yet", anchor=False)
        with st.container(horizontal=True):
            for bench in unfinished():
                title = literal(bench.draft["title"] or "Untitled")
                st.button(title, bench.key("continue"), on_click=work_on, args=(bench,), icon=":material/edit:")
    _choices("Yours", my_runs().workflows(), _open_saved)
    pattern, nothing = st.columns(2)
    with pattern.container(border=True, height="stretch"):
        st.markdown("**A writer and a critic**  \nOne drafts, the other scores, and they go on until it is good.")
        st.button("Start with this pattern", type="primary", on_click=lambda: open_draft(writer_and_critic()))
    with nothing.container(border=True, height="stretch"):
        st.markdown("**An empty workflow**  \nAdd the steps yourself, one at a time.")
        st.button("Start from nothing", on_click=lambda: open_draft(empty_draft()))
    _choices("Change a ready-made workflow", ready_made(), _open)
    st.subheader("Import", anchor=False)
    if file := st.file_uploader("A workflow that was exported as YAML"):
        _import(file.getvalue())


def _choices(heading: str, specs: list[WorkflowSpec], opener: Callable[[WorkflowSpec], None]) -> None:
    if specs:
        st.subheader(heading, anchor=False)
        titles = [spec.title for spec in specs]
        with st.container(horizontal=True):
            for spec in specs:
                label = spec.title if titles.count(spec.title) == 1 else f"{spec.title} ({spec.name})"
                st.button(literal(label), f"{heading}-{spec.name}", on_click=opener, args=(spec,))


def _open(spec: WorkflowSpec) -> None:
    open_draft(spec.model_dump(mode="json"))


def _open_saved(spec: WorkflowSpec) -> None:
    open_draft(spec.model_dump(mode="json"), spec.name)


def _import(data: bytes) -> None:
    try:
        # Enough of a longer file is read for it to be refused as too long.
        spec = parse_spec(decode(data[: (MAX_CHARACTERS + 2) * _MOST_BYTES_IN_A_CHARACTER]))
    except InputError as error:
        show_error(f"Nothing was imported. {error}")
    else:
        work_on(Bench(spec.model_dump(mode="json")))
        st.rerun()
