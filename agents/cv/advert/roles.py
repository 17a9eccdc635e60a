"""What each piece of an advert is. One scorer reads the piece alone, and a second reads it among its neighbours."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

import numpy as np

from ...models.fitted import Numbers, scorer
from ..lang.words import HAN, fold
from .pieces import Piece, length

if TYPE_CHECKING:
    from ...models.small import SmallModels

Reader = Literal["english", "multilingual", "words"]

# A condition is something that no CV shows: shifts, travel, lifting. The last four are headings.
ROLES = ("other", "duty", "must", "nice", "trait", "condition", "over_other", "over_duty", "over_must", "over_nice")
HEADINGS = ROLES.index("over_other")
READ = 200  # characters of a piece that are embedded


def roles(found: Sequence[Piece], language: str, models: "SmallModels | None") -> tuple[Numbers, Numbers]:
    """For each piece, the chance of each role, and of each kind of heading standing over it."""
    reader: Reader = "words" if models is None else "english" if language == "en" else "multilingual"
    meanings = models.embed([p.text[:READ] for p in found], multilingual=language != "en") if models else None
    alone = scorer(f"piece_{reader}")([signs(piece) for piece in found], meanings)
    chances = scorer(f"advert_{reader}")(numbers=setting(found, alone))
    return chances, zones(chances)


def word_signs(text: str) -> list[str]:
    words = re.findall(rf"[{HAN}]|[^\W\d{HAN}]+|\d+|[$£€%?!©]", fold(text[:600]))
    words = ["^", *("9" if word.isdigit() else word for word in words), "$"]
    return [*words, *(f"{word[:5]}-" for word in words), *(f"{one} {two}" for one, two in pairwise(words))]


def signs(piece: Piece) -> list[str]:
    text = piece.text
    size = min(length(text).bit_length(), 6)
    end = text[-1:].translate(str.maketrans("：。；", ":.;")) if not text[-1:].isalnum() else ""
    case = "upper" if text.isupper() else "title" if text.istitle() else ""
    form = [f"#size {size}", f"#end {end} {size}", f"#case {case} {size}", f"#marked {piece.marked} {size}"]
    return [*word_signs(text), *form, f"#row {piece.whole_row} {piece.after_blank} {size}"]


def zones(chances: Numbers) -> Numbers:
    """A heading governs what follows it, until the next one."""
    zone, found = np.zeros(len(ROLES) - HEADINGS, np.float32), []
    for row in chances[:, HEADINGS:]:
        found.append(zone)
        strength = np.clip(2 * row.sum() - 0.3, 0, 1)
        zone = (1 - strength) * 0.98 * zone + strength * row / max(row.sum(), 1e-6)
    return np.array(found, np.float32)


def setting(found: Sequence[Piece], alone: Numbers) -> Numbers:
    zone, count = zones(alone), len(found)
    padded = np.pad(alone, ((5, 5), (0, 0)))
    near = {step: padded[5 + step : 5 + step + count] for step in range(-5, 6)}
    before, after = (sum(near[side * step] for step in range(2, 6)) / 4 for side in (-1, 1))
    listed = np.array([[piece.marked, piece.whole_row, length(piece.text) < 5] for piece in found], np.float32)
    crossed = (zone[:, :, None] * np.hstack([listed, alone[:, :HEADINGS]])[:, None]).reshape(count, -1)
    parts = [np.log(alone + 1e-3) / 3, alone, near[-1], near[1], before, after, zone, listed, crossed]
    return np.hstack(parts).astype(np.float32)
