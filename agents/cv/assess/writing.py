"""The writing half of the score, from cited flaws."""

from collections import defaultdict
from collections.abc import Iterable

from ..model import Flaw

_COST = {1: 0.015, 2: 0.05, 3: 0.12}


def writing_score(flaws: Iterable[Flaw]) -> float:
    """Each flaw takes a share of what is left. The tenth of a kind matters less than the first, but still counts."""
    by_kind: dict[str, list[float]] = defaultdict(list)
    for flaw in flaws:
        by_kind[flaw.kind].append(_COST[flaw.weight])
    left = 1.0
    for costs in by_kind.values():
        for rank, cost in enumerate(sorted(costs, reverse=True), 1):
            left *= 1 - cost / rank**0.5
    return round(left, 4)
