"""What changed between two texts, word by word."""

import streamlit as st

from agents.runs.word_diff import diff_html


def word_diff(before: str, after: str) -> None:
    st.html(f'<div class="words">{diff_html(before, after)}</div>')
