"""Tables as they were understood, and a cleaned one with its changes."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import streamlit as st

from agents.errors import RedraftError
from agents.workflows.cleaning.writing import as_csv, as_xlsx
from agents.workflows.spec import InputSpec

from .text import counted, literal

_FIRST_ROWS = 200
_MOST_TABLES = 12


def grid(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    import pandas as pd

    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    st.dataframe(pd.DataFrame(cells, columns=list(columns)), hide_index=True, height=min(400, 38 + 35 * len(cells)))


def table_as_understood(field: InputSpec, value: dict[str, Any]) -> None:
    from agents.workflows.data.database import Database, layouts, query, quoted

    with st.expander(literal(f"{field.title}, as it was understood")):
        if field.kind != "database":
            st.caption(counted(len(value["rows"]), "row"))
            grid(value["columns"], value["rows"][:_FIRST_ROWS])
            return
        database = Database.model_validate(value)
        try:
            for name in list(layouts(database))[:_MOST_TABLES]:
                found = query(database, f"SELECT * FROM {quoted(name)}", max_rows=_FIRST_ROWS, seconds=0.5)
                st.caption(literal(f"{name}: {'the first ' * found.more}{counted(len(found.rows), 'row')}"))
                grid(found.columns, found.rows)
        except RedraftError as error:
            st.caption(literal(f"The rest cannot be shown here. {error}"))


def cleaned_table(text: str, changes: list[dict[str, Any]], left: list[dict[str, Any]], rules: list[Any]) -> None:
    from agents.workflows.cleaning.rules import Rule

    checked = [Rule.model_validate(rule) for rule in rules]
    heading, *rows = csv.reader(io.StringIO(text))
    numeric = {index for index, rule in enumerate(checked) if rule.kind == "number" and rule.convention}
    st.subheader("The cleaned table", anchor=False)
    st.caption(f"{counted(len(rows), 'row')} · {counted(len(changes), 'change')} · {len(left):,} left for you")
    grid(heading, rows[: 10 * _FIRST_ROWS])
    with st.container(horizontal=True):
        look: dict[str, Any] = {"on_click": "ignore", "icon": ":material/download:"}
        st.download_button(
            "Download Excel", lambda: as_xlsx([heading, *rows], numeric), "cleaned.xlsx", type="primary", **look
        )
        hint = "A spreadsheet drops leading zeros when it opens a CSV file. The Excel file keeps them."
        st.download_button("Download CSV", text.encode("utf-8-sig"), "cleaned.csv", "text/csv", help=hint, **look)
    for title, found, file in (("Left for you", left, "left.csv"), ("Every change", changes, "changes.csv")):
        if found:
            st.subheader(title, anchor=False)
            listed = [[name.capitalize() for name in found[0]], *(list(item.values()) for item in found)]
            grid(listed[0], listed[1 : 10 * _FIRST_ROWS])
            st.download_button(f"{title}, as CSV", as_csv(listed).encode("utf-8-sig"), file, "text/csv", **look)
    with st.expander("The rules for each column"):
        st.text("\n".join(rule.words for rule in checked))
