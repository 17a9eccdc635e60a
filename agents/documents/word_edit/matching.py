"""Finds each line of the CV in the Word file, by its text alone.

There are two steps, because the person may have corrected the text between reading and tailoring: from their lines to
the lines as read, and from those to the file's paragraphs.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from ...errors import InputError
from .paragraph import Paragraph, Piece, Place, lines_in, without_marker

_CORRECTED = 0.55  # a line this alike is the same line, corrected by hand
_MISREAD = 0.7  # a paragraph this alike is the line's source
_MOST_PARTS = 12


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _key(text: str) -> str:
    """What is left of a line however it was spaced, punctuated or capitalised."""
    return _bare(without_marker(text)) or without_marker(text).strip()


def as_read(lines: Sequence[str], read: Sequence[str]) -> tuple[dict[int, str], list[str]]:
    """The text that each line had before any correction, by index, and the lines that the person removed."""
    keys = [_key(line) for line in lines]
    left = {number: _key(line) for number, line in enumerate(read)}
    source: dict[int, int] = {}
    old: dict[int, str] = {}
    cursor = -1
    for index, key in enumerate(keys):
        if same := [number for number in left if left[number] == key]:
            cursor = source[index] = next((number for number in same if number > cursor), same[0])
            old[index] = lines[index] if lines[index] in read[cursor] else read[cursor]
            del left[cursor]
    unmatched = {index: key for index, key in enumerate(keys) if index not in old}
    for indexes, numbers in [*_regrouped(unmatched, left), *((b, a) for a, b in _regrouped(left, unmatched))]:
        if not old.keys() & indexes and left.keys() >= set(numbers):
            old.update({index: lines[index] for index in indexes})
            left = {number: key for number, key in left.items() if number not in numbers}
    if len(old) * 4 < len(lines):
        raise InputError("The text that was tailored is too different from your Word file to be put back into it.")
    for index in [index for index in unmatched if index not in old]:
        if (number := _most_alike(keys[index], left, _CORRECTED)) is not None:
            source[index], old[index] = number, read[number]
            del left[number]
    for index in [index for index in unmatched if index not in old]:  # retyped outright, where the old line stood
        if (number := source.get(index - 1, -1 if index == 0 else len(read)) + 1) in left:
            source[index], old[index] = number, read[number]
            del left[number]
    return old, [read[number] for number in left]


def _regrouped(wholes: Mapping[int, str], parts: Mapping[int, str]) -> list[tuple[list[int], list[int]]]:
    """Lines on one side that are several neighbouring lines on the other."""
    by_key = {key: index for index, key in wholes.items()}
    found = []
    for first in parts:
        joined = ""
        for last in range(first, first + _MOST_PARTS):
            if last not in parts:
                break
            joined += parts[last]
            if joined in by_key:
                found.append(([by_key[joined]], list(range(first, last + 1))))
    return found


def _most_alike(key: str, candidates: Mapping[int, str], floor: float) -> int | None:
    best, matcher = None, SequenceMatcher(None, "", key[:600], autojunk=False)
    for number, candidate in candidates.items():
        matcher.set_seq1(candidate[:600])
        if matcher.quick_ratio() > floor and (ratio := matcher.ratio()) > floor:
            best, floor = number, ratio
    return best


class Finder:
    """Hands out each stretch of the file's text once."""

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._pieces = [piece for paragraph in paragraphs for piece in lines_in(paragraph)]
        self._free = {number: key for number, piece in enumerate(self._pieces) if (key := _key(piece.text))}
        self._taken_up_to: dict[int, int] = {}
        self._cursor = -1

    def find_all(self, lines: Sequence[str]) -> list[Place | None]:
        """Exact matches go first, so that a loose one cannot take another line's paragraph."""
        places = [self.exactly(line) for line in lines]
        places = [place or self._inside(line) for line, place in zip(lines, places, strict=True)]
        return [place or self._roughly(line) for line, place in zip(lines, places, strict=True)]

    def exactly(self, line: str) -> Place | None:
        """One paragraph, or several that were read as one line, such as the cells of a row."""
        rest, numbers = _key(line), list[int]()
        cursor = self._cursor
        while rest:
            fitting = [n for n, key in self._free.items() if rest.startswith(key) and n not in numbers]
            if not fitting:
                return None
            # Of two equal lines, the one that follows the last line found is meant.
            cursor = min(fitting, key=lambda n, at=cursor: (-len(self._free[n]), n <= at, abs(n - at)))  # type: ignore[misc]
            numbers.append(cursor)
            rest = rest[len(self._free[cursor]) :]
        self._cursor = cursor
        return [self._take(number) for number in numbers] or None

    def _inside(self, line: str) -> Place | None:
        """Part of a paragraph that was read as several lines."""
        key = _key(line)
        for number in [number for number, free in self._free.items() if key and key in free]:
            piece = self._pieces[number]
            text = piece.paragraph.text
            offsets = [
                at for at in range(self._taken_up_to.get(number, piece.start), piece.end) for _ in _bare(text[at])
            ]
            position = "".join(_bare(text[at]) for at in dict.fromkeys(offsets)).find(key)
            if position < 0:
                continue
            start, end = offsets[position], offsets[position + len(key) - 1] + 1
            while end < piece.end and not text[end].isalnum() and text[end] in line[-3:].strip():
                end += 1
            self._taken_up_to[number] = end
            return [Piece(piece.paragraph, start, end)]
        return None

    def _roughly(self, line: str) -> Place | None:
        untouched = {number: key for number, key in self._free.items() if number not in self._taken_up_to}
        number = _most_alike(_key(line), untouched, _MISREAD)
        return None if number is None else [self._take(number)]

    def _take(self, number: int) -> Piece:
        del self._free[number]
        return self._pieces[number]
