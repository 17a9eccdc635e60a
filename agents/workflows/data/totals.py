"""Finds the rows that add up other rows. A label alone never decides: "Total" is also the name of a company."""

import re
from collections.abc import Iterator, Sequence

from .cells import Cell, is_value, readings

_WORDS = r"sub[ -]?totals?|totals?|totale|sous-total|sum|(?:zwischen|gesamt)?summe|gesamt|insgesamt|average|mean"
_LABEL = re.compile(rf"\b(?:{_WORDS})\b|[合总小]计", re.I)
_ONLY_A_LABEL = re.compile(rf"\W*(?:grand )?(?:{_WORDS}|[合总小]计)\W*", re.I)
_ENDS_IN_A_LABEL = re.compile(rf"(?:\b(?:{_WORDS})|[合总小]计)\W*$|^\W*sub", re.I)
_FURTHEST_BACK = 200  # places where a group may have begun


def totals(rows: Sequence[list[Cell]], width: int) -> Iterator[tuple[int, bool]]:
    """The index of each row that looks like a total, and whether that is sure enough to leave it out."""
    sample = rows[:200]
    numeric = [i for i in range(width) if 2 * sum(bool(readings(row[i])) for row in sample) >= len(sample)]
    usual = [i for i in range(width) if 2 * sum(row[i] != "" for row in sample) > len(sample)]
    named = [i for i in usual if i not in numeric]
    suspects = {n for n, row in enumerate(rows) if _label(row) or (named and all(row[i] == "" for i in named))}
    if not suspects and len(numeric) < 2:
        return
    sums = [[0.0] * len(numeric)]  # of the rows kept, up to each of them
    starts = [0]
    mark = "," if any(set(readings(row[i])) == {","} for row in sample for i in numeric) else "."
    for index, row in enumerate(rows):
        values = [_number(row[i], mark) for i in numeric]
        if index in suspects or index == len(rows) - 1:
            label, kept = _label(row), len(sums) - 1
            matches, count = max(
                _matches(values, sums, start, label) for start in starts[:1] + starts[-_FURTHEST_BACK:]
            )
            bare = any(row[i] == "" for i in usual) or any(row[i] == label for i in numeric)
            described = sum(row[i] != "" for i in named) > 1 and not bare  # such as by a date, as a real row is
            if _ONLY_A_LABEL.fullmatch(label):
                sure = (matches > 0 and (count > 1 or not described)) or (bare and not described and width > 2)
                sure = sure or (not index and _adds_up_the_rest(row, rows[1:], numeric, mark))
            elif label:
                sure = matches > 0 and (bare or bool(_ENDS_IN_A_LABEL.search(label)) or (count > 1 and not described))
            else:  # small numbers add up by chance, so a row with no name needs more, and one with a name stays
                by_more_than_chance = matches > 1 or count > 2 or len(starts) > 1 or index == len(rows) - 1
                sure = index in suspects and matches > 0 and count > 1 and by_more_than_chance
            adds_up = not label and count > 1 and matches > (index not in suspects)
            if sure or adds_up or _ONLY_A_LABEL.fullmatch(label) or _ENDS_IN_A_LABEL.search(label):
                yield index, sure
            if sure:
                starts.append(kept)
                continue
        sums.append([total + (value or 0) for total, value in zip(sums[-1], values, strict=True)])


def _label(row: list[Cell]) -> str:
    """The first words of the row, if they could name a total."""
    words = (cell for cell in row[:4] if isinstance(cell, str) and len(cell) <= 60 and _LABEL.search(cell))
    return next((cell for cell in words if not is_value(cell)), "")


def _number(cell: Cell, mark: str) -> float | None:
    found = readings(cell)
    value = found.get(mark, next(iter(found.values()), None))
    return None if value is None else float(value)


def _matches(values: list[float | None], sums: list[list[float]], start: int, label: str) -> tuple[int, int]:
    """How many of the figures are the sum, or the mean, of the rows kept since `start`; and how many rows those are."""
    count = len(sums) - 1 - start
    divisor = count if re.search("average|mean", label, re.I) else 1
    matches = 0
    for value, end, begin in zip(values, sums[-1], sums[start], strict=True) if count else ():
        rounding = 0.005 * (count + 1) if divisor == 1 else 0.051
        matches += bool(value and abs(value - (end - begin) / divisor) <= min(rounding, abs(value) / 100))
    return matches, count


def _adds_up_the_rest(row: list[Cell], rest: Sequence[list[Cell]], numeric: list[int], mark: str) -> bool:
    sums = [sum(_number(other[i], mark) or 0 for other in rest if not _label(other)) for i in numeric]
    values = [_number(row[i], mark) for i in numeric]
    return len(rest) > 1 and any(v and abs(v - total) < 0.011 for v, total in zip(values, sums, strict=True))
