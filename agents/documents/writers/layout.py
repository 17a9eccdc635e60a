"""Turns blocks into the rows that a page shows: dates set apart, labels in bold, addresses as links."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ..model import Block
from ..periods import split_dates
from ..plain import NAME_LABEL, breadth

PROSE = "prose"  # the section of blocks that are a letter's or an article's paragraphs, not a CV's lines
CONTACT_WIDTH = 90  # short contact lines share a row of up to this many characters

LINK = re.compile(
    r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?:https?://|\bwww\.|\b(?:linkedin|github|gitlab|xing)\.com/)[\w./%#?=&~+@:-]{0,300}[\w/]",
    re.ASCII,
)
LABEL = re.compile(r"[^:：,，.]{2,30}(?::(?= )|：)")
_CONTACT_HEADING = re.compile(r"(?i)[ck]onta[ck]t|get in touch|联系")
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
    groups: list[list[Row]] = []  # the lines that head an entry; any other row is alone
    for row in map(_row, _run_on(_contacts_first(blocks))):
        if not row.text and not row.dates:
            continue
        if groups and row.kind == "subtitle" and groups[-1][0].kind == "entry":
            groups[-1].append(row)
        elif groups and (shared := _on_one_row(groups[-1][-1], row)):
            groups[-1][-1] = shared
        else:
            groups.append([row])
    rows = [row for group in groups for row in _dates_on_top(group)]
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
    return Row("contact" if _is_tagline(block) else block.kind, _linked(text))


def _contacts_first(blocks: Sequence[Block]) -> list[Block]:
    """A form, a sidebar or a footer may give the name and contact details anywhere. On one column they go on top."""
    top: list[Block] = []
    rest: list[Block] = []
    heading: Block | None = None
    for block in blocks:
        heading = block if block.kind == "heading" else heading
        in_details = heading is not None and heading.section == block.section == "header"
        if block.kind == "name":
            top[:0] = _name_alone(block)
        elif heading and in_details and _CONTACT_HEADING.match(heading.text):
            top += [] if block is heading else [block]
        elif not in_details and (block.kind == "contact" or _is_tagline(block)):
            top.append(block)
        else:
            rest.append(block)
    return top + rest


def _name_alone(block: Block) -> list[Block]:
    """The name without a form's label, and what else shared its row."""
    labelled = NAME_LABEL.match(block.text)
    name, _, more = (labelled[1] if labelled else block.text).partition(" | ")
    return [replace(block, text=name), Block("contact", more, block.section)]


def _is_tagline(block: Block) -> bool:
    return block.kind == "text" and block.section == "header" and len(block.text) < CONTACT_WIDTH


def _run_on(blocks: Sequence[Block]) -> Iterator[Block]:
    """A sidebar's list of single skills would leave most of a wide page empty, so it is set as one line."""
    for (section, is_terse), group in groupby(blocks, lambda block: (block.section, _is_terse(block))):
        own = list(group)
        if is_terse and section in ("skills", "interests") and len(own) > 4:
            yield replace(own[0], text=", ".join(block.text for block in own))
        else:
            yield from own


def _is_terse(block: Block) -> bool:
    return (
        block.kind in ("text", "bullet") and breadth(block.text) < 30 and not re.search(r"[,:：，|]|[.。]$", block.text)
    )


def _dates_on_top(rows: Sequence[Row]) -> list[Row]:
    """One entry's head, with its dates beside its first words, wherever the upload had them."""
    dates = [row.dates for row in rows if row.dates]
    worded = [row for row in rows if row.text and not (row.dates and row.text.casefold().rstrip(":") == "dates")]
    town_first = not rows[0].text and len(worded) > 2  # a margin's dates and town, read before the title and employer
    if len(dates) != 1 or not worded or town_first:
        return [row if row.text else Row(row.kind, (Span(row.dates),)) for row in rows]
    return [replace(worded[0], kind=rows[0].kind, dates=dates[0]), *(replace(row, dates="") for row in worded[1:])]


def _on_one_row(above: Row, row: Row) -> Row | None:
    if above.kind != "contact" or row.kind != "contact":
        return None
    if above.text.endswith((":", "：")):
        return replace(above, spans=(*above.spans, Span(" "), *row.spans))
    if re.search(r"[@\d/]", above.text) and len(above.text) + len(row.text) < CONTACT_WIDTH:
        return replace(above, spans=(*above.spans, Span(" | "), *row.spans))
    return None


def _linked(text: str) -> tuple[Span, ...]:
    spans, position = [], 0
    for found in LINK.finditer(text):
        scheme = "mailto:" if found["email"] else "" if found[0].startswith("http") else "https://"
        spans += [Span(text[position : found.start()]), Span(found[0], link=scheme + found[0])]
        position = found.end()
    return tuple(span for span in (*spans, Span(text[position:])) if span.text)
