"""Turns blocks into the rows that a page shows: dates set apart, labels in bold, addresses as links."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..model import Block
from .periods import split_dates

PROSE = "prose"  # the section of blocks that are a letter's or an article's paragraphs, not a CV's lines
CONTACT_WIDTH = 90  # short contact lines share a row of up to this many characters

LINK = re.compile(
    r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?:https?://|\bwww\.|\b(?:linkedin|github|gitlab|xing)\.com/)[\w./%#?=&~+@:-]{0,300}[\w/]",
    re.ASCII,
)
LABEL = re.compile(r"[^:：,，.]{2,30}(?::(?= )|：)")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Subtitle(Block):
    """An entry line that goes on from the one above it, such as the employer under a job title."""


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    link: str | None = None


@dataclass(frozen=True)
class Row:
    kind: str  # a block's kind, "subtitle" or "prose"
    spans: tuple[Span, ...]
    dates: str = ""
    keep_with_next: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def writable(text: str) -> str:
    """The text without the control characters that XML and PDF forbid."""
    return _UNWRITABLE.sub("", text.replace("\x0b", " ").replace("\x0c", " "))


def lay_out(blocks: Sequence[Block]) -> list[Row]:
    rows: list[Row] = []
    for row in _contacts_first([_row(block) for block in blocks]):
        if not row.text and not row.dates:
            continue
        if rows and (shared := _on_one_row(rows[-1], row)):
            rows[-1] = shared
        else:
            rows.append(row if row.text else Row(row.kind, (Span(row.dates),)))
    for index, (row, following) in enumerate(pairwise(rows)):
        heads_more = row.kind in ("entry", "subtitle") and following.kind in ("subtitle", "bullet", "text")
        if row.kind == "heading" or heads_more:
            rows[index] = replace(row, keep_with_next=True)
    return rows


def title_of(rows: Sequence[Row]) -> str:
    return next((row.text for row in rows if row.kind == "name"), "")[:200]


def _row(block: Block) -> Row:
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", writable(block.text))).strip()
    if block.kind == "entry":
        words, dates = split_dates(text)
        return Row("subtitle" if isinstance(block, Subtitle) else "entry", _linked(words), dates)
    if block.kind == "text" and block.section == PROSE:
        return Row("prose", _linked(text))
    if block.kind in ("text", "bullet") and block.section == "skills" and (label := LABEL.match(text)):
        return Row(block.kind, (Span(label[0], bold=True), *_linked(text[label.end() :])))
    is_tagline = block.kind == "text" and block.section == "header" and len(text) < CONTACT_WIDTH
    return Row("contact" if is_tagline else block.kind, _linked(text))


def _contacts_first(rows: list[Row]) -> list[Row]:
    """A sidebar's contact details can be read after an opening paragraph. On one column they belong under the name."""
    end = next((index for index, row in enumerate(rows) if row.kind in ("heading", "entry")), 0)
    return sorted(rows[:end], key=lambda row: row.kind not in ("name", "contact")) + rows[end:]


def _on_one_row(above: Row, row: Row) -> Row | None:
    if above.kind in ("entry", "subtitle") and row.kind == "subtitle" and not row.text and not above.dates:
        return replace(above, dates=row.dates)
    both_details = all(r.kind == "contact" and re.search(r"[@\d/]", r.text) for r in (above, row))
    if both_details and len(above.text) + len(row.text) < CONTACT_WIDTH:
        return replace(above, spans=(*above.spans, Span(" | "), *row.spans))
    return None


def _linked(text: str) -> tuple[Span, ...]:
    spans, position = [], 0
    for found in LINK.finditer(text):
        scheme = "mailto:" if found["email"] else "" if found[0].startswith("http") else "https://"
        spans += [Span(text[position : found.start()]), Span(found[0], link=scheme + found[0])]
        position = found.end()
    return tuple(span for span in (*spans, Span(text[position:])) if span.text)
