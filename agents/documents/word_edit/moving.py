"""Moves and removes whole paragraphs, table rows and tables, as tracked changes."""

from collections.abc import Collection, Sequence
from copy import deepcopy

from lxml import etree

from ..word_anchors import letters_of, runs_of
from ..word_markup import Element, W, accept_all, delete, element, inserted, mark_paragraph, mark_row, remove
from .placing import put_next_to

_FLOWS = tuple(W + tag for tag in ("body", "tc", "txbxContent", "tbl", "sdtContent"))
_PICTURES = (f"{W}drawing", f"{W}pict")
_POINTERS = [f"{W}{name}" for name in "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd".split()]


def move(
    nodes: Sequence[Element], beside: Sequence[Element], others: Collection[Element], *, after: bool
) -> dict[Element, Element]:
    """Moves all that holds the paragraphs `nodes`, next to all that holds `beside`, and gives each one's copy.

    `others` are the paragraphs of every other line. Nothing moves if one of these would have to go along, or if the
    two do not flow one after the other, as columns and text boxes do not.
    """
    parent = _common_parent([*nodes, *beside])
    if parent is None or parent.tag not in _FLOWS:
        return {}
    own, near = _extent(parent, nodes), _extent(parent, beside)
    if not own or not near or _holds(own, others) or any(node.find(f".//{W}sectPr") is not None for node in own):
        return {}
    anchor = near[-1 if after else 0]
    if anchor in own or _holds([anchor], set(others) - set(beside)):
        return {}
    holder = element("body")
    holder.extend(deepcopy(node) for node in own)
    if own[-1].tag == f"{W}tbl":  # or Word would join it to a table that follows
        holder.append(element("p"))
    copies = dict(zip((p for node in own for p in node.iter(f"{W}p")), holder.iter(f"{W}p"), strict=False))
    accept_all(holder)
    etree.strip_elements(holder, *_POINTERS, f"{W}commentReference")
    _track(holder, "ins")
    put_next_to(anchor, list(holder), after)
    for node in own:
        _track(node, "del")
    return copies


def remove_emptied_rows(nodes: Sequence[Element]) -> None:
    """The table rows around these cut paragraphs, where nothing is left in them."""
    for row in dict.fromkeys(row for node in nodes for row in node.iterancestors(f"{W}tr")):
        if next(row.iter(*_PICTURES, f"{W}vMerge"), None) is None and not any(map(_shows_text, row.iter(f"{W}p"))):
            _track(row, "del")


def _common_parent(nodes: Sequence[Element]) -> Element | None:
    shared = set.intersection(*(set(node.iterancestors()) for node in nodes))
    return next((node for node in nodes[0].iterancestors() if node in shared), None)


def _extent(parent: Element, nodes: Sequence[Element]) -> list[Element]:
    """The parent's children from the first of the nodes to the last, and the blank lines that follow."""
    places = []
    for node in nodes:
        while node.getparent() is not parent:
            node = node.getparent()
            if node.tag == f"{W}txbxContent":  # it has a fixed place on the page
                return []
        places.append(parent.index(node))
    end = max(places) + 1
    while end < len(parent) and _is_blank(parent[end]):
        end += 1
    return list(parent[min(places) : end])


def _is_blank(node: Element) -> bool:
    fixed = next(node.iter(*_PICTURES, f"{W}sectPr", f"{W}br", f"{W}vMerge"), None)
    return node.tag in (f"{W}p", f"{W}tr") and fixed is None and not any(map(_shows_text, node.iter(f"{W}p")))


def _shows_text(paragraph: Element) -> bool:
    return any(letters_of(child).strip() for run in runs_of(paragraph) for child in run)


def _holds(extent: Sequence[Element], paragraphs: Collection[Element]) -> bool:
    return any(paragraph in paragraphs for node in extent for paragraph in node.iter(f"{W}p"))


def _track(node: Element, tag: str) -> None:
    """Marks all of it as inserted or deleted. What was only just inserted needs no deleting."""
    if node.tag in (f"{W}p", f"{W}tr"):
        mark = f"{W}pPr/{W}rPr/{W}ins" if node.tag == f"{W}p" else f"{W}trPr/{W}ins"
        if tag == "del" and node.find(mark) is not None and not _is_alone_in_cell(node):
            remove(node)
            return
        (mark_paragraph if node.tag == f"{W}p" else mark_row)(node, tag)
    if node.tag != f"{W}p":
        for child in list(node):
            _track(child, tag)
        if node.tag == f"{W}tbl" and node.find(f".//{W}tr") is None:
            remove(node)
        return
    for run in list(runs_of(node)):
        if tag == "ins":
            inserted(run)
        elif run.getparent().tag == f"{W}ins":
            remove(run.getparent() if len(run.getparent()) == 1 else run)
        else:
            delete(run)


def _is_alone_in_cell(node: Element) -> bool:
    return bool(node.getparent().tag == f"{W}tc" and len(node.getparent().findall(f"{W}p")) == 1)
