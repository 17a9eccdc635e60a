"""Paragraphs as a Document: which are headings, which is the title, and what was hidden."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ...errors import InputError
from .. import model
from ..model import Document
from ..plain import DOCUMENT_TITLE, YEAR, clean, damage_warnings
from ..sections import heads_contacts, section_of
from .limits import check_length
from .paragraphs import Look, Paragraph


def assemble(
    paragraphs: Sequence[Paragraph],
    format: str,
    hidden: Sequence[str] = (),
    warnings: Sequence[str] = (),
    pages: int | None = None,
) -> Document:
    check_length(sum(len(paragraph.text) for paragraph in paragraphs))
    worded = (line for line in paragraphs if not re.fullmatch(r"0\d", line.text))  # "01" only numbers a section
    lines = _unstacked([replace(line, text=_unspaced(line.text)) for line in worded])
    if not lines:
        cause = "Its only text is hidden" if any(map(str.strip, hidden)) else "It holds no text"
        raise InputError(f"Nothing could be read from this file. {cause}. Choose another file, or paste the text.")
    title = _title(lines)
    headings = [line for line in _headings(lines) if line is not title]
    if title:
        lines = _title_first(lines, title, {id(heading) for heading in headings})
    heads = set(map(id, headings))
    finished = tuple(_finished(line, heading=id(line) in heads) for line in lines)
    return Document(
        "".join(f"- {line.text}\n" if line.bullet else f"{line.text}\n" for line in finished),
        format,
        tuple(line.text for line in headings),
        title.text if title else None,
        (*warnings, *damage_warnings("\n".join(line.text for line in lines)), *_hidden_warning(hidden)),
        finished,
        pages,
    )


def _finished(line: Paragraph, *, heading: bool) -> model.Paragraph:
    bold = tuple(words for words in dict.fromkeys(line.bold) if words in line.text)
    links, anchors = tuple(dict.fromkeys(line.links)), tuple(dict.fromkeys(line.anchors))
    return model.Paragraph(line.text, line.bullet and not heading, heading, bold, links, anchors, line.margin)


def _hidden_warning(hidden: Sequence[str]) -> list[str]:
    text = clean(" ".join(hidden))
    if sum(map(str.isalnum, text)) < 3:
        return []
    quote = text if len(text) <= 120 else text[:120] + "…"
    return [
        f"This file has hidden text (white, tiny or covered): “{quote}”. It was left out and earns nothing. "
        "If it is meant to be seen, add it to the text."
    ]


def _unspaced(text: str) -> str:
    """Undo s p a c i n g in Chinese and in a usual heading, or a break before a heading's last letters."""
    if re.fullmatch(r"\w{4,} \w{1,3}", text) and section_of(text.replace(" ", "")):
        return text.replace(" ", "")
    if re.fullmatch(r"(?:[一-鿿] )+[一-鿿]", text):
        return text.replace(" ", "")
    if not re.fullmatch(r"(?:\S ){3,}\S", text):
        return text
    whole = text.replace(" ", "")
    return next(filter(section_of, (whole, *(f"{whole[:cut]} {whole[cut:]}" for cut in range(2, len(whole))))), text)


def _unstacked(lines: Sequence[Paragraph]) -> list[Paragraph]:
    """Joins a Chinese heading that runs down a narrow cell, one or two characters to a line."""
    result: list[Paragraph] = []
    for stacked, group in groupby(lines, lambda line: bool(re.fullmatch("[一-鿿]{1,2}", line.text)) and line.look):
        stack = list(group)
        text = "".join(line.text for line in stack) if stacked else ""
        while section_of(text) and stack[1:]:
            stack[0].extend(stack.pop(1), text)
        result += stack
    return result


def _headings(lines: Sequence[Paragraph]) -> list[Paragraph]:
    """The usual headings show what a heading looks like here; any short line with that look is one too."""

    def key(line: Paragraph) -> tuple[Look, bool]:
        return line.look, line.text.isupper() and not line.look.level

    def short(line: Paragraph) -> bool:
        text = line.text
        return (
            len(text) <= 55
            and len(text.split()) <= 8
            and not (YEAR.search(text) or re.search(r"[@|]|[:：].|[.。；]$", text))
        )

    body = _body_size(lines)
    named = [line for line in lines if section_of(line.text)]
    if sum(not line.bullet for line in named) > 2:  # then "Training" in a list is one of its items
        lines = [line for line in lines if not (line.bullet and section_of(line.text) and line.look.size <= body)]
    usual = Counter(key(line) for line in lines if section_of(line.text) and not (line.bullet and line.look == Look()))
    if usual.total() < 2 and not any(line.look.level for line in lines) and (look := _largest_repeated(lines, short)):
        return [line for line in lines if line.look == look or (section_of(line.text) and not line.bullet)]
    if not usual:
        levels = Counter(line.look.level for line in lines if line.look.level)
        level = min((level for level, count in levels.items() if count > 1), default=None)
        return [line for line in lines if line.look.level == level and short(line)]
    alike = Counter(map(key, lines))
    long = Counter(key(line) for line in lines if not short(line))
    distinct = {look for look, count in usual.items() if count * 4 >= alike[look] and long[look] * 4 <= alike[look]}
    best = max(distinct, key=lambda look: (usual[look], look[0].size), default=None)
    # A lesser look marks labels inside a section, such as "Achievements" under a job.
    looks = {look for look in distinct if best and (look == best or _is_peer(look, best, usual[look]))}
    telling = {look for look in looks if look[0].level or look[0].size > body + 0.4 or usual[look] * 2 >= alike[look]}
    first = next(index for index, line in enumerate(lines) if section_of(line.text))
    return [
        line
        for index, line in enumerate(lines)
        if (key(line) in looks and section_of(line.text))
        or (
            key(line) in telling
            and short(line)
            and (index > min(first, 1) or (index == 1 and "@" in lines[0].text))
            # Above the contact details it is more likely the person's job title.
            and (
                index > first or heads_contacts(line.text) or not any("@" in later.text for later in lines[index:first])
            )
        )
    ]


def _largest_repeated(lines: Sequence[Paragraph], short: Callable[[Paragraph], bool]) -> Look | None:
    """Where the wording tells nothing: large type that is kept for short lines, each with other text under it."""
    counts, body = Counter(line.look for line in lines), _body_size(lines)
    spoilt = {line.look for line in lines if not short(line) or line.bullet}
    spoilt |= {line.look for line, below in pairwise(lines) if line.look == below.look}
    looks = [look for look, count in counts.items() if count > 2 and look.size >= body * 1.15 and look not in spoilt]
    return max(looks, key=lambda look: look.size, default=None)


def _is_peer(look: tuple[Look, bool], best: tuple[Look, bool], count: int) -> bool:
    """A sidebar's headings may be smaller or of another colour than those of the main column."""
    if look[1] < best[1] or 0 < best[0].level < look[0].level:
        return False
    return look[0].size >= best[0].size - 0.5 or (count > 1 and look[0].bold == best[0].bold)


def _body_size(lines: Sequence[Paragraph]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.look.size] += len(line.text)
    return sizes.most_common(1)[0][0]


def _title(lines: list[Paragraph]) -> Paragraph | None:
    named = [
        line
        for line in lines[:150]
        if len(line.text) <= 60
        and not section_of(line.text)
        and not re.search(r"[\d@]|^[A-Z][ .|/]*[A-Z]?\.?$", line.text)  # initials are an ornament
        and DOCUMENT_TITLE.sub("", line.text).strip()
    ]
    title = max(named, key=lambda line: line.look.size, default=None)
    if title is None or title.look.size < _body_size(lines) * 1.15:
        return None
    if title is not lines[0] and any(line.look == title.look and section_of(line.text) for line in lines):
        return None
    place = next(index for index, line in enumerate(lines) if line is title)
    below = lines[place + 1] if place + 1 < len(lines) else title
    if (
        " " not in title.text + below.text
        and below.look.size == title.look.size
        and below is not title
        and below in named
    ):
        title.extend(lines.pop(place + 1), f"{title.text} {below.text}")  # a name on two lines
    rivals = sum(line.look.size >= title.look.size for line in lines)
    return title if rivals <= 3 or title is lines[0] else None


def _title_first(lines: list[Paragraph], title: Paragraph, headings: set[int]) -> list[Paragraph]:
    """A sidebar may come before the name. The name and the lines under it belong at the top."""
    start = next(index for index, line in enumerate(lines) if line is title)
    if start < 2 and not any(id(line) in headings for line in lines[:start]) and not YEAR.search(lines[0].text):
        return lines
    end = next((index for index in range(start, len(lines)) if id(lines[index]) in headings), start + 1)
    if end - start > 12:
        end = start + 1
    return lines[start:end] + lines[:start] + lines[end:]
