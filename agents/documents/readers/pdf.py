"""PDF: the text layer, checked against a picture of each page for what can really be seen."""

import ctypes
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from ...errors import InputError
from ..model import Document
from ..plain import CJK, split_marker
from .child import NeedsOcr
from .columns import Piece, as_rows
from .ink import Ink
from .layout import Page, lay_out
from .limits import MAX_PAGES, MAX_SCANNED_PAGES, check_length
from .paragraphs import TINY, Look, Paragraph, assemble
from .pdf_glyphs import ICON, Word, page_words

SCANNED = "This text was recognised from a scan or a photo, so it may hold mistakes. Check it, above all names, dates and numbers."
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
        seen = [overlaid or _is_seen(word, ink, min(1.0, max(page.get_size()) / 792)) for word in words]
        hidden += [word.text for word, shown in zip(words, seen, strict=True) if not shown and word.text != ICON]
        pages.append(
            Page(_pieces([word for word, shown in zip(words, seen, strict=True) if shown], ink), len(pixels) / scale)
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
    return assemble(paragraphs, "pdf", hidden, warnings)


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
            f"This PDF has {len(pdf)} pages, and the most is {MAX_PAGES}. Keep only those that you need, or paste the text."
        )
    return pdf


def _is_pictured(page: Any) -> bool:
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 3)


def _is_seen(word: Word, ink: Ink, page_scale: float) -> bool:
    place = (word.left, word.right, word.baseline, word.look.size)
    if not word.painted or word.look.size < TINY * page_scale:
        return False
    if ink.blends(*place, word.colour):
        return False
    # Punctuation leaves too little ink to judge, and Chinese may have no font here to be drawn with.
    return ink.shows(*place) or not re.search("[A-Za-z]{2}", word.text)


def _pieces(words: list[Word], ink: Ink) -> list[Piece]:
    groups: list[list[Word]] = []
    drawn = set()
    for word in words:
        place = (word.text, round(word.left / 2), round(word.baseline / 2))
        if place in drawn:  # drawn twice, as a shadow or for a bold effect
            continue
        drawn.add(place)
        if groups and _adjoins(groups[-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    # Bullets and changes of font may come later in the file than the words beside them.
    order = {id(group[0]): index for index, group in enumerate(groups)}
    stubs = [
        Piece("", group[0].left, group[-1].right, group[0].baseline, group[0].look, index)
        for index, group in enumerate(groups)
    ]
    pieces = []
    for row in as_rows(stubs):
        merged: list[list[Word]] = []
        for stub in row:
            group = groups[stub.order or 0]
            if merged and _adjoins(merged[-1], group[0], reach=0.5):
                group[0].spaced = group[0].left - merged[-1][-1].right > group[0].look.size * 0.12
                merged[-1] += group
            else:
                merged.append(group)
        limit = 0.0
        for group in merged:
            if piece := _piece(group, order[id(group[-1])] if id(group[-1]) in order else order[id(group[0])]):
                piece.bullet = piece.bullet or (
                    group[0].text != ICON and ink.has_dot(piece.left, piece.baseline, piece.look.size, limit)
                )
                pieces.append(piece)
            limit = group[-1].right + 1
    return pieces


def _adjoins(group: list[Word], word: Word, reach: float | None = None) -> bool:
    last = group[-1]
    size = min(last.look.size, word.look.size)
    if len(group) == 1 and (last.text == ICON or not split_marker(last.text + " A")[1][:-1].strip()):
        size, reach = word.look.size, 3.0  # a list marker
    elif word.text == ICON:
        return False
    elif reach is None:
        reach = 1.3 if word.spaced and word.look == last.look else 0.85
    return (
        abs(word.baseline - last.baseline) < max(size, last.look.size) * 0.5
        and -size < word.left - last.right < size * reach
    )


def _piece(words: list[Word], order: int) -> Piece | None:
    words = [word for word in words if word.text.strip(ICON + "\ufffd")]
    text = "".join((" " if word.spaced else "") + word.text for word in words).strip()
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bullet, rest = split_marker(text)
    if bullet and re.match(r"[-–] (?:\S+ )?(?:\d{4}|[Pp]resent|heute)$", text):  # the second half of a period
        bullet, rest = False, text
    if not any(map(str.isalnum, rest)):
        return None
    marker = len(text[: len(text) - len(rest)].replace(" ", ""))
    while marker >= len(words[0].text):
        marker -= len(words.pop(0).text)
    first = words[0]
    left = first.left + (first.right - first.left) * marker / len(first.text)
    looks: Counter[Look] = Counter()
    for word in words:
        looks[word.look] += len(word.text)
    main = looks.most_common(1)[0][0]
    baseline = next(word.baseline for word in words if word.look == main)
    unbroken = re.match(rf"[{CJK}].?|[^{CJK}]+", first.text)
    first_word = (first.right - first.left) * (unbroken.end() if unbroken else 1) / len(first.text)
    ends = (replace(first.look, style=str(first.colour)), replace(words[-1].look, style=str(words[-1].colour)))
    return Piece(rest, left, words[-1].right, baseline, main, order, bullet, first_word, ends)


def _mail_links(pdf: Any) -> list[str]:
    """Addresses behind an icon or the word "Email"."""
    page, position, link, found = pdf[0], ctypes.c_int(0), pdfium.FPDF_LINK(), []
    while pdfium.FPDFLink_Enumerate(page.raw, position, link):
        target = ctypes.create_string_buffer(300)
        pdfium.FPDFAction_GetURIPath(pdf.raw, pdfium.FPDFLink_GetAction(link), target, len(target))
        found += re.findall(r"^mailto:([^?\s]+@[^?\s]+)", target.value.decode("utf-8", "replace"))
    return found
