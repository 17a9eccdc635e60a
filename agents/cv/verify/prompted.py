"""A language model checks the meaning of new lines. It sees their sources, and neither the advert nor the verdicts."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context
from ...engine.errors import UnusableReply
from ..llm.prompting import answers, bare, items, listing, request
from ..model import Cv, Fact, Finding, Line
from . import check_facts


class Problem(BaseModel):
    id: str
    reason: str
    verdict: Literal["unsupported", "doubtful"]


class Checked(BaseModel):
    problems: list[Problem]
    supported: list[str]


async def check_with_model(
    lines: Sequence[Line], cv: Cv, facts: Sequence[Fact], context: Context, instructions: str = ""
) -> list[Finding]:
    """One finding a line. What code finds to be wrong is not put to the model, which cannot overrule it."""
    findings = [check_facts(line, cv, facts) for line in lines]
    # Numbered afresh, as the lines may come from several versions of a CV.
    open_ = {f"X{index + 1}": index for index, finding in enumerate(findings) if finding.status != "unfounded"}
    if not open_:
        return findings

    def show(partial: Any) -> str:
        reasons = (f"- {item['reason']}" for item in items(partial, "problems") if item.get("reason"))
        return "\n".join([f"Holding {len(open_)} new lines against your own words.", *reasons])

    listed = "\n".join(f"[{key}] ({_place(lines[index])}) {lines[index].text}" for key, index in open_.items())
    asked = request("fact_checker", instructions, original_cv=listing(cv), answers=answers(facts), new_lines=listed)
    reply = await context.ask_for(Checked, asked, "reviewer", show=show)
    problems, supported = {bare(item.id): item for item in reply.problems}, set(map(bare, reply.supported))
    if not open_.keys() & (problems.keys() | supported):
        raise UnusableReply("The model checked none of the lines.")
    for key, index in open_.items():
        text, problem = lines[index].text, problems.get(key)
        if problem:
            status: Any = "unfounded" if problem.verdict == "unsupported" else "unproved"
            findings[index] = Finding(line=text, status=status, reason=problem.reason.strip())
        elif key in supported:
            findings[index] = Finding(line=text, status="proved")
        else:
            findings[index] = Finding(line=text, status="unproved", reason="The fact-checker passed over this line.")
    return findings


def _place(line: Line) -> str:
    where = f"in entry {line.entry}" if line.entry else "headline" if line.kind == "headline" else line.section
    return f"{where}; from {', '.join(line.sources)}" if line.sources else where
