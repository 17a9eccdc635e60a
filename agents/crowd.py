"""How a crowd of runs and tabs shares the one interpreter.

Python gives every thread an equal share and switches between them often. With many busy threads the switching costs
as much as the work, and a newcomer gets almost nothing. So in a crowd, work takes turns, and newcomers go first.
"""

import asyncio
import heapq
import selectors
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# The seconds for which work gives way to what is more pressing.
AT_ONCE = 0  # what a person has just asked for
UNDER_WAY = 5  # calls that have been sent
SOON = 20  # a run that has no words from its model yet
LATER = 40

_FEWEST = 5  # runs at once; fewer never wait for a turn
_FORGOTTEN_SECONDS = 60
_SLICE_SECONDS = 0.02
_LONGEST_TURN = 0.3  # after this, its holder is taken to be waiting on something else
_SHARE_OF_AGE = 1 / 4
_present: dict[str, float] = {}


def join(run_id: str) -> None:
    """Called over and over while this process executes or shows the run."""
    now = _present[run_id] = time.monotonic()
    for other, at in _present.copy().items():
        if now - at > _FORGOTTEN_SECONDS:  # its tab was closed
            leave(other)


def leave(run_id: str) -> None:
    _present.pop(run_id, None)


def pause(quickest: float, slowest: float, *, a_second: float, age: float) -> float:
    """Seconds until a run's text is next passed on, so that the crowd together does it about `a_second` times.

    What is `age` seconds old never waits for much of that, so first words come early in any crowd.
    """
    return max(quickest, min(len(_present) / a_second, age * _SHARE_OF_AGE, slowest))


class Turns:
    """One thread at a time, whichever is due first. It only orders work: nothing may rely on it to keep others out."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._line: list[tuple[float, int, threading.Event]] = []
        self._holder: int | None = None
        self._since = self._gave_way = 0.0

    @property
    def is_mine(self) -> bool:
        return self._holder == threading.get_ident()

    def is_fresh(self, gives_way: float) -> bool:
        """Whether this thread has only just got the turn, and for work that was no more pressing."""
        return self.is_mine and time.monotonic() - self._since < _SLICE_SECONDS and gives_way <= self._gave_way

    def take(self, gives_way: float) -> None:
        """A thread that has the turn goes back into the line."""
        called = threading.Event()
        with self._lock:
            heapq.heappush(self._line, (time.monotonic() + gives_way, threading.get_ident(), called))
            if self._holder is None or self.is_mine:
                self._call_next()
        while not called.wait(_LONGEST_TURN + gives_way / 20):
            with self._lock:
                if time.monotonic() - self._since > _LONGEST_TURN:
                    self._call_next()
        self._gave_way = gives_way

    def give_back(self) -> None:
        with self._lock:
            if self.is_mine:
                self._call_next()

    def _call_next(self) -> None:
        self._holder, self._since = None, time.monotonic()
        if self._line:
            _, self._holder, called = heapq.heappop(self._line)
            called.set()


_turns = Turns()


@contextmanager
def turn(gives_way: float, rest: float = 0) -> Iterator[None]:
    """In a crowd, the thread sleeps for `rest` seconds afterwards."""
    if _turns.is_mine:
        yield
        return
    make_way(gives_way)
    in_a_crowd = _turns.is_mine
    try:
        yield
    finally:
        _turns.give_back()
        if in_a_crowd and rest:
            time.sleep(rest)


def make_way(gives_way: float) -> None:
    """Wait for a turn, unless this thread has only just got one."""
    if len(_present) >= _FEWEST and not _turns.is_fresh(gives_way):
        _turns.take(gives_way)


def event_loop(gives_way: Callable[[], float]) -> asyncio.AbstractEventLoop:
    """One that works in turns, and holds none while it waits."""

    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> list[Any]:
            if timeout != 0:
                _turns.give_back()
            ready = super().select(timeout)
            make_way(gives_way())
            return ready

        def close(self) -> None:
            _turns.give_back()
            super().close()

    return asyncio.SelectorEventLoop(Selector())
