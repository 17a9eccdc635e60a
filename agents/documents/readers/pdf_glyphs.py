"""The words on a PDF page, with their place and look."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from ..plain import CJK
from .limits import check_length
from .paragraphs import Look
from .pdf_codes import ICON, TEX_CODES, meaning
from .pdf_direction import in_reading_order, runs_leftward
from .pdf_links import Links

_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˚": "\u030a"}


@dataclass
class Word:
    """In points from the top left of the page, turned so that its text is upright."""

    text: str
    left: float
    right: float
    baseline: float
    look: Look
    colour: tuple[int, int, int]
    painted: bool  # False for the unseen text that OCR programs lay over a scan
    spaced: bool = False  # a space comes before it
    guessed_space: bool = False  # pdfium takes the gap before it for a space
    typed_space: bool = False  # the file has a space character before it
    tracking: float = 0.0  # letter spacing


class _Style(NamedTuple):
    look: Look
    colour: tuple[int, int, int]
    painted: bool
    turn: int | None  # quarter turns; None at any other angle
    slant: float  # of italics made by leaning upright letters


def page_words(page: Any, links: Links) -> tuple[list[Word], int, bool]:
    """The words in the file's order, the quarter turns clockwise that make them upright, and whether they are placed
    as in a mirror, because the page runs from right to left."""
    text = page.get_textpage()
    check_length(text.count_chars())
    glyphs = _glyphs(text.raw, text.count_chars(), _after_spaces(page))
    turns = Counter(turn for _, turn, _ in glyphs if turn is not None).most_common(1)
    turn = turns[0][0] if turns else 0
    _mend_sizes([(glyph, max(box[2] - box[0], 0)) for glyph, own_turn, box in glyphs if own_turn == 0])
    left, bottom, right, top = page.get_bbox()
    upright: list[Word] = []
    for glyph, own_turn, (x0, y0, x1, y1, x, y) in glyphs:
        if own_turn != turn:  # a watermark, or lettering up the side
            continue
        if url := links.at((x0 + x1) / 2, y + glyph.look.size * 0.3):
            glyph.look = replace(glyph.look, link=url)
        glyph.left, glyph.right, glyph.baseline = (
            (x - left, x1 - left, top - y), (y - bottom, y1 - bottom, x - left),
            (right - x, right - x0, y - bottom), (top - y, top - y0, right - x),
        )[turn]  # fmt: skip
        upright.append(glyph)
    mirrored = runs_leftward(upright)
    lines: list[list[Word]] = []
    for glyph in in_reading_order(upright, (top - bottom if turn % 2 else right - left) if mirrored else None):
        last = lines[-1][-1] if lines else None
        size = glyph.look.size
        if (
            last
            and abs(glyph.baseline - last.baseline) < size * 0.5
            and last.left - size * 0.6 <= glyph.left < last.right + size * 1.5
        ):
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    return [word for line in lines for word in _words(line)], turn, mirrored


def _after_spaces(page: Any) -> set[bytes]:
    """The text objects that follow a space. Where each letter is an object, pdfium skips the blank ones."""
    found, blank = set(), None
    for item in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        left, _, right, _ = item.get_bounds()
        if right - left < 0.01:
            blank = blank or item.get_matrix()
        elif blank:
            start = item.get_matrix()
            if math.hypot(start.e - blank.e, start.f - blank.f) > 0.05:  # a zero-width character is no space
                found.add(bytes(item.raw))
            blank = None
    return found


def _glyphs(text: Any, count: int, after_spaces: set[bytes]) -> list[tuple[Word, int | None, tuple[float, ...]]]:
    box, matrix, x, y = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    styles: dict[bytes, _Style] = {}
    strays: dict[bytes, PdfMatrix | None] = {}
    glyphs: list[tuple[Word, int | None, tuple[float, ...]]] = []
    spaced = guessed = False
    for index in range(count):
        code = pdfium.FPDFText_GetUnicode(text, index)
        character = "-" if code in (2, 0xFFFE) and pdfium.FPDFText_IsHyphen(text, index) else chr(min(code, 0x10FFFF))
        if character.isspace() and character not in TEX_CODES:
            generated = pdfium.FPDFText_IsGenerated(text, index) == 1
            spaced, guessed = spaced or not generated, guessed or generated
            continue
        source = pdfium.FPDFText_GetTextObject(text, index)
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        if (key := bytes(source)) not in styles:
            spaced = spaced or key in after_spaces
            pdfium.FPDFText_GetMatrix(text, index, matrix)
            styles[key] = _style(text, index, source, matrix)
            strays[key] = _to_page(source, matrix, x.value, y.value)
        look, colour, painted, turn, slant = styles[key]
        if stray := strays[key]:
            x.value, y.value = stray.on_point(x.value, y.value)
            box.left, box.bottom, box.right, box.top = stray.on_rect(box.left, box.bottom, box.right, box.top)
        word = Word(meaning(character, look.style), 0, 0, 0, look, colour, painted, spaced, guessed, typed_space=spaced)
        right = box.right - slant * (box.top - y.value)  # a leaning box would cover the space after the word
        glyphs.append((word, turn, (box.left, box.bottom, right, box.top, x.value, y.value)))
        spaced = guessed = False
    return glyphs


def _to_page(source: Any, on_page: Any, x: float, y: float) -> PdfMatrix | None:
    """pdfium places replacement text (a ligature, say) inside a see-through group as if the group were the page."""
    own = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(source, own)
    strayed = abs(y - own.f) < 0.1 and abs(y - on_page.f) > 1
    if not (strayed and own.a and own.d):
        return None
    return (
        PdfMatrix()
        .translate(-own.e, -own.f)
        .scale(on_page.a / own.a, on_page.d / own.d)
        .translate(on_page.e, on_page.f)
    )


def _mend_sizes(glyphs: list[tuple[Word, float]]) -> None:
    """Bitmap fonts state a size that has nothing to do with their letters. Their widths tell the real one."""
    widths: dict[Look, list[float]] = {}
    for glyph, width in glyphs:
        widths.setdefault(glyph.look, []).append(width)
    usual = {look: statistics.median(values) for look, values in widths.items()}
    for glyph, _ in glyphs:
        if usual[glyph.look] > glyph.look.size * 2:
            glyph.look = replace(glyph.look, size=round(usual[glyph.look] * 2))


def _style(text: Any, index: int, source: Any, matrix: Any) -> _Style:
    name = ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    font = name.value.decode("latin-1").rpartition("+")[2]
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFText_GetFillColor(text, index, red, green, blue, alpha)
    colour = (red.value, green.value, blue.value)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = abs(pdfium.FPDFText_GetFontSize(text, index)) * scale
    mode = pdfium.FPDFTextObj_GetTextRenderMode(source)
    bold = (
        bool(re.search(r"(?i)bold|black|heavy|demi|bx\d|-medi(?:ital)?$", font))
        or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    )
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
    painted = mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE and alpha.value > 12
    slant = max(matrix.c / matrix.d, 0.0) if turn == 0 and matrix.d else 0.0
    style = f"{font}{'-Oblique' if slant > 0.1 else ''} {colour}"
    return _Style(Look(max(round(size * 2) / 2, 0.5), bold, style), colour, painted, turn, slant)


def _words(glyphs: list[Word]) -> list[Word]:
    """Group one line's letters. A gap is a space only if it is wider than the line's letter spacing."""
    for before, glyph, after in zip(glyphs, glyphs[1:], glyphs[2:], strict=False):
        inside = before.text.isalpha() and after.text.islower() and not (glyph.spaced or after.spaced)
        if glyph.text == ICON and inside and before.look == glyph.look == after.look:
            glyph.text = "\ufffd"  # a ligature with a code of the font's own: show the loss
    gaps: dict[Look, list[float]] = {}
    for first, second in pairwise(glyphs):
        if not second.spaced and first.text.isalpha() and second.text.isalpha():
            gaps.setdefault(second.look, []).append(second.left - first.right)
    tracking = {look: statistics.median_low(widths) for look, widths in gaps.items() if len(widths) > 2}
    words = [glyphs[0]]
    for glyph in glyphs[1:]:
        word, size = words[-1], max(glyph.look.size, words[-1].look.size)
        spacing = min(tracking.get(glyph.look, 0.0), size * 0.7)
        if not -size * 0.1 < spacing < -size * 0.02:  # tight lettering narrows the spaces too
            spacing = max(spacing, 0.0)
        glyph.tracking = spacing
        gap = (glyph.left - word.right - spacing) / size
        if word.text[-1] in _ACCENTS and glyph.left < word.right - size * 0.1:  # TeX draws the accent on its own
            word.text = word.text[:-1] + unicodedata.normalize("NFC", glyph.text + _ACCENTS[word.text[-1]])
        elif glyph.spaced or gap > _least_space(word, glyph):
            glyph.spaced = True
            words.append(glyph)
        elif (
            glyph.colour != word.colour
            or ICON in (glyph.text, word.text)
            or glyph.look.size < size * 0.5
            or glyph.look.bold != word.look.bold
            or glyph.look.link != word.look.link
        ):
            words.append(glyph)
        else:
            word.text += glyph.text
        words[-1].right = max(words[-1].right, glyph.right)
    return words


def _least_space(word: Word, glyph: Word) -> float:
    """The narrowest gap that parts the two, as a share of the type size."""
    if glyph.guessed_space and re.fullmatch("[一-鿿]{2}", word.text[-1] + glyph.text):
        return 0.18
    if re.search(f"[{CJK}]", word.text[-1] + glyph.text):
        return 0.45
    if glyph.guessed_space and abs(glyph.tracking) < glyph.look.size * 0.02:
        return 0.02
    return 0.08 if glyph.colour != word.colour and glyph.text.isalpha() and len(word.text) > 1 else 0.15
