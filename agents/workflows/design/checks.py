"""What code can tell about a page: its contrast, labels and headings, and that it stands alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lxml.html import HtmlElement

from .sandbox import parsed
from .styles import Colour, looks

_MOST_OF_A_KIND = 6
_NEEDS_NO_LABEL = ("hidden", "submit", "reset", "button", "image")
_FETCHING = re.compile(r"@import|url\(\s*+['\"]?+(?!data:|#)", re.I)


def page_faults(html: str) -> list[str]:
    root = parsed(html)
    kinds = (_contrast, _labels, _headings, _outside_parts)
    return [fault for kind in kinds for fault in list(dict.fromkeys(kind(root)))[:_MOST_OF_A_KIND]]


def _contrast(root: HtmlElement) -> Iterator[str]:
    seen = set()
    for element, look in looks(root):
        own = " ".join(" ".join([element.text or "", *(child.tail or "" for child in element)]).split())
        ratio, pair = look.contrast, (look.ink, look.grounds)
        if any(map(str.isalnum, own)) and ratio is not None and ratio < look.needed_contrast and pair not in seen:
            seen.add(pair)
            colours = f"{_hex(look.ink)} on {' to '.join(map(_hex, look.grounds))}"
            shown, needed = int(ratio * 10) / 10, look.needed_contrast
            yield f"“{own[:40]}” is hard to read: {colours} has a contrast of {shown}, and needs {needed}."


def _hex(colour: Colour) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in colour[:3])


def _labels(root: HtmlElement) -> Iterator[str]:
    labels = [label for label in root.iter("label") if label.text_content().strip()]
    named = {label.get("for") for label in labels} - {None}
    for field in root.iter("input", "select", "textarea"):
        labelled = field.get("id") in named or next(field.iterancestors("label"), None) in labels or _has_a_name(field)
        if not labelled and field.get("type", "").lower() not in _NEEDS_NO_LABEL:
            yield f"The field “{(field.get('name') or field.get('placeholder') or field.tag)[:40]}” has no label."
    if any(image.get("alt") is None for image in root.iter("img")):
        yield "A picture has no alt text."
    for control in root.iter("a", "button"):
        if not control.text_content().strip() and not any(map(_has_a_name, control.iter("*"))):
            yield f"A {'link' if control.tag == 'a' else 'button'} has no words."


def _has_a_name(element: HtmlElement) -> bool:
    return any(element.get(name, "").strip() for name in ("aria-label", "aria-labelledby", "title", "alt"))


def _headings(root: HtmlElement) -> Iterator[str]:
    headings = [
        (int(str(h.tag)[1]), " ".join(h.text_content().split())) for h in root.iter(*(f"h{n}" for n in "123456"))
    ]
    if (count := sum(level == 1 for level, _ in headings)) != 1:
        yield f"The page needs one main heading (h1), and has {count}."
    for (before, _), (level, words) in pairwise(headings):
        if level > before + 1:
            yield f"The heading “{words[:40]}” skips from h{before} to h{level}."
    if not all(words for _, words in headings):
        yield "A heading is empty."
    if not (root.findtext(".//title") or "").strip():
        yield "The page has no title."
    if not root.get("lang"):
        yield "The page does not name its language (lang on html)."


def _outside_parts(root: HtmlElement) -> Iterator[str]:
    for element in root.iter("*"):
        if element.tag == "script" or any(
            name.startswith("on") or value.strip().lower().startswith("javascript:") for name, value in element.items()
        ):
            yield "The page has a script. It must work without one."
        source = element.get("href" if element.tag == "link" else "src", "data:")
        css = (element.text or "") if element.tag == "style" else element.get("style", "")
        if not source.startswith("data:") or _FETCHING.search(css):
            yield "The page loads a picture, font or style from another file. It must stand alone."
