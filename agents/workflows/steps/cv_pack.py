"""What goes with a finished CV, on request: a cover letter, and likely interview questions."""

from collections.abc import Sequence
from functools import partial

from ...cv.llm.prompting import by_example, instruction, is_strong
from ...cv.model import Cv, Fact, Finding, Line, Support
from ...cv.write.interview import likely_questions
from ...cv.write.letter import best_evidence, letter
from ...cv.write.prompted_letter import Brief, compose_letter
from ...engine import Context, Step
from ...errors import ModelError
from .cv_work import Work, Writes


async def write_letter(
    original: Cv,
    supports: list[Support],
    job_title: str,
    context: Context,
    facts: Sequence[Fact] = (),
    advert: str = "",
    employer: str = "",
    final: Cv | None = None,
) -> Writes:
    """Writes a cover letter, and checks each of its sentences against the CV."""
    if not is_strong(context.model("writer")):
        return await _line_by_line(original, supports, job_title, facts, context)
    brief = Brief(final or original, facts, supports, advert, job_title, employer)

    async def check(lines: Sequence[Line], known: Sequence[Fact]) -> list[Finding]:
        context.show("")
        return await Work("checked the letter", context).check(lines, brief.cv, known, instruction("letter_checker"))

    text, left_out = await compose_letter(brief, context, check)
    context.show(text)
    return {"letter": text, "left_out": left_out}


async def _line_by_line(cv: Cv, supports: list[Support], job: str, facts: Sequence[Fact], context: Context) -> Writes:
    """For a small model. A sentence that fails the truth check gives way to the CV's own line."""
    work, evidence = Work("wrote the letter", context, "writer"), best_evidence(cv, supports, facts)
    said = []
    for line, _ in evidence:
        asked = by_example("letter", line.text, 1000)
        reply = await work.by_model(partial(context.ask, asked), even_small=True)
        if reply and reply.text.strip():
            said.append(line.model_copy(update={"text": reply.text.strip().splitlines()[0], "sources": (line.id,)}))
        context.say("\n")
    found = await work.check(said, cv, facts)
    sentences = {line.id: line.text for line, finding in zip(said, found, strict=True) if finding.status == "proved"}
    left_out = [finding for finding in found if finding.status != "proved"]
    return {"letter": letter(cv, job, evidence, sentences), "left_out": left_out}


async def prepare_interview(
    original: Cv,
    supports: list[Support],
    advert: str,
    context: Context,
    facts: Sequence[Fact] = (),
    job_title: str = "",
    employer: str = "",
    final: Cv | None = None,
) -> Writes:
    """Lists likely interview questions, each with the lines of the CV to answer from."""
    if not is_strong(context.model("writer")):
        raise ModelError("Interview questions need a capable model, and this one is too small. Choose another.")
    brief = Brief(final or original, facts, supports, advert, job_title, employer)
    return {"questions": await likely_questions(brief, context)}


STEPS: dict[str, Step] = {
    "cv_letter": Step(write_letter, writes=["letter", "left_out"], title="Letter writer"),
    "cv_interview": Step(prepare_interview, writes="questions", title="Interviewer"),
}
