"""The coach's model calls. They come after a run, and only when the person turns to its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..cv.assess.questions import Question
from ..cv.model import Cv, Fact, Finding, Line
from ..cv.write.coach import Worded, in_context, word_questions, write_lines
from ..engine import Context, Model, Step
from .checking import run_unstored
from .steps.cv_work import Work


@dataclass(frozen=True)
class Polished:
    text: str
    finding: Finding


def worded(
    questions: Sequence[Question], draft: Cv, facts: Sequence[Fact], models: Mapping[str, Model]
) -> dict[str, Worded]:
    """By the id of the question. Nothing comes of a small model, or of a reply that cannot be used."""
    found: dict[str, Worded] = {}

    async def ask(context: Context) -> None:
        work = Work("worded the questions", context, "writer")
        found.update(await work.by_model(lambda: word_questions(questions, draft, facts, context)) or {})

    run_unstored(Step(ask, title="Coach"), {}, models, _quiet)
    return found


def polished(
    answered: Sequence[tuple[Question, Fact]],
    original: Cv,
    draft: Cv,
    facts: Sequence[Fact],
    models: Mapping[str, Model],
) -> dict[str, Polished]:
    """A line for each answer, by the id of its fact, with what the fact-checker makes of it."""
    found: dict[str, Polished] = {}

    async def write(context: Context) -> None:
        work = Work("wrote up your answers", context, "writer")
        texts = await work.by_model(lambda: write_lines(answered, draft, context)) or {}
        lines = [_line(asked, fact, texts[fact.id]) for asked, fact in answered if texts.get(fact.id)]
        said = [fact.model_copy(update={"text": in_context(asked, fact)}) for asked, fact in answered]
        known = list({fact.id: fact for fact in (*facts, *said)}.values())
        findings = await Work("checked the new lines", context).check(lines, original, known)
        found.update({line.id: Polished(line.text, finding) for line, finding in zip(lines, findings, strict=True)})

    run_unstored(Step(write, title="Coach"), {}, models, _quiet)
    return found


def _line(question: Question, fact: Fact, text: str) -> Line:
    old = question.line
    section = old.section if old else "experience" if fact.entry else "skills"
    sources = (*(old.rests_on if old else ()), fact.id)
    return Line(id=fact.id, text=text, kind="bullet", section=section, entry=fact.entry, sources=sources)


def _quiet(text: str, fraction: float | None) -> None:
    pass
