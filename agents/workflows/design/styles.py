"""Works out the colours and size of a page's text from its own CSS, without a browser.

It follows the cascade, inheritance and variables. Rules for other screens or states, such as hovering, are left out.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

Colour = tuple[float, float, float, float]  # red, green, blue and opacity, each 0 to 1

_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*(?:\([^()]*\))?[^()]*))?\)")
_LENGTH = re.compile(r"(\d*\.?\d+)(px|pt|rem|em|%)")
_LONGEST_VALUE = 2000
_BROWSER = """
a[href] {color: #00e} button {color: #000; background: #efefef} input, textarea, select {color: #000; background: #fff}
h1 {font-size: 2em} h2 {font-size: 1.5em} h3 {font-size: 1.17em} h1, h2, h3, h4, b, strong, th {font-weight: bold}
head, script, style, template, svg, [hidden] {display: none}
"""


@dataclass(frozen=True)
class Look:
    """`grounds` has each colour of a gradient, and is empty over a picture, whose colours are unknown."""

    ink: Colour = (0, 0, 0, 1)
    grounds: tuple[Colour, ...] = ((1, 1, 1, 1),)
    pixels: float = 16
    bold: bool = False
    opacity: float = 1
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def contrast(self) -> float | None:
        """The worst ratio, as WCAG 2 defines it."""
        ink = (*self.ink[:3], self.ink[3] * self.opacity)
        pairs = (sorted((_luminance(_over(ink, ground)), _luminance(ground))) for ground in self.grounds)
        return min(((light + 0.05) / (dark + 0.05) for dark, light in pairs), default=None)

    @property
    def needed_contrast(self) -> float:
        return 3 if self.pixels >= 24 or (self.bold and self.pixels >= 18.66) else 4.5


def looks(root: Any) -> Iterator[tuple[Any, Look]]:
    """Each element that is shown, with its look."""
    matchers = _matcher(_BROWSER), _matcher("\n".join(style.text or "" for style in root.iter("style")))
    pending = [(cssselect2.ElementWrapper.from_html_root(root), Look())]
    while pending:
        wrapper, inherited = pending.pop()
        found = [
            item for matcher in matchers for *_, pseudo, own in matcher.match(wrapper) if not pseudo for item in own
        ]
        found += _declarations(wrapper.etree_element.get("style", ""))
        values = {name: value for name, value, _ in sorted(found, key=lambda item: item[2])}
        if values.get("display") != "none":
            yield wrapper.etree_element, (look := _look(values, inherited))
            pending += [(child, look) for child in reversed(list(wrapper.iter_children()))]


def _matcher(css: str) -> Any:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, _declarations(rule.content))
            except cssselect2.SelectorError:
                continue
    return matcher


def _declarations(css: Any) -> list[tuple[str, str, bool]]:
    same = {"background-color": "background", "font": "font-size"}
    return [
        (same.get(item.lower_name, item.name), tinycss2.serialize(item.value).strip(), item.important)
        for item in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
        if item.type == "declaration"
    ]


def _look(values: dict[str, str], parent: Look) -> Look:
    variables = parent.variables | {name: value for name, value in values.items() if name.startswith("--")}

    def value(name: str) -> str:
        text = values.get(name, "")
        for _ in range(4):  # a variable may name another
            text = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or ""), text[:_LONGEST_VALUE])
        return text[:_LONGEST_VALUE]

    painted = f"{value('background')} {value('background-image')}"
    grounds = parent.grounds
    if "url(" in painted or "text" in (values.get("background-clip"), values.get("-webkit-background-clip")):
        grounds = ()
    elif colours := list(_colours(tinycss2.parse_component_value_list(painted))):
        solid = tuple(colour for colour in colours if colour[3] == 1)
        grounds = tuple(dict.fromkeys(_over(c, ground) for c in colours for ground in solid or parent.grounds))[:8]
    pixels = parent.pixels
    if size := _LENGTH.search(value("font-size")):
        pixels = float(size[1]) * {"px": 1, "pt": 4 / 3, "rem": 16, "em": pixels, "%": pixels / 100}[size[2]]
    weight, opacity = value("font-weight"), value("opacity")
    # An opacity of 0 is where an animation starts, or hides the text altogether.
    faded = float(opacity) if re.fullmatch(r"0?\.\d+", opacity) else 1
    return Look(
        ink=next(_colours(tinycss2.parse_component_value_list(value("color"))), parent.ink),
        grounds=grounds,
        pixels=pixels,
        bold=weight in ("bold", "bolder", "700", "800", "900") if weight else parent.bold,
        opacity=parent.opacity * (faded or 1),
        variables=variables,
    )


def _colours(tokens: Iterable[Any]) -> Iterator[Colour]:
    for token in tokens:
        if token.type == "function" and token.lower_name.endswith("gradient"):
            yield from _colours(token.arguments)
        elif (colour := parse_color(token)) is not None and not isinstance(colour, str):
            try:
                red, green, blue = (min(max(part or 0, 0), 1) for part in colour.to("srgb").coordinates)
            except NotImplementedError:
                continue
            yield red, green, blue, colour.alpha


def _over(top: Colour, ground: Colour) -> Colour:
    red, green, blue = (top[part] * top[3] + ground[part] * (1 - top[3]) for part in range(3))
    return red, green, blue, 1


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
