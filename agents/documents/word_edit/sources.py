"""Ties the lines of the CV to the file's paragraphs, by their anchors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...errors import InputError
from ..model import Block, Paragraph
from .package import WordFile
from .paragraph import Place

STRUCTURE = ("name", "heading", "entry")


@dataclass(frozen=True)
class Source:
    """A line of the uploaded file, as it was read before anyone corrected it."""

    block: Block
    place: Place


@dataclass(frozen=True, eq=False)
class Target:
    """A line of the finished CV, and the index of the source whose place it takes."""

    block: Block
    origin: int | None


def sources_in(file: WordFile, paragraphs: Sequence[Paragraph], before: Sequence[Block]) -> list[Source]:
    """In reading order. Paragraphs that the person joined are one source, and those they removed are sources too."""
    owners = {anchor: block for block in reversed(before) for anchor in block.anchors}
    sources: list[Source] = []
    index_of: dict[Block, int] = {}
    for paragraph in paragraphs:
        place = [piece for anchor in paragraph.anchors if (piece := file.piece_at(anchor))]
        if not place:
            continue
        owner = owners.get(paragraph.anchors[0])
        if owner in index_of:
            first = sources[index_of[owner]]
            joined = replace(first.block, text=f"{first.block.text} {paragraph.text}")
            sources[index_of[owner]] = Source(joined, first.place + place)
            continue
        if owner:
            index_of[owner] = len(sources)
        section = sources[-1].block.section if sources else "header"
        block = owner or Block(
            "heading" if paragraph.heading else "bullet" if paragraph.bullet else "text", "", section
        )
        sources.append(
            Source(replace(block, text=paragraph.text, links=paragraph.links, margin=paragraph.margin), place)
        )
    if 4 * len(index_of) < len(before):
        raise InputError("The text that was tailored is too different from your Word file to be put back into it.")
    return sources


def targets_for(after: Sequence[Block], before: Sequence[Block], sources: Sequence[Source]) -> list[Target]:
    """Of the lines that share a place, the first takes it and the others are new."""
    free = {source.block.anchors[0]: index for index, source in enumerate(sources) if source.block.anchors}
    typed = {block.id for block in before if not block.anchors} - {""}
    targets: list[Target] = []
    for block in after:
        origin = free.pop(block.anchors[0], None) if block.anchors else None
        if origin is not None and block.replaces and not _alike(block, sources[origin].block):
            origin = None
        if origin is None and not typed.isdisjoint((block.id, *block.replaces)):
            # Retyped outright, it has no anchor, and the line that stood there has no owner.
            above = targets[-1].origin if targets else -1
            spot = len(sources) if above is None else above + 1
            if spot < len(sources) and not sources[spot].block.anchors:
                origin = spot if (block.kind == "bullet") == (sources[spot].block.kind == "bullet") else None
        targets.append(Target(block, origin))
    return targets


def _alike(block: Block, source: Block) -> bool:
    return all((block.kind == kind) == (source.kind == kind) for kind in ("bullet", "heading"))
