"""What changed between any two versions of a run, and what the run used."""

from collections.abc import Mapping

import streamlit as st

from agents.engine.review import version_text
from agents.runs.views.digest import cost_words
from agents.runs.views.tables import usage_frame
from agents.runs.views.view import RunView

from .diff import document_diff
from .text import counted, points


def compare_versions(view: RunView, extra: Mapping[str, str] | None = None) -> None:
    versions = {
        f"Round {number} (score {points(entry.review.score)})": version_text(entry.version)
        for number, entry in enumerate(view.reviews)
    } | dict(extra or {})
    names = list(versions)
    left, right = st.columns(2)
    before = left.selectbox("From", names)
    after = right.selectbox("To", names, index=len(names) - 1)
    document_diff(versions[before], versions[after])


def usage_table(view: RunView) -> None:
    used = view.usage
    if not used.calls:
        return
    with st.expander(f"Model use: {counted(used.calls, 'call')}, {used.tokens:,} tokens, cost {cost_words(used.cost)}"):
        frame = usage_frame(view).round({"seconds": 1})
        frame["cost"] = frame["cost"].map(cost_words, na_action="ignore").astype(object).fillna(cost_words(None))
        st.dataframe(frame.rename(columns=lambda name: name.replace("_", " ").capitalize()), hide_index=True)
