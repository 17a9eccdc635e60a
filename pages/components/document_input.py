"""Upload or paste a document, see what was read, and correct it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from agents.documents.model import Document
from agents.documents.read import ACCEPTED, read_document
from agents.errors import InputError
from agents.runs.store.uploads import Upload

from .reporting import show_error
from .text import literal


@dataclass(frozen=True)
class Entered:
    text: str = ""
    headings: tuple[str, ...] = ()
    upload: Upload | None = None
    warnings: tuple[str, ...] = ()
    document: Document | None = None
    link: str = ""


def entered(key: str) -> Entered:
    """Kept apart from the widgets, whose state Streamlit drops on a page switch."""
    value: Entered = st.session_state.get(f"{key}_entered", Entered())
    return value


def enter(key: str, value: Entered) -> None:
    """Call from a callback, or before the widgets are drawn."""
    st.session_state[f"{key}_entered"] = value
    st.session_state[f"{key}_text"] = value.text
    st.session_state.pop(f"{key}_error", None)


def document_input(title: str, key: str, above: Callable[[], None] | None = None) -> Entered:
    noun = title[0].lower() + title[1:]
    formats = ", ".join(extension.upper() for extension in ACCEPTED)
    st.subheader(title, anchor=False)
    if above:
        above()
    # No `type`: files are known by their content, and a refusal of ours says what to do instead.
    st.file_uploader(
        f"Upload {noun} as Word, PDF or text",
        key=f"{key}_file",
        on_change=_read_upload,
        args=(key,),
        help=f"Up to 10 MB: {formats}.",
    )
    if error := st.session_state.get(f"{key}_error"):
        show_error(error)
    current = entered(key)
    for warning in current.warnings:
        st.warning(literal(warning), icon=":material/warning:")
    st.session_state.setdefault(f"{key}_text", current.text)
    label = f"What was read from {noun}. Correct it if need be." if current.upload else f"Or paste {noun}"
    st.text_area(label, key=f"{key}_text", height=200, on_change=_keep_text, args=(key,))
    _keep_text(key)
    return entered(key)


def _keep_text(key: str) -> None:
    """Also a callback, as a click on a link can end the script before it reaches the box."""
    text = st.session_state[f"{key}_text"]
    was = entered(key)
    rows = set(was.text.splitlines())
    link = was.link if 2 * len(rows & set(text.splitlines())) >= len(rows) else ""  # another text was pasted over it
    st.session_state[f"{key}_entered"] = replace(was, text=text, link=link) if text.strip() else Entered()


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
        upload = Upload(file.name, file.getvalue())
        enter(key, Entered(document.text, document.headings, upload, document.warnings, document))
