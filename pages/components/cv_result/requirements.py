"""The requirements with their verdicts and evidence, and ways to correct both."""

from collections import Counter
from functools import partial

import pandas as pd
import streamlit as st

from agents.cv.assess.score import weight
from agents.cv.describe import quotes
from agents.cv.model import Support
from agents.runs.applications.cv_run import CvRun, answer, change_requirements
from agents.runs.service import Runs

from ..evidence import job_picker, quoted, verdict_badge
from ..model_choice import keys_for
from ..reporting import act
from ..text import literal

_GAPS_FIRST = ("missing", "partial", "met")


def requirements_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    counts = Counter[str](support.verdict for support in run.supports)
    st.markdown(" ".join(verdict_badge(verdict, counts[verdict]) for verdict in _GAPS_FIRST if counts[verdict]))
    judge = literal(run.view.values.get("judged_by", ""))
    st.caption(
        f"Judged by {judge}, against your original CV and your answers. A verdict can be wrong: you can correct it."
    )
    for support in sorted(run.supports, key=lambda s: (_GAPS_FIRST.index(s.verdict), -weight(s.requirement))):
        with st.container(border=True, key=f"requirement-{support.requirement.id}"):
            words, doubt = st.columns([7, 1], gap=None)
            with words, st.container(gap=None):
                _verdict(support, run)
            with doubt, st.popover("Not right?", type="tertiary"):
                _dispute(runs, run_id, run, support)
    with st.expander("Edit the list"):
        _edit_list(runs, run_id, run)


def _verdict(support: Support, run: CvRun) -> None:
    asked = support.requirement
    kind = "required" if asked.knockout else "part of the job" if asked.duty else f"{asked.importance} have"
    kind = "personal trait" if asked.kind == "trait" else kind
    badge = verdict_badge(support.verdict)
    st.markdown(f"{badge} **{literal(asked.text.strip())}** :gray[· {kind.replace('nice', 'nice to')}]")
    st.caption(f"{literal(support.reason)}  \n{quoted(quotes(support.evidence, run.original, run.facts))}")


def _dispute(runs: Runs, run_id: str, run: CvRun, support: Support) -> None:
    asked = support.requirement
    with st.form(f"dispute-{asked.id}", border=False):
        if support.verdict == "met":
            text, entry = "No", None
            sent = st.form_submit_button("I do not have this")
        else:
            text = st.text_area(
                "Say what you did or hold, as it should read on your CV", key=f"dispute-{run_id}-{asked.id}"
            )
            entry = job_picker(run.original, f"dispute-job-{asked.id}", tied=asked.kind == "skill")
            sent = st.form_submit_button("Record this and continue", type="primary")
        if sent:
            act(partial(answer, runs, run_id, run, [(asked, text, entry)], keys_for(runs.get(run_id).settings)))


def _edit_list(runs: Runs, run_id: str, run: CvRun) -> None:
    rows = [(s.requirement.text, s.requirement.importance == "must") for s in run.supports]
    with st.form("requirement-list", border=False):
        st.caption("Change a line, add one at the bottom, or empty one to remove it.")
        edited = st.data_editor(
            pd.DataFrame(rows, columns=["Requirement", "Must have"]),
            num_rows="dynamic",
            hide_index=True,
            column_config={"Must have": st.column_config.CheckboxColumn(default=True)},
            key=f"requirements-{run_id}-{run.view.leg_start}",
        )
        if st.form_submit_button("Use this list and continue", type="primary"):
            wanted = [(text, bool(must)) for text, must in edited.itertuples(index=False) if isinstance(text, str)]
            act(partial(change_requirements, runs, run_id, run, wanted, keys_for(runs.get(run_id).settings)))
