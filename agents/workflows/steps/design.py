"""Steps of the page-design loop."""

import re
from typing import Any

from ...engine import Context, Review, Step
from ...errors import ModelError

_START = re.compile(r"<!doctype html|<html\b", re.I)
_ANY_TAG = re.compile(r"<(?:head|body|style|main|header|section|div|h1)\b", re.I)
_LONGEST_PAGE = 200_000
_BEST_WITH_A_FAULT = 0.75
_COST_OF_A_FAULT = 0.05


def accept_page(design: str, context: Context, page: str = "") -> dict[str, Any]:
    """Take the HTML out of the reply in 'design', as 'page'."""
    start = _START.search(design) or _ANY_TAG.search(design)
    if start and len(design) <= _LONGEST_PAGE:
        html = design[start.start() :]
        ends = list(re.finditer("</html>", html, re.I))
        return {"page": html[: ends[-1].end()] if ends else html.partition("```")[0].strip()}
    if not page:
        raise ModelError("The designer gave no usable HTML page. Try again, or change model.")
    context.say("The designer gave no usable HTML, so the page stays as it was.")
    return {"page": page}


def check_page(page: str, context: Context) -> dict[str, Any]:
    """Check the contrast, labels and headings of 'page', as the list 'page_faults' and the text 'page_report'."""
    from ..design.checks import page_faults

    faults = page_faults(page)
    context.say(report := "\n".join(f"- {fault}" for fault in faults) or "No faults of contrast, labels or headings.")
    return {"page_faults": faults, "page_report": report}


def weigh_page(marking: Review, page_faults: list[str], my_feedback: bool = False) -> dict[str, Any]:
    """Make 'marking' the review. Faults in the page hold a model's score down, but the person's score stands."""
    score = marking.score or 0
    if page_faults and not my_feedback:
        score = max(0, min(score, _BEST_WITH_A_FAULT) - _COST_OF_A_FAULT * len(page_faults))
    return {"review": marking.model_dump(exclude_defaults=True) | {"score": round(score, 9), "gaps": page_faults}}


STEPS = [
    Step(accept_page, writes="page", title="Take the page"),
    Step(check_page, writes=("page_faults", "page_report"), title="Check the page", thread=True),
    Step(weigh_page, writes="review", title="Score the page"),
]
