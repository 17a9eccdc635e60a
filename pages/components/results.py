"""The result of any workflow but the CV ones, in the view that its spec asks for."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from pydantic import ValidationError

from agents.engine.prompt import readable
from agents.engine.review import version_text
from agents.runs.views.tables import to_csv
from agents.runs.views.view import RunView
from agents.workflows.build import shaped_output
from agents.workflows.inputs import TABLES, reading_notes
from agents.workflows.nodes import RouterSpec, walk
from agents.workflows.parts import label_for
from agents.workflows.spec import WorkflowSpec

from .diff import word_diff
from .downloads import text_downloads
from .result_views import DoesNotFit, conversation_view, page_view, pictures_view, table_view
from .table_views import table_as_understood
from .text import counted, literal


def workflow_result(spec: WorkflowSpec, view: RunView) -> None:
    output = shaped_output(spec, view.values) if view.output is None else view.output
    for note in reading_notes(spec, view.values):
        st.warning(literal(note), icon=":material/table:")
    for warning in dict.fromkeys(step.warning for step in view.steps if step.warning):
        st.warning(literal(warning))
    if not readable(output):
        st.info("The run ended before it had a result.")
        return
    if spec.view != "conversation":
        _asked(spec, view)
    _earlier_turns(view)
    try:
        _VIEWS.get(spec.view, _text)(spec, view, output)
    except DoesNotFit:
        _text(spec, view, output)
    for field in spec.inputs:
        if field.kind in TABLES and view.values.get(field.name):
            table_as_understood(field, view.values[field.name])
    if spec.note:
        st.caption(literal(spec.note))


def _asked(spec: WorkflowSpec, view: RunView) -> None:
    """The inputs that no step rewrites."""
    rewritten = {getattr(node, name, None) for _, node in walk(spec.flow) for name in ("document", "output")}
    given = [
        f for f in spec.inputs if f.kind in ("text", "line") and f.name not in rewritten and view.values.get(f.name)
    ]
    if given:
        with st.expander("What you gave"):
            for field in given:
                st.caption(literal(field.title))
                st.text(str(view.values[field.name]))


def _earlier_turns(view: RunView) -> None:
    turns = view.values.get("turns")
    if isinstance(turns, list) and "follow_up" in view.values:
        for turn in turns:
            with st.expander(literal(turn["question"])):
                st.text(turn["answer"])
                if turn["sql"]:
                    st.code(turn["sql"], language="sql", wrap_lines=True)
        st.markdown(f"**{literal(view.values['question'])}**")


def _prose(heading: str, value: Any) -> None:
    st.subheader(literal(heading), anchor=False)
    with st.container(border=True):
        st.text(readable(value))


def _text(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    parts = {label_for(key): value for key, value in output.items()} if isinstance(output, dict) else {}
    for heading, value in (parts or {"Result": output}).items():
        if readable(value):
            _prose(heading, value)
    _marks(view)
    text_downloads(readable(output), spec.name, "result")


def _marks(view: RunView) -> None:
    review = view.values.get("review")
    if isinstance(review, dict) and isinstance(marks := review.get("marks"), dict):
        listed = " · ".join(f"{label_for(name)} {mark}" for name, mark in marks.items())
        st.caption(literal(f"Marks for this version: {listed}"))


def _first_version(view: RunView, output: Any) -> str:
    if not view.reviews or not isinstance(output, str):
        raise DoesNotFit
    return version_text(view.reviews[0].version)


def _diff(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    before = _first_version(view, output)
    st.subheader("What changed" if before.split() != output.split() else "Nothing was changed", anchor=False)
    with st.container(border=True):
        word_diff(before, output)
    review = view.reviews[-1].review
    unmended = review.gaps if version_text(view.reviews[-1].version) == output else []
    if points := [*(f"Not mended: {gap}" for gap in unmended), *review.advice]:
        st.warning(literal("\n".join(["Check these yourself:", *points])), icon=":material/rule:")
    _text(spec, view, output)


def _code(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    before = _first_version(view, output)
    st.subheader("Best version" if before != output else "No better version was found", anchor=False)
    st.code(output, line_numbers=True)
    _marks(view)
    st.download_button("Download the code", output, "optimised.txt", on_click="ignore", icon=":material/download:")
    if before != output:
        with st.expander("Your original", expanded=True):
            st.code(before, line_numbers=True)


def _route(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    routers = [node for _, node in walk(spec.flow) if isinstance(node, RouterSpec) and node.output in view.values]
    if not routers:
        raise DoesNotFit
    st.subheader("Route taken", anchor=False)
    for router in routers:
        with st.container(horizontal=True):
            for route in router.routes:
                title = literal(getattr(route.step, "title", "") or label_for(route.step.name))
                if route.step.name == view.values[router.output]:
                    st.badge(f"Taken: {title}", color="green", icon=":material/check:")
                else:
                    st.badge(title, color="gray")
    _prose("Answer", output.get("answer", output) if isinstance(output, dict) else output)


def _passages(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    from agents.workflows.data.retrieval import Passage

    try:
        passages = [Passage.model_validate(passage) for passage in view.values["passages"]]
        answer, cited = view.values["answer"], {citation["number"] for citation in view.values["citations"]}
    except (KeyError, TypeError, ValidationError):
        raise DoesNotFit from None
    _prose("Answer", answer)
    if view.values.get("news"):
        _prose("From the news feed", view.values["news"][-1])
    if passages:
        st.subheader("Passages", anchor=False)
    for number, passage in sorted(enumerate(passages, start=1), key=lambda item: item[0] not in cited):
        use = "cited" if number in cited else "found, but not cited"
        with st.expander(literal(f"[{number}] {passage.name}: {use}"), expanded=number in cited):
            st.text(passage.text)


def _sql(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    import pandas as pd

    from agents.workflows.data.database import Rows

    try:
        found = Rows.model_validate(view.values.get("result"))
        frame = pd.DataFrame(found.rows, columns=found.columns)
    except ValueError:
        raise DoesNotFit from None
    _prose("Answer", view.values.get("answer"))
    st.subheader("Query and rows", anchor=False)
    st.code(found.sql, language="sql", wrap_lines=True)
    # SQLite lets a column mix numbers and text, which the grid does not.
    mixed = [column for column in frame if frame[column].dtype == object]
    st.dataframe(frame.astype(dict.fromkeys(mixed, "string")), hide_index=True)
    count = counted(len(frame), "row")
    st.caption(f"The first {count}. There are more." if found.more else f"{count}.")
    st.download_button("Rows as CSV", to_csv(frame), "rows.csv", "text/csv", on_click="ignore", icon=":material/table:")


def _prices(spec: WorkflowSpec, view: RunView, output: Any) -> None:
    from .price_chart import price_chart

    for field in spec.inputs:
        if field.kind == "prices" and view.values.get(field.name):
            price_chart(view.values[field.name], key=f"prices-{field.name}")
    _text(spec, view, output)


_VIEWS: dict[str, Callable[[WorkflowSpec, RunView, Any], None]] = {
    "diff": _diff,
    "code": _code,
    "route": _route,
    "passages": _passages,
    "sql": _sql,
    "prices": _prices,
    "conversation": conversation_view,
    "page": page_view,
    "table": table_view,
    "pictures": pictures_view,
}
