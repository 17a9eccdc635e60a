"""Likely interview questions. The model chooses the evidence by id, so every word of it is the person's own."""

from typing import Any

from pydantic import BaseModel

from ...engine import Context
from ...engine.errors import UnusableReply
from ..llm.prompting import bare, items, request
from ..model import Record
from .prompted_letter import Brief

_MOST_QUESTIONS, _MOST_LINES = 12, 3


class Asked(BaseModel):
    question: str
    advice: str = ""
    evidence: list[str] = []


class Interview(BaseModel):
    questions: list[Asked]


class Quote(Record):
    text: str
    job: str = ""


class LikelyQuestion(Record):
    """Runs store it, so add fields only with defaults."""

    question: str
    advice: str = ""
    evidence: tuple[Quote, ...] = ()


async def likely_questions(brief: Brief, context: Context) -> list[LikelyQuestion]:
    def show(partial: Any) -> str:
        return "\n".join(f"- {item['question']}" for item in items(partial, "questions") if item.get("question"))

    reply = await context.ask_for(Interview, request("interviewer", max_tokens=4000, **brief.material), show=show)
    cv = brief.cv
    quotes = {fact.id: Quote(text=fact.text, job=cv.entry_title(fact.entry)) for fact in brief.facts if not fact.denied}
    for line in (line for line in cv.lines if line.kind not in ("name", "contact", "heading")):
        quotes[line.id] = Quote(text=line.text, job="" if line.kind == "entry" else cv.entry_title(line.entry))
    found = []
    for item in (item for item in reply.questions if item.question.strip()):
        cited = [quotes[key] for key in dict.fromkeys(map(bare, item.evidence)) if key in quotes][:_MOST_LINES]
        found.append(LikelyQuestion(question=item.question.strip(), advice=item.advice.strip(), evidence=tuple(cited)))
    if not found:
        raise UnusableReply("The model gave no questions.")
    return found[:_MOST_QUESTIONS]
