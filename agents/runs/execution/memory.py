"""Keeps a server's memory near what it uses. glibc gives threads heaps of their own, and is slow to hand any back."""

import ctypes
import gc
import platform
from functools import cache

_M_ARENA_MAX = -8
_OBJECTS_BETWEEN_COLLECTIONS = 5000  # at the usual 700, one pass of a page ages most of what it makes


def share_heaps() -> None:
    """Python's threads take turns anyway. Call it before many have started."""
    if libc := _glibc():
        libc.mallopt(_M_ARENA_MAX, 2)


def settle() -> None:
    """Call it after the large imports. Modules are never garbage, and walking them makes every full collection slow."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def hand_back() -> None:
    if libc := _glibc():
        libc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
