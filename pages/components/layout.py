"""Tabs, tables and scrolling, as every page does them."""

from collections.abc import Callable, Mapping, Sequence
from string import Template
from uuid import uuid4

import streamlit as st

_SCROLL = Template("""<span id="$once" class="script"></span><script>
requestAnimationFrame(() => {
    const place = document.querySelector(".st-key-$key");
    place?.querySelectorAll("[role=tab]")[$tab]?.focus({ preventScroll: true });
    setTimeout(() => place?.scrollIntoView({ block: "start" }), 100); // a focused tab first does its own scrolling
});
</script>""")


def tabs(sections: Mapping[str, Callable[[], None]]) -> None:
    """A page's one row of tabs. Only the open one is drawn, and ?tab= keeps it through a refresh."""
    for tab, show in zip(st.tabs(list(sections), key="tab", bind="query-params"), sections.values(), strict=True):
        if tab.open:
            with tab:
                show()
    if st.session_state.pop("go_to_tabs", False):
        scroll_to("tab", list(sections).index(st.session_state["tab"]))


def open_tab(name: str) -> None:
    """A callback. It also scrolls there, as the tabs may be below the screen."""
    st.session_state.update(tab=name, go_to_tabs=True)


def scroll_to(key: str, tab: int = 0) -> None:
    """To the container with this key. If it has tabs, the keyboard goes to the given one."""
    # The same script twice would not run again.
    st.html(_SCROLL.substitute(once=uuid4().hex, key=key, tab=tab), unsafe_allow_javascript=True)


def table(rows: Sequence[Sequence[object]], columns: Sequence[str], key: str, wide: Sequence[str]) -> None:
    """Cells are Markdown. On a phone each row becomes a card, in which the `wide` columns have a line each."""
    import pandas as pd

    looks = (f'--label: "{name}"; --basis: {"100%" if name in wide else "auto"}' for name in columns)
    rules = "".join(f".st-key-table-{key} td:nth-child({n}) {{ {look}; }}" for n, look in enumerate(looks, 1))
    st.html(f"<style>{rules}</style>")
    with st.container(key=f"table-{key}"):
        # Streamlit puts a space in an empty cell, but leaves a blank one empty, so that a card can leave it out.
        cells = [[str(cell) or " " for cell in row] for row in rows]
        st.table(pd.DataFrame(cells, columns=list(columns)), border="horizontal", hide_index=True)
