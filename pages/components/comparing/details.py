"""Requirements, results and gains, run beside run."""

from collections.abc import Callable, Sequence

import streamlit as st

from agents.runs.views.comparison import LETTERS, side_by_side
from agents.runs.views.digest import Digest

from ..diff import document_diff
from ..evidence import verdict_badge
from ..layout import table, tabs
from ..text import literal, points
from . import run_picker


def details(chosen: Sequence[Digest]) -> None:
    judged = [place for place, run in enumerate(chosen) if run.judged]
    finished = [place for place, run in enumerate(chosen) if run.result]
    sections: dict[str, Callable[[], None]] = {}
    if judged:
        sections["Requirements"] = lambda: _requirements(chosen, judged)
        sections["What earned the points"] = lambda: _earnings(chosen, judged)
    if len(finished) > 1:
        sections["Results"] = lambda: _results(chosen, finished)
    if sections:
        tabs(sections)


def _requirements(chosen: Sequence[Digest], places: list[int]) -> None:
    rows = [
        (
            literal(" / ".join(row.wordings)),
            *(verdict_badge(row.supports[place].verdict) if place in row.supports else "" for place in places),
        )
        for row in sorted(side_by_side(chosen), key=lambda row: -len(row.supports))
    ]
    names = " · ".join(f"**{LETTERS[place]}** {literal(chosen[place].info.title)}" for place in places)
    st.caption(f"{names}. Where there is no verdict, that advert does not ask for it.")
    table(rows, ["Requirement", *(LETTERS[place] for place in places)], "side-by-side", wide=["Requirement"])


def _earnings(chosen: Sequence[Digest], places: list[int]) -> None:
    for place in places:
        run = chosen[place]
        st.markdown(f"**{LETTERS[place]} · {literal(run.info.title)}**")
        rows = [
            (
                f"{item.round} ({points(run.scores[item.round - 1])} → {points(run.scores[item.round])})",
                f"{item.gain * 100:+.1f}",
                literal(item.wording or item.what),
            )
            for item in run.earnings
        ]
        if rows:
            table(rows, ("Round", "Points", "Change"), f"earnings-{place}", wide=["Change"])
        else:
            st.caption("This run has made no revision.")
    st.caption("A change's points are what it added when it was made, so the first of two that overlap earns more.")


def _results(chosen: Sequence[Digest], places: list[int]) -> None:
    left, right = st.columns(2)
    with left:
        before = run_picker("From", chosen, places).result
    with right:
        after = run_picker("To", chosen, places, 1).result
    document_diff(before, after)
