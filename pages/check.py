"""Check a CV: what a chatbot's version claims that the original does not."""

import streamlit as st

from agents.cv.guard import check_text
from agents.cv.model import Finding
from agents.cv.phrasebook import can_write
from agents.cv.structure import parse_cv
from agents.errors import InputError, ModelError
from agents.models import small
from pages.components.document_input import Entered, document_input, enter
from pages.components.text import literal, show_error

_EXAMPLE = """Priya Raman
priya.raman@example.org

EXPERIENCE
Receptionist, Elm Street Dental (2020 - 2025)
- Answered up to 60 calls a day and booked appointments.
- Helped with the monthly stock order.
- Dealt with patient complaints.

SKILLS
Excel, French (basic)
"""
_EXAMPLE_REWRITE = """# Priya Raman
priya.raman@example.org

## Professional Experience
**Receptionist** | Elm Street Dental | 2020 – 2025
* Handled patient complaints.
* Answered over 60 calls a day and scheduled appointments.
* Managed the monthly stock order, cutting costs by 15%.

## Key Skills
Excel, Salesforce, French
"""


def page() -> None:
    st.title("Check a CV", anchor=False)
    st.markdown(
        "Had a chatbot rewrite your CV? See what its version claims that yours does not, before an employer does. "
        "Neither text is saved or sent to an AI provider."
    )
    example = st.button("Try an example", icon=":material/bolt:", on_click=_fill_in, help="The person is fictional.")
    left, right = st.columns(2)
    with left:
        original = document_input("Your own CV", "check_original")
    with right:
        edited = document_input("The rewritten version", "check_edited")
    texts = (original.text, edited.text)
    if st.button("Check it", type="primary", icon=":material/fact_check:") or example:
        try:
            st.session_state["check_result"] = (texts, *_check(original, edited))
        except InputError as error:
            show_error(error)
    # A result is shown only beside the very texts that it is about.
    checked, findings, notes = st.session_state.get("check_result", (None, [], []))
    if checked == texts:
        _show(findings, notes)


def _fill_in() -> None:
    enter("check_original", Entered(_EXAMPLE))
    enter("check_edited", Entered(_EXAMPLE_REWRITE))


def _check(original: Entered, edited: Entered) -> tuple[list[Finding], list[str]]:
    for given, name in ((original, "your own CV"), (edited, "the rewritten version")):
        if not given.text.strip():
            raise InputError(f"Upload or paste {name} first.")
    notes = []
    bar = st.progress(0.0, "Comparing the two versions")
    try:
        cv = parse_cv(original.text, original.headings)
        if not can_write(cv.language):
            notes.append("Outside English, German and Chinese, every changed word is listed, even a harmless one.")
        try:
            models = small.load(lambda text, share: _advance(bar, text, share))
        except ModelError as error:
            models = None
            notes.append(f"{error} The check used rules alone, so it lists more harmless rewordings.")
        return check_text(cv, edited.text, models=models), notes
    finally:
        bar.empty()


def _advance(bar: "st.delta_generator.DeltaGenerator", text: str, share: float | None) -> None:
    bar.progress(share or 0.0, literal(text))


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
                with st.container(border=True):
                    st.markdown(literal(found.line))
                    tell = st.error if status == "unfounded" else st.warning
                    tell(literal(found.reason))
    st.caption("The check can miss things, and it takes your own CV as true. Read the new version before you send it.")
