"""A workflow's diagram, as the builder and the run page show it."""

from typing import Any

import streamlit as st

from agents.runs.views.view import RunView
from agents.workflows.diagram import diagram_source
from agents.workflows.editing.tree import Data
from agents.workflows.spec import WorkflowSpec


def show_diagram(workflow: Data, *, across: bool = False, **marks: Any) -> None:
    source = diagram_source(workflow, across=across, dark=st.context.theme.type == "dark", **marks)
    with st.container(key="diagram-across" if across else "diagram", horizontal_alignment="center"):
        st.graphviz_chart(source, alt="The workflow's steps, joined by arrows in the order that they run")


def run_diagram(spec: WorkflowSpec, view: RunView) -> None:
    active = [step.address for step in view.steps if view.active and not step.done]
    show_diagram(spec.model_dump(mode="json"), across=True, active=active)
