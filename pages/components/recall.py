"""What a reload must not wipe. It is in this process's memory only, for a while, and only its owner can have it."""

import threading
import time
from dataclasses import dataclass

from .identity import owner

_SECONDS = 2 * 3600
_MOST_BYTES = 48 * 2**20  # for all visitors together; the oldest goes first
_LEAST_BYTES = 10_000


@dataclass(frozen=True)
class _Held:
    value: object
    size: int
    until: float


_held: dict[tuple[str | None, str], _Held] = {}
_lock = threading.Lock()


def hold(name: str, value: object, size: int = 0) -> None:
    key = owner(), name
    with _lock:
        _held.pop(key, None)
        _held[key] = _Held(value, max(size, _LEAST_BYTES), time.monotonic() + _SECONDS)
        _thin()


def recalled(name: str) -> object:
    key = owner(), name
    with _lock:
        _thin()
        return _held[key].value if key in _held else None


def forget_held() -> None:
    me = owner()
    with _lock:
        for key in [key for key in _held if key[0] == me]:
            del _held[key]


def _thin() -> None:
    size = sum(item.size for item in _held.values())
    for key, item in list(_held.items()):
        if size <= _MOST_BYTES and item.until > time.monotonic():
            return
        size -= _held.pop(key).size
