"""Several runs' trends as one Plotly figure."""

from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go

from ...cv.describe import shortened
from .comparison import LETTERS, Spread, lettered, told_apart
from .digest import Digest
from .trend import COLOURS, out_of_100, score_axes

# Shapes tell runs apart without colour, and open ones let equal scores show through each other.
_SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star", "pentagon", "bowtie")


def comparison_figure(runs: Sequence[Digest], spreads: Sequence[Spread]) -> go.Figure:
    figure = score_axes(max(len(run.scores) for run in runs))
    figure.update_layout(height=380 + 10 * len(runs), legend={"traceorder": "normal"}, hoverlabel={"namelength": -1})
    repeats = {place for spread in spreads for place in spread.places}
    for spread in spreads:
        _band(figure, spread)
    for place, (run, apart) in enumerate(zip(runs, told_apart(runs), strict=True)):
        notes = ", ".join(filter(None, (apart, "" if run.is_whole else run.standing)))
        figure.add_scatter(
            x=list(range(len(run.scores))),
            y=out_of_100(run.scores),
            name=escape(f"{LETTERS[place]} · {shortened(run.info.title, 32)}{f' ({notes})' if notes else ''}"),
            mode="lines+markers",
            line={"color": _colour(place), "width": 1 if place in repeats else 2.5},
            marker={"size": 11, "symbol": f"{_SHAPES[place]}-open", "line": {"width": 2}},
            cliponaxis=False,
        )
    return figure


def _band(figure: go.Figure, spread: Spread) -> None:
    rounds, colour = list(range(len(spread.middle))), _colour(spread.places[0])
    figure.add_scatter(
        x=rounds + rounds[::-1],
        y=out_of_100(spread.highest + spread.lowest[::-1]),
        name=f"Spread of {lettered(spread.places)}",
        mode="lines",
        fill="toself",
        fillcolor=colour,
        opacity=0.2,
        line={"color": colour, "width": 1},
        hoverinfo="skip",
    )
    line = {"color": colour, "width": 3, "dash": "dash"}
    name = f"Middle of {lettered(spread.places)}"
    figure.add_scatter(x=rounds, y=out_of_100(spread.middle), name=name, mode="lines", line=line)


def _colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]
