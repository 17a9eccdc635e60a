"""What the person's part has in common: do something to the run, then show the run again."""

from collections.abc import Callable

import streamlit as st

from agents.cv.model import Cv
from agents.cv.review import shortened
from agents.cv.summary import job_entries
from agents.errors import RedraftError

from ..text import literal, show_error


def act(action: Callable[[], None]) -> None:
    try:
        action()
    except RedraftError as error:
        show_error(error)
    else:
        st.rerun()


def job_picker(cv: Cv, key: str, entry: str | None = None, *, tied: bool = True) -> str | None:
    jobs = ["", *job_entries(cv)]
    chosen = st.selectbox(
        "In which job?",
        jobs,
        index=jobs.index(entry) if entry in jobs else min(int(tied), len(jobs) - 1),
        format_func=lambda job: shortened(cv.entry_title(job), 70) if job else "Not tied to a job",
        key=key,
    )
    return chosen or None


def quoted(lines: list[str]) -> str:
    return "  \n".join(f"“{literal(line)}”" for line in lines)
