"""How often a live view is drawn again. All tabs share one interpreter, so in a crowd each is drawn less often."""

import time
from collections.abc import Callable

import streamlit as st

_QUICKEST, _SLOWEST = 0.4, 6.4
_DRAWINGS_A_SECOND = 15
_BEFORE_FIRST_WORDS = 0.8
_watched: dict[str, float] = {}  # when each run was last drawn


def keep_drawing(run_id: str, draw: Callable[[], bool], *, has_begun: bool) -> None:
    """`draw` returns whether the run has words to show. Until it has, the wait is short however large the crowd."""
    seconds = _pace(run_id, has_begun)

    @st.fragment(run_every=seconds)
    def drawing() -> None:
        if not 0.5 * seconds < _pace(run_id, draw()) < 2 * seconds:
            st.rerun()  # only a pass of the whole page can set a new pace

    drawing()


def _pace(run_id: str, has_begun: bool) -> float:
    now = _watched[run_id] = time.monotonic()
    for other, at in list(_watched.items()):
        if now - at > 2 * _SLOWEST:
            _watched.pop(other, None)
    return min(max(_QUICKEST, len(_watched) / _DRAWINGS_A_SECOND), _SLOWEST if has_begun else _BEFORE_FIRST_WORDS)
