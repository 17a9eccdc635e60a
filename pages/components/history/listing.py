"""The list of runs, a page at a time."""

from contextlib import suppress
from functools import partial
from math import ceil

import streamlit as st

from agents.runs.service import NotFound, Runs, RunSummary
from agents.runs.store.records import one_line
from agents.runs.views.comparison import MOST_RUNS
from agents.runs.views.digest import cost_words, digest
from agents.workflows.catalog import ready_made

from ..again import run_again
from ..moments import clock, local_time
from ..navigation import go_to, link
from ..reporting import act
from ..standing import badge
from ..text import counted, literal, points
from . import confirm

_PAGE_SIZE = 10
_UNFINISHED = {"queued": "Waiting for a turn", "running": "Working", "waiting": "Waiting for your key"}


def run_list(runs: Runs) -> None:
    if not runs.history(limit=1):
        st.subheader("No runs yet", anchor=False)
        st.markdown("Each run is kept here, so that you can reopen it, run it again, or compare it with another.")
        if st.button("Tailor a CV", type="primary", icon=":material/edit_document:"):
            go_to("start")
        return
    picked: list[str] = st.session_state.setdefault("history_picked", [])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Search", placeholder="A name, job, workflow or model", icon=":material/search:")
        label = f"Compare {len(picked)} ticked" if picked else "Compare ticked runs"
        if st.button(label, disabled=not picked, icon=":material/ssid_chart:"):
            go_to("compare", run=st.session_state.pop("history_picked"))
    if not (count := runs.count(search)):
        st.markdown(f"No run matches “{literal(search)}”. Try fewer words.")
        return
    cards, pages = st.container(), ceil(count / _PAGE_SIZE)
    page = min(st.pagination(pages, max_visible_pages=5, key=f"history-page-{search}"), pages) if pages > 1 else 1
    with cards:
        for run in runs.history(search, _PAGE_SIZE, (page - 1) * _PAGE_SIZE):
            with suppress(NotFound), st.container(border=True, gap="xsmall", key=f"run-{run.id}"):
                _card(runs, run)
                _actions(runs, run, picked)
    st.caption(f"{counted(count, 'run')}, newest first.")


def _ending(runs: Runs, run: RunSummary) -> tuple[float | None, str]:
    """The score and the outcome, which follow the person's later choices. Read once for each state of the run."""
    if run.status in _UNFINISHED:
        return run.best_score, f":blue-badge[{_UNFINISHED[run.status]}]"
    seen: dict[tuple[str, int], tuple[float | None, str]] = st.session_state.setdefault("history_endings", {})
    if (run.id, run.last_seq) not in seen:
        whole = digest(runs.get(run.id), runs.view(run.id))
        seen[run.id, run.last_seq] = whole.score, f"{badge(whole)} {literal(one_line(whole.outcome, 500))}"
    return seen[run.id, run.last_seq]


def _card(runs: Runs, run: RunSummary) -> None:
    score, ending = _ending(runs, run)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", gap="xsmall"):
        st.markdown(f"**{literal(run.title)}**", width="content")
        if run.first_score is not None:
            st.markdown(f"First {points(run.first_score)} → best **{points(score)}**", width="content")
    st.markdown(ending)
    workflow = next((spec.title for spec in ready_made() if spec.name == run.workflow), run.workflow)
    details = [run.job if run.job != run.title else "", local_time(run.created), workflow, run.model]
    if run.status == "finished":
        details += [clock(run.seconds), f"cost {cost_words(run.cost)}"]
    st.caption(literal(" · ".join(filter(None, details))))


def _actions(runs: Runs, run: RunSummary, picked: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"actions-{run.id}"):
        link("run", "**Open →**", run=run.id)
        full = len(picked) >= MOST_RUNS and run.id not in picked
        st.checkbox("Compare", run.id in picked, f"pick-{run.id}", on_change=_toggle, args=(run.id,), disabled=full)
        if st.button("Run again", key=f"again-{run.id}", type="tertiary", icon=":material/replay:"):
            run_again(runs, run.id)
        if st.button("Rename", key=f"rename-{run.id}", type="tertiary", icon=":material/edit:"):
            _rename(runs, run)
        if st.button("Delete", key=f"delete-{run.id}", type="tertiary", icon=":material/delete:"):
            question = f"Delete “{literal(run.title)}”? Its links will stop working. Your saved CVs stay."
            confirm(question, "Delete this run", partial(_delete, runs, run.id), "The run is deleted.")


def _toggle(run_id: str) -> None:
    picked = st.session_state.setdefault("history_picked", [])
    picked.remove(run_id) if run_id in picked else picked.append(run_id)


def _delete(runs: Runs, run_id: str) -> None:
    if run_id in st.session_state.get("history_picked", ()):
        _toggle(run_id)
    runs.delete(run_id)


@st.dialog("Rename this run")
def _rename(runs: Runs, run: RunSummary) -> None:
    with st.form("rename", border=False):
        title = st.text_input("Name", run.title, max_chars=120)
        if st.form_submit_button("Save", type="primary"):
            act(partial(runs.rename, run.id, title), "The run is renamed.")
