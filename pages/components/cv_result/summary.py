"""The top of a finished CV run: how it ended, its scores, and what is left to decide."""

import streamlit as st

from agents.runs.applications.coach import questions
from agents.runs.applications.cv_run import CvRun

from ..layout import open_tab
from ..reporting import show_error
from ..text import counted, literal, points


def outcome(run: CvRun) -> None:
    stop = run.view.stop
    if stop and stop.code == "error":
        show_error(f"{stop.reason} {'The best version so far is below.' if run.best else 'Your CV is saved.'}")
    elif run.was_cut_short:
        st.info(
            f"**Stopped before the next review.** {literal(run.outcome)} Your CV is below, with your answers in it.",
            icon=":material/flag:",
        )
    elif run.passed:
        st.success(f"**Passed.** {literal(run.outcome)}", icon=":material/check_circle:")
    elif stop:
        st.info(f"**Not at the target.** {literal(run.outcome)}", icon=":material/flag:")
    if run.knockouts:
        listed = "; ".join(literal(support.requirement.text.rstrip(".")) for support in run.knockouts)
        st.warning(
            "**The advert insists on something that your CV does not show:** "
            f"{listed}. If you have it, say so under Questions.",
            icon=":material/priority_high:",
        )
    for note in run.limits:
        st.warning(note, icon=":material/info:")


def scores(run: CvRun) -> None:
    first = run.view.reviews[0].review.score or 0
    gained = round((run.score or 0) * 100) - round(first * 100)
    with st.container(horizontal=True, wrap=False, key="scores"):
        st.metric("Score at first", points(first))
        st.metric("Now", points(run.score), f"{gained:+d}" if gained else None, delta_arrow="off")
        if run.ceiling is not None:
            st.metric("Ceiling", points(run.ceiling))
    ceiling = " The ceiling is the most that true rewording can reach." * (run.ceiling is not None)
    st.caption(f"Out of 100, for how well your CV fits the advert and how well it reads.{ceiling}")


def before_sending(run: CvRun) -> None:
    if not run.is_guarded:
        listed = "".join(f"\n- “{literal(item.line)}” {literal(item.reason)}" for item in run.unsupported)
        found = f"Your original does not support these lines:{listed}" if listed else "The truth check found nothing."
        st.warning(f"**A model rewrote this freely. Read it before you send it.** {found}", icon=":material/warning:")
    elif doubts := sum(bool(change.reason) and change.typed and change.status == "applied" for change in run.changes):
        st.caption(
            f":orange[**Check {counted(doubts, 'line')} of your own**], marked orange: your original does not say it."
        )


def next_steps(run: CvRun) -> None:
    if asked := len(questions(run)):
        label = f"Answer {counted(asked, 'question')} to make it stronger →"
        with st.container(key="next-steps"):
            st.button(label, on_click=open_tab, args=("Questions",), type="tertiary", icon=":material/contact_support:")
