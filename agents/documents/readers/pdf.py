"""PDF: the text layer, checked against a picture of each page for what can really be seen."""

import re
from collections.abc import Callable
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import InputError
from ..model import Document, Link
from ..plain import bare_address
from .child import NeedsOcr
from .ink import Ink
from .layout import lay_out
from .limits import MAX_PAGES, MAX_SCANNED_PAGES, check_length
from .outline import assemble
from .pages import Page
from .paragraphs import TINY, Paragraph
from .pdf_codes import ICON
from .pdf_glyphs import Word, page_words
from .pdf_links import Links
from .pdf_pieces import as_pieces

SCANNED = (
    "This text was recognised from a scan or a photo, so it may hold mistakes. "
    "Check it, above all names, dates and numbers."
)
TOO_MANY_SCANS = f"This scan has more than {MAX_SCANNED_PAGES} pages. Keep only those that you need, or paste the text."
_PICTURE_SIDE = 1700  # pixels
_MOST_ICONS = 8
# Browsers break a line only at a hyphen that was typed.
_BROWSER = re.compile(r"\bQt\b|Skia")


class _Sheet(NamedTuple):
    words: list[Word]
    seen: list[bool]


def read(data: bytes, recognise: Callable[[Any], Page] | None = None) -> Document:
    """`recognise` reads a picture of a page that has no usable text."""
    pdf = _open(data)
    pages: list[Page] = []
    sheets: list[_Sheet] = []
    urls: list[str] = []
    scans: list[int] = []
    warnings: list[str] = []
    for number, page in enumerate(pdf):
        rotation = page.get_rotation()
        page.set_rotation(0)
        links = Links(page)
        urls += links.urls
        words, turn, mirrored = page_words(page, links)
        scale = _PICTURE_SIDE / max(page.get_size())
        pixels = np.array(page.render(scale, rotation=turn * 90, rev_byteorder=True).to_numpy()[:, :, :3])
        page.set_rotation(rotation)
        ink = Ink(pixels[:, ::-1] if mirrored else pixels, scale)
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
        sheets.append(_Sheet(words, seen))
        if number and (repeat := _cut_line(*sheets[-2:])):
            before = pages[-1].pieces
            before[:] = [piece for piece in before if piece.baseline < repeat - 2]
        pages.append(Page(as_pieces(list(compress(words, seen)), ink), len(pixels) / scale))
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
    paragraphs = lay_out(pages, hyphenated=not _BROWSER.search(pdf.get_metadata_value("Producer")))
    unseen = [word for sheet in sheets for word, shown in zip(*sheet, strict=True) if not shown and word.text != ICON]
    worded = {word.look.link for sheet in sheets for word in sheet.words if any(map(str.isalnum, word.text))}
    _add_wordless(paragraphs, [url for url in dict.fromkeys(urls) if url not in worded], urls)
    return assemble(paragraphs, "pdf", [word.text for word in unseen], warnings, len(pages))


def _cut_line(upper: _Sheet, lower: _Sheet) -> float | None:
    """A line that the page's end cuts through is on both pages. It is kept on the second; gives its first baseline."""
    foot = max((word.baseline for word in upper.words), default=0)
    head = min((word.baseline for word in lower.words), default=0)
    last = [index for index, word in enumerate(upper.words) if word.baseline > foot - 2]
    first = [index for index, word in enumerate(lower.words) if word.baseline < head + 2]
    if len(last) != len(first) or not last:
        return None
    pairs = [(upper.words[above], lower.words[below]) for above, below in zip(last, first, strict=True)]
    if any(above.text != below.text or abs(above.left - below.left) > 1 for above, below in pairs):
        return None
    for above, below in zip(last, first, strict=True):
        upper.seen[above] = lower.seen[below] = upper.seen[above] or lower.seen[below]
    return foot


def _add_wordless(paragraphs: list[Paragraph], wordless: list[str], urls: list[str]) -> None:
    """Links behind icons go with the contact details, and so does an address behind the word "Email"."""
    if not paragraphs:
        return
    mail = next((url for url in urls if re.match(r"mailto:[^?\s]+@", url)), None)
    if mail and not any("@" in paragraph.text for paragraph in paragraphs):
        paragraphs.insert(1, Paragraph(bare_address(mail)))
    contact = next((paragraph for paragraph in paragraphs if "@" in paragraph.text), paragraphs[0])
    shown = "\n".join(paragraph.text for paragraph in paragraphs)
    for url in wordless[:_MOST_ICONS]:
        if url.startswith("http") and bare_address(url) not in shown:
            contact.links += (Link(bare_address(url), url),)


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
