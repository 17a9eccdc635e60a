"""Verdicts, quotations, and the facts that a person states about their CV."""

from collections.abc import Callable

import streamlit as st

from agents.cv.describe import VERDICT_WORDS, shortened
from agents.cv.model import Cv, Fact, Support

from .reporting import act
from .text import literal

_COLOURS = {"met": "green", "partial": "orange", "missing": "red", "unsure": "blue"}


def verdict_badge(verdict: str, count: int | None = None) -> str:
    words = VERDICT_WORDS.get(verdict, "Not sure")
    return f":{_COLOURS[verdict]}-badge[{words if count is None else f'{count} {words.lower()}'}]"


def shown_verdict(support: Support) -> str:
    return "unsure" if support.unsure else support.verdict


def quoted(lines: list[str]) -> str:
    return "  \n".join(f"“{literal(line)}”" for line in lines)


def job_picker(cv: Cv, key: str, *, tied: bool = True) -> str | None:
    jobs = ["", *(line.id for line in cv.lines if line.section == "experience" and line.id == line.entry)]
    chosen = st.selectbox(
        "In which job?",
        jobs,
        index=min(int(tied), len(jobs) - 1),
        format_func=lambda job: shortened(cv.entry_title(job), 70) if job else "Not tied to a job",
        key=key,
    )
    return chosen or None


def fact_card(fact: Fact, key: str, forget: Callable[[], object]) -> None:
    said = "No" if fact.denied else f"{'Your CV shows it: ' * bool(fact.shown_by)}{quoted([fact.text])}"
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"fact-{fact.id}"):
        st.markdown(f":gray[{literal(shortened(fact.requirement, 160))}]  \n{said}", width="stretch")
        if st.button("Forget this", key=f"forget-{key}-{fact.id}", type="tertiary", icon=":material/delete:"):
            act(forget, "The answer is forgotten.")
