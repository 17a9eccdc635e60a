"""A Word file opened for editing. Parts that no edit touches are saved byte for byte."""

import io
import re
import zipfile
from copy import deepcopy
from itertools import chain

from lxml import etree

from ...errors import InputError
from ..word_anchors import Anchor, paragraphs_of
from ..word_markup import (
    MC,
    Element,
    W,
    accept_all,
    free_last_marks,
    has_revisions,
    number_revisions,
    renumber_pictures,
)
from .paragraph import Paragraph, Piece, rejoin_runs

_TEXT_PART = re.compile(r"word/(document|header|footer|footnotes|endnotes)\d*\.xml")
_REVISIONS = (f"{W}ins", f"{W}del")


class WordFile:
    """Opens with the file's pending tracked changes accepted, which is how it was read."""

    def __init__(self, data: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self._members = {name: archive.read(name) for name in archive.namelist()}
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False)
            self._parts = {
                name: etree.fromstring(content, parser)
                for name, content in sorted(self._members.items())
                if _TEXT_PART.fullmatch(name)
            }
        except (zipfile.BadZipFile, etree.XMLSyntaxError) as error:
            raise InputError("Part of your Word file is damaged, so it could not be edited.") from error
        if b"wordprocessingml.document.main" not in self._members.get("[Content_Types].xml", b""):
            raise InputError("Your file is a Word template or has macros, so it could not be edited.")
        self._had_revisions = {name for name, root in self._parts.items() if has_revisions(root)}
        for name in self._had_revisions:
            accept_all(self._parts[name])
        self._twins = [pair for root in self._parts.values() for pair in _fallback_twins(root)]
        if any(not root.tag.startswith(W) for root in self._parts.values()):
            raise InputError("Your Word file is saved as “Strict Open XML”, so it could not be edited.")
        self._paragraphs = {name: list(map(Paragraph, paragraphs_of(root))) for name, root in self._parts.items()}

    def piece_at(self, anchor: str) -> Piece | None:
        found = Anchor.parse(anchor)
        if not found or found.paragraph >= len(self._paragraphs.get(found.part, ())):
            return None
        piece = Piece(self._paragraphs[found.part][found.paragraph], found.start, found.end)
        return piece if piece.text.strip() else None

    @property
    def had_revisions(self) -> bool:
        return bool(self._had_revisions)

    def added_to_text_boxes(self) -> list[str]:
        """The new and reworded lines of the text boxes that now hold more than they did."""
        boxes = [box for root in self._parts.values() for box in root.iter(f"{W}txbxContent")]
        lines = []
        for box in boxes:
            if _length(box, f"{W}ins") > _length(box, f"{W}del"):
                moved = {_text(node) for node in box.iterfind(f"{W}p/{W}pPr/{W}rPr/{W}del/../../..")}
                changed = [Paragraph(node).text.strip() for node in box.iterfind(f"{W}p[{W}ins]")]
                lines += [line for line in changed if line and line not in moved]
        return lines

    def save(self) -> bytes:
        edited = {name: root for name, root in self._parts.items() if has_revisions(root)}
        for paragraph in chain.from_iterable(self._paragraphs.values()):
            if paragraph.is_split:
                rejoin_runs(paragraph.node)
        for root in edited.values():
            for node in {next(mark.iterancestors(f"{W}p"), None) for mark in root.iter(*_REVISIONS)} - {None}:
                rejoin_runs(node)
            free_last_marks(root)
            renumber_pictures(root)
            for control in filter(has_revisions, root.findall(f".//{W}sdt")):
                # On opening, Word would fill a bound content control with its old text.
                for setting in control.iterfind(f"{W}sdtPr"):
                    etree.strip_elements(setting, f"{W}dataBinding", f"{W}showingPlcHdr")
        for box, twin in reversed(self._twins):  # inner boxes first
            if has_revisions(box):
                twin[:] = [deepcopy(child) for child in box]
        number_revisions(self._parts.values())
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self._members.items():
                if name in edited or name in self._had_revisions:
                    content = etree.tostring(self._parts[name], xml_declaration=True, encoding="UTF-8", standalone=True)
                archive.writestr(name, content)
        return file.getvalue()


def _fallback_twins(root: Element) -> list[tuple[Element, Element]]:
    """Word stores each text box twice, the second time for older programs."""
    pairs = []
    for fallback in root.iter(f"{MC}Fallback"):
        twins = list(fallback.iter(f"{W}txbxContent"))
        for box in fallback.getparent().iterfind(f"{MC}Choice//{W}txbxContent"):
            twin = next((twin for twin in twins if _text(twin) == _text(box)), None)
            if twin is not None:
                twins.remove(twin)
                pairs.append((box, twin))
    return pairs


def _text(node: Element) -> str:
    return "".join(node.itertext(f"{W}t", f"{W}delText", with_tail=False))


def _length(box: Element, tag: str) -> int:
    return sum(len(_text(node)) for node in box.iter(tag))
