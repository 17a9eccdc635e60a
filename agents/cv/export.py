"""A finished CV as files to download."""

import re

from ..documents.model import Block
from ..documents.writers.layout import Subtitle
from .model import Cv


def blocks(cv: Cv) -> list[Block]:
    return [
        (Subtitle if line.kind == "entry" and line.entry not in (None, line.id) else Block)(
            line.kind, line.text, line.section, int(line.id[1:]) if re.fullmatch(r"L\d+", line.id) else None
        )
        for line in cv.lines
    ]
