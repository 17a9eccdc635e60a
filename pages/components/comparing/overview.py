"""The chart, the table of figures, and the ranking of adverts."""

from collections.abc import Sequence

import streamlit as st

from agents.cv.describe import VERDICT_WORDS
from agents.runs.views.comparison import LETTERS, lettered, shared_gaps, spreads
from agents.runs.views.comparison_chart import comparison_figure
from agents.runs.views.digest import Digest, cost_words, points_gained

from ..charts import show_figure
from ..layout import table
from ..moments import clock
from ..navigation import link
from ..standing import badge
from ..text import counted, literal, points

_COLUMNS = ("Run", "First", "Final", "Gain", "Rounds", "Tokens", "Cost", "Time", "Model", "How it ended")


def trends(chosen: Sequence[Digest]) -> None:
    if all(score is None for run in chosen for score in run.scores):
        st.caption("None of these runs has a score yet.")
        return
    bands = spreads(chosen)
    show_figure(comparison_figure(chosen, bands), "trends")
    for band in bands:
        finals = [chosen[place].score or 0 for place in band.places]
        st.caption(
            f"{lettered(band.places)} are repeats of one run. Their final scores go from {points(min(finals))} to "
            f"{points(max(finals))}, so a difference of that size can be chance. "
            "In the band, a run that has stopped keeps its last score."
        )


def summary_table(chosen: Sequence[Digest]) -> None:
    rows = [
        (
            f"**{letter}** {literal(run.info.title)}",
            points(run.first),
            f"**{points(run.score)}**",
            points_gained(run.first, run.score),
            run.rounds,
            f"{run.view.usage.tokens:,}",
            cost_words(run.view.usage.cost),
            clock(run.view.seconds),
            literal(run.info.settings.label),
            f"{'' if run.is_whole else badge(run)} {literal(run.outcome or run.view.problem)}".strip(),
        )
        for letter, run in zip(LETTERS, chosen, strict=False)
    ]
    table(rows, _COLUMNS, "figures", wide=("Run", "How it ended"))
    with st.container(horizontal=True):
        for letter, run in zip(LETTERS, chosen, strict=False):
            link("run", f"Open {letter} →", run=run.info.id)


def ranked_adverts(chosen: Sequence[Digest], order: Sequence[int]) -> None:
    st.space("xxsmall")
    ranks, gaps = st.columns([3, 2], gap="large")
    with ranks:
        st.subheader("Best fit first", anchor=False)
        for rank, place in enumerate(order, 1):
            with st.container(border=True, gap="xsmall", key=f"rank-{rank}"):
                _advert(rank, LETTERS[place], chosen[place])
    with gaps, st.container(key="shared-gaps"):
        st.subheader("Gaps that they share", anchor=False)
        shared = shared_gaps(chosen)
        st.caption(
            "If you have one of these, say so under a run's Questions. New runs on this CV will remember it."
            if shared
            else "No two of these adverts were found to ask for the same missing thing."
        )
        for gap in shared:
            first, *others = map(literal, gap.wordings)
            where = ", ".join(f"{LETTERS[at]} ({VERDICT_WORDS[s.verdict].lower()})" for at, s in gap.supports.items())
            also = f" Also worded: {'; '.join(others)}" if others else ""
            st.markdown(f"**{first}**  \n:small[In {where}.{also}]")


def _advert(rank: int, letter: str, run: Digest) -> None:
    supports = [item.support for item in run.judged]
    met = sum(support.verdict == "met" for support in supports)
    partly = sum(support.verdict == "partial" for support in supports)
    if run.is_whole:
        st.markdown(f"**{rank}\\. {literal(run.info.title)}** :gray-badge[{letter}]")
    else:
        st.markdown(f"**{literal(run.info.title)}** :gray-badge[{letter}] {badge(run)}")
        st.caption("It has no rank: its score is only as far as it got.")
    st.progress(
        min(1.0, run.score or 0.0),
        f"Score **{points(run.score)}**, ceiling {points(run.ceiling)}. "
        f"Of {counted(len(supports), 'requirement')}, {met} met and {partly} partly met.",
    )
    if lacking := [s.requirement.text for s in supports if s.requirement.knockout and s.verdict != "met"]:
        st.markdown(f":red-badge[Required, and not shown] {literal('; '.join(lacking))}")
    link("run", "Open the tailored CV →", run=run.info.id)
