"""Finds figures in a model's text that its sources neither give nor lead to."""

import re
from collections.abc import Iterator
from itertools import permutations

MARK = " (not in the data)"
_DIGITS = r"\d{1,3}(?:[ ,.'\u202f\xa0]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)?"
_SCALES = {"k": 1e3, "thousand": 1e3, "万": 1e4, "m": 1e6, "mn": 1e6, "mio": 1e6, "million": 1e6, "millionen": 1e6}
_SCALES |= {"亿": 1e8, "b": 1e9, "bn": 1e9, "billion": 1e9}
_AFTER = rf"(?P<percent> ?%| (?:per ?cent|prozent)\b)?(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?"
_FIGURE = re.compile(rf"(?<![a-z\d.,\[])(?P<digits>{_DIGITS})(?![\d\]]){_AFTER}", re.I)
_IN_A_SOURCE = re.compile(rf"(?P<digits>{_DIGITS}){_AFTER}", re.I)
_LIST_NUMBER = re.compile(r"^ *(\d\d?)[.)] ", re.M)
_WORDS = dict(
    zip(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand dozen".split(),
        [*range(1, 21), *range(30, 101, 10), 1000, 12],
        strict=True,
    )
)
_MOST_COMBINED = 6


def with_unsupported_marked(text: str, sources: str, *, bare_numbers: bool = False) -> str:
    """A figure holds if a source has it, to the places written, or if it follows from two that hold in its sentence.

    A percentage needs one in the source, unless that has `bare_numbers`, as a query's rows do.
    """
    text, known = text.replace(MARK, ""), set(_given(sources, bare_numbers))
    numbering = {found.start(1) for found in _LIST_NUMBER.finditer(text)}

    def fits(found: re.Match[str], values: set[tuple[float, bool]]) -> bool:
        candidates = [value for value, percent in values if percent or not found["percent"]]
        return any(abs(other - value) <= slack for value, slack in _meanings(found) for other in candidates)

    marked, end = [], 0
    for sentence in re.finditer(r".+?(?:[.!?](?=\s)|[。\n]|\Z)", text, re.S):
        figures = [f for f in _FIGURE.finditer(text, *sentence.span()) if f.start() not in numbering]
        held = [found for found in figures if fits(found, known)]
        derived = set(_derived([_meanings(found)[0][0] for found in held if not found["percent"]][:_MOST_COMBINED]))
        for found in figures:
            # "In 2024 150 were sold" holds two figures.
            parts = found["digits"].split(" ")
            apart = len(parts) > 1 and all(part.isdecimal() and (float(part), False) in known for part in parts)
            if found not in held and not apart and not fits(found, derived):
                marked += [text[end : found.end()], MARK]
                end = found.end()
    return "".join(marked) + text[end:]


def _meanings(found: re.Match[str]) -> list[tuple[float, float]]:
    """Each value that it can have, the likeliest first, with how far rounding may have moved it."""
    digits, scale = found["digits"], _SCALES.get((found["scale"] or "").lower(), 1)
    if len(digits) > 40:
        return [(0, -1)]
    meanings: list[tuple[float, float]] = []
    for mark, group in (".,", ",."):
        whole, _, places = digits.partition(mark)
        if (places.isdecimal() or not places) and not re.search(rf"[{group}](?!\d{{3}}(?!\d))", whole):
            value, slack = float(re.sub(r"\D", "", whole) + "." + places), 0.5001 * 10 ** -len(places)
            # 1.234 is hardly 1, rounded: a second reading must be exact.
            slack = slack if not meanings else min(slack, 1e-9)
            meanings += [(value * scale, slack * scale), (value, slack)]
    return meanings or [(0, -1)]


def _given(sources: str, bare_numbers: bool) -> Iterator[tuple[float, bool]]:
    for found in _IN_A_SOURCE.finditer(sources):
        for value, _ in _meanings(found):
            yield value, bool(found["percent"]) or bare_numbers
            if 0 < value < 1 and not found["percent"]:
                yield value * 100, True
        if " " in found["digits"]:
            yield from ((float(part), False) for part in found["digits"].split() if part.isdecimal())
    for hour, minutes in re.findall(r"\b(\d\d?)[:.](\d\d)\b", sources):
        yield from ((float(value), False) for value in (hour, minutes, f"{hour}.{minutes}", (int(hour) - 1) % 12 + 1))
    for first, second, percent in re.findall(r"\b([a-z]+)(?:-([a-z]+))?( per ?cent)?", sources.lower()):
        if first in _WORDS:
            yield _WORDS[first] + _WORDS.get(second, 0), bool(percent)


def _derived(values: list[float]) -> Iterator[tuple[float, bool]]:
    if len(values) > 2:
        yield sum(values), False
    for one, other in permutations(values, 2):
        yield from ((one + other, False), (abs(one - other), False), (one * other, False))
        if other:
            yield from ((100 * one / other, True), (100 * abs(one - other) / other, True))
