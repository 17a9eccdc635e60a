"""Each change, to accept, reject or retype."""

from functools import partial

import streamlit as st

from agents.cv.changes import Change, Choice
from agents.cv.describe import STATUS_WORDS, before_and_after, headline, quotes
from agents.runs.applications.cv_run import CvRun, choose
from agents.runs.service import Runs

from ..diff import word_diff
from ..evidence import quoted
from ..reporting import act
from ..text import literal, points

_COLOURS = {"applied": "green", "held": "orange", "blocked": "red", "rejected": "gray"}
_GROUPS = {
    "held": "Waiting for your yes",
    "applied": "Made by the tailor",
    "blocked": "Blocked as untrue",
    "rejected": "Not used",
}


def changes_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    if not run.changes:
        st.markdown("The tailor found nothing to change that your CV bears out.")
        return
    st.caption(f"The download and the score, now {points(run.score)}, follow your choices.")
    if st.session_state.pop("decided", False):  # the score itself is far up the page by now
        st.toast(f"Your download is updated. It scores {points(run.score)}.", icon=":material/check:")
    # Grouped as the run left them, so that a card stays where it is when the person decides.
    for status, title in _GROUPS.items():
        ids = {change.id for change in run.proposed if change.status == status}
        if ids:
            st.subheader(title, anchor=False)
        for change in (change for change in run.changes if change.id in ids):
            with st.container(border=True, key=f"change-{change.id}"):
                words, choices = st.columns([5, 2], gap="xsmall")
                with words, st.container(gap="xsmall"):
                    _card(change, run)
                with choices:
                    _buttons(runs, run_id, run, change)


def _card(change: Change, run: CvRun) -> None:
    status = "Your own words" if change.typed and change.status == "applied" else STATUS_WORDS[change.status]
    gain = f" :gray[+{change.gain * 100:.1f} points]" if change.gain >= 0.0005 and not change.decided else ""
    st.markdown(f":{_COLOURS[change.status]}-badge[{status}] **{headline(change)}**{gain}")
    before, after = before_and_after(change, run.original, run.changes)
    if change.kind == "move":
        st.markdown("\n".join(f"1. {literal(line)}" for line in after.splitlines()))
    else:
        word_diff(before, after)
    lines = [] if change.kind in ("move", "cut") else quotes(change.rests_on, run.original, run.facts)
    st.caption(f"**Why:** {literal(change.why)}" + f"  \n**Rests on:** {quoted(lines)}" * bool(lines))
    if change.typed and change.reason and change.status == "applied":
        st.warning(f"Kept, because you wrote it. Be sure that it is true: {literal(change.reason)}")
    elif change.reason and change.status != "applied":
        st.markdown(f":small[:{_COLOURS[change.status]}[{literal(change.reason)}]]")


def _buttons(runs: Runs, run_id: str, run: CvRun, change: Change) -> None:
    def decide(choice: Choice) -> None:
        choose(runs, run_id, run, change, choice)
        st.session_state["decided"] = True

    with st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
        if change.status != "applied" and st.button("Accept", key=f"accept-{change.id}", type="primary"):
            act(partial(decide, Choice(action="accept")))
        if change.status in ("held", "applied") and st.button("Reject", key=f"reject-{change.id}"):
            act(partial(decide, Choice(action="reject")))
        if change.kind not in ("move", "cut"):
            with st.popover("Retype"), st.form(f"retype-{change.id}", border=False):
                start = before_and_after(change, run.original, run.changes)[change.status != "blocked"]
                text = st.text_area("In your own words", start, key=f"text-{run_id}-{change.id}", width=560)
                if st.form_submit_button("Use my words", type="primary"):
                    act(partial(decide, Choice(action="retype", text=text)))
