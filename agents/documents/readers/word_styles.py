"""How text in a Word file looks, once its styles are followed."""

import re

from lxml import etree

from .archive import attributes, local_name
from .paragraphs import TINY, Look, is_pale

Properties = dict[str, dict[str, str]]


class Styles:
    def __init__(self, root: etree._Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attributes(style).get("styleId", ""): style for style in styles}
        self._resolved: dict[str, Properties] = {}
        self._defaults = _own(None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._normal = next(
            (
                name
                for name, style in self._styles.items()
                if attributes(style).get("default") == "1" and attributes(style).get("type") == "paragraph"
            ),
            "",
        )

    def of_paragraph(self, paragraph: etree._Element) -> Properties:
        own = _own(paragraph.find("{*}pPr"))
        return self._defaults | self._named(own.get("pStyle", {}).get("val", self._normal)) | own

    def of_run(self, run: etree._Element, paragraph: Properties) -> Properties:
        own = _own(run.find("{*}rPr"))
        return paragraph | self._named(own.get("rStyle", {}).get("val", "")) | own

    def shades(self, table: etree._Element) -> bool:
        style = self._styles.get(attributes(table.find("{*}tblPr/{*}tblStyle")).get("val", ""))
        shading = [*table.findall("{*}tblPr/{*}shd"), *([] if style is None else style.iter("{*}shd"))]
        return any(is_filled(attributes(shade)) for shade in shading)

    def _named(self, name: str) -> Properties:
        if name not in self._resolved:
            self._resolved[name] = {}  # styles may be based on one another in a circle
            if (style := self._styles.get(name)) is not None:
                base = self._named(attributes(style.find("{*}basedOn")).get("val", ""))
                self._resolved[name] = base | _own(style.find("{*}pPr")) | _own(style.find("{*}rPr"))
        return self._resolved[name]


def look(properties: Properties) -> Look:
    level = int(_number(properties, "outlineLvl", 9))
    colour = properties.get("color", {}).get("val", "auto").replace("000000", "auto")
    return Look(_number(properties, "sz", 22) / 2, _is_on(properties, "b"), colour, level + 1 if level < 9 else 0)


def is_listed(properties: Properties) -> bool:
    return _number(properties, "numId", 0) != 0


def is_hidden(properties: Properties, backed: bool) -> bool:
    """`backed` says that something coloured lies behind the paragraph."""
    colour, shading = properties.get("color", {}).get("val", ""), properties.get("shd", {})
    backed = backed or is_filled(shading) or properties.get("highlight", {}).get("val", "none") not in ("none", "white")
    camouflaged = (is_pale(colour) and not backed) or (len(colour) == 6 and colour == shading.get("fill"))
    return camouflaged or _is_on(properties, "vanish") or _number(properties, "sz", 22) / 2 < TINY


def is_in_pictures(properties: Properties) -> bool:
    """Whether the font draws arrows and ticks in place of letters."""
    fonts = properties.get("rFonts", {})
    return bool(re.search("(?i)w(?:ing|eb)dings|dingbats", fonts.get("ascii") or fonts.get("hAnsi", "")))


def is_filled(shading: dict[str, str]) -> bool:
    fill = shading.get("color" if shading.get("val") == "solid" else "fill", "auto")
    return fill != "auto" and not is_pale(fill)


def _own(element: etree._Element | None) -> Properties:
    children = [] if element is None else [*element, *element.findall("{*}numPr/{*}numId")]
    return {local_name(child): attributes(child) for child in children}


def _is_on(properties: Properties, name: str) -> bool:
    return name in properties and properties[name].get("val") not in ("0", "false", "off")


def _number(properties: Properties, name: str, default: float) -> float:
    try:
        return float(properties[name]["val"])
    except (KeyError, ValueError):
        return default
