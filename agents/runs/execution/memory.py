"""Keeps a server's memory near what it uses. glibc gives threads heaps of their own, and is slow to hand any back."""

import ctypes
import platform
from functools import cache

_M_ARENA_MAX = -8


def share_heaps() -> None:
    """Python's threads take turns anyway. Call it before many have started."""
    if libc := _glibc():
        libc.mallopt(_M_ARENA_MAX, 2)


def hand_back() -> None:
    if libc := _glibc():
        libc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
