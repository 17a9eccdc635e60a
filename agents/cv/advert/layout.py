"""Read an advert as a series of passages, each under the kind of heading that governs it."""

import re
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile
from typing import Literal

from .cues import built, cue, length
from .headings import Zone, heading_zone, hinted, list_zone, sections
from .repair import MARKER, unwrapped
from .sentences import items, run_ons, sentences

Form = Literal["bullet", "item", "prose"]  # on a line of its own with a marker; in a looser list; neither
_HEADING_WORDS = 8


@dataclass(frozen=True)
class Passage:
    text: str
    zone: Zone
    form: Form


def passages(advert: str, language: str) -> list[Passage]:
    rows = unwrapped(advert)
    found: list[Passage] = []
    zone: Zone = "about"
    heading = ""
    last: Literal["heading", "list", "text"] = "text"
    index = 0
    while index < len(rows):
        row = rows[index]
        if bullets := _list_at(rows, index):
            texts = [_unmarked(bullet) for bullet in bullets if bullet]
            zone = list_zone(texts, heading, zone, marked=True)
            if cue("one_of").search(heading):
                texts = [" or ".join(text.rstrip(".,;").removesuffix(" or").rstrip(",;") for text in texts)]
            found += [Passage(text, zone, "bullet") for text in texts]
            index, heading, last = index + len(bullets), "", "list"
            continue
        index += 1
        if not row:
            continue
        below = _block(rows, index)
        new_block = index > 1 and not rows[index - 2] and last != "heading"
        if named := heading_zone(_unmarked(row)):
            zone, heading, last = named, _unmarked(row), "heading"
        elif new_block and _heads_plain_rows(row, below, touching=rows[index : index + 1] != [""]):
            zone = list_zone(below, row, zone, marked=False) if len(below) > 1 else "about"
            heading, last = "", "heading"
        else:
            heads = row.endswith((":", "：")) or (length(row) <= _HEADING_WORDS and not row.endswith((".", "。")))
            introduces = heads and bool(below and MARKER.match(below[0]))
            if zone in ("must", "nice") and last == "list" and not introduces:
                zone = "about"  # a heading governs its list, not the prose after it
            inside, zone = _paragraph(row, zone, language)
            if not introduces or cue("lead_in").search(row) or (zone != "about" and cue("demand").match(row)):
                found += inside
            heading = row if heads else heading if cue("company_heading").search(heading) else ""
            last = "heading" if row.endswith((":", "：")) else "text"
    return _with_alternatives_joined(found)


def _unmarked(row: str) -> str:
    marker = MARKER.match(row)
    return row[marker.end() :].strip() if marker else row


def _is_bullet(row: str) -> bool:
    if not MARKER.match(row):
        return False
    text = _unmarked(row)
    if heading_zone(text) and (text.endswith((":", "：")) or row[0].isdigit() or row[0] > "\uffff"):
        return False
    # A whole list on one line also starts with a marker.
    parts = items(row)
    return len(parts) < 2 or (len(parts) == 2 and row[0] in "-–*")


def _list_at(rows: list[str], start: int) -> list[str]:
    """The bullets from here on. A blank line ends a tight list, but not one that is spaced out."""
    end = start
    while end < len(rows):
        spacing = end > start and not rows[end] and (end - start == 1 or not rows[end - 2])
        if not (spacing or _is_bullet(rows[end])):
            break
        end += 1
    return rows[start:end]


def _block(rows: list[str], start: int) -> list[str]:
    """The next run of rows that are not blank."""
    return list(takewhile(bool, dropwhile(lambda row: not row, rows[start : start + 60])))


def _heads_plain_rows(row: str, below: list[str], touching: bool) -> bool:
    """Whether a row is an unfamiliar heading over a paragraph, or over lines whose markers were lost in copying."""
    if not below or MARKER.match(below[0]) or length(row) > 6 or re.search(r"[.。\d]|[:：].", row):
        return False
    if cue("demand").match(row) or built("<proof>$").search(row) or heading_zone(below[0]):
        return False
    return len(below) > 1 or (touching and length(below[0]) > 2 * _HEADING_WORDS)


def _paragraph(row: str, zone: Zone, language: str) -> tuple[list[Passage], Zone]:
    found = []
    for heading, text in sections(row):
        labelled = bool(heading) and not heading_zone(heading)
        zone = heading_zone(heading) or zone
        for item, marked in items(text):
            for position, sentence in enumerate(sentences(item)):
                if labelled:  # "Location: Leeds" states one fact and leaves the heading in force
                    labelled = False
                    continue
                opened = False
                opener, rest = re.split(r"[:：](?!\d)|(?<=following)[.;]|$", sentence, maxsplit=1)
                hint = hinted(" ".join(opener.split()[-14:])) if opener != sentence else None
                if hint and length(opener) > 2 and not built("<demand>|<verb> ").match(opener):
                    *earlier, _ = run_ons(opener, language, in_list=False)
                    found += [Passage(part, zone, "prose") for part in earlier]
                    zone, sentence = "nice" if (zone, hint) == ("nice", "must") else hint, rest.strip()
                    opened = zone == "must"
                parts = run_ons(sentence, language, in_list=zone in ("must", "nice", "duty"))
                for part in filter(None, parts):
                    listed = opened or (marked and not position) or len(parts) > 2
                    if (named := heading_zone(part)) and len(parts) > 1 and length(part) > 1:
                        zone = named
                    elif built(r"<must_heading>.{0,40}[;:]$").match(part) and not cue("demand").match(part):
                        zone = "must"
                    else:
                        found.append(Passage(part, zone, "item" if listed else "prose"))
    return found, zone


def _with_alternatives_joined(found: list[Passage]) -> list[Passage]:
    """Items that end in "or" offer other ways to meet one requirement."""
    joined: list[Passage] = []
    for passage in found:
        if joined and joined[-1].zone == passage.zone and built(r"(?:<or>)者?$").search(joined[-1].text[-12:]):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {passage.text}")
        else:
            joined.append(passage)
    return joined
