"""How a run's end is reported."""

from typing import TYPE_CHECKING, Any

from .common import BAD_INPUT, FAILED, INTERRUPTED

if TYPE_CHECKING:
    from ..runs.views.view import RunView


def exit_status(view: "RunView") -> int:
    return BAD_INPUT if view.bad_input else status_of(view.stop.code if view.stop else "error")


def status_of(stop_code: str) -> int:
    return {"error": FAILED, "interrupted": FAILED, "cancelled": INTERRUPTED}.get(stop_code, 0)


def summary(run_id: str, view: "RunView") -> dict[str, Any]:
    """The keys that `--json` gives for any run."""
    return {
        "run_id": run_id,
        "passed": bool(view.stop and view.stop.passed),
        "stop_code": view.stop.code if view.stop else "error",
        "stop_reason": view.stop.reason if view.stop else view.problem,
        "rounds": [{"round": number, "score": entry.review.score} for number, entry in enumerate(view.reviews)],
    }
