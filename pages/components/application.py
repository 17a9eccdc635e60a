"""One job application: what is known of it, its runs and files, and changing it."""

from collections.abc import Callable
from datetime import date
from functools import partial

import streamlit as st

from agents.documents.fetch import with_scheme
from agents.documents.given import is_link
from agents.errors import InputError
from agents.runs.service import Runs, Upload
from agents.runs.store.applications import LONGEST_LINK, LONGEST_NAME, LONGEST_NOTES, STAGES, Application, Details
from agents.runs.store.records import one_line
from agents.runs.views.comparison import MOST_RUNS

from .history import confirm
from .moments import local_time, today
from .navigation import link
from .reporting import act
from .text import literal

_COLOURS = {"preparing": "gray", "sent": "blue", "interview": "orange", "offer": "green", "closed": "gray"}
_DATES = {"deadline": "Apply by", "sent": "Sent on", "interview": "Interview on"}


def application_card(runs: Runs, application: Application) -> None:
    details, key = application.details, application.id
    with st.container(border=True, gap="xsmall", key=f"application-{key}"):
        st.markdown(f"**{literal(details.title)}** :{_COLOURS[details.status]}-badge[{details.status.capitalize()}]")
        days = ((words, getattr(details, name)) for name, words in _DATES.items())
        dated = [f"{words} {day.day} {day:%b %Y}" for words, day in days if day]
        st.caption(" · ".join([f"Added {local_time(application.created)}", *dated]))
        if details.notes:
            st.text(details.notes)
        _runs(application)
        for name in application.files:
            data = partial(_file_data, runs, key, name)
            st.download_button(
                literal(name),
                data,
                name,
                key=f"{key}-{name}",
                on_click="ignore",
                type="tertiary",
                icon=":material/draft:",
            )
        with st.container(horizontal=True, vertical_alignment="center", key=f"actions-{key}"):
            if st.button("Update", key=f"update-{key}", icon=":material/edit:"):
                _update(runs, application)
            if is_link(details.link):
                st.link_button("The advert", details.link, type="tertiary", icon=":material/open_in_new:")
            if st.button("Delete", key=f"delete-{key}", type="tertiary", icon=":material/delete:"):
                question = f"Delete “{literal(details.title)}”, with its notes and sent files? Its runs stay."
                confirm(question, "Delete the application", partial(runs.applications.delete, key), "It is deleted.")


@st.dialog("Add an application")
def add_application(runs: Runs) -> None:
    def save(details: Details, files: list[Upload], _: list[str]) -> None:
        if not (details.employer or details.role):
            raise InputError("Give the employer or the role first.")
        added = runs.applications.add(details)
        try:
            runs.applications.keep_files(added, files)
        except InputError:
            runs.applications.delete(added)
            raise

    _form(Details(), (), save)


@st.dialog("Update this application")
def _update(runs: Runs, application: Application) -> None:
    def save(details: Details, files: list[Upload], unwanted: list[str]) -> None:
        runs.applications.update(application.id, details)
        for name in unwanted:
            runs.applications.remove_file(application.id, name)
        runs.applications.keep_files(application.id, files)

    _form(application.details, application.files, save)


def _form(was: Details, kept: tuple[str, ...], save: Callable[[Details, list[Upload], list[str]], None]) -> None:
    with st.form("application", border=False):
        status = st.radio("Status", STAGES, STAGES.index(was.status), str.capitalize, horizontal=True)
        left, right = st.columns(2)
        employer = one_line(left.text_input("Employer", was.employer, LONGEST_NAME), LONGEST_NAME)
        role = one_line(right.text_input("Role", was.role, LONGEST_NAME), LONGEST_NAME)
        address = with_scheme(st.text_input("Link to the advert", was.link, LONGEST_LINK))[:LONGEST_LINK]
        days: dict[str, date | None] = {
            name: column.date_input(words, getattr(was, name))
            for column, (name, words) in zip(st.columns(len(_DATES)), _DATES.items(), strict=True)
        }
        notes = st.text_area("Notes", was.notes, max_chars=LONGEST_NOTES)
        added = st.file_uploader("Add files that you sent", accept_multiple_files=True)
        unwanted = st.multiselect("Remove files", kept) if kept else []
        if st.form_submit_button("Save", type="primary"):
            if (was.status, status) == ("preparing", "sent"):
                days["sent"] = days["sent"] or today()
            details = Details(employer=employer, role=role, link=address, status=status, notes=notes, **days)
            files = [Upload(file.name, file.getvalue()) for file in added]
            act(partial(save, details, files, unwanted), "The application is saved.")


def _runs(application: Application) -> None:
    shown = application.runs[:MOST_RUNS]
    if not shown:
        return
    with st.container(horizontal=True, gap="small"):
        for number, (run_id, began) in enumerate(shown):
            link("run", f"{'Earlier' if number else 'Open the'} CV of {local_time(began)} →", run=run_id)
        if len(shown) > 1:
            link("compare", f"Compare these {len(shown)} →", run=[run_id for run_id, _ in shown])


def _file_data(runs: Runs, application_id: str, name: str) -> bytes:
    return next((file.data for file in runs.applications.files(application_id) if file.name == name), b"")
