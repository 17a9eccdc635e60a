"""Builds a workflow with forms. ?workflow=NAME, ?saved=NAME or ?draft=ID opens one."""

from functools import partial

import streamlit as st

from agents.workflows.editing.tree import at, title_of
from agents.workflows.editing.verdict import Verdict, examine
from agents.workflows.parts import FieldPath, Problem
from agents.workflows.spec import InputSpec, WorkflowSpec
from pages.components.builder.bench import Bench
from pages.components.builder.drafts import current
from pages.components.builder.forms import Form
from pages.components.builder.keeping import keeping_buttons, retitle
from pages.components.builder.opening import follow_link, show_address, starting_points
from pages.components.builder.result import result_form
from pages.components.builder.steps import outline, step_at_fault, step_form
from pages.components.builder.widgets import Slot
from pages.components.diagram import show_diagram
from pages.components.reporting import show_error
from pages.components.text import literal
from pages.components.workflow_form import workflow_form

_SECTIONS = ("Inputs", "Steps", "Result", "About", "Run")
_SECTION_OF = {"inputs": "Inputs", "flow": "Steps", "output": "Result", "view": "Result"}


def page() -> None:
    if bench := current():
        bench.catch_up()
    with st.container():
        follow_link()
    show_address()
    if not (bench := current()):
        starting_points()
        return
    verdict = examine(bench.draft)
    form = Form(bench, verdict.problems)
    _heading(form, verdict)
    if bench.section == "Run":
        _run(bench, verdict)
        return
    faulty = {path for problem in verdict.problems if (path := step_at_fault(bench.draft, problem.path))}
    if bench.section == "Steps":
        left, middle, right = st.columns([5, 10, 8], gap="small")
        with left:
            outline(bench, faulty)
    else:
        middle, right = st.columns([15, 8], gap="small")
    with middle, st.container(key="form"):
        _section(form)
    with right:
        show_diagram(bench.draft, selected=bench.selected if bench.section == "Steps" else None, faulty=faulty)


def _heading(form: Form, verdict: Verdict) -> None:
    bench = form.bench
    with st.container(horizontal=True, vertical_alignment="bottom", key="builder-title"):
        form.line(Slot(("title",), "Title", bench.draft["title"], partial(retitle, bench)))
        keeping_buttons(bench, verdict)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Part of the workflow",
            _SECTIONS,
            default=bench.section,
            required=True,
            key=bench.watch(bench.section, partial(setattr, bench, "section"), "section"),
            label_visibility="collapsed",
        )
        if verdict.problems:
            with st.popover(f":red[{len(verdict.problems)} to mend]", type="tertiary", icon=":material/error:"):
                _mistakes(bench, verdict.problems, "all")
        else:
            st.badge("Ready to run", icon=":material/check:", color="green")
        state = "Kept as a draft" if bench.stored else "Saved" if bench.saved_as and not bench.unsaved else "Not saved"
        st.caption(literal(bench.news or state), width="content")
    with st.container():
        if bench.refusal:
            show_error(bench.refusal)
    bench.news = bench.refusal = ""


def _section(form: Form) -> None:
    draft = form.bench.draft
    match form.bench.section:
        case "Inputs":
            st.caption("What the workflow asks for when it starts. An agent's task reads each one as {name}.")
            form.rows(draft["inputs"], ("inputs",), InputSpec)
        case "Steps":
            step_form(form)
        case "Result":
            result_form(form)
        case "About":
            form.part(WorkflowSpec, draft, (), skip=("version", "title", *_SECTION_OF))


def _run(bench: Bench, verdict: Verdict) -> None:
    if verdict.spec and not verdict.problems:
        workflow_form(verdict.spec, key=bench.key("run"))
    else:
        st.info("Mend these, and it can run. No model has been called.")
        _mistakes(bench, verdict.problems, "run")


def _mistakes(bench: Bench, problems: list[Problem], key: str) -> None:
    """Each one leads to its field."""
    for index, problem in enumerate(problems):
        section = _SECTION_OF.get(str(problem.path[0]), "About") if problem.path else "Steps"
        step = step_at_fault(bench.draft, problem.path)
        place = title_of(at(bench.draft, step)) if step else "Title" if problem.path == ("title",) else section
        label = f"**{literal(place)}:** {literal(problem.message)}"
        arguments = (_show, bench, section, step)
        st.button(label, bench.key("mistake", key, index), on_click=bench.later, args=arguments, type="tertiary")


def _show(bench: Bench, section: str, step: FieldPath | None) -> None:
    bench.section = section
    bench.select(step or bench.selected)
