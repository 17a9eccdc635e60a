"""A redacted run as HTML. The preview, the link and the report all show this, so they cannot differ."""

from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ....cv.describe import VERDICT_WORDS
from ...views.digest import cost_words, points_gained
from ..redaction import Redacted

STYLE = Path(__file__).with_name("report.css")


def report_body(run: Redacted) -> str:
    """For a page that has STYLE."""
    return _templates().get_template("body.html").render(run=run, chart=_chart(run))


def report_file(run: Redacted) -> bytes:
    """One file that runs no script and fetches nothing."""
    page = _templates().get_template("page.html").render(run=run, chart=_chart(run))
    return page.encode(errors="replace")


def _chart(run: Redacted) -> str:
    """An SVG image as a data address, or "" for a run without scores."""
    if all(entry.score is None for entry in run.rounds):
        return ""
    svg = _templates().get_template("chart.svg").render(run=run)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(STYLE.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["points"] = lambda score: "–" if score is None else f"{score * 100:.0f}"
    templates.globals |= {"verdict_words": VERDICT_WORDS, "cost_words": cost_words, "points_gained": points_gained}
    return templates
