"""The guard: a changed line may say only what the original CV and the person's own answers say."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...errors import InputError
from ..model import Cv, Fact, Finding, Line
from .align import Alignment
from .basis import Basis
from .evidence import Evidence
from .facts import fact_finding
from .line import finding, line_faults
from .whole import text_findings

if TYPE_CHECKING:
    from ...models.small import SmallModels

__all__ = ["changed_lines", "check_facts", "check_line", "check_lines", "check_text"]

_MOST_CHARACTERS = 60_000


def check_facts(line: Line, cv: Cv, facts: Sequence[Fact] = ()) -> Finding:
    """Unfounded where a figure, date or name is certainly not the original `cv`'s. Proved says nothing of meaning."""
    return fact_finding(line, Basis(cv, facts))


def changed_lines(cv: Cv, edited: Cv) -> tuple[list[Line], list[Finding]]:
    """What is new in `edited`, placed and sourced in `cv`; and what is wrong with its heads, contacts and lost jobs."""
    if max(len(edited.text), len(cv.text)) > _MOST_CHARACTERS:
        raise InputError(f"A CV of over {_MOST_CHARACTERS:,} characters is too long to check. Check it in parts.")
    alignment = Alignment(cv, edited)
    return alignment.lines, alignment.findings


def check_lines(
    lines: Sequence[Line], cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> list[Finding]:
    """A finding for each line: facts first, then meaning."""
    findings = []
    for line in lines:
        found = check_facts(line, cv, facts)
        if found.status == "proved":
            found = check_line(line, cv.line(line.rests_on[0]), cv, facts, models)
            found = found if found.status == "proved" else found.model_copy(update={"status": "unproved"})
        findings.append(found)
    return findings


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
