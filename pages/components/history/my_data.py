"""Bringing a run in, and removing everything."""

from functools import partial

import streamlit as st

from agents import settings
from agents.runs.access import policy
from agents.runs.service import Runs
from agents.runs.sharing.transfer import MAX_BYTES

from ..navigation import go_to
from ..preferences import forget_preferences
from ..reporting import errors_shown
from . import confirm


def retention_note() -> str:
    if settings.is_local():
        return "Kept on this computer until you delete it."
    days = policy.retention_days()
    ending = f"{days:g} day{'' if days == 1 else 's'} after you last change it" if days else "when you ask"
    return f"Only this browser can open what is here. This site deletes each run, CV and application {ending}."


def my_data(runs: Runs) -> None:
    importing, deleting = st.columns(2, border=True)
    with importing, errors_shown():
        st.subheader("Import a run", anchor=False)
        st.markdown("To get such a file, open a run and choose **Share**, then **Export the whole run**.")
        if file := st.file_uploader("An exported run", max_upload_size=MAX_BYTES // 2**20, key="import"):
            go_to("run", run=runs.import_run(file.getvalue()))
    with deleting:
        st.subheader("Delete everything", anchor=False)
        st.markdown(
            "Removes all of your runs, links, uploaded files, applications, CVs, remembered answers, "
            "workflows and drafts, and forgets your keys and choice of models."
        )
        if st.button("Delete everything of mine", icon=":material/delete_forever:"):
            question = f"Delete your runs ({runs.count():,}), applications, CVs, answers, workflows and keys?"
            confirm(question, "Yes, delete everything", partial(_wipe, runs), "Everything of yours is deleted.")


def _wipe(runs: Runs) -> None:
    runs.delete_everything()
    forget_preferences()
    # This tab also remembers the CV in its box, and the last run that it showed.
    for key in [key for key in st.session_state if not str(key).startswith("identity.")]:
        del st.session_state[key]
