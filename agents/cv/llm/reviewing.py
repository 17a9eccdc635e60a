"""A strong model's remarks on a draft. They go into the review's words, and never into its score."""

import re
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context, Review
from ..assess.review import review_text
from ..model import Cv
from .judging import items, quoted_line
from .prompting import request, squashed

_MOST_REMARKS = 6
_QUOTED = re.compile(r"[\"“„「]([^\"“”」]{25,})(?:[\"”“」]|$)")


class Remark(BaseModel):
    kind: Literal["strength", "advice"]
    quote: str
    comment: str


class Remarks(BaseModel):
    remarks: list[Remark]


async def with_remarks(review: Review, draft: Cv, advert: str, reader: str, context: Context) -> Review:
    texts = {line.id: line.text for line in draft.lines}
    known = squashed(draft.text + advert)

    def is_real(quote: object, comment: str) -> bool:
        return bool(quoted_line(quote, texts)) and all(squashed(inner) in known for inner in _QUOTED.findall(comment))

    def show(partial: Any) -> str:
        begun = [
            (item.get("quote", ""), str(item["comment"])) for item in items(partial, "remarks") if "comment" in item
        ]
        return "\n".join(f"- “{quote}” {comment}" for quote, comment in begun if is_real(quote, comment))

    asked = request("review", advert=advert, cv=draft.text, findings=review_text(review), your_role=reader)
    reply = await context.ask_for(Remarks, asked, "reviewer", show=show)
    real = [remark for remark in reply.remarks if is_real(remark.quote, remark.comment)][:_MOST_REMARKS]
    strengths, advice = (
        [f"“{r.quote}” {r.comment}" for r in real if r.kind == kind] for kind in ("strength", "advice")
    )
    return review.model_copy(update={"strengths": strengths or review.strengths, "advice": [*advice, *review.advice]})
