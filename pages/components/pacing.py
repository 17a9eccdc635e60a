"""When a page is drawn. In a crowd, a tab that watches a run well under way gives way to everyone else."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from agents import crowd
from agents.runs.views.view import RunView

_QUICKEST, _SLOWEST = 0.4, 12
_YOUNGEST = 4.8  # seconds; a crowd gains nothing by looking for first words more often than at this age
_DRAWINGS_A_SECOND = 6
_TO_SEND = 0.8  # seconds; the next pass may be waiting, and its start discards whatever has not been sent
_DRIFT = 3.1  # how far the pace may be out before the whole page is drawn, which alone can set a new one
_SINCE, _GIVES_WAY = "pacing.since", "pacing.gives_way"


@contextmanager
def page_turn() -> Iterator[None]:
    """A pass that the person asked for goes first. One that a live view asked for waits as that view does."""
    gives_way = st.session_state.pop(_GIVES_WAY, crowd.AT_ONCE)
    with crowd.turn(gives_way, rest=_TO_SEND if gives_way else 0):
        yield


def keep_drawing(run_id: str, view: RunView, look: Callable[[], RunView], draw: Callable[[RunView], None]) -> None:
    """Until the run has ended, and then the whole page is drawn again."""
    if st.session_state.get(_SINCE, ("",))[0] != run_id:
        st.session_state[_SINCE] = run_id, time.monotonic()
    seconds = _pace(run_id, view)

    @st.fragment(run_every=seconds)
    def drawing() -> None:
        nonlocal view
        with crowd.turn(_gives_way(view), rest=_TO_SEND):
            if (view := look()).active:
                draw(view)
                if seconds / _DRIFT < _pace(run_id, view) < seconds * _DRIFT:
                    return
            else:
                crowd.leave(run_id)
            st.session_state[_GIVES_WAY] = _gives_way(view)
            st.rerun()

    drawing()


def _gives_way(view: RunView) -> float:
    """Never for long, as a click on Stop waits behind the drawing."""
    return crowd.SOON if view.gives_way or _age() > crowd.SOON else crowd.AT_ONCE


def _pace(run_id: str, view: RunView) -> float:
    crowd.join(run_id)
    age = math.inf if view.gives_way == crowd.LATER else max(_YOUNGEST, _age())
    return crowd.pause(_QUICKEST, _SLOWEST, a_second=_DRAWINGS_A_SECOND, age=age)


def _age() -> float:
    return float(time.monotonic() - st.session_state[_SINCE][1])
