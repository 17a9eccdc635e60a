"""Builds new and moved lines in the look of the file's own, and puts them in as tracked changes."""

import re
from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from ..model import Block
from ..plain import breadth
from ..word_anchors import runs_of
from ..word_markup import Element, W, accept_all, element, inserted, mark_paragraph, new_run, remove
from ..writers.layout import LABEL
from .paragraph import Piece, copy_of, empty_like, link_around, marker_length, whole, without_marker
from .wording import linked_runs, outermost, reword, rewrite

_HEADLINE_SIZE = 13  # points
_AFTER_SIZE = "highlight u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout".split()  # in Word's schema
_LABEL_LENGTH = 40
_NUMBER = re.compile(r"\s*\(?(\d\d?)[.)、）](?!\d)")


def moved_line(piece: Piece, old: Block, new: Block) -> Element:
    node = copy_of(piece)
    rewrite([whole(node)], old, new)
    accept_all(node)
    return node


def new_headline(block: Block, name: Piece) -> Element:
    """In the name's font, colour and alignment, but smaller."""
    node = new_line(block, name, like_bullet=False)
    for run in runs_of(node):
        if run.find(f"{W}rPr") is None:
            run.insert(0, element("rPr"))
        etree.strip_elements(run, f"{W}sz", f"{W}szCs")
        size = element("sz")
        size.set(f"{W}val", str(2 * _HEADLINE_SIZE))
        later = next(run[0].iterchildren(*(W + tag for tag in _AFTER_SIZE)), None)
        run[0].insert(len(run[0]) if later is None else run[0].index(later), size)
    return node


def new_line(block: Block, like: Piece, *, like_bullet: bool) -> Element:
    node = empty_like(like.node)
    text, bullet, usual = block.text, block.kind == "bullet", like.usual_letter()
    marker = marker_length(like)
    if marker and bullet == like_bullet and without_marker(text) == text:
        node.extend(deepcopy(run) for run in like.letters[:marker])
    elif bullet and not like_bullet:
        text = f"• {text}"
    elif like_bullet and not bullet:
        etree.strip_elements(node, f"{W}numPr", f"{W}ind")
        if like.node.find(f"{W}pPr/{W}numPr") is None and not marker:  # the style draws the bullet
            etree.strip_elements(node, f"{W}pStyle")
    if (model_label := LABEL.match(like.text)) and like.text[model_label.end() :].strip():
        usual = Piece(like.paragraph, like.start + model_label.end(), like.end).usual_letter()
        if label := LABEL.match(text):
            node.append(new_run(label[0], like.letters[model_label.end() - 2]))
            text = text[label.end() :]
    node.extend(linked_runs(text, block.links, None if link_around(usual) is not None else usual))
    return node


def put_beside(piece: Piece, nodes: Sequence[Element], *, after: bool) -> None:
    """Lines that share a paragraph, with line breaks between them, get their new neighbours in the same way."""
    if piece.is_last if after else piece.is_first:
        anchor = piece.node
        # A content control may allow only the one paragraph that it has.
        while anchor.getparent().tag == f"{W}sdtContent" and len(anchor.getparent().findall(f"{W}p")) < 2:
            anchor = anchor.getparent().getparent()
        put_next_to(anchor, [tracked(node) for node in nodes], after)
        return
    letter = piece.letters[-1 if after else 0]
    content = []
    for node in nodes:
        words = [child for child in tracked(node) if child.tag != f"{W}pPr"]
        line_break = inserted(new_run("\n", letter))
        content += [line_break, *words] if after else [*words, line_break]
    put_next_to(outermost(letter), content, after)


def put_next_to(anchor: Element, nodes: Sequence[Element], after: bool) -> None:
    position = anchor.getparent().index(anchor) + after
    anchor.getparent()[position:position] = nodes


def tracked(node: Element) -> Element:
    for run in list(runs_of(node)):
        inserted(run)
    mark_paragraph(node, "ins")
    return node


def container(piece: Piece) -> Element:
    """The page, cell or text box in which the piece flows."""
    return next(piece.node.iterancestors(f"{W}tc", f"{W}txbxContent", f"{W}body"), piece.node.getparent())


def is_in_label(piece: Piece) -> bool:
    """Whether it is in a text box made for a few words, such as a name or one skill."""
    box = container(piece)
    if box.tag != f"{W}txbxContent":
        return False
    lines = [text for node in box.iter(f"{W}p") if (text := "".join(node.itertext(f"{W}t", with_tail=False)).strip())]
    return len(lines) == 1 and breadth(lines[0]) <= _LABEL_LENGTH


def renumber(parent: Element) -> None:
    """Puts typed numbers ("1.", "2、") back in order, in the lists that gained or lost a line."""
    lists: list[list[Element]] = [[]]
    for node in parent.iterchildren(f"{W}p"):
        if _NUMBER.match("".join(node.itertext(f"{W}t", f"{W}delText", with_tail=False))):
            lists[-1].append(node)
        else:
            lists.append([])
    for nodes in lists:
        if all(node.find(f"{W}pPr/{W}rPr/{W}{tag}") is None for node in nodes for tag in ("ins", "del")):
            continue
        items = [(piece, found) for piece in map(whole, nodes) if (found := _NUMBER.match(piece.text))]
        for number, (piece, found) in enumerate(items, 1):
            digits = Piece(piece.paragraph, *found.span(1))
            if digits.letters[0].getparent().tag != f"{W}ins":
                reword([digits], found[1], str(number))
                continue
            digits.letters[0].addprevious(new_run(str(number), digits.letters[0]))
            for run in digits.letters:
                remove(run)
