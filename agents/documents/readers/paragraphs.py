"""What every reader produces, and how that becomes a Document."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from ...errors import InputError
from ..model import Document
from ..periods import is_period
from ..plain import DOCUMENT_TITLE, YEAR, breadth, clean, ends_sentence, split_marker
from ..sections import heads_contacts, section_of, split_run_in
from .limits import check_length

TINY = 4.0  # points; nobody is meant to read smaller text
_GAP = re.compile(r"(?<=[^\s:：|,•·–-])(?: *\t\s*| {4,})(?=[^\s|•·–-])")


@dataclass(frozen=True)
class Look:
    size: float = 11.0
    bold: bool = False
    style: str = ""  # whatever else sets it apart: a font, a colour, a named style
    level: int = 0  # where the file itself calls it a heading


@dataclass
class Paragraph:
    text: str
    look: Look = Look()
    bullet: bool = False
    element: Any = None  # the XML that it came from


Cell = list[Paragraph]


def from_runs(runs: Iterable[tuple[str, Look]], bullet: bool = False, element: Any = None) -> list[Paragraph]:
    """One paragraph for each line of the runs' text, with the look that most of its letters have."""
    lines: list[list[tuple[str, Look]]] = [[]]
    for text, look in runs:
        first, *more = text.split("\n")
        lines[-1].append((first, look))
        lines += [[(part, look)] for part in more]
    paragraphs: list[Paragraph] = []
    for line in lines:
        looks = [look for part, look in line for _ in part]
        for part in split_run_in("".join(part for part, _ in line)):
            own, looks = looks[: len(part)], looks[len(part) :]
            marked, text = split_marker(_with_tabs(part, own).strip())
            listed = marked or (bullet and not paragraphs)
            text = clean(_with_cells(_closed_up(text), listed))
            if any(map(str.isalnum, text)):
                letters = Counter(look for letter, look in zip(part, own, strict=True) if not letter.isspace())
                paragraphs.append(Paragraph(text, letters.most_common(1)[0][0], listed, element))
    return paragraphs


def _with_tabs(text: str, looks: Sequence[Look]) -> str:
    """Two spaces and a change of type part a title from an employer as clearly as a tab does."""
    return re.sub(
        r"(?<=\w\w) {2,3}(?=\w\w)", lambda gap: gap[0] if looks[gap.start() - 1] == looks[gap.end()] else "\t", text
    )


def _closed_up(text: str) -> str:
    """Undoes s p a c e d  l e t t e r s, and the padding of Chinese labels such as "姓    名："."""
    if re.fullmatch(r"(?:\S {1,5}){3,}\S", text) and "  " in text:
        return re.sub(" +", lambda gap: " " * (len(gap[0]) > 1), text)
    return re.sub(r"(?<!\S)([一-鿿])[ \u3000\xa0]+(?=[一-鿿](?:\s*[:：]|$))", r"\1", text)


def _with_cells(text: str, listed: bool) -> str:
    """Marks the gaps in a line that is set out like a table's row. In prose they are slips of typing."""
    cells = _GAP.split(text)
    is_row = YEAR.search(text) or "@" in text or not (listed or max(map(len, cells)) > 60 or ends_sentence(text))
    return " | ".join(cells) if is_row and not section_of(text) else text


def table_order(rows: Sequence[Sequence[Cell]], *, join: bool = True) -> list[Paragraph]:
    """Row by row, unless the table only sets sections or jobs side by side. A row of short cells becomes one line."""
    ordered: list[Paragraph] = []
    for index, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if _starts_columns(cells):
            end = next((later for later in range(index + 1, len(rows)) if _ends_columns(row, rows[later])), len(rows))
            columns = [
                paragraph for column in zip(*rows[index:end], strict=True) for cell in column for paragraph in cell
            ]
            return ordered + columns + table_order(rows[end:], join=join)
        flat = [paragraph for cell in _dates_first(cells) for paragraph in cell]
        if join and len(flat) == len(cells) > 1 and all(map(is_label, flat)):
            flat = [joined(flat)]
        ordered += flat
    return ordered


def _starts_columns(cells: Sequence[Cell]) -> bool:
    return _sections_in(cells) > 1 or (len(cells) > 1 and all(is_period(cell[0].text) for cell in cells))


def _ends_columns(first: Sequence[Cell], row: Sequence[Cell]) -> bool:
    return len(row) != len(first) or (not _sections_in(first) and _sections_in(row) > 0)


def _sections_in(cells: Sequence[Cell]) -> int:
    return sum(any(section_of(paragraph.text) for paragraph in cell) for cell in cells)


def _dates_first(cells: list[Cell]) -> list[Cell]:
    """Dates in a narrow cell on the right belong with the job's title, not under its description."""
    if (
        len(cells) == 2
        and len(cells[1]) <= 3
        and all(map(is_label, cells[1]))
        and any(YEAR.search(line.text) for line in cells[1])
    ):
        cut = next((index for index, line in enumerate(cells[0]) if index and not is_label(line)), None)
        if cut:
            return [cells[0][:cut], cells[1], cells[0][cut:]]
    return cells


def is_label(paragraph: Paragraph) -> bool:
    """Whether it is short and plain enough to share a line with its neighbours."""
    text = paragraph.text
    wordy = len(text.split()) > 5 or breadth(text) - len(text) > 12
    prose = breadth(text) > 100 or (ends_sentence(text) and wordy and not YEAR.search(text))
    return bool(text) and not (paragraph.bullet or prose or paragraph.look.size > 17 or section_of(text))


def joined(cells: Sequence[Paragraph]) -> Paragraph:
    text = cells[0].text
    for cell in cells[1:]:
        text += (" " if text.endswith((":", "：", "|", "–", "-", ",")) or cell.text[0] in "|:–-" else " | ") + cell.text
    return Paragraph(text, replace(cells[0].look, style="row", level=0))


def lift_contacts(main: list[Paragraph], sidebar: list[Paragraph], first_page: bool = True) -> list[Paragraph]:
    """Move what a sidebar holds before its first section into `main`, and return the rest."""
    cut = next(
        (index for index, line in enumerate(sidebar) if section_of(line.text) not in (None, "header")), len(sidebar)
    )
    place = len(main)
    if first_page and any("@" in line.text or section_of(line.text) for line in sidebar[:cut]):
        place = next((index for index, line in enumerate(main) if section_of(line.text)), len(main))
    main[place:place] = sidebar[:cut]
    return sidebar[cut:]


def is_pale(colour: str) -> bool:
    """Whether a colour such as "FFFFFE" cannot be told from white paper."""
    return bool(re.fullmatch(r"(?i)#?(?:(?:f[0-9a-f]){3}|fff)|white", colour.strip()))


def assemble(
    paragraphs: Sequence[Paragraph], format: str, hidden: Sequence[str] = (), warnings: Sequence[str] = ()
) -> Document:
    check_length(sum(len(paragraph.text) for paragraph in paragraphs))
    lines = _unstacked([replace(paragraph, text=_unspaced(paragraph.text)) for paragraph in paragraphs])
    if not lines:
        cause = "Its only text is hidden" if any(map(str.strip, hidden)) else "It holds no text"
        raise InputError(f"Nothing could be read from this file. {cause}. Choose another file, or paste the text.")
    title = _title(lines)
    headings = [line for line in _headings(lines) if line is not title]
    if title:
        lines = _title_first(lines, title, {id(heading) for heading in headings})
    text = "\n".join(
        f"- {line.text}" if line.bullet and not any(line is heading for heading in headings) else line.text
        for line in lines
    )
    return Document(
        text + "\n",
        format,
        tuple(line.text for line in headings),
        title.text if title else None,
        (*warnings, *hidden_warning(hidden)),
    )


def hidden_warning(hidden: Sequence[str]) -> list[str]:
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
        result += [replace(stack[0], text=text)] if section_of(text) else stack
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
    telling = {
        look
        for look in looks
        if look[0].level or look[0].size > _body_size(lines) + 0.4 or usual[look] * 2 >= alike[look]
    }
    first = next(index for index, line in enumerate(lines) if section_of(line.text))
    return [
        line
        for index, line in enumerate(lines)
        if (key(line) in looks and section_of(line.text))
        or (
            key(line) in telling
            and short(line)
            and index > min(first, 1)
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
        and not re.search(r"[\d@]", line.text)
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
        title.text += " " + lines.pop(place + 1).text  # a name on two lines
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
