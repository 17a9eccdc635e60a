"""Upload or paste a document, see what was read, and correct it."""

from dataclasses import dataclass, replace

import streamlit as st

from agents.documents.read import ACCEPTED, read_document
from agents.errors import InputError
from agents.runs.uploads import Upload

from .text import literal, show_error


@dataclass(frozen=True)
class Entered:
    text: str = ""
    headings: tuple[str, ...] = ()
    upload: Upload | None = None
    warnings: tuple[str, ...] = ()


def entered(key: str) -> Entered:
    """Kept apart from the widgets, whose state Streamlit drops on a page switch."""
    value: Entered = st.session_state.get(f"{key}_entered", Entered())
    return value


def enter(key: str, value: Entered) -> None:
    """Call from a callback, or before the widgets are drawn."""
    st.session_state[f"{key}_entered"] = value
    st.session_state[f"{key}_text"] = value.text
    st.session_state.pop(f"{key}_error", None)


def document_input(label: str, key: str, height: int = 220) -> Entered:
    # No `type`: files are known by their content, and a refusal of ours says what to do instead.
    st.file_uploader(
        label,
        key=f"{key}_file",
        on_change=_read_upload,
        args=(key,),
        help=f"Up to 10 MB: {', '.join(extension.lstrip('.').upper() for extension in ACCEPTED)}.",
    )
    if error := st.session_state.get(f"{key}_error"):
        show_error(error)
    current = entered(key)
    for warning in current.warnings:
        st.warning(literal(warning), icon=":material/warning:")
    st.session_state.setdefault(f"{key}_text", current.text)
    text = st.text_area(
        f"{label}: {'what was read. Correct it here if need be.' if current.upload else 'or paste the text'}",
        key=f"{key}_text",
        height=height,
    )
    current = replace(current, text=text) if text.strip() else Entered()
    st.session_state[f"{key}_entered"] = current
    return current


def _read_upload(key: str) -> None:
    file = st.session_state[f"{key}_file"]
    # Streamlit may call again for the same file, which must not undo the person's corrections.
    if file and file.file_id == st.session_state.get(f"{key}_read"):
        return
    st.session_state.pop(f"{key}_error", None)
    if file is None:
        return
    st.session_state[f"{key}_read"] = file.file_id
    try:
        document = read_document(file.getvalue(), file.name)
    except InputError as error:
        st.session_state[f"{key}_error"] = str(error)
    else:
        enter(key, Entered(document.text, document.headings, Upload(file.name, file.getvalue()), document.warnings))
