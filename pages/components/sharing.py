"""Sharing a run: choose what others see, preview it, then make a link or download a report."""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from agents import settings
from agents.runs.access import policy
from agents.runs.service import RunInfo, Runs
from agents.runs.sharing.redaction import Redacted, parts_of, redact
from agents.runs.sharing.report import STYLE, report_body, report_file
from agents.runs.views.digest import digest
from agents.runs.views.view import RunView

from .moments import local_time
from .reporting import errors_shown

_LIFETIMES = {1: "1 day", 7: "7 days", 30: "30 days", 365: "1 year"}


def share_panel(runs: Runs, info: RunInfo, view: RunView) -> None:
    if st.button("Share", icon=":material/share:", key="share", size="medium"):
        st.session_state.pop("share_made", None)
        _dialog(runs, info, view)


def show_redacted(run: Redacted) -> None:
    st.html(STYLE)
    st.html(report_body(run))


@st.dialog("Share this run", width="large")
def _dialog(runs: Runs, info: RunInfo, view: RunView) -> None:
    run = digest(info, view)
    parts = parts_of(run)
    choosing, preview = st.columns([2, 3], gap="large")
    with choosing, errors_shown():
        st.markdown(f"Others always see the scores{' and verdicts' if run.judged else ''}. **Also show:**")
        with st.container(gap="xsmall"):
            include = [name for name, words in parts.items() if st.checkbox(words, name == "advert")]
        if set(include) - {"advert"} and "contacts" not in include:
            st.caption("Contact details are found by rule, and other people's names are not. Read the preview.")
        shown = redact(run, include)
        _new_link(runs, info.id, include)
        _live_links(runs, info.id, parts)
        _files(runs, info.id, shown)
    with preview:
        st.caption("Preview: this is what they will see.")
        with st.container(border=True, height=720, key="share-preview"):
            show_redacted(shown)


def _new_link(runs: Runs, run_id: str, include: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        days = st.selectbox("The link lasts", _LIFETIMES, 1, format_func=_LIFETIMES.__getitem__)
        asked = st.button("Create a link", type="primary", icon=":material/link:")
    if asked:
        with errors_shown():
            st.session_state["share_made"] = runs.share(run_id, days=days, include=include), include, days
    token, *made_with = st.session_state.get("share_made", ("",))
    if made_with == [include, days]:  # never beside the preview of something else
        with st.container(key="share-link"):
            st.code(urljoin(st.context.url or "", f"shared?token={token}"), language=None, wrap_lines=True)
        st.caption("Copy it now: it is not shown again. Anyone who has it sees this run, with your later changes.")
    if settings.is_local():
        st.caption("Redraft is running on your own computer, so a link opens only here. Send others the report.")
    elif (kept := policy.retention_days()) and kept < days:
        st.caption(
            f"The link ends sooner if the run goes: this site deletes a run {kept:g} days after its last change."
        )


def _live_links(runs: Runs, run_id: str, parts: dict[str, str]) -> None:
    for share in runs.shares(run_id):
        shows = "; ".join(words[0].lower() + words[1:] for name, words in parts.items() if name in share.include)
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.caption(
                f"Made {local_time(share.created)}, ends {local_time(share.expires)}. "
                f"{f'Also shows {shows}.' if shows else 'Shows none of your text.'}"
            )
            st.button("Withdraw", key=f"withdraw-{share.id}", on_click=_withdraw, args=(runs, share.id))


def _withdraw(runs: Runs, share_id: str) -> None:
    st.session_state.pop("share_made", None)
    with errors_shown():
        runs.revoke(share_id)


def _files(runs: Runs, run_id: str, shown: Redacted) -> None:
    download = partial(st.download_button, on_click="ignore", icon=":material/download:")
    download("Download the report", report_file(shown), "redraft-report.html", "text/html")
    st.caption("The preview as one web page, which opens without Redraft or the internet.")
    download("Export the whole run", partial(runs.export_run, run_id), "redraft-run.json", "application/json")
    st.caption("To import under History. It holds **everything**, with your files and contact details.")
