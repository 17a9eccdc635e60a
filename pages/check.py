"""Check a CV: what a chatbot's version claims that the original does not."""

import streamlit as st

from agents.cv.lang.phrasebook import can_write
from agents.cv.model import Finding
from agents.cv.parse.structure import parse_cv
from agents.errors import InputError
from agents.models.choice import BUILT_IN
from agents.runs.applications.checks import check_for
from pages.components.document_input import Entered, document_input, enter
from pages.components.identity import my_runs
from pages.components.layout import scroll_to
from pages.components.model_choice import ChosenModels, destination, model_picker
from pages.components.reporting import errors_shown
from pages.components.shell import ASSETS
from pages.components.text import literal


def page() -> None:
    st.title("Check a CV", anchor=False)
    st.markdown(
        "Had a chatbot rewrite your CV? See what its version claims that yours does not, before an employer does. "
        "Redraft saves neither text."
    )
    example = st.button("Try an example", icon=":material/bolt:", on_click=_fill_in, help="The person is fictional.")
    left, right = st.columns(2, border=True)
    with left:
        original = document_input("Your own CV", "check_original")
    with right:
        edited = document_input("The rewritten version", "check_edited")
    texts = (original.text, edited.text)
    with st.expander("Who checks", icon=":material/tune:"):
        st.caption("Code checks figures, dates and names. A capable model, or else the built-in one, checks meaning.")
        models = model_picker("check")
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button("Check it", key="main-action", type="primary", icon=":material/fact_check:") or example
        st.caption(destination(models.reviewer or models.writer), width="content")
    if asked:
        with errors_shown():
            st.session_state["check_result"] = (texts, *_check(original, edited, models))
    # A result is shown only beside the very texts that it is about.
    checked, findings, notes = st.session_state.get("check_result", (None, [], []))
    if checked == texts:
        with st.container(key="findings"):
            _show(findings, notes)
        if asked:
            scroll_to("findings")


def _fill_in() -> None:
    for key, name in (("check_original", "check-original.txt"), ("check_edited", "check-rewritten.txt")):
        enter(key, Entered((ASSETS / name).read_text(encoding="utf-8")))


def _check(original: Entered, edited: Entered, models: ChosenModels) -> tuple[list[Finding], list[str]]:
    for given, name in ((original, "your own CV"), (edited, "the rewritten version")):
        if not given.text.strip():
            raise InputError(f"Upload or paste {name} first.")
    notes: dict[str, bool] = {}  # whether each still stands; one that comes to report progress was only a wait
    bar = st.progress(0.0, "Comparing the two versions")

    def told(text: str, share: float | None) -> None:
        notes[text] = share is None
        bar.progress(share or 0.0, literal(text))

    try:
        before, after = (parse_cv(given.text, given.headings, given.document) for given in (original, edited))
        if models.writer.name == BUILT_IN and not can_write(before.language):
            told("Outside English, German and Chinese, the built-in check lists more harmless rewordings.", None)
        findings = check_for(my_runs().owner, before, after, models.settings(), models.keys, told)
        return findings, [text for text, stands in notes.items() if stands]
    finally:
        bar.empty()


def _show(findings: list[Finding], notes: list[str]) -> None:
    for note in notes:
        st.info(literal(note), icon=":material/info:")
    if not findings:
        st.success("Nothing was found that your own CV does not say.", icon=":material/check_circle:")
    groups = (
        ("unfounded", "Not supported by your CV", "Correct these, unless they are true and your own CV left them out."),
        ("unproved", "Please confirm", "These may be harmless rewordings. Only you can say whether they are true."),
    )
    for status, title, advice in groups:
        if group := [found for found in findings if found.status == status]:
            st.subheader(f"{title} ({len(group)})", anchor=False)
            st.caption(advice)
            for found in group:
                with st.container(border=True, gap="xsmall"):
                    st.markdown(f"“{literal(found.line)}”")
                    mark = ":red[:material/block:" if status == "unfounded" else ":orange[:material/help:"
                    st.markdown(f"{mark} {literal(found.reason)}]")
    st.caption("The check can miss things, and it takes your own CV as true. Read the new version before you send it.")
