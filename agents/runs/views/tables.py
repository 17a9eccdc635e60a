"""A run as pandas tables."""

import csv
import re
from typing import TYPE_CHECKING

from ...engine import Review
from .view import RunView

if TYPE_CHECKING:
    import pandas as pd

PARTS = ("match", "writing")  # of a CV's score
_MOST_RESOLVED = 6
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def part_of(review: Review, part: str) -> float | None:
    value = getattr(review, part, None)
    return value if isinstance(value, float | int) else None


def history_frame(view: RunView) -> "pd.DataFrame":
    """One row per review. Scores are 0 to 1, and `change` is from the last review of the same loop."""
    import pandas as pd

    rows = []
    last: dict[str, float] = {}
    for index, entry in enumerate(view.reviews):
        review, change = entry.review, None
        if review.score is not None:
            change = round(review.score - last[entry.loop], 9) if entry.loop in last else None
            last[entry.loop] = review.score
        advice = "\n".join(review.advice) or review.feedback
        rows.append((index, review.score, change, "\n".join(review.strengths), "\n".join(review.gaps), advice))
    frame = pd.DataFrame(rows, columns=["round", "score", "change", "strengths", "gaps", "advice"])
    reviews = [entry.review for entry in view.reviews]
    if any(part_of(review, PARTS[0]) is not None for review in reviews):
        for place, part in enumerate((*PARTS, "ceiling"), 3):
            frame.insert(place, part, pd.Series([part_of(review, part) for review in reviews], dtype=float))
        frame.insert(6, "resolved", [_resolved(review) for review in reviews])
    return frame.astype({"round": int, "score": float, "change": float})


def _resolved(review: Review) -> str:
    found = getattr(review, "resolved", None)
    points = list(map(str, found)) if isinstance(found, list | tuple) else []
    more = len(points) - _MOST_RESOLVED
    return "\n".join(points[:_MOST_RESOLVED] + [f"And {more} more."] * (more > 0))


def usage_frame(view: RunView) -> "pd.DataFrame":
    """One row per step that called a model. `cost` is in US dollars, and empty where the price is unknown."""
    import pandas as pd

    rows = [
        (step.round, step.title, step.model, used.calls, used.input_tokens, used.output_tokens, used.cost, step.seconds)
        for step in view.steps
        if (used := step.usage)
    ]
    columns = ["round", "step", "model", "calls", "input_tokens", "output_tokens", "cost", "seconds"]
    return pd.DataFrame(rows, columns=columns).astype({"cost": float, "seconds": float})


def to_csv(frame: "pd.DataFrame") -> bytes:
    """A spreadsheet opens every text cell as text. The byte order mark tells Excel that it is UTF-8."""
    safe = frame.map(_as_text).rename(columns=_as_text)
    # All text is quoted: where the list separator is a semicolon, a bare ";=" would start a cell.
    return safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n").encode("utf-8-sig", "replace")


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
