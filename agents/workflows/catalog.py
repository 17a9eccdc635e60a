"""The workflows that come with Redraft."""

from functools import cache
from pathlib import Path

from ..errors import InputError
from .spec import WorkflowSpec, parse_spec

_FOLDER = Path(__file__).parent / "ready_made"
NAMES = (
    "cv", "cv-panel", "cv-classic", "proofread", "write", "translate", "optimise-code", "stock-report", "support",
    "ask-documents", "ask-database",
)  # fmt: skip


def ready_made() -> list[WorkflowSpec]:
    return [load(name) for name in NAMES]


def load(name: str) -> WorkflowSpec:
    if name not in NAMES:
        raise InputError(f"There is no workflow named '{name}'. Choose one of: {', '.join(NAMES)}.")
    return _read(name)


def cover_letter() -> WorkflowSpec:
    """It starts from a finished CV run, so it is not in the gallery."""
    return _read("cover-letter")


@cache
def _read(name: str) -> WorkflowSpec:
    return parse_spec((_FOLDER / f"{name}.yaml").read_text(encoding="utf-8"))
