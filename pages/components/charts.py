"""The score trend and the review history of one run."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import streamlit as st

from agents.cv.describe import shortened
from agents.runs.views.tables import PARTS, history_frame, to_csv
from agents.runs.views.trend import trend_figure
from agents.runs.views.view import RunView

from .layout import table
from .text import literal, points

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_MOST_POINTS = 2
_POINTS_READ = 6  # after these, a review only counts the rest


def show_figure(figure: "Figure", key: str) -> None:
    st.plotly_chart(figure, key=key, config={"displayModeBar": False})


def trend_chart(view: RunView, height: int = 340) -> None:
    scores = [entry.review.score for entry in view.reviews]
    if all(score is None for score in scores):
        return
    # Built again only when a review arrives, not with each batch of streamed text.
    data = (
        tuple((entry.review.score, entry.review.ceiling, entry.target) for entry in view.reviews),
        tuple(view.marks),
        height,
    )
    if st.session_state.get("trend_figure", (None,))[0] != data:
        st.session_state["trend_figure"] = data, trend_figure(view, height)
    show_figure(st.session_state["trend_figure"][1], "trend")
    st.caption(f"Scores by round: {', '.join(map(points, scores))}. Round 0 is the first version.")


def history_table(view: RunView) -> None:
    if not view.reviews:
        return
    if st.session_state.get("history_rows", (None,))[0] != view.reviews:  # as with the chart
        st.session_state["history_rows"] = view.reviews, _history_rows(view)
    rows, columns, wide, csv = st.session_state["history_rows"][1]
    table(rows, columns, "history", wide=wide)
    st.download_button(
        "Review history as CSV", csv, "review-history.csv", "text/csv", on_click="ignore", icon=":material/table:"
    )


def _history_rows(view: RunView) -> tuple[list[list[object]], list[str], list[str], bytes]:
    frame = history_frame(view)
    parts = [column for column in (*PARTS, "ceiling") if column in frame]
    words = [column for column in ("resolved", "strengths", "gaps", "advice") if column in frame]
    frame[["score", "change", *parts]] *= 100
    shown = frame.assign(
        **{column: frame[column].map("{:.0f}".format, na_action="ignore") for column in ("score", *parts)},
        change=frame["score"].round().diff().where(frame["change"].notna()).map("{:+.0f}".format, na_action="ignore"),
        **{column: _news(frame[column].tolist()) if parts else frame[column].map(_bullets) for column in words},
    )
    shown = shown.astype(object).fillna("")
    if parts:  # one cell holds a CV's figures, which leaves the words room
        shown["score"] = [_figures(row, parts) for row in shown.to_dict("records")]
        shown = shown.drop(columns=["change", *parts])
    names = {column: "Put right" if column == "resolved" else column.capitalize() for column in shown.columns}
    shown = shown.loc[:, (shown != "").any()].rename(columns=names)
    return shown.to_numpy().tolist(), list(shown.columns), [names[word] for word in words], to_csv(frame.round(2))


def _figures(row: Mapping[Any, str], parts: list[str]) -> str:
    change = f" :green[{row['change']}]" if row["change"].startswith("+") else f" {row['change']}"
    others = "".join(f"  \n:gray[{part.capitalize()}\u00a0{row[part]}]" for part in parts if row[part])
    return f"**{row['score']}**{change * (row['change'].strip('+-0') != '')}{others}"


def _news(cells: list[str]) -> list[str]:
    """The first few points that the round before did not make. The turns and the CSV have them all."""
    found = []
    for before, cell in zip(["", *cells], cells, strict=False):
        said = cell.splitlines()
        new = [point for point in said[:_POINTS_READ] if point not in before.splitlines()]
        rest = "As before" if not new else "And more" * (len(said) > len(new[:_MOST_POINTS]))
        shown = _bullets("\n".join(shortened(point, 100) for point in new[:_MOST_POINTS]))
        found.append(f"{shown}\n\n:gray[{rest}]".strip() if said and rest else shown)
    return found


def _bullets(text: str) -> str:
    lines = [literal(line) for line in text.splitlines() if line.strip()]
    return "\n".join(f"- {line}" for line in lines) if len(lines) > 1 else "".join(lines)
