"""Verdicts, quotations, and the facts that a person states about their CV."""

from collections.abc import Callable

import streamlit as st

from agents.cv.describe import VERDICT_WORDS, shortened
from agents.cv.model import Cv, Fact

from .text import literal

_COLOURS = {"met": "green", "partial": "orange", "missing": "red"}


def verdict_badge(verdict: str, count: int | None = None) -> str:
    words = VERDICT_WORDS[verdict]
    return f":{_COLOURS[verdict]}-badge[{words if count is None else f'{count} {words.lower()}'}]"


def quoted(lines: list[str]) -> str:
    return "  \n".join(f"“{literal(line)}”" for line in lines)


def job_picker(cv: Cv, key: str, entry: str | None = None, *, tied: bool = True) -> str | None:
    jobs = ["", *(line.id for line in cv.lines if line.section == "experience" and line.id == line.entry)]
    chosen = st.selectbox(
        "In which job?",
        jobs,
        index=jobs.index(entry) if entry in jobs else min(int(tied), len(jobs) - 1),
        format_func=lambda job: shortened(cv.entry_title(job), 70) if job else "Not tied to a job",
        key=key,
    )
    return chosen or None


def fact_form(
    cv: Cv, fact: Fact, key: str, save: Callable[[str, str | None], None], forget: Callable[[], None]
) -> None:
    """`save` is handed the text and the job."""
    key = f"fact-{key}-{fact.id}"
    with st.form(key):
        text = st.text_input(literal(fact.requirement or "Your answer"), fact.text, key=f"{key}-{fact.text}")
        entry = job_picker(cv, f"{key}-job", fact.entry, tied=False)
        with st.container(horizontal=True):
            saved, forgotten = st.form_submit_button("Save"), st.form_submit_button("Forget this")
        if saved:
            save(text, entry)
        if forgotten:
            forget()
