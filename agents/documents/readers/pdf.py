"""PDF: the text layer, checked against a picture of each page for what can really be seen."""

import ctypes
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import InputError
from ..model import Document
from .child import NeedsOcr
from .ink import Ink
from .layout import Page, lay_out
from .limits import MAX_PAGES, MAX_SCANNED_PAGES, check_length
from .outline import assemble
from .paragraphs import TINY, Paragraph
from .pdf_codes import ICON
from .pdf_glyphs import Word, page_words
from .pdf_pieces import as_pieces

SCANNED = (
    "This text was recognised from a scan or a photo, so it may hold mistakes. "
    "Check it, above all names, dates and numbers."
)
TOO_MANY_SCANS = f"This scan has more than {MAX_SCANNED_PAGES} pages. Keep only those that you need, or paste the text."
_PICTURE_SIDE = 1700  # pixels


def read(data: bytes, recognise: Callable[[Any], Page] | None = None) -> Document:
    """`recognise` reads a picture of a page that has no usable text."""
    pdf = _open(data)
    pages: list[Page] = []
    hidden: list[str] = []
    scans: list[int] = []
    warnings: list[str] = []
    for number, page in enumerate(pdf):
        rotation = page.get_rotation()
        page.set_rotation(0)
        words, turn = page_words(page)
        scale = _PICTURE_SIDE / max(page.get_size())
        pixels = np.array(page.render(scale, rotation=turn * 90, rev_byteorder=True).to_numpy()[:, :, :3])
        page.set_rotation(rotation)
        ink = Ink(pixels, scale)
        letters = "".join(word.text for word in words)
        pictured = _is_pictured(page)
        overlaid = pictured and sum(not word.painted for word in words) > len(words) * 0.8
        garbled = len(re.findall(f"[\ufffd{ICON}]", letters)) > len(letters) * 0.3
        if garbled or (len(letters) < (60 if pictured else 1) and (pixels.min(axis=2) < 160).mean() > 0.002):
            scans.append(number)
            words = []
        elif overlaid:
            warnings = [SCANNED]
        seen = [overlaid or _is_seen(word, ink, words, min(1.0, max(page.get_size()) / 792)) for word in words]
        hidden += [word.text for word, shown in zip(words, seen, strict=True) if not shown and word.text != ICON]
        pages.append(
            Page(as_pieces([word for word, shown in zip(words, seen, strict=True) if shown], ink), len(pixels) / scale)
        )
        check_length(sum(len(piece.text) for done in pages for piece in done.pieces))
    if scans and recognise:
        if len(scans) > MAX_SCANNED_PAGES:
            raise InputError(TOO_MANY_SCANS)
        for number in scans:
            pages[number] = recognise(pdf[number].render(2200 / max(pdf[number].get_size())).to_pil())
        warnings = [SCANNED]
    elif scans and not any(page.pieces for page in pages):
        raise NeedsOcr
    elif scans:
        listed = ", ".join(str(number + 1) for number in scans)
        warnings.append(f"Page {listed} is a picture and was not read. If it matters, add its words to the text.")
    paragraphs = lay_out(pages)
    if any(re.search(r"\w\ufffd\w", paragraph.text) for paragraph in paragraphs):
        warnings.append("Some letters in this PDF could not be read, and show as �. Check the text.")
    if paragraphs and not any("@" in paragraph.text for paragraph in paragraphs):
        paragraphs[1:1] = [Paragraph(address) for address in _mail_links(pdf)[:1]]
    return assemble(paragraphs, "pdf", hidden, warnings, len(pages))


def _open(data: bytes) -> Any:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                "This PDF is protected by a password. Save a copy without the password, or paste the text."
            ) from None
        raise
    if len(pdf) > MAX_PAGES:
        raise InputError(
            f"This PDF has {len(pdf)} pages, and the most is {MAX_PAGES}. "
            "Keep only those that you need, or paste the text."
        )
    return pdf


def _is_pictured(page: Any) -> bool:
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 3)


def _is_seen(word: Word, ink: Ink, words: list[Word], page_scale: float) -> bool:
    size = word.look.size
    place = (word.left, word.right, word.baseline, size)
    if size < TINY * page_scale:
        return False
    if not word.painted:  # honest where it only makes drawn lettering searchable
        near = (other for other in words if other.painted and abs(other.baseline - word.baseline) < size * 0.6)
        alone = not any(other.left < word.right - 2 and word.left + 2 < other.right for other in near)
        return alone and ink.shows(*place) and ink.is_flat(*place)
    # Punctuation leaves too little ink to judge, and Chinese may have no font here to be drawn with.
    return not (len(word.text) > 1 and ink.blends(*place, word.colour)) and (
        ink.shows(*place) or not (re.search("[A-Za-z]{2}", word.text) or ink.blends(*place, word.colour))
    )


def _mail_links(pdf: Any) -> list[str]:
    """Addresses behind an icon or the word "Email"."""
    page, position, link, found = pdf[0], ctypes.c_int(0), pdfium.FPDF_LINK(), []
    while pdfium.FPDFLink_Enumerate(page.raw, position, link):
        target = ctypes.create_string_buffer(300)
        pdfium.FPDFAction_GetURIPath(pdf.raw, pdfium.FPDFLink_GetAction(link), target, len(target))
        found += re.findall(r"^mailto:([^?\s]+@[^?\s]+)", target.value.decode("utf-8", "replace"))
    return found
