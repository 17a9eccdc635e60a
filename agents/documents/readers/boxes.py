"""Where floating text boxes belong in the reading order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..plain import breadth
from ..sections import section_of
from .columns import Piece, split_columns
from .order import lift_contacts
from .paragraphs import Paragraph


@dataclass
class TextBox:
    paragraphs: list[Paragraph]
    page: int
    x: float  # in points, from the top left of the page
    y: float
    width: float
    anchor: Paragraph = field(default_factory=lambda: Paragraph(""))  # stands for the box in the running text


def with_boxes(flow: Sequence[Paragraph], boxes: Sequence[TextBox]) -> list[Paragraph]:
    """Replace the anchors in `flow`. A page built of boxes is read by position; otherwise each stays at its anchor."""
    running = [paragraph for paragraph in flow if paragraph.text]
    if _length(running) * 4 < sum(_length(box.paragraphs) for box in boxes):
        pages = sorted({box.page for box in boxes})
        placed = [paragraph for page in pages for paragraph in _by_position([box for box in boxes if box.page == page])]
        return running + placed
    at_anchor = {id(box.anchor): box for box in boxes}
    ordered: list[Paragraph] = []
    sidebars: list[Paragraph] = []
    waiting: list[TextBox] = []
    for paragraph in (*flow, Paragraph("")):
        if box := at_anchor.get(id(paragraph)):
            waiting.append(box)
            continue
        # Whole sections in a box would cut the section around its anchor in two.
        lines = _by_position(waiting)
        cut = next((index for index, line in enumerate(lines[:-2]) if section_of(line.text)), len(lines))
        ordered += [*lines[:cut], paragraph] if paragraph.text else lines[:cut]
        sidebars += lines[cut:]
        waiting = []
    return ordered + sidebars


def _by_position(boxes: Sequence[TextBox]) -> list[Paragraph]:
    pieces: list[Piece] = []
    sources, waiting = {}, {id(box): box for box in boxes}
    for box in boxes:
        y = box.y
        for paragraph in box.paragraphs:
            size = paragraph.look.size
            length = breadth(paragraph.text) * size / 2
            piece = Piece(
                paragraph.text, box.x, box.x + min(length, box.width * 0.9), y + size, paragraph.look, order=len(pieces)
            )
            pieces.append(piece)
            sources[id(piece)] = box
            y += size * 1.3 * (1 + length // max(box.width, size))
    main: list[Paragraph] = []
    aside: list[Paragraph] = []
    for region in split_columns(pieces):
        members = (sources[id(piece)] for row in region.rows for piece in row)
        ordered = [box for box in members if waiting.pop(id(box), None)]
        (aside if region.aside else main).extend(line for box in _headings_first(ordered) for line in box.paragraphs)
    rest = lift_contacts(main, aside)
    return main + rest


def _headings_first(boxes: list[TextBox]) -> list[TextBox]:
    """A heading's box often starts a little below the top of the box that it heads."""
    for index in range(1, len(boxes)):
        before, box = boxes[index - 1], boxes[index]
        if (
            section_of(box.paragraphs[0].text)
            and not section_of(before.paragraphs[0].text)
            and abs(box.y - before.y) < 12
        ):
            boxes[index - 1], boxes[index] = box, before
    return boxes


def _length(paragraphs: Sequence[Paragraph]) -> int:
    return sum(len(paragraph.text) for paragraph in paragraphs)
