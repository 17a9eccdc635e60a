"""Pasted or typed text as logical lines: marks taken off, and hard-wrapped lines joined."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from ...documents.plain import (
    CJK,
    clean,
    ends_open,
    ends_sentence,
    join_wrapped,
    split_marker,
    starts_lower,
    without_markdown,
    words_of,
)
from ...documents.sections import section_of, split_run_in
from ..lang.dates import date_ranges, starts_with_period
from .contacts import EMAIL, ROLE

_LONGEST = 3000  # characters in a joined line; longer is no paragraph
# A capital may start a line in mid-sentence: "Excel.", "Quality Commission.", "Sage and Xero."
_TAIL = re.compile(
    r"(?!\w+ed\b|I )\S+$|(?!\w+(?:ed|ing)\b|I |Led|Ran|Built|Wrote)[A-Z]\S* (?:[A-Z]\S*$|and |or )|[£$€]\d"
)
_COMPANY = re.compile(r"\b(?:Ltd|Inc|Co|Corp|LLC|plc|[A-Z]|e\.V)\.$")


@dataclass
class Row:
    text: str
    bullet: bool = False
    level: int = 0  # of a Markdown heading
    indent: int = 0
    width: int = 0  # of its last line as typed
    after_blank: bool = False


def logical_rows(text: str, headings: Collection[str]) -> list[Row]:
    """`headings` holds case-folded lines that are never joined to a neighbour."""
    rows, vocabulary = _typed_rows(text), words_of(text)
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
            else:
                joined.append(row)
        if len(joined) == len(rows):
            return joined
        for row in joined:
            row.text = _unmarked(row.text).text  # emphasis may have run over a line end
        rows, width = joined, 0


def _typed_rows(text: str) -> list[Row]:
    rows: list[Row] = []
    blank = lone_marker = False
    for line in (part for typed in text.splitlines() for part in split_run_in(typed)):
        row = _unmarked(line)
        if not any(map(str.isalnum, row.text)):  # a blank, a rule, or a marker whose text is on the next line
            blank, lone_marker = True, (row.bullet and not row.text) or (lone_marker and not line.strip())
            continue
        row.indent, row.width = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()), len(line.rstrip())
        row.after_blank, row.bullet = blank, row.bullet or lone_marker
        rows.append(row)
        blank = lone_marker = False
    return rows


def _unmarked(line: str) -> Row:
    row, before = Row(clean(line)), None
    while row.text != before:
        before = row.text
        if heading := re.match(r"(#{1,6}) ", row.text):
            row.level, row.text = len(heading[1]), row.text[heading.end() :].removesuffix(f" {heading[1]}")
        if ruled := re.fullmatch(r"[-=_*~]{2,} (.+) [-=_*~]{2,}|\|(.+)\|", row.text):
            row.text = ruled[1] or ruled[2]
        marked, row.text = split_marker(clean(without_markdown(row.text)))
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
    if (
        len(last.text) >= 45
        and ends_sentence(row.text)
        and _TAIL.match(row.text)
        and not (dated or ROLE.search(row.text) or _COMPANY.search(row.text))
    ):
        return True
    full = width and last.width + 1 + len(row.text.partition(" ")[0]) > width * 0.95
    return bool(full) and not row.after_blank and not dated and (ends_sentence(row.text) or not ROLE.search(row.text))
