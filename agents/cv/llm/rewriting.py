"""A language model rewrites lines. It proposes edits, never a whole CV, and the guard has the last word."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context, Review
from ...engine.errors import UnusableReply
from ..assess.review import review_text
from ..assess.score import coverage, weight
from ..assess.terms import advert_phrase
from ..changes import SUMMARY_LINE, Change, Edit, is_editable
from ..drafting import apply
from ..lang.phrasebook import PAST_TENSE
from ..lang.words import content_words
from ..model import Cv, Fact, Line, Support
from .judging import items
from .prompting import by_example, numbered, request

_MOST_EDITS = 25
_MOST_LINES = 6


class Proposed(BaseModel):
    action: Literal["reword", "summary", "cut"]
    line: str
    text: str
    why: str
    rests_on: list[str] = []
    requirements: list[str] = []


class Proposals(BaseModel):
    edits: list[Proposed]


async def rewrite_all(
    original: Cv,
    advert: str,
    supports: Sequence[Support],
    facts: Sequence[Fact],
    changes: Sequence[Change],
    review: Review,
    context: Context,
) -> list[Edit]:
    """One call, for a model that can hold the whole CV in mind."""

    def show(partial: Any) -> str:
        return "\n".join(f"- {item['text']}" for item in items(partial, "edits") if item.get("text"))

    refused = [
        c for c in changes if c.text and (c.status in ("held", "blocked") or (c.decided and c.status == "rejected"))
    ]
    current = apply(original, changes)
    asked = request(
        "tailor",
        advert=advert,
        original_cv=numbered(original, facts),
        requirements="\n".join(
            f"[{s.requirement.id}] {s.requirement.text}: {s.verdict} {' '.join(s.evidence)}" for s in supports
        ),
        already_changed="\n".join(f"[{line.id}] {line.text}" for line in current.lines if line not in original.lines),
        last_review=review_text(review),
        refused_edits="\n".join(f"[{c.line}] {c.text} ({c.reason or 'The person declined it.'})" for c in refused),
    )
    reply = await context.ask_for(Proposals, asked, "writer", show=show)
    lines = {line.id for line in original.lines} | {fact.id for fact in facts}
    wanted = {support.requirement.id for support in supports}
    edits = []
    for item in reply.edits[:_MOST_EDITS]:
        line = SUMMARY_LINE if item.action == "summary" else item.line.strip("[] ")
        before = original.line(line)
        edit = Edit(
            kind="add"
            if line == SUMMARY_LINE
            else "cut"
            if item.action == "cut" or not item.text.strip()
            else "reword",
            line=line,
            text="" if item.action == "cut" else _one_line(item.text),
            section="summary" if line == SUMMARY_LINE else "other",
            why=item.why,
            rests_on=tuple(key for key in dict.fromkeys([line, *item.rests_on]) if key in lines),
            serves=tuple(key for key in item.requirements if key in wanted),
        )
        if (before and edit.text != before.text) or edit.kind == "add":
            edits.append(edit)
    return edits


async def rewrite_lines(original: Cv, supports: Sequence[Support], context: Context) -> list[Edit]:
    """One line a call, for a small model: the lines that show a requirement without using its words."""
    tasks: dict[Line, tuple[str, Support]] = {}
    for support in sorted(supports, key=lambda support: -weight(support.requirement)):
        phrase, shown = advert_phrase(support, original), list(filter(None, map(original.line, support.evidence)))
        line = next((line for line in shown if line.entry and is_editable(line)), None)
        if phrase and line and coverage(phrase, shown, original.language) < 1:
            tasks.setdefault(line, (phrase, support))
    edits = []
    for line, (phrase, support) in list(tasks.items())[:_MOST_LINES]:
        context.say("- ")
        try:
            task = f"Line: {line.text}\nUse: {phrase}"
            reply = await context.ask(by_example("reword", task, max_tokens=40 + len(line.text) // 2))
        except UnusableReply:
            continue
        finally:
            context.say("\n")
        text = _one_line(reply.text.strip().splitlines()[0].removeprefix("Line:"))
        if _is_an_improvement(line, line.model_copy(update={"text": text}), phrase, original.language):
            edits.append(
                Edit(
                    kind="reword",
                    line=line.id,
                    text=text,
                    why=f"Closer to the advert's “{phrase}”.",
                    rests_on=(line.id,),
                    serves=(support.requirement.id,),
                    ask_first=not support.certain,
                )
            )
    return edits


def _is_an_improvement(old: Line, new: Line, phrase: str, language: str) -> bool:
    """The guard sees to truth. A small model can also be true and worse: a detail lost, or the tense changed."""
    return (
        coverage(phrase, [new], language) > coverage(phrase, [old], language)
        and len(content_words(new.text, language)) >= len(content_words(old.text, language))
        and len({(bool(re.match(PAST_TENSE, line.text.lower())), line.text[:2] == "I ") for line in (old, new)}) == 1
    )


def _one_line(text: str) -> str:
    return " ".join(text.replace("**", "").split()).removeprefix("- ").removeprefix("• ")
