"""The application that a run belongs to, and marking it as sent."""

from functools import partial

import streamlit as st

from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.pack import attempts, letter_of
from agents.runs.applications.tracking import details_from, mark_sent
from agents.runs.service import Runs, Upload
from agents.runs.store.applications import Application

from ..application import application_card
from ..downloads import chosen_look, cv_files
from ..moments import today
from ..navigation import link
from ..reporting import act
from .letter import letter_files


def application_tab(runs: Runs, run_id: str, run: CvRun) -> None:
    if (application := runs.applications.of_run(run_id)) is None:
        st.markdown("Keep this job's status, dates, notes and sent files under Applications.")
        if st.button("Track this application", type="primary", icon=":material/work:"):
            act(partial(runs.applications.file_run, run_id, run.advert, details_from(run.advert)))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("I have sent this", type="primary", icon=":material/send:"):
            _sent(runs, run_id, run, application)
        link("applications", "All applications →")
    application_card(runs, application)


@st.dialog("Which files did you send?")
def _sent(runs: Runs, run_id: str, run: CvRun, application: Application) -> None:
    job, upload = application.details, runs.upload(run_id, "cv") if run.is_guarded else None
    data, look = upload.data if upload else None, chosen_look("cv")
    packs = [cv_files(run.uploaded, run.final, data, *look, run.pages, job.employer, job.role)]
    if letter := letter_of(run, attempts(runs, run, "letter")[1]):
        packs.append(letter_files(run, letter, job))
    st.markdown("A copy of each is kept as it is now, whatever you change later.")
    with st.form("sent-files", border=False):
        files = [
            Upload(file.name, file.data)
            for noun, pack in zip(("CV", "Cover letter"), packs, strict=False)
            for format, kind in (("pdf", "PDF"), ("docx", "Word"))
            if (file := pack.files.get(format)) and st.checkbox(f"{noun}, {kind}", format == "pdf")
        ]
        if st.form_submit_button("Mark as sent", type="primary"):
            act(partial(mark_sent, runs.applications, application, files, today()), "Marked as sent.")
