"""The app's pages, and ways to reach them."""

from importlib import import_module
from typing import NoReturn

import streamlit as st

# name -> (title, icon). A page without an icon is reached only by a link.
PAGES: dict[str, tuple[str, str | None]] = {
    "start": ("Tailor a CV", ":material/edit_document:"),
    "run": ("Run", None),
    "applications": ("Applications", ":material/work:"),
    "master": ("Master CV", ":material/contact_page:"),
    "health": ("Health check", ":material/health_and_safety:"),
    "check": ("Check a CV", ":material/fact_check:"),
    "history": ("History", ":material/history:"),
    "compare": ("Compare", ":material/ssid_chart:"),
    "workflows": ("Workflows", ":material/account_tree:"),
    "builder": ("Builder", ":material/construction:"),
    "models": ("Models", ":material/tune:"),
    "shared": ("Shared run", None),
}
_UNDER_MORE = ("workflows", "builder")


def menu() -> dict[str, list[st.Page]]:
    """The job seeker's pages come first."""
    return {
        "": [page_named(name) for name in PAGES if name not in _UNDER_MORE],
        "More": [page_named(name) for name in _UNDER_MORE],
    }


def page_named(name: str) -> st.Page:
    def show() -> None:
        # Imported on the first visit, so that the first page waits for no other.
        import_module(f"pages.{name}").page()

    title, icon = PAGES[name]
    return st.Page(
        show, title=title, icon=icon, url_path=name, default=name == "start", visibility="visible" if icon else "hidden"
    )


def go_to(name: str, **query: str | list[str]) -> NoReturn:
    st.switch_page(page_named(name), query_params=query)


def link(name: str, label: str, **query: str | list[str]) -> None:
    st.page_link(page_named(name), label=label, icon="", query_params=query)
