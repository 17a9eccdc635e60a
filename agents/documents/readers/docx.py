"""Word files: body, tables, text boxes, headers and footers, with tracked changes taken as accepted."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from ..model import Document
from ..plain import PAGE_NUMBER
from ..word_anchors import UNREAD, paragraphs_of
from ..word_markup import accept_all, has_revisions
from .archive import attributes, local_name, xml_parts
from .boxes import TextBox, with_boxes
from .order import table_order
from .outline import assemble
from .paragraphs import Paragraph
from .word_lines import LineReader
from .word_styles import Styles, is_filled, is_listed, look

_EMU = 12700  # to the point
_MARGIN = 72.0
_SIDEBAR = 240  # points, at the widest


def read(data: bytes) -> Document:
    wanted = r"word/(?:document\d*|styles|header\d*|footer\d*)\.xml|word/_rels/[^/]+\.rels"
    parts = xml_parts(data, wanted)
    tracked = any(
        local_name(node.getparent()) == "p"
        for root in parts.values()
        for node in root.iter("{*}ins", "{*}del", "{*}moveTo")
    )
    for root in filter(has_revisions, parts.values()):
        accept_all(root)
    reader = _Reader(parts)
    paragraphs = reader.read()
    warnings = ["This file has tracked changes. It was read as if they were all accepted."] if tracked else []
    return assemble(paragraphs, "docx", reader.hidden, warnings, _pages(data, paragraphs))


def _pages(data: bytes, paragraphs: list[Paragraph]) -> int | None:
    """Word's own count. Other programs copy one from their template, so it must go with this much text."""
    try:
        counts = xml_parts(data, r"docProps/app\.xml")["docProps/app.xml"]
    except (KeyError, etree.XMLSyntaxError):
        return None
    length = sum(len(paragraph.text.replace(" ", "")) for paragraph in paragraphs)
    is_current = 0.7 * length < _number(counts.findtext("{*}Characters")) < 1.3 * length
    return (is_current and int(_number(counts.findtext("{*}Pages")))) or None


class _Reader:
    def __init__(self, parts: Mapping[str, etree._Element]) -> None:
        self.hidden: list[str] = []
        self._parts = parts
        self._styles = Styles(parts.get("word/styles.xml"))
        self._main = next(name for name in parts if re.fullmatch(r"word/document\d*\.xml", name))
        margins = attributes(parts[self._main].find(".//{*}pgMar"))
        self._left, self._top = (_number(margins.get(side), _MARGIN * 20) / 20 for side in ("left", "top"))
        self._has_art = any(
            next(root.iter("{*}anchor", "{*}pict", "{*}background"), None) is not None for root in parts.values()
        )
        self._lines = LineReader(self._main, {}, self.hidden)
        self._numbers: dict[etree._Element, int] = {}
        self._boxes: list[TextBox] = []
        self._page, self._y = 1, self._top

    def read(self) -> list[Paragraph]:
        body = self._part(self._main)
        seen = {paragraph.text for paragraph in body}
        margins: dict[str, list[Paragraph]] = {"header": [], "footer": []}
        for name in sorted(self._parts):
            if kind := re.fullmatch(r"word/(header|footer)\d*\.xml", name):
                for paragraph in self._part(name):
                    if paragraph.text not in seen and ("@" in paragraph.text or not PAGE_NUMBER.search(paragraph.text)):
                        seen.add(paragraph.text)
                        paragraph.margin = True
                        margins[kind[1]].append(paragraph)
        return margins["header"] + body + margins["footer"]

    def _part(self, name: str) -> list[Paragraph]:
        relations = self._parts.get(f"word/_rels/{name.removeprefix('word/')}.rels", ())
        targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
        self._lines = LineReader(name, targets, self.hidden)
        self._numbers = {node: number for number, node in enumerate(paragraphs_of(self._parts[name]))}
        self._boxes = []
        return with_boxes(self._blocks(self._parts[name], backed=False), self._boxes)

    def _blocks(self, parent: etree._Element, backed: bool) -> list[Paragraph]:
        found: list[Paragraph] = []
        for node in parent:
            name = local_name(node)
            if name == "p":
                found += self._paragraph(node, backed)
            elif name == "tbl":
                shaded = backed or self._styles.shades(node)
                rows = [
                    [
                        self._blocks(cell, shaded or is_filled(attributes(cell.find("{*}tcPr/{*}shd"))))
                        for cell in _within(row, "tc")
                    ]
                    for row in _within(node, "tr")
                ]
                found += self._floated(node, table_order(rows))
            elif name not in UNREAD:
                found += self._blocks(node, backed)
        return found

    def _floated(self, table: etree._Element, lines: list[Paragraph]) -> list[Paragraph]:
        """A narrow table that the text flows around is a sidebar, and is placed as a text box is."""
        place = attributes(table.find("{*}tblPr/{*}tblpPr"))
        width = sum(_number(attributes(column).get("w")) for column in table.iterfind("{*}tblGrid/{*}gridCol")) / 20
        if not (place and lines and 0 < width < _SIDEBAR and all(line.text for line in lines)):
            return lines
        x, y = (_number(place.get(f"tblp{axis}")) / 20 for axis in "XY")
        x += 0 if place.get("horzAnchor") == "page" else self._left
        self._boxes.append(
            TextBox(lines, self._page, x, y + (0 if place.get("vertAnchor") == "page" else self._y), width)
        )
        return [self._boxes[-1].anchor]

    def _paragraph(self, node: etree._Element, backed: bool) -> list[Paragraph]:
        style = self._styles.of_paragraph(node)
        # Which shape lies behind which line cannot be known without setting the page. White names and contact
        # lines on a banner are common, and so are white sidebars; a long white passage in the body is not.
        text = "".join(part.text or "" for part in node.iterfind("{*}r/{*}t"))
        on_art = self._has_art and (len(text) < 60 or "@" in text or local_name(node.getparent()) != "body")
        if node.find("{*}r/{*}lastRenderedPageBreak") is not None and self._y > self._top + 50:
            self._page, self._y = self._page + 1, self._top
        backed = backed or on_art or is_filled(style.get("shd", {}))
        lines = self._lines.lines(
            node,
            self._numbers[node],
            lambda run: self._styles.of_run(run, style),
            backed=backed,
            listed=is_listed(style) and not look(style).level,
        )
        anchors = []
        page, y = self._page, self._y
        for content in _within(node, "txbxContent"):
            paragraphs = [line for line in self._blocks(content, backed=self._is_backed(content)) if line.text]
            if paragraphs:
                self._boxes.append(TextBox(paragraphs, page, *self._place(content, y)))
                anchors.append(self._boxes[-1].anchor)
        self._page, self._y = page, y + look(style).size * 1.4 * (1 + len(text) // 95)
        if node.find("{*}pPr/{*}sectPr") is not None or any(
            attributes(br).get("type") == "page" for br in node.iterfind("{*}r/{*}br")
        ):
            self._page, self._y = page + 1, self._top
        return anchors + lines

    def _is_backed(self, content: etree._Element) -> bool:
        """A lone text box without a fill stands on white paper."""
        shapes = sum(1 for root in self._parts.values() for _ in root.iter("{*}wsp", "{*}pic", "{*}background"))
        shape = next(content.iterancestors("{*}wsp"), None)
        return shapes != 1 or shape is None or shape.find("{*}spPr/{*}noFill") is None

    def _place(self, content: etree._Element, line_y: float) -> tuple[float, float, float]:
        """Left edge, top edge and width on the page, in points."""
        x, y, width = 0.0, 0.0, 0.0
        for node in content.iterancestors():
            name = local_name(node)
            frame = node.find("{*}spPr/{*}xfrm" if name == "wsp" else "{*}grpSpPr/{*}xfrm")
            if frame is not None:
                (left, top), (wide, high) = _pair(frame, "off"), _pair(frame, "ext")
                (inner_left, inner_top), (inner_wide, inner_high) = _pair(frame, "chOff"), _pair(frame, "chExt")
                across, down = wide / inner_wide if inner_wide else 1, high / inner_high if inner_high else 1
                grouped = local_name(node.getparent()) != "graphicData"
                x, y = (x - inner_left) * across + left * grouped, (y - inner_top) * down + top * grouped
                width = width * across or wide
            elif name in ("anchor", "inline"):
                width = width or _pair(node, "extent")[0]
                sideways, downward = node.find("{*}positionH"), node.find("{*}positionV")
                x += 0 if attributes(sideways).get("relativeFrom") in ("page", "leftMargin") else self._left
                y += {"page": 0, "topMargin": 0, "margin": self._top}.get(
                    attributes(downward).get("relativeFrom", ""), line_y
                )
                x += {"right": 450 - width, "center": (450 - width) / 2}.get(node.findtext("{*}positionH//{*}align"), 0)
                offsets = (_number(node.findtext(f"{{*}}position{axis}//{{*}}posOffset")) / _EMU for axis in "HV")
                return x + next(offsets), y + next(offsets), width
            elif "margin-left" in (css := node.get("style", "")):  # the older kind of drawing
                lengths = {key: float(value) for key, value in re.findall(r"([\w-]+):(-?\d*\.?\d+)pt", css)}
                x = lengths.get("margin-left", 0) + (0 if "horizontal-relative:page" in css else self._left)
                y = lengths.get("margin-top", 0) + (0 if "vertical-relative:page" in css else line_y)
                return x, y, lengths.get("width", 200)
        return self._left, line_y, 400


def _within(parent: etree._Element, name: str) -> Iterator[etree._Element]:
    """The nearest descendants of that name, through content controls and other wrappers."""
    for node in parent:
        if local_name(node) == name:
            yield node
        elif local_name(node) not in UNREAD:
            yield from _within(node, name)


def _pair(parent: etree._Element, name: str) -> tuple[float, float]:
    values = attributes(parent.find(f"{{*}}{name}"))
    return _number(values.get("x") or values.get("cx")) / _EMU, _number(values.get("y") or values.get("cy")) / _EMU


def _number(text: str | None, default: float = 0.0) -> float:
    return float(text) if text and re.fullmatch(r"\s*-?\d+(?:\.\d+)?\s*", text) else default
