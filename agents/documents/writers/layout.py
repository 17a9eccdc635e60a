"""Turns blocks into the rows that a page shows. Each row is one run of text, so software reads it in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ..model import Block, Head
from ..plain import NAME_LABEL, breadth, ends_sentence
from .heads import head_rows
from .spans import LINK, Span, in_bold, linked, runs_right_to_left, tidy

__all__ = ["LABEL", "LINK", "PROSE", "Row", "lay_out", "title_of"]

PROSE = "prose"  # the section of blocks that are a letter's or an article's paragraphs, not a CV's lines
CONTACT_WIDTH = 90  # short contact lines share a row of up to this many characters
LABEL = re.compile(r"[^:：,，.]{2,45}(?::(?= |$)|：)")

_CONTACT_HEADING = re.compile(r"(?i)[ck]onta[ck]t|get in touch|联系")
_TERSE = 45  # characters in a skill that needs no line of its own
_APART = " | "


@dataclass(frozen=True)
class Row:
    kind: str  # a block's kind, "subtitle", "prose" or "note"
    spans: tuple[Span, ...]
    keep_with_next: bool = False
    right_to_left: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def lay_out(blocks: Sequence[Block]) -> list[Row]:
    groups: list[list[Block]] = []  # the lines that head an entry; any other block is alone
    for block in _run_on(_contacts_first([replace(block, text=tidy(block.text)) for block in blocks])):
        if groups and block.continues and groups[-1][0].kind == "entry":
            groups[-1].append(block)
        elif block.text:
            groups.append(
                [replace(block, kind="bullet") if groups and _lost_its_bullet(groups[-1][0], block) else block]
            )
    rows: list[Row] = []
    for group in groups:
        for row in _head(group) if group[0].kind == "entry" else [_row(group[0])]:
            rows.append(_on_one_row(rows.pop(), row) if rows and _shares_row(rows[-1], row) else row)
    if rows and rows[0].kind == "headline":  # with no name above it, it is the page's title
        rows[:1] = _as_title(rows[0])
    for index, (row, following) in enumerate(pairwise(rows)):
        heads_more = row.kind in ("entry", "subtitle") and following.kind in ("subtitle", "bullet", "text")
        if row.kind == "heading" or heads_more or (row.text.endswith(":") and following.kind == "bullet"):
            rows[index] = replace(row, keep_with_next=True)
    return [replace(row, right_to_left=runs_right_to_left(row.text)) for row in rows]


def title_of(rows: Sequence[Row]) -> str:
    return next((row.text for row in rows if row.kind == "name"), "")[:200]


def _lost_its_bullet(above: Block, block: Block) -> bool:
    """Whether it is a sentence that goes on from the list of a job's duties."""
    in_job = block.section == "experience" and block.entry is not None and block.entry == above.entry
    return in_job and (above.kind, block.kind) == ("bullet", "text") and ends_sentence(block.text)


def _row(block: Block) -> Row:
    spans = linked(block.text, block.links)
    if block.margin and block.kind == "text":
        return Row("note", spans)
    if block.kind == "text" and block.section == PROSE:
        return Row("prose", spans)
    if block.kind in ("text", "bullet") and block.section == "skills" and (label := LABEL.match(block.text)):
        return Row(block.kind, in_bold(spans, label.end()))
    if block.kind in ("text", "bullet") and block.section == "education" and block.replaces and _APART in block.text:
        return Row(block.kind, in_bold(spans, block.text.index(_APART)))  # a qualification that was written afresh
    return Row("contact" if _is_tagline(block) else block.kind, spans)


def _head(blocks: Sequence[Block]) -> list[Row]:
    first, head = blocks[0], blocks[0].head or Head()
    links = [link for block in blocks for link in block.links]
    if first.continues:  # some forms put the employer under the duties
        return [Row("subtitle", linked(_APART.join(block.text for block in blocks), links))]
    title, details = head_rows([block.text for block in blocks], replace(head, dates=tidy(head.dates)))
    if details in ([], [tidy(head.dates)]):
        return [Row("entry", in_bold(linked(_APART.join([title, *details]), links), len(title)))]
    own = [link for link in links if link.text in title]
    rest = [link for link in links if link not in own]
    return [Row("entry", in_bold(linked(title, own), len(title))), Row("subtitle", linked(_APART.join(details), rest))]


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
        elif block.margin and rest and not (block.links or re.search(r"@|\d{3}|\w/\w", block.text)):
            rest.append(replace(block, kind="text"))  # a footer's note
        elif heading and in_details and _CONTACT_HEADING.match(heading.text):
            top += [] if block is heading else [block]
        elif block.kind == "headline" or (not in_details and (block.kind == "contact" or _is_tagline(block))):
            top.append(block)
        else:
            rest.append(block)
    return sorted(top, key=lambda block: (block.kind != "name", block.kind != "headline")) + rest


def _name_alone(block: Block) -> list[Block]:
    """The name without a form's label, and what else shared its row."""
    labelled = NAME_LABEL.match(block.text)
    name, _, more = (labelled[1] if labelled else block.text).partition(_APART)
    return [replace(block, text=name, links=() if more else block.links), replace(block, kind="contact", text=more)]


def _is_tagline(block: Block) -> bool:
    return block.kind == "text" and block.section == "header" and len(block.text) < CONTACT_WIDTH


def _run_on(blocks: Sequence[Block]) -> Iterator[Block]:
    """A list of single skills would leave most of a wide page empty, so it is set as one paragraph."""
    for is_item, group in groupby(blocks, _is_item):
        own = list(group)
        if is_item and len(own) > 4 and 4 * sum(breadth(block.text) <= _TERSE for block in own) >= 3 * len(own):
            between = "; " if any("," in block.text for block in own) else ", "
            links = tuple(link for block in own for link in block.links)
            yield replace(own[0], kind="text", text=between.join(block.text.rstrip(",;") for block in own), links=links)
        else:
            yield from own


def _is_item(block: Block) -> bool:
    listed = block.kind in ("text", "bullet") and block.section in ("skills", "interests")
    listed |= block.kind == "bullet" and block.section == "summary" and len(block.text.split()) < 8  # "Highlights"
    whole = ends_sentence(block.text) and not block.text.endswith("etc.")
    return listed and breadth(block.text) < 2 * _TERSE and not whole and not re.search(r"[:：，|]", block.text)


def _shares_row(above: Row, row: Row) -> bool:
    short = re.search(r"[@\d/]", above.text) and len(above.text) + len(row.text) < CONTACT_WIDTH
    return above.kind == row.kind == "contact" and bool(short or above.text.endswith((":", "：")))


def _on_one_row(above: Row, row: Row) -> Row:
    between = " " if above.text.endswith((":", "：")) else _APART
    return replace(above, spans=(*above.spans, Span(between), *row.spans))


def _as_title(headline: Row) -> list[Row]:
    """In "Baker | Sourdough and pastry", only the first part is set large."""
    title, apart, rest = headline.text.partition(_APART)
    if not apart or len(headline.spans) > 1:
        return [replace(headline, kind="title")]
    first, second = ((replace(headline.spans[0], text=text),) for text in (title, rest))
    return [replace(headline, kind="title", spans=first), replace(headline, spans=second)]
