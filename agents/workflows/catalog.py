"""The workflows that come with Redraft."""

import json
import re
from functools import cache
from pathlib import Path

from ..errors import InputError
from .spec import WorkflowSpec, parse_spec

_FOLDER = Path(__file__).parent / "ready_made"
_PROMPT = re.compile(r"(?<=instructions: )<(\w+)>")
NAMES = (
    "cv", "cv-panel", "cv-classic", "proofread", "write", "translate", "optimise-code", "stock-report", "support",
    "ask-documents", "ask-database", "clean-data", "design-page", "picture", "helpdesk",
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


def interview() -> WorkflowSpec:
    """It too starts from a finished CV run."""
    return _read("interview")


def is_example(cv: str) -> bool:
    """Whether this is one of the fictional CVs, which are never listed among a person's own."""
    return cv.strip() in _example_cvs()


@cache
def _example_cvs() -> frozenset[str]:
    return frozenset(path.read_text(encoding="utf-8").strip() for path in _FOLDER.with_name("samples").glob("cv-*.txt"))


@cache
def _read(name: str) -> WorkflowSpec:
    return parse_spec(_PROMPT.sub(_instruction, (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")))


def _instruction(named: re.Match[str]) -> str:
    """The CV workflows share their agents' instructions, so their files name them. A copy has them written out."""
    from ..cv.llm.prompting import instruction

    return json.dumps(instruction(named[1]))
