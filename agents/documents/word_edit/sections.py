"""Puts a new section into a Word file, laid out as one of the file's own sections is."""

from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from ..word_markup import Element, W, element, mark_row, remove
from .paragraph import Piece, empty_like
from .placing import container, put_beside, put_next_to, tracked


def put_section(nodes: Sequence[Element], beside: Piece, heading: Piece, content: Piece, *, after: bool) -> bool:
    """`nodes` are a heading and its lines; `heading` and `content` are those of the section to follow.

    Gives False where there is no room to be had, as among text boxes that each have a fixed place on the page.
    """
    if container(heading) is container(content):
        spacer = _spacer_above(heading)
        nodes = [*spacer, *nodes] if after else [*nodes, *spacer]
        table = next(
            (node for node in beside.node.iterancestors(f"{W}tbl") if node.getparent() is container(heading)), None
        )
        if table is None:
            put_beside(beside, nodes, after=after)
        else:  # the section above ends in a table of its own
            put_next_to(table, [tracked(node) for node in nodes], after)
        return True
    if any(container(piece).tag not in (f"{W}body", f"{W}tc") for piece in (beside, heading, content)):
        return False
    row, heading_row, content_row = _row_of(beside), _row_of(heading), _row_of(content)
    table = None if heading_row is None else heading_row.getparent()
    if nodes[1:] and all(other is not None and other.getparent() is table for other in (row, content_row)):
        put_next_to(row, _new_rows([(heading, nodes[:1]), (content, nodes[1:])]), after)
        return True
    if table is None:  # headings on the page, each over a table
        blocks = [tracked(node) for node in nodes]
    else:  # each heading is a table of its own
        blocks = [element("tbl"), *map(tracked, nodes[1:] or [element("p")])]
        blocks[0].extend(deepcopy(child) for child in table.iterchildren(f"{W}tblPr", f"{W}tblGrid"))
        blocks[0].extend(_new_rows([(heading, nodes[:1])]))
    put_next_to(beside.node if row is None else row.getparent(), blocks, after)
    return True


def put_under_row(piece: Piece, nodes: Sequence[Element]) -> None:
    """Under a job whose title and dates have a cell each, in a new row as wide as the table."""
    row = _row_of(piece)
    if row is None:
        put_beside(piece, nodes, after=True)
        return
    spans = (cell.find(f"{W}tcPr/{W}gridSpan") for cell in row.iterchildren(f"{W}tc"))
    new, cell, properties, span = map(element, ("tr", "tc", "tcPr", "gridSpan"))
    span.set(f"{W}val", str(sum(1 if own is None else int(own.get(f"{W}val", 1)) for own in spans)))
    properties.append(span)
    cell.extend([properties, *map(tracked, nodes)])
    new.append(cell)
    mark_row(new, "ins")
    row.addnext(new)


def _spacer_above(piece: Piece) -> list[Element]:
    """A copy of the blank paragraph with which some people set their sections apart."""
    above = piece.node.getprevious()
    is_blank = above is not None and above.tag == f"{W}p" and above.find(f".//{W}r") is None
    return [empty_like(above)] if is_blank and piece.is_first else []


def _row_of(piece: Piece) -> Element | None:
    cell = container(piece)
    return cell.getparent() if cell.tag == f"{W}tc" and cell.getparent().tag == f"{W}tr" else None


def _new_rows(contents: Sequence[tuple[Piece, Sequence[Element]]]) -> list[Element]:
    """Copies of the pieces' table rows, empty but for the given paragraphs, each in its piece's cell."""
    rows: dict[Element, Element] = {}
    for piece, nodes in contents:
        cell = container(piece)
        row = cell.getparent()
        if row not in rows:
            rows[row] = _empty_row(row)
        new_cell = rows[row].findall(f"{W}tc")[row.findall(f"{W}tc").index(cell)]
        remove(new_cell[-1])
        new_cell.extend(map(tracked, nodes))
    return list(rows.values())


def _empty_row(row: Element) -> Element:
    copy = element("tr")
    copy.extend(deepcopy(child) for child in row.iterchildren(f"{W}tblPrEx", f"{W}trPr"))
    mark_row(copy, "ins")
    for cell in row.iterchildren(f"{W}tc"):
        copy.append(element("tc"))
        copy[-1].extend(deepcopy(child) for child in cell.iterchildren(f"{W}tcPr"))
        copy[-1].append(tracked(element("p")))
    etree.strip_elements(copy, f"{W}trHeight", f"{W}vMerge")
    return copy
