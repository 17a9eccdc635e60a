"""A CV as the writers take it."""

import re

from ...documents.model import Block, Head
from ..model import Cv


def blocks(cv: Cv) -> list[Block]:
    heads = {entry.id: Head(entry.title, entry.employer, entry.place, entry.dates) for entry in cv.entries}
    return [
        Block(
            line.kind,
            line.text,
            line.section,
            links=line.links,
            head=heads.get(line.id),
            anchors=line.anchors,
            margin=line.margin,
            id=line.id,
            entry=line.entry,
            replaces=line.replaces,
            origin=int(line.id[1:]) if re.fullmatch(r"L\d+", line.id) else None,
        )
        for line in cv.lines
    ]
