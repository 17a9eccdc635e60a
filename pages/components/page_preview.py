"""A model's HTML page, shown where it can run no script and reach no network."""

import streamlit as st


def page_preview(html: str) -> None:
    from agents.workflows.design.sandbox import sandboxed

    st.iframe(sandboxed(html), height=520, alt="Preview of the page")
