"""The parts of the Compare page."""

from collections.abc import Sequence

import streamlit as st

from agents.runs.views.comparison import LETTERS
from agents.runs.views.digest import Digest


def run_picker(label: str, chosen: Sequence[Digest], places: Sequence[int], index: int = 0) -> Digest:
    names = {place: f"{LETTERS[place]} · {chosen[place].info.title}" for place in places}
    place: int = st.selectbox(label, places, index, format_func=names.__getitem__)
    return chosen[place]
