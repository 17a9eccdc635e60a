"""Word's XML for tracked changes: making them, and accepting them."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from typing import Any

from lxml import etree

Element = Any
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
AUTHOR = "Redraft"

_REMOVED = (f"{W}del", f"{W}moveFrom")
_ADDED = (f"{W}ins", f"{W}moveTo")
_BOOKKEEPING = [
    *(f"{W}{name}Change" for name in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr", "tblGrid")),
    *(f"{W}move{side}Range{end}" for side in ("From", "To") for end in ("Start", "End")),
    f"{W}numberingChange",
    f"{W}cellIns",
]


def element(tag: str) -> Element:
    return etree.Element(W + tag, nsmap={"w": W[1:-1]})


def remove(node: Element) -> None:
    if node.getparent() is not None:
        node.getparent().remove(node)


def new_run(text: str, like: Element | None) -> Element:
    """A run of text, or a line break for "\\n", formatted like another run."""
    run = element("r")
    if like is not None and (properties := like.find(f"{W}rPr")) is not None:
        run.append(deepcopy(properties))
    run.append(element("br" if text == "\n" else "t"))
    if text != "\n":
        run[-1].text = text
        run[-1].set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return run


def look_of(node: Element) -> tuple[object, ...]:
    """A run's or a paragraph's own formatting, to compare with another's."""
    properties = node.find(f"{node.tag}Pr")
    settings = [] if properties is None else [child for child in properties if child.tag != f"{W}rPr"]
    return tuple((part.tag, tuple(sorted(part.items()))) for setting in settings for part in setting.iter())


def revision(tag: str) -> Element:
    node = element(tag)
    node.set(f"{W}author", AUTHOR)
    node.set(f"{W}date", datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:00Z"))
    return node


def inserted(run: Element) -> Element:
    """Wraps the run, where it stands, as a tracked insertion."""
    return _wrap(run, "ins")


def delete(run: Element) -> Element:
    """Wraps the run as a tracked deletion."""
    for text in run.iterchildren(f"{W}t", f"{W}instrText"):
        text.tag = f"{W}delText" if text.tag == f"{W}t" else f"{W}delInstrText"
    return _wrap(run, "del")


def _wrap(run: Element, tag: str) -> Element:
    wrapper = revision(tag)
    if run.getparent() is not None:
        run.addprevious(wrapper)
    wrapper.append(run)
    return wrapper


def mark_paragraph(paragraph: Element, tag: str) -> None:
    """Tracks the paragraph's end as inserted ("ins") or deleted ("del")."""
    if paragraph.find(f"{W}pPr") is None:
        paragraph.insert(0, element("pPr"))
    properties = paragraph.find(f"{W}pPr")
    if properties.find(f"{W}sectPr") is not None or _mark(paragraph, tag) is not None:
        return
    if properties.find(f"{W}rPr") is None:
        properties.append(element("rPr"))
    after_insertion = tag == "del" and _mark(paragraph, "ins") is not None
    properties.find(f"{W}rPr").insert(int(after_insertion), revision(tag))


def mark_row(row: Element, tag: str) -> None:
    if row.find(f"{W}trPr") is None:
        row.insert(len(row.findall(f"{W}tblPrEx")), element("trPr"))
    if row.find(f"{W}trPr/{W}{tag}") is None:
        row.find(f"{W}trPr").append(revision(tag))


def _mark(paragraph: Element, tag: str) -> Element | None:
    return paragraph.find(f"{W}pPr/{W}rPr/{W}{tag}")


def free_last_marks(root: Element) -> None:
    """Word never removes the last paragraph end of a cell or a box, so the end before it is tracked instead."""
    for container in root.iter(f"{W}body", f"{W}tc", f"{W}txbxContent", f"{W}hdr", f"{W}ftr"):
        blocks = list(container.iterchildren(f"{W}p", f"{W}tbl", f"{W}sdt"))
        for tag in ("ins", "del"):
            if not blocks or (mark := _mark(blocks[-1], tag)) is None:
                continue
            earlier = next((block for block in reversed(blocks) if _mark(block, tag) is None), None)
            if earlier is not None and earlier.tag == f"{W}p" and look_of(earlier) == look_of(blocks[-1]):
                remove(mark)
                mark_paragraph(earlier, tag)


def number_revisions(roots: Iterable[Element]) -> None:
    """Revisions share their ids with bookmarks and comments."""
    nodes = [node for root in roots for node in root.iter(f"{W}*")]
    taken = {node.get(f"{W}id") for node in nodes}
    free = (str(number) for number in count(1) if str(number) not in taken)
    for node in nodes:
        if node.tag in (f"{W}ins", f"{W}del"):
            node.set(f"{W}id", next(free))


def renumber_pictures(root: Element) -> None:
    """A moved picture is in the file twice until the change is accepted, and each needs an id of its own."""
    pictures = list(root.iter("{*}docPr"))
    taken, seen = {picture.get("id") for picture in pictures}, set()
    free = (str(number) for number in count(1) if str(number) not in taken)
    for picture in pictures:
        if picture.get("id") in seen:
            picture.set("id", next(free))
        seen.add(picture.get("id"))


def has_revisions(root: Element) -> bool:
    return next(root.iter(*_ADDED, *_REMOVED, *_BOOKKEEPING), None) is not None


def accept_all(root: Element) -> None:
    ended = []
    for node in list(root.iter(*_REMOVED, f"{W}cellDel")):
        parent = node.getparent()
        if parent.tag in (f"{W}trPr", f"{W}tcPr"):
            remove(parent.getparent())
        elif parent.tag == f"{W}rPr" and parent.getparent().tag == f"{W}pPr":
            ended.append(parent.getparent().getparent())
        remove(node)
        if parent.tag == f"{W}hyperlink" and not len(parent):
            remove(parent)
    etree.strip_elements(root, *_BOOKKEEPING)
    etree.strip_tags(root, *_ADDED)
    for table in list(root.iter(f"{W}tbl")):
        if table.find(f".//{W}tr") is None:
            remove(table)
    for paragraph in ended:
        _join_with_next(paragraph)


def _join_with_next(paragraph: Element) -> None:
    following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
    previous = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt", preceding=True), None)
    content = [child for child in paragraph if child.tag != f"{W}pPr"]
    if following is not None and following.tag == f"{W}p":
        start = int(following.find(f"{W}pPr") is not None)
        following[start:start] = content
        remove(paragraph)
    elif paragraph.find(f".//{W}r") is not None:
        return
    elif previous is not None and previous.tag == f"{W}p":
        previous.extend(content)  # bookmarks, whose other ends are elsewhere
        remove(paragraph)
    else:  # a cell must keep a paragraph, but not its bullet
        etree.strip_elements(paragraph, f"{W}numPr", f"{W}pStyle")
