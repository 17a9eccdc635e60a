"""Someone's run, opened by ?token=. It needs no owner, and shows only what the link allows."""

from contextlib import suppress

import streamlit as st

from agents.runs.service import StorageError, is_shared, open_share
from agents.runs.sharing.redaction import redact
from agents.runs.views.digest import digest
from pages.components.moments import local_time
from pages.components.navigation import link
from pages.components.sharing import show_redacted

_CHECK_SECONDS = 3


def page() -> None:
    token = st.query_params.get("token", "")
    shared = open_share(token)
    show_redacted(redact(digest(shared.info, shared.view), shared.share.include))
    with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center"):
        st.caption(f"This link is read-only, and works until {local_time(shared.share.expires)}.", width="content")
        link("start", "Tailor your own CV →")
    _close_when_withdrawn(token)


@st.fragment(run_every=_CHECK_SECONDS)
def _close_when_withdrawn(token: str) -> None:
    with suppress(StorageError):
        if not is_shared(token):
            st.rerun()
