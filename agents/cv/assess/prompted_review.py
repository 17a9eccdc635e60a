"""A language model finds what is wrong with a draft's writing. It cites lines, and never gives a score."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context
from ..llm.prompting import bare, items, listing, request, squashed
from ..model import Cv, Flaw, Line, Support
from .notes import Notes, Remark, key_of

_MOST_FINDINGS = 14
_QUOTED = re.compile(r"[\"“„「]([^\"“”」]{25,})(?:[\"”“」]|$)")


class Found(BaseModel):
    kind: Literal[
        "spelling", "template", "opening", "run-on", "weak", "tense", "repeat", "keywords", "order", "filler", "dates",
        "unclear",
    ]  # fmt: skip
    lines: list[str]
    advice: str
    weight: int
    needs_person: bool = False


class Shown(BaseModel):
    requirement: str
    lines: list[str]


class Findings(BaseModel):
    impression: str
    findings: list[Found]
    shows: list[Shown] = []


async def review_new_lines(
    draft: Cv, advert: str, supports: Sequence[Support], notes: Notes, context: Context, instructions: str = ""
) -> Notes:
    new = {line.id: line for line in notes.unseen(draft)}
    known = squashed(draft.text + advert)

    def is_real(text: str) -> bool:
        return all(squashed(quote) in known for quote in _QUOTED.findall(text))

    def show(partial: Any) -> str:
        opening = str(partial.get("impression") or "") if isinstance(partial, dict) else ""
        points = [f"- {item['advice']}" for item in items(partial, "findings") if item.keys() >= {"advice", "weight"}]
        return "\n".join(filter(is_real, [opening, *points]))

    borne_out = {s.requirement.id: s.requirement.text for s in supports if s.verdict != "missing"}
    asked = request(
        "reviewer",
        instructions,
        advert=advert,
        requirements="\n".join(f"[{key}] {text}" for key, text in borne_out.items()) if notes.seen else "",
        cv=listing(draft, lambda line: "*" * (line.id in new)),
        earlier_findings="\n".join(f"- {remark.flaw.advice}" for remark in notes.remarks if not remark.keys),
    )
    reply = await context.ask_for(Findings, asked, "reviewer", show=show)
    found = [item for item in reply.findings if item.advice.strip() and is_real(item.advice)][:_MOST_FINDINGS]
    shows = dict(notes.shows)
    for item in reply.shows:
        for line in filter(None, (new.get(bare(line_id)) for line_id in item.lines)):
            if text := borne_out.get(bare(item.requirement)):
                shows[key_of(line)] = (*shows.get(key_of(line), ()), text)
    return Notes(
        seen=(*notes.seen, *map(key_of, new.values())),
        remarks=(
            *(remark for remark in notes.remarks if remark.keys),
            *(remark for item in found for remark in _remarks(item, draft, new)),
        ),
        shows=shows,
        impression=reply.impression.strip() if is_real(reply.impression) else "",
    )


def _remarks(item: Found, draft: Cv, new: dict[str, Line]) -> Iterator[Remark]:
    """A finding that cites only lines that are not there, or that were passed before, counts for nothing."""
    weight: Any = min(3, max(1, item.weight))
    flaw = Flaw(kind=item.kind, advice=item.advice.strip(), weight=weight, needs_person=item.needs_person)
    cited = list(filter(None, map(draft.line, dict.fromkeys(map(bare, item.lines)))))
    faulted = [line for line in cited if line.id in new]
    if not item.lines:
        yield Remark(flaw=flaw)
    elif faulted and item.kind in ("repeat", "order", "dates"):  # a fault of these lines together
        together = dict.fromkeys(map(key_of, [*faulted, *cited]))
        yield Remark(flaw=flaw.model_copy(update={"section": faulted[0].section}), keys=tuple(together))
    else:
        for place, line in enumerate(faulted):
            update = {"section": line.section, "weight": max(1, weight - bool(place))}
            yield Remark(flaw=flaw.model_copy(update=update), keys=(key_of(line),))
