"""A language model as the coach: it words the questions, and makes a line of each rough answer."""

from collections.abc import Sequence

from pydantic import BaseModel

from ...engine import Context
from ..assess.questions import Question
from ..llm.prompting import bare, listing, request
from ..model import Cv, Fact


class Worded(BaseModel):
    id: str
    question: str
    hint: str = ""
    already_refused: bool = False


class Questions(BaseModel):
    questions: list[Worded]


class AnswerLine(BaseModel):
    id: str
    text: str


class AnswerLines(BaseModel):
    lines: list[AnswerLine]


async def word_questions(
    questions: Sequence[Question], draft: Cv, facts: Sequence[Fact], context: Context
) -> dict[str, Worded]:
    points = "\n".join(f"[{question.id}] {_point(question)}" for question in questions)
    refused = "\n".join(f"- {fact.requirement}" for fact in facts if fact.denied and fact.of_requirement)
    reply = await context.ask_for(Questions, request("coach", cv=listing(draft), refused=refused, points=points))
    return {bare(item.id): item for item in reply.questions if item.question.strip()}


async def write_lines(answered: Sequence[tuple[Question, Fact]], draft: Cv, context: Context) -> dict[str, str]:
    """By the id of the fact."""
    listed = "\n".join(f"[{fact.id}] ({_place(asked, fact)}) {in_context(asked, fact)}" for asked, fact in answered)
    reply = await context.ask_for(AnswerLines, request("answer_writer", cv=listing(draft), new_answers=listed))
    return {bare(line.id): " ".join(line.text.split()).removeprefix("- ") for line in reply.lines}


def in_context(question: Question, fact: Fact) -> str:
    """ "About forty" means nothing without what was asked."""
    about = f"the line “{question.line.text}”" if question.line else f"“{question.subject}”"
    return f"Asked about {about}, the person answered: {fact.text}"


def _point(question: Question) -> str:
    if question.requirement:
        doubt = "the CV may or may not show it" if question.kind == "unsure" else "the CV does not show it in full"
        return f"The advert wants “{question.requirement.text}”, and {doubt}."
    line = f" in line {question.line.id}" if question.line and not question.adds_contact else ""
    return f"A figure or result is lacking{line}." if question.kind == "figure" else f"A fault{line}: {question.text}"


def _place(question: Question, fact: Fact) -> str:
    if question.line:
        return f"in place of line {question.line.id}"
    return f"a new line in entry {fact.entry}" if fact.entry else "a new line outside any job"
