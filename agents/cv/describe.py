"""Edits and verdicts in a job seeker's words."""

from collections.abc import Sequence

from .assess.review import shortened
from .changes import SUMMARY_LINE, Change, Edit
from .model import Cv, Fact, Support

VERDICT_WORDS = {"met": "Met", "partial": "Partly met", "missing": "Missing"}
STATUS_WORDS = {"applied": "Applied", "held": "Held for you", "blocked": "Blocked", "rejected": "Not used"}


def headline(edit: Edit) -> str:
    if edit.kind == "add":
        return "Add to the summary" if edit.line == SUMMARY_LINE else "Add a line"
    return {"reword": "Reword a line", "move": "Reorder lines", "skill": "Add a skill", "cut": "Cut a line"}[edit.kind]


def before_and_after(edit: Edit, original: Cv) -> tuple[str, str]:
    if edit.kind == "move":
        lines = {line.id: f"• {line.text}" for line in original.lines if line.id in edit.order}
        return "\n".join(lines.values()), "\n".join(lines[line_id] for line_id in edit.order if line_id in lines)
    line = original.line(edit.line)
    return line.text if line else "", edit.text


def edit_sentence(edit: Edit, original: Cv) -> str:
    before, after = before_and_after(edit, original)
    if edit.kind == "move":
        return f"Lead with “{shortened(after.splitlines()[0].lstrip('• '))}”"
    return f"{headline(edit)}: “{after or before}”"


def change_sentence(change: Change, original: Cv) -> str:
    return f"{STATUS_WORDS[change.status]}. {edit_sentence(change, original)} {change.reason}".strip()


def quotes(ids: Sequence[str], original: Cv, facts: Sequence[Fact] = ()) -> list[str]:
    """The words of these lines and facts, verbatim."""
    texts = {line.id: line.text for line in original.lines} | {fact.id: fact.text for fact in facts}
    return [texts[line_id] for line_id in ids if line_id in texts]


def support_record(support: Support, original: Cv) -> dict[str, object]:
    return {
        **support.requirement.model_dump(exclude={"id"}),
        "verdict": support.verdict,
        "evidence": quotes(support.evidence, original),
        "reason": support.reason,
    }
