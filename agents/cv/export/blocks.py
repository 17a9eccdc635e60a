"""A CV as the writers take it."""

from ...documents.model import Block, Document, Head
from ..model import Cv, Line
from ..parse.structure import anchored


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
        )
        for line in cv.paragraphs
    ]


def with_anchors(original: Cv, final: Cv, document: Document) -> tuple[Cv, Cv]:
    """Both versions of a CV that was stored without its places in the uploaded file."""
    original = anchored(original, document)
    by_id = {line.id: line for line in original.lines}

    def placed(line: Line) -> Line:
        old = by_id.get(line.id) or by_id.get(next(iter(line.replaces), ""))
        if not old or old.section != line.section:
            return line
        return line.model_copy(update={"anchors": old.anchors, "margin": old.margin, "links": line.links or old.links})

    return original, final.model_copy(update={"lines": tuple(map(placed, final.lines))})
