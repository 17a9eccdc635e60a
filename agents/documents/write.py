"""Writes a CV, or any text, as a new file."""

from collections.abc import Sequence
from typing import Literal

from ..errors import InputError
from .model import Block
from .writers.markdown import write_markdown
from .writers.templates import DEFAULT_TEMPLATE, Template, look_up
from .writers.text import write_text

Format = Literal["txt", "md", "docx", "pdf"]


def write_document(
    blocks: Sequence[Block],
    format: Format,
    *,
    language: str = "en",
    template: str | Template = DEFAULT_TEMPLATE,
    paper: str = "a4",
) -> bytes:
    """Raises InputError for a PDF with letters that no installed font has."""
    look = look_up(template, paper)
    if format == "txt":
        return write_text(blocks)
    if format == "md":
        return write_markdown(blocks)
    if format == "docx":
        from .writers.word import write_word

        return write_word(blocks, language, *look)
    if format == "pdf":
        from .writers.pdf import write_pdf

        return write_pdf(blocks, language, *look)
    raise InputError(f"Redraft cannot write “{format}” files. Choose one of: docx, pdf, md, txt.")
