"""Closing prices with their moving averages, above MACD and KDJ."""

from typing import Any

import streamlit as st
from plotly.subplots import make_subplots

from agents.workflows.data.indicators import AVERAGES, indicators
from agents.workflows.data.prices import price_table
from agents.workflows.data.tables import Table

from .charts import show_figure

_PANELS = {
    "Price": {"close": "Close", **{f"ma{days}": f"{days}-day average" for days in AVERAGES}},
    "MACD": {"macd": "MACD", "signal": "Signal"},
    "KDJ": {"k": "K", "d": "D", "j": "J"},
}
_STYLES = (("#2a7ab9", "solid"), ("#e08a1e", "dot"), ("#1fa06e", "dash"), ("#9a6bc2", "dashdot"))


def price_chart(prices: Any, key: str) -> None:
    frame = indicators(price_table(Table.model_validate(prices))).dropna(axis=1, how="all")
    panels = {title: lines for title, lines in _PANELS.items() if next(iter(lines)) in frame}
    heights = [2, 1, 1][: len(panels)]
    figure = make_subplots(len(panels), 1, shared_xaxes=True, row_heights=heights, vertical_spacing=0.1)
    for row, (title, lines) in enumerate(panels.items(), start=1):
        legend = f"legend{row if row > 1 else ''}"
        for (column, name), (colour, dash) in zip(lines.items(), _STYLES, strict=False):
            if column in frame:
                line = {"color": colour, "dash": dash, "width": 2 if dash == "solid" else 1.3}
                values = frame[column].round(4)
                figure.add_scatter(x=frame.index, y=values, name=name, line=line, legend=legend, row=row, col=1)
        figure.update_yaxes(title=title, row=row, col=1)
        top = next(figure.select_yaxes(row=row, col=1)).domain[1]
        figure.update_layout({legend: {"orientation": "h", "x": 0, "y": top, "yanchor": "bottom"}})
    figure.update_layout(height=140 * sum(heights) + 40, margin={"t": 30, "b": 10, "l": 10, "r": 10}, hovermode="x")
    st.subheader("Prices", anchor=False)
    show_figure(figure, key)
