"""A tagged PDF/A, set by Typst. That standard makes a letter with no font an error, where it would print a box."""

import io
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import typst
from pypdf import PdfReader

from ...errors import InputError
from ..model import Block
from .layout import lay_out, title_of
from .spans import writable
from .templates import Paper, Template, tighter_forms

_PAGE = Path(__file__).with_name("page.typ")
_PROBE = b"#sys.inputs.data"
_NAMED_IN_MESSAGE = 5
_PREVIEW_PPI = 110


def write_pdf(blocks: Sequence[Block], language: str, template: Template, paper: Paper) -> bytes:
    try:
        return _compile(_PAGE.read_bytes(), _page_data(blocks, language, template, paper))
    except typst.TypstError as error:
        raise InputError(_explain(blocks)) from error


def page_count(pdf: bytes) -> int:
    return len(PdfReader(io.BytesIO(pdf)).pages)


def fitted(blocks: Sequence[Block], language: str, template: Template, paper: Paper, pages: int | None) -> Template:
    """The roomiest form of the template that needs at most `pages`, or else as few as can be had.

    A last page with little on it is saved too, where that takes no smaller type.
    """
    forms = tighter_forms(template)
    count = cache(lambda step: page_count(write_pdf(blocks, language, forms[step], paper)))
    if count(0) == 1:
        return template
    goal = count(sum(form.size == template.size for form in forms) - 1)
    if pages and goal > pages:
        goal = max(pages, count(len(forms) - 1))
    return next(form for step, form in enumerate(forms) if count(step) <= goal)


def page_images(blocks: Sequence[Block], language: str, template: Template, paper: Paper) -> list[bytes]:
    """A PNG of each page of the PDF."""
    data = {"data": _page_data(blocks, language, template, paper)}
    images = typst.compile(_PAGE.read_bytes(), font_paths=_fonts(), sys_inputs=data, format="png", ppi=_PREVIEW_PPI)
    return images if isinstance(images, list) else [images]


def _page_data(blocks: Sequence[Block], language: str, template: Template, paper: Paper) -> str:
    dropped = dict.fromkeys(map(ord, unprintable_icons(blocks)))
    rows = lay_out([replace(block, text=block.text.translate(dropped)) for block in blocks])
    name = title_of(rows)
    data = {
        "rows": rows,
        "template": template,
        "paper": paper,
        "language": language if len(language) == 2 else "en",
        "title": name or None,
        "author": [name] if name else [],
    }
    return json.dumps(data, default=vars)


def unprintable_icons(blocks: Sequence[Block]) -> list[str]:
    """Emoji and icons that no installed font has. They are decoration, so the PDF leaves them out."""
    icons = [c for c in _unusual(blocks) if unicodedata.category(c) in ("So", "Co", "Cn") or _is_emoji_part(c)]
    return _without_font(icons, len(icons))


def _is_emoji_part(character: str) -> bool:
    return character in "\ufe0e\ufe0f\u20e3" or "\U0001f3fb" <= character <= "\U0001f3ff"


def _unusual(blocks: Sequence[Block]) -> list[str]:
    return [c for c in dict.fromkeys(writable("".join(block.text for block in blocks))) if c > "\xff"]


def _explain(blocks: Sequence[Block]) -> str:
    icons = unprintable_icons(blocks)
    missing = _without_font([c for c in _unusual(blocks) if c not in icons], _NAMED_IN_MESSAGE)
    if not missing:
        return "This text could not be set as a PDF. Download the Word file and save it as a PDF from there."
    return (
        f"No PDF was made, because the computer that runs Redraft has no font for “{' '.join(missing)}”. "
        "Download the Word file and save it as a PDF from there, or install a font for these letters "
        "(for Chinese, Noto Sans CJK) and start Redraft again."
    )


def _without_font(characters: list[str], most: int) -> list[str]:
    """Up to `most` of the characters that cannot be printed, found by halving."""
    if not characters or most <= 0:
        return []
    try:
        _compile(_PROBE, " ".join(characters))
    except typst.TypstError:
        if len(characters) == 1:
            return characters
        middle = len(characters) // 2
        found = _without_font(characters[:middle], most)
        return found + _without_font(characters[middle:], most - len(found))
    return []


def _compile(source: bytes, data: str) -> bytes:
    pdf = typst.compile(source, font_paths=_fonts(), sys_inputs={"data": data}, pdf_standards=["a-2b"])
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
