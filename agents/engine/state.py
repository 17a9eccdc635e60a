"""Immutable state, and the writes that lead from one state to the next. Values are JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


class Append:
    """A write that adds items to a list. Any other write replaces the key."""

    __slots__ = ("items",)

    def __init__(self, *items: Any) -> None:
        self.items = list(items)


Writes = dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Prefix:
    """The first items of a list that successive states share, so that an append copies nothing."""

    shared: list[Any]
    length: int

    def extended(self, items: list[Any]) -> "_Prefix":
        shared = self.shared if len(self.shared) == self.length else self.shared[: self.length]
        shared.extend(items)
        return _Prefix(shared, len(shared))


class State(Mapping[str, Any]):
    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = dict(values)

    def __getitem__(self, key: str) -> Any:
        value = self._values[key]
        return value.shared[: value.length] if isinstance(value, _Prefix) else value

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def can_append(self, key: str) -> bool:
        return isinstance(self._values.get(key, []), list | _Prefix)

    def merged(self, writes: Writes) -> "State":
        merged = State(self._values)
        for key, value in writes.items():
            if isinstance(value, Append):
                old = merged._values.get(key, [])
                start = old if isinstance(old, _Prefix) else _Prefix(list(old), len(old))
                merged._values[key] = start.extended(value.items)
            else:
                merged._values[key] = value
        return merged


def accumulate(total: Writes, writes: Writes) -> None:
    """Fold later writes into `total`, so that merging it once equals merging each in turn."""
    for key, value in writes.items():
        if not isinstance(value, Append):
            total[key] = value
        elif key not in total:
            total[key] = Append(*value.items)
        elif isinstance(total[key], Append):
            total[key].items.extend(value.items)
        else:
            total[key] = [*total[key], *value.items]


def lookup(state: Mapping[str, Any], path: str) -> Any:
    """The value at a dotted path such as `review.score`, or None."""
    value: Any = state
    for part in path.split("."):
        value = value.get(part) if isinstance(value, Mapping) else None
    return value
