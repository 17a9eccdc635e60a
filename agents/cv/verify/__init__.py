"""The guard: a changed line may say only what the original CV and the person's own answers say."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...errors import InputError
from ..model import Cv, Fact, Finding, Line
from .evidence import Evidence
from .line import finding, line_faults
from .whole import text_findings

if TYPE_CHECKING:
    from ...models.small import SmallModels

__all__ = ["check_line", "check_text"]

_MOST_CHARACTERS = 60_000


def check_line(
    line: Line, before: Line | None, cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> Finding:
    """Judge one line against the original `cv`. `before` is the line that it replaces or restates."""
    return finding(line.text, line_faults(line, before, Evidence(cv, facts, models)))


def check_text(cv: Cv, edited: str, facts: Sequence[Fact] = (), models: "SmallModels | None" = None) -> list[Finding]:
    """Every line of an edited CV that is not proved, in order, and then each job that it has lost."""
    if max(len(edited), len(cv.text)) > _MOST_CHARACTERS:
        raise InputError(f"A CV of over {_MOST_CHARACTERS:,} characters is too long to check. Check it in parts.")
    return [found for found in text_findings(edited, Evidence(cv, facts, models)) if found.status != "proved"]
