"""A language model as the tailor: the whole CV at once if it is capable, and single lines if it is small."""

from collections.abc import Sequence
from typing import Any

from ...engine import Context
from ...engine.errors import UnusableReply
from ..assess.review import CvReview
from ..changes import Change, Edit, is_editable, next_number
from ..drafting import apply
from ..lang.words import content_words
from ..llm.prompting import answers, by_example, items, listing, request, squashed
from ..model import Cv, Fact, Flaw, Support
from .reply import Rewrite
from .rewrite import edits_of
from .vetting import decided_lines

_MOST_LINES = 6
_LONGEST_LINE = 300
_KEPT_WORDS = 0.6


async def rewrite_cv(
    original: Cv,
    advert: str,
    supports: Sequence[Support],
    facts: Sequence[Fact],
    changes: Sequence[Change],
    review: CvReview,
    context: Context,
    instructions: str = "",
) -> list[Edit]:
    def show(partial: Any) -> str:
        lines = (line for part in items(partial, "parts") for line in items(part, "lines"))
        return "\n".join(f"- {line['text']}" for line in lines if line.get("text"))

    draft, keep = apply(original, changes), decided_lines(changes)
    asked = request(
        "tailor",
        instructions,
        max_tokens=12_000,
        advert=advert,
        requirements="\n".join(f"- {s.requirement.text}: {s.verdict} {' '.join(s.evidence)}".strip() for s in supports),
        original_cv=listing(original) if any(change.batch for change in changes) else "",
        answers=answers(facts),
        cv=listing(draft, lambda line: " (keep)" * (line.id in keep)),
        review="\n".join(f"- {point}" for point in (*_by_advice(review.flaws), *review.unshown)),
        refused="\n".join(f"- {change.text} ({change.reason})" for change in just_refused(changes)),
    )
    reply = await context.ask_for(Rewrite, asked, "writer", show=show)
    names = {reply.employer: "[the employer applied to]", reply.role: "[the role applied for]"}
    aims = {name: said for name, said in names.items() if name.strip() and squashed(name) in squashed(advert)}
    edits = edits_of(reply, draft, original, facts, next_number(changes), keep)
    closing = [edit for edit in edits if edit.runs_on][-1:]
    return [_with_aims(edit, aims) if edit in closing else edit for edit in edits]


def _with_aims(edit: Edit, aims: dict[str, str]) -> Edit:
    """A summary may name the job that it is for. The fact-checker is to see only that it names one."""
    text = edit.text
    for name in sorted(aims, key=len, reverse=True):
        text = text.replace(name, aims[name])
    return edit if text == edit.text else edit.model_copy(update={"checked_as": text})


def is_worth_a_call(changes: Sequence[Change], review: CvReview) -> bool:
    """The whole CV, then anything that the review faults, and after that only what a reader would notice."""
    done = len({change.batch for change in changes if change.batch and not change.decided})
    weights = [flaw.weight for flaw in review.flaws if not flaw.needs_person]
    if done < 2:
        return not done or bool(weights or review.unshown or just_refused(changes))
    return max(weights, default=0) > 1 or bool(just_refused(changes))


def just_refused(changes: Sequence[Change]) -> list[Change]:
    last = max((change.batch for change in changes), default=0)
    return [c for c in changes if c.batch == last and c.status in ("held", "blocked") and c.text and not c.ask_first]


def _by_advice(flaws: Sequence[Flaw]) -> list[str]:
    lines: dict[str, list[str]] = {}
    for flaw in (flaw for flaw in flaws if not flaw.needs_person):
        lines.setdefault(flaw.advice, []).append(flaw.line or "")
    return [f"{advice} {' '.join(ids)}".strip() for advice, ids in lines.items()]


async def reword_lines(draft: Cv, flaws: Sequence[Flaw], number: int, context: Context) -> list[Edit]:
    """Offers only: a small model can be true and still worse, so it never changes the download by itself."""
    faulted = {draft.line(flaw.line or ""): flaw for flaw in reversed(flaws) if not flaw.needs_person}
    lines = [line for line in faulted if line and is_editable(line) and line.entry and len(line.text) < _LONGEST_LINE]
    edits: list[Edit] = []
    for line in lines[-_MOST_LINES:]:
        context.say("- ")
        try:
            reply = await context.ask(by_example("reword", line.text, max_tokens=40 + len(line.text) // 2))
        except UnusableReply:
            continue
        finally:
            context.say("\n")
        text = " ".join(reply.text.strip().splitlines()[0].lstrip("-• ").split())
        old, new = (content_words(words, draft.language) for words in (line.text, text))
        if text != line.text and len(new) >= _KEPT_WORDS * len(old):
            line_id, why = f"N{number + len(edits)}", faulted[line].advice
            edits.append(Edit(kind="write", line=line_id, text=text, replaces=(line.id,), why=why, ask_first=True))
    return edits
