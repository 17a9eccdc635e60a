"""The truth check: a changed line may say only what the original CV and the person's own answers say."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ...errors import InputError
from ..model import Cv, Fact, Finding, Line
from ..parse.structure import parse_cv
from .align import Alignment
from .basis import Basis
from .chat import without_chat
from .claims import claims_of
from .facts import fact_finding

if TYPE_CHECKING:
    from ...models.small import SmallModels

__all__ = ["changed_lines", "check_facts", "check_lines", "check_text"]

_MOST_CHARACTERS = 60_000
_LONGEST_LINE = 2000
_MOST_REASONS = 3


def check_facts(line: Line, cv: Cv, facts: Sequence[Fact] = ()) -> Finding:
    """Unfounded where a figure, date or name is certainly not the original `cv`'s. Proved says nothing of meaning."""
    return _facts(line, Basis(cv, facts))


def changed_lines(cv: Cv, edited: Cv) -> tuple[list[Line], list[Finding]]:
    """What is new in `edited`, placed and sourced in `cv`; and what is wrong with its heads, contacts and lost jobs."""
    _refuse_long(cv.text, edited.text)
    edited, talk = without_chat(edited, cv)
    alignment = Alignment(cv, edited)
    return alignment.lines, [*talk, *alignment.findings]


def check_lines(
    lines: Sequence[Line], cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> list[Finding]:
    """A finding for each line: facts first, then meaning. Without `models`, any rewording is unproved."""
    from .meaning import doubts  # brings numpy, which a run with a language model does not need

    basis = Basis(cv, facts)
    findings = [_facts(line, basis) for line in lines]
    claims = {
        index: list(claims_of(line, basis))
        for index, line in enumerate(lines)
        if findings[index].status == "proved" and line.kind not in ("name", "contact", "entry", "heading")
    }
    found = iter(doubts([claim for each in claims.values() for claim in each], cv.language, models))
    for index, each in claims.items():
        if reasons := list(filter(None, islice(found, len(each))))[:_MOST_REASONS]:
            findings[index] = Finding(line=lines[index].text, status="unproved", reason=" ".join(reasons))
    return findings


def check_text(cv: Cv, edited: str, facts: Sequence[Fact] = (), models: "SmallModels | None" = None) -> list[Finding]:
    """Every new line of an edited CV that is not proved, in order, and then what is wrong with its heads and jobs."""
    _refuse_long(edited)
    lines, fixed = changed_lines(cv, parse_cv(edited, [line.text for line in cv.lines if line.kind == "heading"]))
    return [found for found in (*check_lines(lines, cv, facts, models), *fixed) if found.status != "proved"]


def _facts(line: Line, basis: Basis) -> Finding:
    if len(line.text) > _LONGEST_LINE:
        reason = f"The line is too long to check: over {_LONGEST_LINE:,} characters. Split it up."
        return Finding(line=line.text, status="unfounded", reason=reason)
    return fact_finding(line, basis)


def _refuse_long(*texts: str) -> None:
    if max(map(len, texts)) > _MOST_CHARACTERS:
        raise InputError(f"A CV of over {_MOST_CHARACTERS:,} characters is too long to check. Check it in parts.")
