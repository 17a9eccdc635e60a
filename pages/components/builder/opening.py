"""Where to start: a pattern, nothing, a ready-made or saved workflow, or a file."""

from collections.abc import Callable

import streamlit as st

from agents.documents.readers.text import decode
from agents.workflows.catalog import load, ready_made
from agents.workflows.editing.starters import empty_draft, writer_and_critic
from agents.workflows.parts import SpecError
from agents.workflows.spec import MAX_CHARACTERS, WorkflowSpec, parse_spec

from ..identity import my_runs
from ..reporting import errors_shown, show_error
from ..text import literal
from .bench import Bench
from .drafts import address_of, current, open_draft, unfinished, work_on

_MOST_BYTES_IN_A_CHARACTER = 4


def follow_link() -> None:
    """Opens ?workflow=NAME, ?saved=NAME or ?draft=ID, unless that is open already or was just closed."""
    asked, bench = st.query_params.to_dict(), current()
    own = [{"draft": bench.id}, {"saved": bench.saved_as}] if bench else []
    if asked in own or asked == st.session_state.get("builder_address"):
        return
    if name := asked.get("workflow"):
        with errors_shown():
            _open(load(name))
    elif name := asked.get("saved"):
        if spec := next((spec for spec in my_runs().workflows() if spec.name == name), None):
            _open_saved(spec)
        else:
            show_error("That workflow is not among your saved ones. It may have been deleted.")
    elif left := next((left for left in unfinished() if left.id == asked.get("draft")), None):
        work_on(left)


def show_address() -> None:
    address = st.session_state["builder_address"] = address_of(current())
    if address != st.query_params.to_dict():
        st.query_params.from_dict(address)


def starting_points() -> None:
    st.title("Build a workflow", anchor=False)
    st.markdown("Put agents together to write, review and revise. There is nothing to program.")
    _left_unsaved()
    _choices("Yours", my_runs().workflows(), _open_saved)
    st.subheader("Start a new one", anchor=False)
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


def _left_unsaved() -> None:
    if benches := unfinished():
        st.subheader("Not saved yet", anchor=False)
    for bench in benches:
        with st.container(horizontal=True, vertical_alignment="center"):
            title = literal(bench.draft["title"] or "Untitled")
            st.button(title, bench.key("continue"), on_click=work_on, args=(bench,), icon=":material/edit:")
            st.button(
                "Discard", bench.key("discard"), on_click=my_runs().delete_draft, args=(bench.id,), type="tertiary"
            )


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
    except SpecError as error:
        told = (
            f"{problem.place}: {problem.message}" if problem.place else problem.message
            for problem in error.problems[:5]
        )
        show_error("\n".join(["Nothing was imported.", *told]))
    else:
        work_on(Bench(spec.model_dump(mode="json")))
        st.rerun()
