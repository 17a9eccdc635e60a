"""A line as stretches of plain, bold and linked words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from ..model import Link

LINK = re.compile(
    r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?:https?://|\bwww\.|\b(?:linkedin|github|gitlab|xing)\.com/)[\w./%#?=&~+@:-]{0,300}[\w/]",
    re.ASCII,
)
_SAFE = re.compile(r"(?i)(?:https?://|mailto:|tel:)\S{1,2000}")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    link: str | None = None


def writable(text: str) -> str:
    """The text without the control characters that XML and PDF forbid."""
    return _UNWRITABLE.sub("", text.replace("\x0b", " ").replace("\x0c", " "))


def tidy(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", writable(text))).strip()


def safe_links(links: Iterable[Link]) -> list[Link]:
    """Those that lead to a web page, an email or a call, and not to a script or a file."""
    return [
        Link(tidy(link.text), quote(writable(link.url), safe="%/:?#[]@!$&'()*+,;=~"))
        for link in dict.fromkeys(links)
        if _SAFE.fullmatch(link.url)
    ]


def address(link: Link) -> str:
    """As it is printed."""
    return re.sub(r"(?i)^(?:mailto:|tel:|https?://(?:www\.)?)", "", link.url).rstrip("/")


def linked(text: str, links: Iterable[Link] = ()) -> tuple[Span, ...]:
    """Each link lies behind its words. Where those are gone, its address is printed at the end."""
    spans = [Span(text)]
    for link in safe_links(links):
        if not any(_put(spans, words, link.url) for words in (link.text, address(link)) if words):
            spans += [] if any(span.link == link.url for span in spans) else _printed(link)
    return tuple(part for span in spans for part in ([span] if span.link else _typed_out(span.text)) if part.text)


def in_bold(spans: Sequence[Span], length: int) -> tuple[Span, ...]:
    """With the first `length` characters in bold."""
    parts: list[Span] = []
    for span in spans:
        parts += [replace(span, text=span.text[:length], bold=True), replace(span, text=span.text[length:])]
        length = max(0, length - len(span.text))
    return tuple(part for part in parts if part.text)


def runs_right_to_left(text: str) -> bool:
    """By most of its words, as the first may well be a product's name in Latin letters."""
    if text.isascii():
        return False
    directions = [unicodedata.bidirectional(letter) for letter in re.findall(r"\b\w", text)]
    return directions.count("R") + directions.count("AL") >= max(1, directions.count("L"))


def _put(spans: list[Span], words: str, url: str) -> bool:
    for index, span in enumerate(spans):
        if not span.link and words in span.text:
            before, _, after = span.text.partition(words)
            spans[index : index + 1] = [Span(before), Span(words, link=url), Span(after)]
            return True
    return False


def _printed(link: Link) -> list[Span]:
    return [Span(" ("), Span(address(link), link=link.url), Span(")")]


def _typed_out(text: str) -> list[Span]:
    spans, position = [], 0
    for found in LINK.finditer(text):
        scheme = "mailto:" if found["email"] else "" if found[0].startswith("http") else "https://"
        spans += [Span(text[position : found.start()]), Span(found[0], link=scheme + found[0])]
        position = found.end()
    return [*spans, Span(text[position:])]
