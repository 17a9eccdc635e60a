"""OpenDocument text, as LibreOffice saves it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from ..model import Document
from ..plain import PAGE_NUMBER, with_address
from .archive import attributes, local_name, xml_parts
from .boxes import TextBox, with_boxes
from .order import table_order
from .outline import assemble
from .paragraphs import TINY, Look, Paragraph, as_drawn, from_runs, is_pale

_SKIPPED = frozenset("tracked-changes annotation note sequence-decls title desc image forms binary-data".split())
_SHAPES = frozenset("frame custom-shape rect g".split())
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_POINTS = {"pt": 1.0, "in": 72.0, "cm": 28.35, "mm": 2.835}
Properties = dict[str, str]


def read(data: bytes) -> Document:
    parts = xml_parts(data, r"(?:content|styles)\.xml")
    reader = _Reader(list(parts.values()))

    def margins(name: str) -> list[Paragraph]:
        areas = [area for root in parts.values() for area in root.iter(f"{{*}}{name}", f"{{*}}{name}-first")]
        lines = {line.text: line for area in areas for line in reader.blocks(area)}
        return [
            replace(line, margin=True)
            for line in lines.values()
            if not PAGE_NUMBER.search(line.text) or "@" in line.text
        ]

    body = with_boxes(reader.blocks(parts["content.xml"].find("{*}body")), reader.boxes)
    return assemble(margins("header") + body + margins("footer"), "odt", reader.hidden)


def _points(length: str, default: float = 0.0) -> float:
    match = re.fullmatch(r"(-?\d*\.?\d+)(pt|in|cm|mm)", length)
    return float(match[1]) * _POINTS[match[2]] if match else default


class _Reader:
    def __init__(self, roots: list[etree._Element]) -> None:
        self.hidden: list[str] = []
        self.boxes: list[TextBox] = []
        self._styles: dict[str, Properties] = {}
        for root in reversed(roots):  # the content's own styles win
            for style in root.iter("{*}style"):
                self._styles[attributes(style).get("name", "")] = {
                    key: value for node in style.iter() for key, value in attributes(node).items()
                }
        fills = [
            style.get(key, "white") for style in self._styles.values() for key in ("background-color", "fill-color")
        ]
        self._has_fills = any(not is_pale(fill) and fill != "transparent" for fill in fills)

    def blocks(self, parent: etree._Element) -> list[Paragraph]:
        found: list[Paragraph] = []
        for node in parent:
            name = local_name(node)
            if name in ("p", "h"):
                level = int(attributes(node).get("outline-level", 1)) if name == "h" else 0
                first_box = len(self.boxes)
                found += from_runs(list(self._runs(node, {}, level)), local_name(parent) == "list-item" and not level)
                for box in self.boxes[first_box:]:
                    found.append(box.anchor)
            elif name == "table":
                rows = node.xpath("*[local-name()='table-row']|*/*[local-name()='table-row']")
                found += table_order([[self.blocks(cell) for cell in row] for row in rows])
            elif name in _SHAPES:
                first_box = len(self.boxes)
                self._shape(node)
                found += [box.anchor for box in self.boxes[first_box:]]
            elif name not in _SKIPPED:
                found += self.blocks(node)
        return found

    def _shape(self, node: etree._Element) -> None:
        place = attributes(node)
        paragraphs = [paragraph for paragraph in self.blocks(node) if paragraph.text]
        if paragraphs:
            x, y, width = (_points(place.get(key, "")) for key in ("x", "y", "width"))
            self.boxes.append(TextBox(paragraphs, int(place.get("anchor-page-number", 1)), x, y, width or 200))

    def _runs(self, node: etree._Element, outer: Properties, level: int) -> Iterator[tuple[str, Look]]:
        style = outer | self._style(attributes(node).get("style-name", ""))
        size = _points(style.get("font-size", ""), 24.0 - 4 * min(level, 3) if level else 11.0)
        if local_name(node) == "a":
            style["link"] = attributes(node).get("href", "")
        look = Look(size, style.get("font-weight") == "bold", style.get("color", ""), level, style.get("link", ""))
        unseen = (
            style.get("display") == "none" or size < TINY or (is_pale(style.get("color", "")) and not self._has_fills)
        )
        for child in (None, *node):
            name = "" if child is None else local_name(child)
            if name in _SPACES:
                yield _SPACES[name], look
            elif name in _SHAPES:
                self._shape(child)
            elif child is not None and name not in _SKIPPED:
                runs = list(self._runs(child, style, level))
                label = "".join(text for text, _ in runs)
                yield from (*runs, (with_address(label, attributes(child).get("href", ""))[len(label) :], look))
            text = re.sub(r"\s+", " ", (node.text if child is None else child.tail) or "")
            if unseen:
                self.hidden.append(text)
            else:
                yield as_drawn(text, style.get("font-name", "") + style.get("font-family", "")), look

    def _style(self, name: str, depth: int = 0) -> Properties:
        own = self._styles.get(name, {})
        parent = own.get("parent-style-name")
        inherited = self._style(parent, depth + 1) if parent and depth < 10 else {}
        return inherited | {key: value for key, value in own.items() if not value.endswith("%")}
