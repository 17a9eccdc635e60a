"""Right-to-left text. A page shows letters by place; they are moved so that reading from the left gives their order."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Protocol, TypeVar
from unicodedata import bidirectional

_BRACKETS = {bracket: pair for pair in ("()", "[]") for bracket in pair}
_LEFTWARD = re.compile("R(?:[Rd. ]*R)?")
_RIGHTWARD = re.compile(r"L(?:[Ld. ]*[Ld])?|d+(?:\.d+)*")


class Glyph(Protocol):
    text: str
    left: float
    right: float
    baseline: float
    spaced: bool
    guessed_space: bool


G = TypeVar("G", bound=Glyph)


def runs_leftward(glyphs: Sequence[Glyph]) -> bool:
    """Whether most of the letters are of a script such as Hebrew or Arabic."""
    kinds = _kinds(glyphs)
    return kinds.count("R") > kinds.count("L")


def in_reading_order(glyphs: list[G], mirror: float | None) -> list[G]:
    """`mirror` is the width of a page that runs from right to left as a whole, and is turned over."""
    ordered: list[G] = []
    for _, level in groupby(glyphs, lambda glyph: round(glyph.baseline)):
        line = list(level)
        if mirror or "R" in _kinds(line):
            line.sort(key=lambda glyph: glyph.left)
            line = [_ligature(list(stack)) for _, stack in groupby(line, lambda glyph: glyph.left)]
            if mirror:
                line = _turned(line, mirror)
            line = [glyph for part in _parts(line) for glyph in _reordered(part, bool(mirror))]
        ordered += line
    return ordered


def _ligature(letters: list[G]) -> G:
    """Letters drawn as one shape. Programs give Arabic's usual one, lam with alef, in either order."""
    letters[0].right = max(letter.right for letter in letters)
    letters[0].text = "".join(sorted((letter.text for letter in letters), key=lambda text: text != "\u0644"))
    return letters[0]


def _kinds(glyphs: Sequence[Glyph]) -> str:
    kinds = {"R": "R", "AL": "R", "L": "L", "EN": "d", "AN": "d", "CS": ".", "ES": ".", "ET": "d"}
    return "".join(kinds.get(bidirectional(glyph.text[0]), " ") for glyph in glyphs)


def _parts(line: list[G]) -> list[list[G]]:
    """A wide gap parts two columns, and each has a direction of its own."""
    wide = 3 * max(glyph.right - glyph.left for glyph in line)
    parts = [line[:1]]
    for glyph in line[1:]:
        if glyph.left - parts[-1][-1].right > wide:
            parts.append([])
        parts[-1].append(glyph)
    return parts


def _reordered(line: list[G], mirrored: bool) -> list[G]:
    if not mirrored and runs_leftward(line):
        start = line[0].text == "•"
        line[start:] = _turned(line[start:])
        mirrored = True
    kinds = "".join(
        " " if kind == "." and after.left - glyph.right > 1 else kind  # "2018 - 2023" is two numbers, "050-123" one
        for kind, glyph, after in zip(_kinds(line), line, [*line[1:], line[-1]], strict=True)
    )
    # Turned over, an English phrase starts at its end: "2019 Excel" for "Excel 2019".
    spans = [run.span() for run in (_RIGHTWARD if mirrored else _LEFTWARD).finditer(kinds[::-1] if mirrored else kinds)]
    if mirrored and "R" not in kinds and "L" in kinds:
        spans = [(0, len(line) - (line[0].text == "•"))]
    for begin, end in spans:
        place = slice(len(line) - end, len(line) - begin) if mirrored else slice(begin, end)
        line[place] = _turned(line[place])
    for before, glyph, after in zip([None, *line], line, [*line[1:], None], strict=False):
        glyph.spaced = glyph.guessed_space = False  # only the gaps still tell
        if glyph.text in _BRACKETS:  # some programs give the shape that is drawn, and others its meaning
            room_before = glyph.left - before.right if before else 99
            room_after = after.left - glyph.right if after else 99
            glyph.text = _BRACKETS[glyph.text][room_before < room_after + 0.5]
    return line


def _turned(glyphs: list[G], axis: float | None = None) -> list[G]:
    axis = axis or glyphs[0].left + glyphs[-1].right
    for glyph in glyphs:
        glyph.left, glyph.right = axis - glyph.right, axis - glyph.left
    return glyphs[::-1]
