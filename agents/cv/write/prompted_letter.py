"""A capable model writes a whole cover letter. Only sentences that pass the truth check stay in it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from ...engine import Context
from ...engine.errors import UnusableReply
from ..lang.phrasebook import can_write, phrasebook
from ..llm.prompting import answers, bare, items, listing, request, squashed
from ..model import Cv, Fact, Finding, Line, Support

Check = Callable[[Sequence[Line], Sequence[Fact]], Awaitable[list[Finding]]]
_MOST_SENTENCES = 40
_POST = "post"


class Sentence(BaseModel):
    text: str
    sources: list[str] = []
    advert_quote: str = ""


class Paragraph(BaseModel):
    sentences: list[Sentence]


class Letter(BaseModel):
    greeting: str
    paragraphs: list[Paragraph]
    sign_off: str

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences if sentence.text.strip()]


@dataclass(frozen=True)
class Brief:
    """What a letter or an interview is prepared from."""

    cv: Cv
    facts: Sequence[Fact]
    supports: Sequence[Support]
    advert: str
    role: str = ""
    employer: str = ""

    @property
    def post(self) -> str:
        return " at ".join(filter(None, (self.role or "the advertised post", self.employer)))

    @property
    def material(self) -> dict[str, str]:
        verdicts = "\n".join(f"- {support.verdict}: {support.requirement.text}" for support in self.supports)
        return {
            "advert": self.advert,
            "post": self.post,
            "cv": listing(self.cv),
            "answers": answers(self.facts),
            "requirements": verdicts,
        }


async def compose_letter(brief: Brief, context: Context, check: Check) -> tuple[str, list[Finding]]:
    """The letter, and what was left out of it. The writer has one chance to mend what the check stops."""
    letter = await _written(brief, context)
    found = await _checked(letter.sentences, brief, check)
    if stopped := [finding for finding in found.values() if finding.status != "proved"]:
        objections = "\n".join(f"- “{finding.line}” {finding.reason}" for finding in stopped)
        try:
            mended = await _written(brief, context, draft=letter.model_dump_json(), objections=objections)
        except UnusableReply:
            mended = letter
        found |= await _checked([item for item in mended.sentences if item.text not in found], brief, check)
        letter = mended
    kept = {item.text for item in letter.sentences if found[item.text].status == "proved"}
    if not any(item.sources for item in letter.sentences if item.text in kept):
        raise UnusableReply("Nothing that the model wrote about your work passed the truth check.")
    return _as_text(letter, kept, brief.cv), [found[item.text] for item in letter.sentences if item.text not in kept]


async def _written(brief: Brief, context: Context, **more: str) -> Letter:
    def show(partial: Any) -> str:
        return f"Writing paragraph {max(1, len(items(partial, 'paragraphs')))} of your letter."

    context.show("")
    asked = request("letter_writer", max_tokens=4000, **brief.material, **more)
    letter = await context.ask_for(Letter, asked, show=show)
    if not 0 < len(letter.sentences) <= _MOST_SENTENCES:
        raise UnusableReply("The model's reply was not a letter.")
    return letter


async def _checked(sentences: Sequence[Sentence], brief: Brief, check: Check) -> dict[str, Finding]:
    """By text. Sentences about the job are checked apart, so that the advert's words can bear out no other."""
    advert = squashed(brief.advert)
    quoting = [item for item in sentences if (quote := squashed(item.advert_quote)) and quote in advert]
    found: dict[str, Finding] = {}
    for group in ([item for item in sentences if item not in quoting], quoting):
        quotes = "".join(f" The advert says: “{item.advert_quote}”" for item in group if item in quoting)
        post = Fact(id=_POST, text=f"I am applying for {brief.post}.{quotes}")
        findings = await check([_as_line(item, brief) for item in group], [*brief.facts, post])
        found |= {item.text: finding for item, finding in zip(group, findings, strict=True)}
    return found


def _as_line(sentence: Sentence, brief: Brief) -> Line:
    """One that rests on a single job is held to that job's figures and names."""
    entries = {line.id: line.entry for line in brief.cv.lines} | {fact.id: fact.entry for fact in brief.facts}
    sources = [source for source in map(bare, sentence.sources) if source in entries]
    jobs = {entries[source] for source in sources}
    entry = jobs.pop() if len(jobs) == 1 else None
    return Line(id="letter", text=sentence.text, kind="text", section="summary", entry=entry, sources=(*sources, _POST))


def _as_text(letter: Letter, kept: set[str], cv: Cv) -> str:
    greeting, sign_off = letter.greeting.strip(), letter.sign_off.strip()
    if can_write(cv.language):  # the model's are not checked, and could name anyone
        greeting, sign_off = phrasebook(cv.language).greeting, phrasebook(cv.language).closing.split("\n\n")[-1]
    space = "" if cv.language == "zh" else " "
    body = (space.join(item.text.strip() for item in part.sentences if item.text in kept) for part in letter.paragraphs)
    return "\n\n".join(filter(None, (greeting, *body, f"{sign_off}\n{cv.name or ''}".strip()))) + "\n"
