"""The score trend as a Plotly figure, for pages and reports."""

from collections.abc import Sequence
from html import escape

# Plotly takes pandas from sys.modules, even half loaded by another thread. This import waits until it is whole.
import pandas  # noqa: F401
import plotly.graph_objects as go

from .tables import PARTS, part_of
from .view import RunView

# Each is legible on both the light and the dark theme.
COLOURS = ("#1f9a84", "#5b8def", "#d9822b", "#b56bd6", "#d9576b", "#8a9a1f", "#3aa7c9", "#9a8472")
_TARGET, _CEILING = "#c98a1b", "#8a9491"


def score_axes(rounds: int, height: int = 340) -> go.Figure:
    across = {"range": [-0.2, max(rounds - 1, 1) + 0.2], "dtick": max(1, rounds // 10), "tick0": 0, "zeroline": False}
    up = {"range": [0, 108], "tickvals": [0, 20, 40, 60, 80, 100]}
    # Given whole, as updating a figure is several times slower. The axes are fixed so that a finger scrolls the page.
    layout = {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "xaxis": {"title": {"text": "Round"}, "fixedrange": True, **across},
        "yaxis": {"title": {"text": "Score"}, "fixedrange": True, **up},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1, "x": 0},
        "showlegend": True,
        "hovermode": "x unified",
    }
    return go.Figure(layout=layout)


def out_of_100(scores: Sequence[float | None]) -> list[float | None]:
    return [None if score is None else round(score * 100, 1) for score in scores]


def trend_figure(view: RunView, height: int = 340) -> go.Figure:
    reviews = [entry.review for entry in view.reviews]
    rounds, figure = list(range(len(reviews))), score_axes(len(reviews), height)
    members = dict.fromkeys(name for review in reviews for name in review.members)
    figure.add_scatter(
        x=rounds,
        y=out_of_100([review.score for review in reviews]),
        text=["" if review.score is None else f"{review.score * 100:.0f}" for review in reviews],
        name="Average" if members else "Score",
        mode="lines+markers+text" if len(reviews) <= 12 else "lines+markers",
        textposition=[_label_place(entry.review.score or 0, entry.target) for entry in view.reviews],
        line={"color": COLOURS[0], "width": 3},
        marker={"size": 10},
        cliponaxis=False,
    )
    for index, name in enumerate(members):
        scores = out_of_100([review.members[name].score if name in review.members else None for review in reviews])
        line = {"color": COLOURS[1 + index % (len(COLOURS) - 1)], "width": 1.5}
        figure.add_scatter(x=rounds, y=scores, name=escape(name.replace("_", " ").capitalize()), line=line)
    for index, part in enumerate(() if members else PARTS, 1):
        if any(scores := [part_of(review, part) for review in reviews]):
            line = {"color": COLOURS[index * 2 - 1], "width": 1.5}
            figure.add_scatter(x=rounds, y=out_of_100(scores), name=part.capitalize(), line=line)
    _level(figure, "Target", [entry.target for entry in view.reviews], _TARGET, "dash")
    _level(figure, "Ceiling", [review.ceiling for review in reviews], _CEILING, "dot")
    for index, note in dict(view.marks).items():
        if note and 0 < index < len(reviews):
            figure.add_vline(index - 0.5, line={"color": _CEILING, "width": 1})
            figure.add_annotation(
                x=index - 0.5, y=2, text=escape(note), showarrow=False, textangle=-90, xshift=9, yanchor="bottom"
            )
    return figure


def _label_place(score: float, target: float | None) -> str:
    """Under its point, unless the axis or the target's line is there."""
    if score <= 0.1:
        return "top center"
    return "middle right" if target is not None and 0.03 < score - target < 0.1 else "bottom center"


def _level(figure: go.Figure, name: str, levels: Sequence[float | None], colour: str, dash: str) -> None:
    if any(level is not None for level in levels):
        # Drawn past both ends, so that a single review has a line too.
        figure.add_scatter(
            x=[-1, *range(len(levels)), len(levels) + 1],
            y=out_of_100([levels[0], *levels, levels[-1]]),
            name=name,
            mode="lines",
            line={"color": colour, "dash": dash, "width": 2, "shape": "hvh"},
        )
