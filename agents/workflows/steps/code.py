"""Steps of the code optimiser. Code is parsed and linted, never run."""

import re
import textwrap
from dataclasses import replace
from typing import Any

from ...engine import Context, Review, Step, Tool, check
from ...engine.review import as_json
from ..data.static_analysis import findings, findings_in, parsed, public_names, undefined_names

_MOST_FINDINGS = 12
_COST_OF_A_FINDING = 0.05
_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)(?:^[ \t]*```|\Z)", re.DOTALL | re.MULTILINE)


def analyse_code(code: str) -> str:
    """Run static analysis on the current code, to find its slow or unclear lines."""
    tree = parsed(textwrap.dedent(code))
    if isinstance(tree, str):
        return f"Only Python can be analysed, and this does not parse as Python ({tree})."
    return "\n".join(findings(tree)[:_MOST_FINDINGS]) or "Static analysis found nothing."


def lint_code(code: str, context: Context) -> dict[str, Any]:
    """Analyse the Python in 'code' without running it, as 'analysis'."""
    context.say(analysis := analyse_code(code))
    return {"analysis": analysis}


def weigh_findings(analysis: str, marking: Review, context: Context) -> dict[str, Any]:
    """Make 'marking' the review. A small model overlooks 'analysis', so there each finding costs half a mark."""
    found = findings_in(analysis)
    review = marking.model_copy(update={"gaps": found})
    if found and review.score is not None and getattr(context.model("reviewer"), "small", False):
        review.score = round(max(review.score - _COST_OF_A_FINDING * len(found), 0), 9)
        context.say(f"Each finding of the static analysis costs 5 points, which leaves {review.score * 100:.0f}.")
    return {"review": as_json(review)}


def accept_code(code: str, proposal: str, context: Context) -> dict[str, Any]:
    """Make the code in 'proposal' the new 'code', unless it is broken or has lost a function."""
    blocks = _FENCED.findall(proposal) or [proposal]
    # A reply may quote the old code first, or add an example of use afterwards.
    candidates = [textwrap.dedent(block).strip("\n").rstrip() for block in blocks]
    changed = sorted((new for new in candidates if new.strip() != code.strip()), key=len, reverse=True)
    objections = [_objection(code, new) for new in changed]
    if "" in objections:
        context.say("The new version is ready for review.")
        return {"code": changed[objections.index("")] + "\n", "rejection": ""}
    reason = objections[0] if objections else "it changes nothing"
    context.say(rejection := f"The last attempt was not used, because {reason}.")
    return {"code": code, "rejection": rejection}


def _objection(old: str, new: str) -> str:
    before, after = parsed(textwrap.dedent(old)), parsed(new)
    if not new.strip():
        return "it is empty"
    if isinstance(before, str):
        return ""
    if isinstance(after, str):
        return f"it does not parse ({after})"
    if lost := public_names(before) - public_names(after):
        return f"it no longer defines {', '.join(sorted(lost))}"
    if unknown := undefined_names(after) - undefined_names(before):
        return f"it uses {', '.join(sorted(unknown))} without importing or defining it"
    return ""


def _lints_clean(code: object) -> bool:
    tree = parsed(textwrap.dedent(str(code)))
    return not isinstance(tree, str) and not findings(tree)


STEPS = [
    Step(lint_code, writes="analysis", title="Static analysis", thread=True),
    Step(weigh_findings, writes="review", title="Weigh the findings"),
    Step(accept_code, writes=("code", "rejection"), title="Check the new code", thread=True),
]
TOOLS = [Tool(analyse_code, reads=["code"])]
CHECKS = {
    "code_is_clean": replace(
        check(lambda state: _lints_clean(state.get("code")), reason="Static analysis found nothing."),
        reads=frozenset({"code"}),
    )
}
