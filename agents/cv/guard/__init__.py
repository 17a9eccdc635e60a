"""The guard: a changed line may say only what the original CV and the person's own answers say."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..model import Cv, Fact, Finding, Line
from ..structure import parse_cv
from ..vocabulary import find_terms, implies
from ..words import content_words

if TYPE_CHECKING:
    from ...models.small import SmallModels

_FRAME = "key skills relevant experience includes years schwerpunkte berufserfahrung jahre zuletzt 核心技能 相关经验 工作经验"


def check_line(
    line: Line, before: Line | None, cv: Cv, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> Finding:
    """Judge one line against the original `cv`. `before` is the line that it replaces."""
    if line.kind == "heading" or (before and before.text == line.text):
        return Finding(line=line.text, status="proved")
    if line.kind in ("name", "contact", "entry"):
        return Finding(line=line.text, status="unfounded", reason="Titles, employers, dates and contacts must not change.")
    sources = [other.text for other in cv.lines if line.entry in (None, other.entry)]
    sources += [fact.text for fact in facts if not fact.denied and line.entry in (None, fact.entry)]
    known = "\n".join(sources)
    text = line.text
    concepts = {term.concept for term in find_terms(known, cv.language)}
    for term in find_terms(text, cv.language):
        if any(concept == term.concept or implies(concept, term.concept) for concept in concepts):
            text = text.replace(term.surface, " ")
    allowed = set(content_words(f"{known} {_FRAME}", cv.language))
    for word in re.findall(r"\w+", text):
        if not (word.isdigit() and line.section == "summary") and set(content_words(word, cv.language)) - allowed:
            return Finding(line=line.text, status="unproved", reason=f"Your CV does not say “{word}” here.")
    return Finding(line=line.text, status="proved")


def check_text(
    cv: Cv, edited: str, facts: Sequence[Fact] = (), models: "SmallModels | None" = None
) -> list[Finding]:
    """Everything in an edited CV that is not proved."""
    original = {line.text: line for line in cv.lines}
    draft = parse_cv(edited)
    findings = []
    for line in draft.lines:
        head = draft.line(line.entry) if line.entry else None
        entry = original[head.text].entry if head and head.text in original else None
        findings.append(check_line(line.model_copy(update={"entry": entry}), original.get(line.text), cv, facts, models))
    return [finding for finding in findings if finding.status != "proved"]
