"""Download buttons for a finished CV, or for any text."""

from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from agents.cv.export.files import Exports, export_all, export_text, preview
from agents.cv.model import Cv
from agents.documents.writers.templates import DEFAULT_TEMPLATE, PAPERS, TEMPLATES

from .text import counted, literal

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
def cv_downloads(
    original: Cv,
    final: Cv,
    upload: bytes | None,
    key: str,
    *,
    pages: int | None = None,
    employer: str = "",
    role: str = "",
    refit: Callable[[], None] | None = None,
) -> None:
    """`refit` is offered where the CV has outgrown `pages`."""
    main, more = st.container(), st.expander("Templates and other formats")
    with more:
        template, paper = _look(key)
    exports = cv_files(original, final, upload, template, paper, pages, employer, role)
    is_their_own = "restyled" in exports.files
    with main:
        with st.container(horizontal=True, gap="xsmall"):
            _button(exports, "docx", "Download your Word file" if is_their_own else "Download Word", key, primary=True)
            _button(exports, "pdf", "Download PDF", key, primary=True)
            if exports.pages and st.button("Preview", key=f"{key}-preview", icon=":material/visibility:"):
                _preview(final, template, paper, pages, exports.pages)
        if is_their_own:
            st.caption("The Word file keeps your own layout. One with tracked changes is under other formats.")
        _show_unplaced(exports)
        _show_notes(exports)
        if refit and pages and (exports.pages or 0) > pages and st.button("Cut lines to fit", icon=":material/cut:"):
            refit()
    with more:
        if exports.pages:
            st.caption(f"{TEMPLATES[template].description}. The PDF has {counted(exports.pages, 'page')}.")
        with st.container(horizontal=True, gap="xsmall"):
            for format, (label, hint) in _OTHER_FORMATS.items():
                _button(exports, format, label, key, hint=hint)


def cv_files(
    original: Cv,
    final: Cv,
    upload: bytes | None,
    template: str,
    paper: str,
    pages: int | None,
    employer: str,
    role: str,
) -> Exports:
    return remembered(
        ("cv", original, final, upload, template, paper, pages, employer, role),
        lambda: export_all(
            original, final, upload, template=template, paper=paper, pages=pages, employer=employer, role=role
        ),
    )


def text_downloads(text: str, name: str, key: str) -> None:
    file_buttons(remembered(("text", text, name), lambda: export_text(text, name)), key)


def file_buttons(exports: Exports, key: str) -> None:
    with st.container(horizontal=True):
        for format, label in (("docx", "Word"), ("pdf", "PDF"), ("md", "Markdown"), ("txt", "Text")):
            _button(exports, format, label, key)
    _show_notes(exports)


def chosen_look(key: str) -> tuple[str, str]:
    return st.session_state.get(f"{key}-template", DEFAULT_TEMPLATE), st.session_state.get(
        f"{key}-paper", next(iter(PAPERS))
    )


def _look(key: str) -> tuple[str, str]:
    """The template and the paper."""
    with st.container(horizontal=True, gap="medium"):
        index = list(TEMPLATES).index(DEFAULT_TEMPLATE)
        template = st.radio("Template", list(TEMPLATES), index, str.capitalize, f"{key}-template", horizontal=True)
        paper = st.radio("Paper", list(PAPERS), 0, lambda name: PAPERS[name].title, f"{key}-paper", horizontal=True)
    return template, paper


def _show_unplaced(exports: Exports) -> None:
    if exports.unplaced:
        st.warning(
            "Your own layout had no place for these changes. Make them by hand, or take the PDF or "
            f"“{_OTHER_FORMATS['restyled'][0]}”, which have them all.\n\n"
            + "\n".join(f"- {literal(change)}" for change in exports.unplaced),
            icon=":material/edit_note:",
        )


def _show_notes(exports: Exports) -> None:
    for note in exports.notes:
        st.info(literal(note), icon=":material/info:")


@st.dialog("Your CV as a PDF", width="medium")
def _preview(cv: Cv, template: str, paper: str, limit: int | None, pages: int) -> None:
    images = remembered(
        ("preview", cv, template, paper, limit),
        lambda: preview(cv, template=template, paper=paper, pages=limit)[:_PREVIEWED_PAGES],
    )
    for number, image in enumerate(images, 1):
        with st.container(border=True):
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


def remembered(inputs: tuple[object, ...], make: Callable[[], T]) -> T:
    """Keeps the latest few results in the session, where no other visitor can reach them and they end with it."""
    results = st.session_state.setdefault("download-results", {})
    results[inputs] = results.pop(inputs) if inputs in results else make()
    while len(results) > _REMEMBERED:
        del results[next(iter(results))]
    return cast(T, results[inputs])
