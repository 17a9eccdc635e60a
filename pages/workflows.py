"""The gallery, and the form of the workflow named by ?workflow=NAME or ?saved=NAME."""

import streamlit as st

from agents.errors import InputError
from agents.workflows.catalog import load, ready_made
from agents.workflows.editing.verdict import cautions
from agents.workflows.spec import WorkflowSpec
from pages.components.identity import my_runs
from pages.components.navigation import go_to, link
from pages.components.reporting import show_error
from pages.components.text import literal
from pages.components.workflow_form import workflow_form

_ICONS = {
    "cv": "edit_document", "cv-panel": "groups", "cv-classic": "menu_book", "proofread": "spellcheck",
    "write": "stylus_note", "translate": "translate", "optimise-code": "code", "stock-report": "monitoring",
    "support": "support_agent", "ask-documents": "find_in_page", "ask-database": "database",
    "clean-data": "cleaning_services", "design-page": "web", "picture": "image", "helpdesk": "forum",
}  # fmt: skip


def page() -> None:
    saved = {spec.name: spec for spec in my_runs().workflows()}
    asked = st.query_params.to_dict()
    # On its way to a run, Streamlit leaves this page with ?run= in the browser's history, and Back lands on that.
    asked = st.session_state.get("open_workflow", {}) if "run" in asked else asked
    st.session_state["open_workflow"] = asked
    if name := asked.get("saved"):
        if name in saved:
            return _open(saved[name], "saved")
        show_error("That workflow is not among your saved ones. It may have been deleted.")
    elif name := asked.get("workflow"):
        try:
            spec = load(name)
        except InputError as error:
            show_error(error)
        else:
            return go_to("start", workflow=name) if spec.view == "cv" else _open(spec, "workflow")
    return _gallery(list(saved.values()))


def _gallery(saved: list[WorkflowSpec]) -> None:
    st.title("Workflows", anchor=False)
    st.markdown("The loop that tailors a CV can do other work too. Each workflow has a sample to try.")
    if saved:
        _cards("Yours", saved, "saved")
    _cards("For your CV", [spec for spec in ready_made() if spec.view == "cv"], "workflow")
    _cards("For other work", [spec for spec in ready_made() if spec.view != "cv"], "workflow")
    link("builder", "Build your own workflow →")


def _cards(heading: str, specs: list[WorkflowSpec], source: str) -> None:
    st.subheader(heading, anchor=False)
    grid = st.grid(3, min_column_width=260)
    for spec in specs:
        icon = _ICONS.get(spec.name, "account_tree")
        with grid.container(border=True, height="stretch", gap="xsmall", key=f"card-{source}-{spec.name}"):
            st.markdown(f"#### :primary[:material/{icon}:] {literal(spec.title)}", anchors=False)
            if source == "saved":
                st.badge(literal(f"Yours · {spec.name}"), icon=":material/bookmark:", color="gray")
            st.markdown(literal(spec.description))
            st.space("stretch")
            with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
                on_start_page = source == "workflow" and spec.view == "cv"
                link("start" if on_start_page else "workflows", "**Open →**", **{source: spec.name})
                st.caption("Needs a language model" if spec.needs_llm else "Needs no language model", width="content")


def _open(spec: WorkflowSpec, source: str) -> None:
    link("workflows", "← All workflows")
    st.title(literal(spec.title), anchor=False)
    st.markdown(literal(spec.description))
    for caution in cautions(spec) if source == "saved" else ():
        st.warning(literal(caution), icon=":material/warning:")
    workflow_form(spec, key=f"{source}-{spec.name}")
    link("builder", "Change it in the builder →", **{source: spec.name})
