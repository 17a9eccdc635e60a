"""A CV as logical lines: a file's paragraphs as they are, or pasted text with its wrapped lines joined."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from ...documents.model import BlockKind, Link, Paragraph
from ...documents.periods import is_period
from ...documents.plain import (
    CJK,
    clean,
    ends_open,
    ends_sentence,
    join_wrapped,
    repaired,
    split_marker,
    starts_lower,
    without_markdown,
    words_of,
)
from ...documents.sections import section_of, split_run_in
from ..lang.dates import date_ranges, starts_with_period
from ..model import Line, Section
from .contacts import EMAIL
from .words import ROLE

_NEAR = 20  # lines within which a corrected paragraph is looked for
_LONGEST = 3000  # characters in a joined line; longer is no paragraph
# A capital may start a line in mid-sentence: "Excel.", "Quality Commission.", "Sage and Xero."
_TAIL = re.compile(
    r"(?!\w+ed\b|I )\S+$|(?!\w+(?:ed|ing)\b|I |Led|Ran|Built|Wrote)[A-Z]\S* (?:[A-Z]\S*$|and |or )|[£$€]\d"
)
_COMPANY = re.compile(r"\b(?:Ltd|Inc|Co|Corp|LLC|plc|[A-Z]|e\.V)\.$")
_MARKDOWN = re.compile(r"(?m)^ {0,3}#{1,6} (?=\S)|\*\*[^\s*][^*]*\*\*|\]\((?:http|mailto)")


@dataclass
class Row:
    text: str
    bullet: bool = False
    level: int = 0  # of a Markdown heading
    indent: int = 0
    width: int = 0  # of its last line as typed
    after_blank: bool = False
    id: str = ""
    bold: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()
    margin: bool = False

    def line(self, kind: BlockKind, section: Section, entry: str | None = None) -> Line:
        place = {"links": self.links, "anchors": self.anchors, "margin": self.margin}
        return Line.model_validate(
            {"id": self.id, "text": self.text, "kind": kind, "section": section, "entry": entry} | place
        )


def file_rows(text: str, paragraphs: Sequence[Paragraph]) -> list[Row]:
    """The person may have corrected `text`. Where it is another text altogether, there are no rows."""
    own = {f"- {paragraph.text}" if paragraph.bullet else paragraph.text: paragraph for paragraph in paragraphs}
    rows = [
        Row(own[line].text, own[line].bullet) if line in own else _unmarked(line, markdown=False)
        for line in text.splitlines()
    ]
    rows = [row for row in rows if any(map(str.isalnum, row.text))]
    sources = aligned([row.text for row in rows], paragraphs)
    for row, found in zip(rows, sources, strict=True):
        row.bold = tuple(words for paragraph in found for words in paragraph.bold)
        row.links = tuple(link for p in found for link in p.links if link.text in row.text or link.text not in p.text)
        row.anchors = tuple(anchor for paragraph in found for anchor in paragraph.anchors)
        row.margin = any(paragraph.margin for paragraph in found)
    return rows if 2 * sum(map(bool, sources)) >= len(rows) else []


def aligned(texts: Sequence[str], paragraphs: Sequence[Paragraph]) -> list[list[Paragraph]]:
    """For each text, the paragraphs that it came from: the same, moved, corrected or joined."""
    found: list[list[Paragraph]] = [[] for _ in texts]
    written = [paragraph.text for paragraph in paragraphs]
    if list(texts) == written:
        return [[paragraph] for paragraph in paragraphs]
    left: list[tuple[Paragraph, range]] = []
    for tag, start, end, first, last in SequenceMatcher(None, written, texts).get_opcodes():
        for offset, paragraph in enumerate(paragraphs[start:end]):
            if tag == "equal":
                found[first + offset].append(paragraph)
            else:
                left.append((paragraph, range(max(first, first + offset - _NEAR), min(last, first + offset + _NEAR))))
    new = {text: index for index, text in enumerate(texts) if not found[index]}
    grams = [_trigrams(text) for text in texts]
    for paragraph, near in left:
        old = _trigrams(paragraph.text)
        if paragraph.text in new:
            found[new.pop(paragraph.text)].append(paragraph)
        elif near:
            best = max(near, key=lambda index: len(old & grams[index]) / (len(old | grams[index]) or 1))
            if len(old & grams[best]) >= 0.6 * (len(old) if found[best] else min(len(old), len(grams[best]))):
                found[best].append(paragraph)
    return found


def _trigrams(text: str) -> set[str]:
    return {text[at : at + 3].lower() for at in range(len(text) - 2)}


def logical_rows(text: str, headings: Collection[str]) -> list[Row]:
    """`headings` holds case-folded lines that are never joined to a neighbour."""
    text = repaired(text)
    markdown = len(_MARKDOWN.findall(text)) > 1  # as a chatbot answers; else backticks and the like are the person's
    rows, vocabulary = _typed_rows(text, markdown), words_of(text)
    width = _wrap_width(rows)
    while True:  # until nothing changes, so that the result read again gives itself
        joined: list[Row] = []
        for row in rows:
            last = joined[-1] if joined else None
            if (
                last
                and len(last.text) < _LONGEST
                and _continues(last, row, width)
                and not any(part.text.casefold() in headings for part in (last, row))
            ):
                last.text, last.width = join_wrapped(last.text, row.text, vocabulary), row.width
                last.bold, last.links = last.bold + row.bold, last.links + row.links
            else:
                joined.append(row)
        if len(joined) == len(rows):
            return joined
        for row in joined:
            row.text = _unmarked(row.text, markdown).text  # emphasis may have run over a line end
        rows, width = joined, 0


def _typed_rows(text: str, markdown: bool) -> list[Row]:
    rows: list[Row] = []
    blank = lone_marker = False
    for line in (part for typed in _whole_periods(text.splitlines()) for part in split_run_in(typed)):
        row = _unmarked(line, markdown)
        if not any(map(str.isalnum, row.text)):  # a blank, a rule, or a marker whose text is on the next line
            blank, lone_marker = True, (row.bullet and not row.text) or (lone_marker and not line.strip())
            continue
        row.indent, row.width = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()), len(line.rstrip())
        row.after_blank, row.bullet = blank, row.bullet or lone_marker
        rows.append(row)
        blank = lone_marker = False
    return rows


def _whole_periods(lines: Sequence[str]) -> list[str]:
    """A narrow margin breaks a period over lines: "July 2014", "to", "May 2016"."""
    whole: list[str] = []
    for line in lines:
        whole.append(line)
        for count in (3, 2) if len(line) < 30 else ():
            last = [part.strip() for part in whole[-count:]]
            if len(last) == count and all(last) and len(last[0]) < 30 and is_period(" ".join(last)):
                whole[-count:] = [" ".join(last)]
                break
    return whole


def _unmarked(line: str, markdown: bool) -> Row:
    row, before = Row(clean(line)), None
    if markdown:
        row.bold = tuple(re.findall(r"\*\*([^*]+)\*\*", row.text))
        links = re.findall(r"(?<!!)\[([^\[\]]+)\]\(((?:https?://|mailto:)[^()\s]+)\)", row.text)
        row.links = tuple(Link(without_markdown(words), url) for words, url in links)
    while row.text != before:
        before = row.text
        if heading := re.match(r"(#{1,6}) ", row.text):
            row.level, row.text = len(heading[1]), row.text[heading.end() :].removesuffix(f" {heading[1]}")
        if ruled := re.fullmatch(r"[-=_*~]{2,} (.+) [-=_*~]{2,}|\|(.+)\|", row.text):
            row.text = ruled[1] or ruled[2]
        marked, row.text = split_marker(clean(without_markdown(row.text) if markdown else row.text))
        row.bullet = row.bullet or marked
    return row


def _wrap_width(rows: list[Row]) -> int:
    """The column at which the text was wrapped, or 0 where nothing shows that it was."""
    widths = [a.width for a, b in pairwise(rows) if not b.after_blank and _continues(a, b, 0)]
    return max(widths) if len(widths) > 1 and max(row.width for row in rows) <= max(widths) * 1.3 else 0


def _continues(last: Row, row: Row, width: int) -> bool:
    if row.bullet or row.level or last.level or section_of(row.text) or section_of(last.text):
        return False
    if starts_with_period(row.text) or EMAIL.search(row.text) or EMAIL.search(last.text[-200:]):
        return False
    dated, closed = bool(date_ranges(row.text)), ends_sentence(last.text)
    if (
        last.bullet
        and row.indent > last.indent
        and not row.after_blank
        and not dated
        and (not closed or last.width > 55)
    ):
        return True
    if closed or last.text.endswith((":", "：")) or (date_ranges(last.text[-200:]) and not ends_open(last.text)):
        return False
    if re.match(f"[{CJK}]", last.text[-1]):
        return (
            len(last.text) >= 24 and not dated and (ends_open(last.text) or (last.bullet and ends_sentence(row.text)))
        )
    if (
        len(last.text) >= 30
        and not dated
        and (ends_open(last.text) or (starts_lower(row.text) and not last.text[0].islower()))
    ):
        return True
    if not last.bullet and ROLE.search(last.text[:120]) and not re.search(r" [a-z]{4}", last.text):
        return False  # a job's head ends with its line
    if (
        len(last.text) >= 45
        and ends_sentence(row.text)
        and _TAIL.match(row.text)
        and not (dated or ROLE.search(row.text) or _COMPANY.search(row.text))
    ):
        return True
    full = width and last.width + 1 + len(row.text.partition(" ")[0]) > width * 0.95
    return bool(full) and not row.after_blank and not dated and (ends_sentence(row.text) or not ROLE.search(row.text))
