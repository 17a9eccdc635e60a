"""Download buttons for a finished CV, or for any text."""

from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from agents.cv.export import Exports, export_all, export_text, preview
from agents.cv.model import Cv
from agents.documents.writers.templates import DEFAULT_TEMPLATE, PAPERS, TEMPLATES
from pages.components.text import literal

T = TypeVar("T")

_REMEMBERED = 6  # results kept in one visitor's session
_PREVIEWED_PAGES = 6
_OTHER_FORMATS = {
    "tracked": ("Word, tracked changes", "Your own file, with each change marked for you to accept or reject."),
    "restyled": ("Word, in the template", "A new file that looks like the PDF and has every change."),
    "md": ("Markdown", None),
    "txt": ("Text", "For pasting into application forms."),
    "json": ("JSON Resume", "For CV builders that import this format."),
}


@st.fragment
def cv_downloads(original: Cv, final: Cv, upload: bytes | None, key: str) -> None:
    main = st.container()
    with st.container(horizontal=True, gap="medium"):
        template = st.radio(
            "Template",
            list(TEMPLATES),
            index=list(TEMPLATES).index(DEFAULT_TEMPLATE),
            format_func=str.capitalize,
            horizontal=True,
            key=f"{key}-template",
        )
        paper = st.radio(
            "Paper", list(PAPERS), format_func=lambda name: PAPERS[name].title, horizontal=True, key=f"{key}-paper"
        )
    exports = _remembered(
        ("cv", original, final, upload, template, paper),
        lambda: export_all(original, final, upload, template=template, paper=paper),
    )
    with main:
        _main_downloads(exports, key)
        _other_downloads(exports, key)
    if exports.pages:
        pages = f"{exports.pages} page{'s' * (exports.pages > 1)}"
        st.caption(f"{TEMPLATES[template].description}. The PDF has {pages}.")
        if st.toggle("Preview the pages", key=f"{key}-preview"):
            images = _remembered(
                ("preview", final, template, paper),
                lambda: preview(final, template=template, paper=paper)[:_PREVIEWED_PAGES],
            )
            _show_pages(images, exports.pages)


def text_downloads(text: str, name: str, key: str) -> None:
    exports = _remembered(("text", text, name), lambda: export_text(text, name))
    with st.container(horizontal=True):
        for format, label in (("docx", "Word"), ("pdf", "PDF"), ("md", "Markdown"), ("txt", "Text")):
            _button(exports, format, label, key)
    _show_notes(exports)


def _main_downloads(exports: Exports, key: str) -> None:
    is_their_own = "restyled" in exports.files
    with st.container(horizontal=True):
        _button(exports, "docx", "Download your Word file" if is_their_own else "Download Word", key, primary=True)
        _button(exports, "pdf", "Download PDF", key, primary=True)
    if is_their_own:
        st.caption("The Word file is the one you uploaded, in your own layout. The PDF is set in the template below.")
    if exports.unplaced:
        st.warning(
            "Your own layout had no place for these changes. Make them by hand, or take the PDF or "
            f"“{_OTHER_FORMATS['restyled'][0]}”, which have them all.\n\n"
            + "\n".join(f"- {literal(change)}" for change in exports.unplaced),
            icon=":material/edit_note:",
        )
    _show_notes(exports)


def _other_downloads(exports: Exports, key: str) -> None:
    with st.container(horizontal=True):
        for format, (label, hint) in _OTHER_FORMATS.items():
            _button(exports, format, label, key, hint=hint)


def _show_notes(exports: Exports) -> None:
    for note in exports.notes:
        st.info(literal(note), icon=":material/info:")


def _show_pages(images: list[bytes], pages: int) -> None:
    with st.container(horizontal=True):
        for number, image in enumerate(images, 1):
            with st.container(border=True, width=560):
                st.image(image, caption=f"Page {number} of {pages}", width="stretch", output_format="PNG")


def _button(
    exports: Exports, format: str, label: str, key: str, *, primary: bool = False, hint: str | None = None
) -> None:
    if file := exports.files.get(format):
        st.download_button(
            label,
            file.data,
            file.name,
            file.mime,
            key=f"{key}-{format}",
            help=hint,
            on_click="ignore",
            type="primary" if primary else "secondary",
            icon=":material/download:",
        )


def _remembered(inputs: tuple[object, ...], make: Callable[[], T]) -> T:
    """Keeps the latest few results in the session, where no other visitor can reach them and they end with it."""
    results = st.session_state.setdefault("download-results", {})
    results[inputs] = results.pop(inputs) if inputs in results else make()
    while len(results) > _REMEMBERED:
        del results[next(iter(results))]
    return cast(T, results[inputs])
