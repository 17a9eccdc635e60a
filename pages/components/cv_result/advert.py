"""The advert, marked with what the CV shows, hides and lacks."""

from collections import Counter
from html import escape

import streamlit as st

from agents.cv.assess.highlights import Showing, highlighted, showing
from agents.cv.assess.score import Item
from agents.runs.applications.cv_run import CvRun

_WORDS: dict[Showing, str] = {
    "shown": "Shown on your CV",
    "hidden": "You have it, but it is easy to miss",
    "partly": "Partly shown",
    "missing": "Missing from your CV",
}


def advert_tab(run: CvRun) -> None:
    items = next(iter(run.scores.values())).items
    stretches, unplaced = highlighted(run.advert, items)
    counts = Counter(map(showing, items))
    key = "".join(f'<mark class="{kind}">{words} ({counts[kind]})</mark>' for kind, words in _WORDS.items())
    st.html(f'<div class="words key advert">{key}</div>')
    with st.container(border=True, key="advert"):
        st.html(f'<div class="words advert">{"".join(_marked(part.text, part.item) for part in stretches)}</div>')
    if unplaced:
        st.caption("Also on the list of requirements:")
        rows = "\n".join(_marked(item.support.requirement.text, item) for item in unplaced)
        st.html(f'<div class="words advert">{rows}</div>')


def _marked(text: str, item: Item | None) -> str:
    if item is None:
        return escape(text)
    why = f"“{item.lines[0].text}”" if item.lines else item.support.reason
    return f'<mark class="{showing(item)}" title="{escape(f"{_WORDS[showing(item)]}. {why}")}">{escape(text)}</mark>'
