"""Which sections, jobs and lines stay where they are, and which move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from .sources import STRUCTURE, Target

Unit = list[Target]  # a section or an entry, with all of its lines


@dataclass(frozen=True)
class Move:
    unit: Unit
    above: Unit  # what it is to follow
    below: Unit  # what it is to stand before, which stays where it is


def in_order_of_file(targets: Sequence[Target]) -> tuple[list[Target], list[Move]]:
    """The lines with sections and entries put back in the file's order, and the moves that then give the new one."""
    sections: list[Unit] = []
    moves: list[Move] = []
    for section in _split(targets, list(accumulate(target.block.kind == "heading" for target in targets))):
        lines, own = _put_back(_split(section, [target.block.entry for target in section]))
        sections.append(lines)
        moves += own
    lines, own = _put_back(sections)
    return lines, moves + own


def staying(targets: Sequence[Target]) -> set[int]:
    """The origins of the most lines that can stay. Headings and job titles would rather stay than bullets."""
    return _heaviest_rising(
        [(t.origin, 100 if t.block.kind in STRUCTURE else 1) for t in targets if t.origin is not None]
    )


def _split(targets: Sequence[Target], keys: Sequence[object]) -> list[Unit]:
    return [[target for _, target in run] for _, run in groupby(zip(keys, targets, strict=True), lambda pair: pair[0])]


def _put_back(units: Sequence[Unit]) -> tuple[list[Target], list[Move]]:
    origins = [unit[0].origin if unit[0].block.kind in ("heading", "entry") else None for unit in units]
    stay = _heaviest_rising([(o, len(unit)) for o, unit in zip(origins, units, strict=True) if o is not None])
    keys, moves, last = [], [], -1
    for index, (origin, unit) in enumerate(zip(origins, units, strict=True)):
        last = origin if origin is not None and origin in stay else last
        keys.append(last if origin is None else origin)
        if origin is not None and origin not in stay:
            later = (units[at] for at in range(index + 1, len(units)) if origins[at] is None or origins[at] in stay)
            moves.append(Move(unit, units[index - 1] if index else [], next(later, [])))
    return [target for index in sorted(range(len(units)), key=keys.__getitem__) for target in units[index]], moves


def _heaviest_rising(items: Sequence[tuple[int, int]]) -> set[int]:
    """Of (value, weight) pairs."""
    if list(items) == sorted(items):
        return {value for value, _ in items}
    best: dict[int, tuple[int, int]] = {-1: (0, -1)}  # for each value, the weight of its chain and the one before
    for value, weight in items:
        previous = max((other for other in best if other < value), key=lambda other: best[other][0])
        best[value] = (best[previous][0] + weight, previous)
    chain, value = set(), max(best, key=lambda other: best[other][0])
    while value >= 0:
        chain.add(value)
        value = best[value][1]
    return chain
