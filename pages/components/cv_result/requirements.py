"""The requirements with their verdicts and evidence, and ways to correct both."""

from collections import Counter
from functools import partial

import pandas as pd
import streamlit as st

from agents.cv.assess.questions import about_requirement
from agents.cv.assess.score import weight
from agents.cv.describe import quotes
from agents.cv.model import Support
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.going_on import change_requirements
from agents.runs.service import Runs

from ..evidence import quoted, shown_verdict, verdict_badge
from ..model_choice import keys_for
from ..reporting import act
from ..text import literal
from .questions import Said, answer_fields, send

_GAPS_FIRST = ("unsure", "missing", "partial", "met")


def requirements_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    counts = Counter(map(shown_verdict, run.supports))
    st.markdown(" ".join(verdict_badge(verdict, counts[verdict]) for verdict in _GAPS_FIRST if counts[verdict]))
    judge = literal(run.judged_by)
    st.caption(
        f"Judged by {judge}, against your original CV and your answers. A verdict can be wrong: you can correct it."
    )
    for support in sorted(run.supports, key=lambda s: (_GAPS_FIRST.index(shown_verdict(s)), -weight(s.requirement))):
        with st.container(border=True, key=f"requirement-{support.requirement.id}"):
            words, doubt = st.columns([7, 1], gap=None)
            with words, st.container(gap=None):
                _verdict(support, run)
            label = "Tell us" if support.unsure else "Not right?"
            asking = doubt.popover(label, type="tertiary", key=f"doubt-{support.requirement.id}", on_change="rerun")
            if asking.open:
                with asking:
                    _dispute(runs, run_id, run, support)
    with st.expander("Edit the list"):
        _edit_list(runs, run_id, run)


def _verdict(support: Support, run: CvRun) -> None:
    asked = support.requirement
    kind = "required" if asked.knockout else "part of the job" if asked.duty else f"{asked.importance} have"
    kind = "personal trait" if asked.kind == "trait" else kind
    badge = verdict_badge(shown_verdict(support))
    st.markdown(f"{badge} **{literal(asked.text.strip())}** :gray[· {kind.replace('nice', 'nice to')}]")
    st.caption(f"{literal(support.reason)}  \n{quoted(quotes(support.evidence, run.original, run.facts))}")


@st.fragment
def _dispute(runs: Runs, run_id: str, run: CvRun, support: Support) -> None:
    question, key = about_requirement(support), f"dispute-{run_id}-{support.requirement.id}"
    options: dict[Said, str] = {"shown": "My CV already shows this", "yes": "I have it, but my CV does not say so"}
    if support.verdict == "met" or support.unsure:
        options = (options if support.unsure else {}) | {"no": "I do not have this"}
    said = st.radio("What is right?", options, format_func=options.__getitem__, key=key)
    answer = answer_fields(run, question, said, key)
    if st.button("Record this and continue", type="primary", key=f"send-{key}"):
        send(runs, run_id, run, [answer])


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
