"""What changed between two texts, word by word."""

import streamlit as st

from agents.runs.views.word_diff import diff_html

_KEY = '<ins>New words</ins> <del>Removed words</del> <span class="moved">A line that moved</span>'


def word_diff(before: str, after: str) -> None:
    st.html(f'<div class="words">{diff_html(before, after)}</div>')


def document_diff(before: str, after: str) -> None:
    if before == after:
        st.caption("These two are the same.")
    else:
        st.html(f'<div class="words key">{_KEY}</div>')
    with st.container(border=True):
        word_diff(before, after)
