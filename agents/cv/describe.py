"""Edits and verdicts in a job seeker's words."""

from collections.abc import Sequence

from .changes import Change, Edit
from .model import Cv, Fact

VERDICT_WORDS = {"met": "Met", "partial": "Partly met", "missing": "Missing"}
STATUS_WORDS = {"applied": "Applied", "held": "Held for you", "blocked": "Blocked", "rejected": "Not used"}
_HEADLINES = {"move": "Reorder", "skill": "Add a skill", "cut": "Cut a line", "add": "Add a line"}


def shortened(text: str, limit: int = 90) -> str:
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(",;") + " …"


def headline(edit: Edit) -> str:
    if edit.kind != "write":
        return _HEADLINES.get(edit.kind, "Reword a line")
    if edit.role in ("headline", "heading"):
        return f"Write a {edit.role}"
    if len(edit.replaces) != 1:
        return "Merge lines" if edit.replaces else "Add a line"
    return "Split a line" if edit.fallback or "\n" in edit.text else "Reword a line"


def before_and_after(edit: Edit, original: Cv, changes: Sequence[Change] = ()) -> tuple[str, str]:
    """`changes` give the words of drafted lines."""
    texts = {line.id: line.text for line in original.lines}
    for change in changes:
        texts |= dict(zip(change.new_ids, change.text.split("\n"), strict=False))
        texts |= {change.fallback_id: change.fallback} if change.fallback else {}
    if edit.kind != "move":
        old = filter(None, map(texts.get, edit.removes if edit.kind in ("write", "cut") else [edit.line]))
        return edit.fallback or "\n".join(old), edit.text
    gone = {line for change in changes if change.status == "applied" for line in change.removes}
    gone |= {line for change in changes if change.status != "applied" for line in change.new_ids}
    gone |= {change.fallback_id for change in changes}
    return "", "\n".join(texts[key] for key in edit.order if key in texts and key not in gone)


def edit_sentence(edit: Edit, original: Cv, changes: Sequence[Change] = ()) -> str:
    before, after = before_and_after(edit, original, changes)
    if edit.kind == "move":
        return f"Lead with “{shortened(after.partition(chr(10))[0])}”"
    return f"{headline(edit)}: “{' / '.join((after or shortened(before)).splitlines())}”"


def change_sentence(change: Change, original: Cv, changes: Sequence[Change] = ()) -> str:
    return f"{STATUS_WORDS[change.status]}. {edit_sentence(change, original, changes)} {change.reason}".strip()


def quotes(ids: Sequence[str], original: Cv, facts: Sequence[Fact] = ()) -> list[str]:
    """The words of these lines and facts, verbatim."""
    texts = {line.id: line.text for line in original.lines} | {fact.id: fact.text for fact in facts}
    return [texts[line_id] for line_id in ids if line_id in texts]
