"""Saved web pages, as HTML or as a single-file archive (MHTML)."""

import email
import html
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

import lxml.html

from ..model import Document
from ..plain import repaired, with_address
from .order import table_order
from .outline import assemble
from .paragraphs import TINY, Look, Paragraph, as_drawn, from_runs, is_pale
from .text import decode

_SKIPPED = frozenset("head script style template noscript svg nav button select textarea iframe dialog del s".split())
_BLOCKS = frozenset(
    "address article aside blockquote body center dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 header "
    "hr li main ol p pre section table td th tr ul summary details".split()
)
_SIZES = {"h1": 24.0, "h2": 17.0, "h3": 13.0}
_POINTS = {"px": 0.75, "pt": 1.0, "em": 11.0, "rem": 12.0, "%": 0.11, "": 1.0}
_UNSEEN = re.compile(
    r"display:none|visibility:hidden|opacity:0(?:\.0\d*)?(?:;|$)|(?:left|top|indent):-\d{4}|(?<!-)color:transparent"
)


def read(data: bytes) -> Document:
    if re.search(rb"(?im)^content-type: multipart/related", data[:4000]):
        part = next(part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        payload = part.get_payload(decode=True)
        data = payload if isinstance(payload, bytes) else b""
    return read_markup(repaired(decode(data)), "html")


def read_markup(markup: str, format: str) -> Document:
    root = lxml.html.document_fromstring(
        (markup + "<p></p>").encode("utf-8", "replace"), lxml.html.HTMLParser(encoding="utf-8")
    )
    if posting := _job_posting(root):
        return read_markup(posting, format)
    page = _Page(root)
    for notice in root.xpath("//body//*[contains(@id, 'cookie') or contains(@class, 'cookie') or @role='navigation']"):
        if len(notice.text_content()) < 1500:
            notice.drop_tree()
    # A site has menus and a footer around its main part. A CV has contact details there.
    main = root.xpath("//main[//nav]|//*[@role='main'][//nav]")
    return assemble(page.paragraphs(main[0] if main else root.body, Look()), format, page.hidden)


def _job_posting(root: Any) -> str | None:
    """Job sites describe the advert for search engines, without the menus and the other vacancies."""
    for script in root.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, AttributeError, TypeError):
            found = json.loads(script.text or "", strict=False)
            for item in found if isinstance(found, list) else found.get("@graph", [found]):
                if "JobPosting" in str(item.get("@type")) and len(item.get("description", "")) > 200:
                    keys = ("description", "responsibilities", "qualifications", "skills", "experienceRequirements")
                    parts = dict.fromkeys(item[key] for key in keys if isinstance(item.get(key), str))
                    body = "".join(
                        f"<div>{part if '<' in part else html.unescape(part).replace(chr(10), '<br>')}</div>"
                        for part in parts
                    )
                    return f"<h1>{html.escape(html.unescape(item.get('title', '')))}</h1>{_employer(item)}{body}"
    return None


def _employer(posting: dict[str, Any]) -> str:
    hiring = posting.get("hiringOrganization")
    name = hiring.get("name") if isinstance(hiring, dict) else hiring
    return f"<div>Employer: {html.escape(html.unescape(name))}</div>" if name and isinstance(name, str) else ""


class _Page:
    def __init__(self, root: Any) -> None:
        self.hidden: list[str] = []
        self._rules: dict[str, str] = defaultdict(str)
        sheet = re.sub(r"(?s)/\*.*?\*/", "", " ".join(style.text or "" for style in root.iter("style")))
        sheet = re.sub(r"@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}", "", sheet)
        self._backdrops = bool(root.xpath("//link[@rel='stylesheet']"))  # what is behind white text is then unknown
        for rule in sheet.split("}"):
            selectors, _, body = rule.rpartition("{")
            for selector in map(str.strip, selectors.split(",")):
                if re.fullmatch(r"\w*(?:[.#][\w-]+)?", selector):
                    self._rules[selector] += ";" + body
                elif "background" in body:
                    self._backdrops = True

    def paragraphs(self, block: Any, look: Look, backed: bool = False, pale: bool = False) -> list[Paragraph]:
        found: list[Paragraph] = []
        runs: list[tuple[str, Look]] = []

        def flush() -> None:
            found.extend(from_runs(runs))
            runs.clear()

        def add(text: str | None, look: Look, unseen: bool, lines: bool) -> None:
            if text and unseen:
                self.hidden.append(text)
            elif text:
                runs.append((text if lines else re.sub(r"\s+", " ", text), look))

        def visit(node: Any, look: Look, backed: bool, pale: bool, lines: bool) -> None:
            if not isinstance(node.tag, str) or node.tag in _SKIPPED:
                return
            css = self._css(node)
            if _UNSEEN.search(css) or node.get("hidden") is not None:
                self.hidden.append(node.text_content())
                return
            look = _look(node, css, look)
            fills = re.findall(r"background(?:-color|-image)?:([^;]+)", css) or [node.get("bgcolor", "white")]
            backed = backed or not (is_pale(_hex(fills[-1])) or fills[-1] in ("none", "transparent"))
            if colours := re.findall(r"(?<!-)color:([^;]+)", css) or node.xpath("self::font/@color"):
                pale = is_pale(_hex(colours[-1]))
            unseen = look.size < TINY or (pale and not backed and not self._backdrops)
            lines = lines or node.tag == "pre" or bool(re.search("white-space:pre", css))
            is_block = node.tag in _BLOCKS or "display:block" in css
            if is_block:
                flush()
            start, first_run = len(found), len(runs)
            if node.tag == "table":
                rows = node.xpath("tr|*/tr")
                found.extend(
                    table_order(
                        [
                            [
                                self.paragraphs(cell, look, backed or "background" in self._css(row))
                                for cell in row.xpath("td|th")
                            ]
                            for row in rows
                        ]
                    )
                )
                return
            side_by_side = "display:flex" in css and "column" not in css and not (node.text or "").strip()
            if (
                side_by_side
                and is_block
                and len(node) > 1
                and all(child.tag in _BLOCKS and not (child.tail or "").strip() for child in node)
            ):
                found.extend(table_order([[self.paragraphs(child, look, backed, pale) for child in node]]))
                return
            add(as_drawn(node.text or "", _font(node, css)), look, unseen, lines)
            for child in node:
                visit(child, look, backed, pale, lines)
                if not (child.tail or "").strip() and _set_apart(child, css):
                    runs.append(("\t", look))
                add(child.tail, look, unseen, lines)
            if node.tag == "br":
                runs.append(("\n", look))
            elif node.tag == "a" and len(found) == start and runs[first_run:]:
                label = "".join(text for text, _ in runs[first_run:])
                runs.append((with_address(label, node.get("href", ""))[len(label) :], replace(look, link="")))
            if is_block:
                flush()
            is_card = len(found) > start + 2 and node.find("div") is not None  # a whole job as one item
            if node.tag == "li" and found[start:] and not found[start].look.level and not is_card:
                found[start].bullet = True

        visit(block, look, backed, pale, False)
        flush()
        return found

    def _css(self, node: Any) -> str:
        names = [f".{name}" for name in node.get("class", "").split()] + [f"#{node.get('id')}"]
        selectors = [node.tag, *names, *(node.tag + name for name in names)]
        css = ";".join([*(self._rules.get(selector, "") for selector in selectors), node.get("style", "")])
        css = re.sub(r"\s+|!important", "", css.lower())
        shown = re.findall(r"display:([\w-]+)", css)
        return css.replace("display:none", "") if shown and shown[-1] != "none" else css


def _look(node: Any, css: str, outer: Look) -> Look:
    look = outer
    if re.fullmatch(r"h[1-6]", node.tag):
        look = Look(_SIZES.get(node.tag, 11.0), bold=True, level=int(node.tag[1]), link=outer.link)
    elif node.tag in ("b", "strong", "th") or re.search("font-weight:(?:bold|[6-9]00)", css):
        look = replace(look, bold=True)
    if node.tag == "a":
        look = replace(look, link=node.get("href", "").strip())
    if sizes := re.findall(r"font-size:(\d*\.?\d+)(px|pt|r?em|%|(?=;|$))", css):
        look = replace(look, size=float(sizes[-1][0]) * _POINTS[sizes[-1][1]])
    return replace(look, style=node.get("class", "")) if node.tag in _BLOCKS and not look.level else look


def _font(node: Any, css: str) -> str:
    return "".join(re.findall(r"font-family:([^;,]+)", css)[-1:]) or str(node.get("face", ""))


def _hex(colour: str) -> str:
    channels = re.match(r"rgba?\((\d+),(\d+),(\d+)", colour)
    return "".join(f"{int(channel):02x}" for channel in channels.groups()) if channels else colour


def _set_apart(child: Any, outer_css: str) -> bool:
    """Whether a style sheet puts space after this element, where the markup has none."""
    following = child.getnext()
    if following is None or not isinstance(child.tag, str) or not isinstance(following.tag, str):
        return False
    seam = child.text_content()[-2:] + "\0" + following.text_content()[:2]
    styled = child.get("class") or following.get("class")
    return "display:flex" in outer_css or bool(styled and re.search(r"\w[a-z)]\0(?:[A-Z]\w|\d\d)|\d\d\0\d ", seam))
