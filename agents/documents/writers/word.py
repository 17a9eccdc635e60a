"""A new Word file with real styles and a real list, so that it stays easy to edit."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from ..model import Block
from .layout import Row, lay_out, title_of
from .spans import Span, runs_right_to_left
from .templates import Paper, Template

_STYLES = {
    "name": "Title",
    "title": "Headline Alone",
    "headline": "Subtitle",
    "contact": "Contact",
    "note": "Note",
    "heading": "Heading 1",
    "entry": "Entry",
    "subtitle": "Entry Detail",
    "bullet": "List Bullet",
    "text": "Normal",
    "prose": "Body Text",
}


def write_word(blocks: Sequence[Block], language: str, template: Template, paper: Paper) -> bytes:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Pt(paper.width), Pt(paper.height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(template.margin)
    _define_styles(document.styles, template, language)
    rows = lay_out(blocks)
    # Looking a style up by its name is slow, so it is done once.
    style_ids = {kind: document.styles[name].style_id for kind, name in _STYLES.items()}
    for above, row in zip((None, *rows), rows, strict=False):
        paragraph = document.add_paragraph()
        paragraph._p.style = style_ids[row.kind]
        if above and above.kind in ("contact", "headline", "title") and row.kind == "text":
            paragraph.paragraph_format.space_before = Pt(10 * template.air)
        _fill(paragraph, row)
    _describe(document, title_of(rows))
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _fill(paragraph: Any, row: Row) -> None:
    if row.keep_with_next:
        paragraph.paragraph_format.keep_with_next = True
    if row.right_to_left:
        paragraph._p.get_or_add_pPr().insert_element_before(_element("bidi"), "w:spacing", "w:ind", "w:jc")
    for span in (part for whole in row.spans for part in _by_direction(whole)):
        run = paragraph.add_run(span.text, "Strong" if span.bold else None)
        run.font.rtl = runs_right_to_left(span.text) or None
        if span.link:
            target = paragraph.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            link = OxmlElement("w:hyperlink", {qn("r:id"): target})
            paragraph._p.append(link)
            link.append(run._r)


def _by_direction(span: Span) -> list[Span]:
    """Word orders text run by run, so words in Latin letters need runs of their own."""
    if not runs_right_to_left(span.text):
        return [span]
    parts = re.split(r"([A-Za-z](?:[ -~]*[A-Za-z0-9+#])?)", span.text)
    return [replace(span, text=part) for part in parts if part]


def _define_styles(styles: Any, look: Template, language: str) -> None:
    def define(kind: str, size: float, colour: str, *, bold: bool = False, before: float = 0, after: float = 0) -> Any:
        name = _STYLES[kind]
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The library's defaults carry theme fonts and borders, which would win over ours.
        for default in style.element.xpath(
            "w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:pPr/w:numPr[not(w:numId)]"
        ):
            default.getparent().remove(default)
        if kind != "text":
            style.base_style = styles["Normal"]
        style.quick_style = True
        style.font.name, style.font.size, style.font.bold = look.word_font, Pt(size), bold
        style.element.rPr.rFonts.set(qn("w:eastAsia"), look.word_chinese_font)
        style.font.color.rgb = RGBColor.from_string(colour)
        style.paragraph_format.space_before = Pt(before * look.air)
        style.paragraph_format.space_after = Pt(after * look.air)
        return style

    size = look.word_size
    normal = define("text", size, "000000", after=3)
    normal.paragraph_format.line_spacing = 0.85 + 0.25 * look.air
    normal.paragraph_format.widow_control = True
    if len(language) == 2:
        normal.element.rPr.append(
            _element("lang", **({"eastAsia": "zh-CN"} if language == "zh" else {"val": language}))
        )
    define("prose", size, "000000", after=9)
    define("bullet", size, "000000", after=2.5)
    for style in (
        define("name", look.name_size, look.accent, bold=True, after=3),
        define("title", round(look.name_size * 0.72), look.accent, bold=True, after=3),
        define("headline", look.heading_size, look.accent, after=3),
        define("contact", size, look.muted),
    ):
        style.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER if look.centred else None
    _mark_heading(define("heading", look.heading_size, look.accent, bold=True, before=14, after=5), look)
    define("entry", size, "000000", before=7, after=1)
    define("subtitle", size, look.muted, after=2.5)
    define("note", size, look.muted, before=10)


def _mark_heading(style: Any, look: Template) -> None:
    if look.heading_mark == "band":
        mark = _element("shd", val="clear", color="auto", fill=look.tint)
    else:
        mark = _element("pBdr")
        colour = look.accent if look.heading_mark == "rule" else look.tint
        mark.append(_element("bottom", val="single", sz="6", space="1", color=colour))
    style.element.pPr.find(qn("w:spacing")).addprevious(mark)  # Word insists on the schema's order


def _describe(document: Any, name: str) -> None:
    """Replaces what the library's blank document says about itself."""
    properties = document.core_properties
    properties.title = properties.author = properties.last_modified_by = name
    properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    for key, relation in list(document.part.package.rels.items()):
        if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            del document.part.package.rels[key]
    for compatibility in document.settings.element.findall(qn("w:compat")):
        compatibility.clear()  # or Word opens the file in "Compatibility Mode"
        uri = "http://schemas.microsoft.com/office/word"
        compatibility.append(_element("compatSetting", name="compatibilityMode", uri=uri, val="15"))


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
