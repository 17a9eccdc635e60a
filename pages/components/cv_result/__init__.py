"""A finished CV run: the outcome, the download, and the person's part."""

import streamlit as st

from agents.runs.cv_run import CvRun
from agents.runs.service import RunInfo, Runs
from agents.runs.view import RunView

from ..charts import history_table, trend_chart
from ..continuing import offer_to_continue
from ..downloads import cv_downloads
from ..live import conversation
from ..text import literal, points, show_error
from ..versions import compare_versions
from .changes import changes_tab
from .letter import letter_tab
from .questions import open_questions, questions_tab
from .requirements import requirements_tab
from .scoring import scoring_tab


def cv_result(runs: Runs, info: RunInfo, view: RunView) -> None:
    run = CvRun(view)
    _outcome(run)
    offer_to_continue(runs, info, view)
    if run.best is None:
        with st.expander("What was said"):
            conversation(view)
        return
    left, right = st.columns(2, gap="large")
    with left:
        with st.container(horizontal=True):
            first = view.reviews[0].review.score or 0
            gained = round((run.score or 0) * 100) - round(first * 100)
            st.metric("At first", points(first))
            st.metric("Now", points(run.score), f"{gained:+d}" if gained else None)
            if run.review.ceiling is not None:
                st.metric("Ceiling", points(run.review.ceiling), help="The most that true rewording can reach.")
        trend_chart(view)
    with right, st.container(border=True):
        st.subheader("Your new CV" if run.final != run.original else "Your CV, unchanged", anchor=False)
        _before_sending(run)
        # A free rewrite's lines no longer match the uploaded file's, so it cannot be edited in place.
        upload = runs.upload(info.id, "cv") if run.is_guarded else None
        cv_downloads(run.original, run.final, upload.data if upload else None, key="cv")

    tabs = {"Reviews": lambda: _reviews(view), "Before and after": lambda: _versions(run)}
    if run.is_guarded:
        tabs |= {
            "Changes": lambda: changes_tab(runs, info.id, run),
            "Questions": lambda: questions_tab(runs, info.id, run),
            "Requirements": lambda: requirements_tab(runs, info.id, run),
            "Cover letter": lambda: letter_tab(runs, info, run),
            "How this is scored": lambda: scoring_tab(run),
        }
    # Streamlit forgets the tab while a continued run is live, and the person expects to be where they were.
    last = st.session_state.get(f"tab-{info.id}")
    key = f"tabs-{info.id}"
    if key not in st.session_state and last in tabs:
        st.session_state[key] = last
    for tab, (name, show) in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.items(), strict=True):
        if tab.open:
            st.session_state[f"tab-{info.id}"] = name
            with tab:
                show()


def _outcome(run: CvRun) -> None:
    stop = run.view.stop
    if stop and stop.code == "error":
        show_error(f"{stop.reason} {'The best version so far is below.' if run.best else 'Your CV is saved.'}")
    elif run.passed:
        st.success(f"**Passed.** {literal(run.outcome)}", icon=":material/check_circle:")
    elif stop:
        st.info(f"**Not at the target.** {literal(run.outcome)}", icon=":material/flag:")
    if run.knockouts:
        listed = "".join(f"\n- {literal(support.requirement.text)}" for support in run.knockouts)
        st.warning(
            "**The advert insists on something that your CV does not show.** "
            f"If you have it, say so under Questions.{listed}",
            icon=":material/priority_high:",
        )
    for note in run.limits:
        st.warning(note, icon=":material/info:")


def _before_sending(run: CvRun) -> None:
    if not run.is_guarded:
        listed = "".join(f"\n- “{literal(item.line)}” {literal(item.reason)}" for item in run.unsupported)
        found = f"Your original does not support these lines:{listed}" if listed else "The truth check found nothing."
        st.warning(f"**A model rewrote this freely. Read it before you send it.** {found}", icon=":material/warning:")
        return
    statuses = [change.status for change in run.changes]
    notes = [f"{_counted(statuses.count('applied'), 'change')} made."]
    if held := statuses.count("held"):
        notes.append(f"{held} more under **Changes** {'waits' if held == 1 else 'wait'} for your yes.")
    if asked := len(open_questions(run)):
        notes.append(f"{_counted(asked, 'answer')} under **Questions** could raise the ceiling.")
    st.markdown(" ".join(notes))
    if any(change.typed and change.reason and change.status == "applied" for change in run.changes):
        st.warning("It includes words of your own that your original CV does not support. See Changes.")


def _counted(number: int, noun: str) -> str:
    return f"{number or 'No'} {noun}{'' if number == 1 else 's'}"


def _reviews(view: RunView) -> None:
    history_table(view)
    with st.expander("Every turn, as it was said"):
        conversation(view)


def _versions(run: CvRun) -> None:
    compare_versions(run.view, {"Your download": run.final.text} if run.is_guarded else None)
