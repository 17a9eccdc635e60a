"""Requirements, results and gains, run beside run."""

from collections.abc import Callable, Sequence

import streamlit as st

from agents.cv.describe import VERDICT_WORDS
from agents.cv.model import Support
from agents.runs.comparison import LETTERS, side_by_side
from agents.runs.digest import Digest

from ..diff import word_diff
from ..text import literal, points
from . import run_picker, table

_Section = Callable[[Sequence[Digest], list[int]], None]
_COLOURS = {"met": "green", "partial": "orange", "missing": "red"}


def details(chosen: Sequence[Digest]) -> None:
    judged = [place for place, run in enumerate(chosen) if run.judged]
    finished = [place for place, run in enumerate(chosen) if run.result]
    sections: dict[str, tuple[_Section, list[int]]] = {}
    if judged:
        sections |= {"Requirements": (_requirements, judged), "What earned the points": (_earnings, judged)}
    if len(finished) > 1:
        sections["Results"] = _results, finished
    tabs = st.tabs(list(sections), key="compare_tab", on_change="rerun") if sections else ()
    for tab, (show, places) in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                show(chosen, places)


def _requirements(chosen: Sequence[Digest], places: list[int]) -> None:
    rows = [
        (literal(" / ".join(row.wordings)), *(_verdict(row.supports.get(place)) for place in places))
        for row in side_by_side(chosen)
    ]
    table(["Requirement", *(LETTERS[place] for place in places)], rows, "side-by-side")


def _verdict(support: Support | None) -> str:
    return f":{_COLOURS[support.verdict]}-badge[{VERDICT_WORDS[support.verdict]}]" if support else ":gray[Not asked]"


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
            table(("Round", "Points", "Change"), rows, f"earnings-{place}")
        else:
            st.caption("This run has made no revision.")
    st.caption("A change's points are what it added when it was made, so the first of two that overlap earns more.")


def _results(chosen: Sequence[Digest], places: list[int]) -> None:
    left, right = st.columns(2)
    with left:
        before = run_picker("From", chosen, places).result
    with right:
        after = run_picker("To", chosen, places, 1).result
    st.caption("These two are the same." if before == after else "Underlined words are new; struck ones are gone.")
    with st.container(border=True):
        word_diff(before, after)
