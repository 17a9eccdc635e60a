"""A language model judges each requirement. Code sees that the lines it cites exist, and that the years add up."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from ...engine import Context
from ...engine.errors import UnusableReply
from ..describe import VERDICT_WORDS
from ..lang.dates import months_worked
from ..llm.prompting import answers, bare, items, listing, request
from ..model import Cv, Fact, Requirement, Support, Verdict

_MOST_CITED = 3
_NEARLY = 0.9  # dates are often given in whole years
_REASONS = {"met": "These lines show it.", "partial": "Your CV shows part of it.", "missing": "Nothing shows it."}


class Judged(BaseModel):
    id: str
    lines: list[str]
    verdict: Verdict
    plain: bool = False
    note: str = ""


class Verdicts(BaseModel):
    verdicts: list[Judged]


async def judge_all(
    requirements: Sequence[Requirement], cv: Cv, facts: Sequence[Fact], context: Context, instructions: str = ""
) -> list[Support]:
    by_id = {requirement.id: requirement for requirement in requirements}

    def show(partial: Any) -> str:
        said = ((str(item.get("verdict")), by_id.get(bare(item.get("id")))) for item in items(partial, "verdicts"))
        return "\n".join(f"- {VERDICT_WORDS[said]}: {of.text}" for said, of in said if of and said in VERDICT_WORDS)

    listed = "\n".join(f"[{item.id}] {_in_context(item)}" for item in requirements)
    asked = request("judge", instructions, cv=listing(cv), requirements=listed, answers=answers(facts))
    reply = await context.ask_for(Verdicts, asked, "reviewer", show=show)
    judged = {bare(item.id): item for item in reply.verdicts}
    if 2 * len(judged.keys() & by_id.keys()) <= len(by_id):
        raise UnusableReply("The model left most of the requirements unjudged.")
    return [_support(requirement, judged.get(requirement.id), cv, facts) for requirement in requirements]


def _in_context(requirement: Requirement) -> str:
    """The advert's sentence often allows alternatives that the short form leaves out."""
    adds = len(requirement.source) > len(requirement.text) + 15
    return f"{requirement.text} (from: {requirement.source[:300]})" if adds else requirement.text


def _support(requirement: Requirement, item: Judged | None, cv: Cv, facts: Sequence[Fact]) -> Support:
    texts = {line.id: line.text for line in cv.lines if line.kind not in ("heading", "name", "contact")}
    texts |= {fact.id: fact.text for fact in facts if not fact.denied}
    cited = [line for line in dict.fromkeys(map(bare, item.lines if item else ())) if line in texts]
    if item is None or item.verdict == "missing" or not cited:
        unsure = item is None or item.verdict != "missing"
        return Support(requirement=requirement, verdict="missing", reason=_REASONS["missing"], unsure=unsure)
    verdict, reason = item.verdict, item.note.strip() or _REASONS[item.verdict]
    if verdict == "met" and (years := _years_short(requirement, cited, cv)) is not None:
        verdict, reason = "partial", f"The jobs that show it add up to {years:.1f} years."
    certain = item.plain and verdict == "met"
    return Support(
        requirement=requirement, verdict=verdict, evidence=tuple(cited[:_MOST_CITED]), reason=reason, certain=certain
    )


def _years_short(requirement: Requirement, cited: Sequence[str], cv: Cv) -> float | None:
    """The years in the cited jobs, where the verdict rests on dated jobs alone and they are too few."""
    asked = re.search(r"(?<![\d.])\d{1,2}(?!\d)", requirement.text)
    jobs = {entry.id: entry for entry in cv.entries if entry.kind == "job" and entry.start}
    entries = [jobs.get(line.entry or "") if line else None for line in map(cv.line, cited)]
    if requirement.kind != "years" or not asked or not all(entries):
        return None
    months = months_worked(list(filter(None, entries)))
    unit = 1 if re.search(r"(?i)mon[at]|个月", requirement.text) else 12
    return months / 12 if months < _NEARLY * unit * int(asked[0]) else None
