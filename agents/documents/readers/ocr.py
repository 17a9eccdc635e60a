"""Scans and photos, through the optional rapidocr package."""

import io
import statistics
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from ...errors import InputError
from ..model import Document
from ..plain import clean, split_marker
from . import pdf
from .columns import Piece
from .ink import Ink
from .layout import lay_out
from .limits import MAX_PIXELS, MAX_SCANNED_PAGES
from .outline import assemble
from .pages import Page
from .paragraphs import Look

_LONGEST_SIDE = 2200  # pixels
_PAGE_WIDTH = 595  # points


def read(data: bytes) -> Document:
    if find_spec("rapidocr") is None:
        raise InputError(
            "This is a scan or a photo, and text recognition is not installed. Paste the text, or add recognition "
            "with: python3 run.py setup --ocr"
        )
    if b"%PDF-" in data[:1024]:
        return pdf.read(data, _recognise)
    Image.MAX_IMAGE_PIXELS = None  # checked here, with a clearer message
    picture = Image.open(io.BytesIO(data))
    if picture.width * picture.height > MAX_PIXELS:
        raise InputError(
            f"This picture has more than {MAX_PIXELS // 10**6} megapixels. Save it smaller, or paste the text."
        )
    if picture.format == "TIFF" and getattr(picture, "n_frames", 1) > MAX_SCANNED_PAGES:
        raise InputError(pdf.TOO_MANY_SCANS)
    frames = ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]
    pages = [_recognise(ImageOps.exif_transpose(frame)) for frame in frames]
    return assemble(lay_out(pages), "image", warnings=[pdf.SCANNED], pages=len(pages))


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": _LONGEST_SIDE})


def _recognise(picture: Image.Image) -> Page:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE * 2))
    upright = Image.new("RGB", picture.size, "white")
    upright.paste(picture.convert("RGB"), mask=picture.convert("RGBA"))
    found = _engine()(upright)
    if found.boxes is None or not found.txts:
        return Page([], 1)
    # Photos are never quite straight.
    tilts = [
        np.arctan2(box[1][1] - box[0][1], box[1][0] - box[0][0])
        for box in sorted(found.boxes, key=lambda box: box[0][0] - box[1][0])[:9]
    ]
    tilt = statistics.median(tilts)
    scale = upright.width / _PAGE_WIDTH
    boxes = found.boxes @ np.array([[np.cos(tilt), -np.sin(tilt)], [np.sin(tilt), np.cos(tilt)]]) / scale
    heights = [float(box[3][1] + box[2][1] - box[0][1] - box[1][1]) / 2 for box in boxes]
    usual = statistics.median(heights)
    ink = Ink(np.array(upright), scale)
    pieces = []
    for box, seen_at, height, line in zip(boxes, found.boxes / scale, heights, found.txts, strict=True):
        bullet, text = split_marker(clean(line))
        if not any(map(str.isalnum, text)):
            continue
        # A box's height follows the letters in it, so only a clear difference counts as another size.
        size = round((height if height > usual * 1.5 else usual) * 0.8)
        left, right = float(box[0][0]) + (size * 0.9 if bullet else 0), float(box[1][0])
        bullet = bullet or ink.has_dot(float(seen_at[0][0]) + 1, float(seen_at[3][1]) - height * 0.25, size, 0)
        first_word = (right - left) * min(len(text.partition(" ")[0]), 12 if text[0].isascii() else 1) / len(text)
        pieces.append(
            Piece(
                text,
                left,
                right,
                float(box[:, 1].mean()) + size * 0.3,
                Look(max(size, 1)),
                bullet=bullet,
                first_word=first_word,
            )
        )
    return Page(pieces, upright.height / scale)
