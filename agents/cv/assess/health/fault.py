"""A flaw together with its mend, so that what the check finds and what the tailor does cannot drift apart."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ....documents.model import BlockKind
from ...changes import is_editable
from ...model import Cv, Flaw, Line


@dataclass(frozen=True)
class Fault:
    kind: str
    line: Line
    advice: str
    weight: Literal[1, 2, 3] = 1
    span: tuple[int, int] | None = None  # in the line's text; by default the whole line
    mend: str | None = None  # takes the span's place. A line break starts a bullet, and a line left empty is cut.
    why: str = ""  # what the mend does, in the person's words
    sure: bool = True  # otherwise the mend waits for the person
    ask: bool = False  # only the person knows the answer
    role: BlockKind | None = None  # the mend is to give the line a bullet, or take it away
    joins: str | None = None  # the mend is to run on from this line
    order: tuple[str, ...] = ()  # the mend is to put these lines in this order

    @property
    def place(self) -> tuple[int, int]:
        return self.span or (0, len(self.line.text))

    @property
    def flaw(self) -> Flaw:
        text, (start, end) = self.line.text, self.place
        quote = text[start:end]
        if not any(map(str.isalnum, quote)):  # a space or a stop can only be found by the words around it
            quote = text[text.rfind(" ", 0, max(0, start - 1)) + 1 : (text + " ").find(" ", min(end + 1, len(text)))]
        return Flaw(
            kind=self.kind,
            line=self.line.id,
            section=self.line.section,
            quote=quote,
            advice=self.advice,
            weight=self.weight,
            needs_person=self.ask,
        )


def prose(cv: Cv) -> list[Line]:
    return [line for line in cv.lines if is_editable(line) and not line.margin]


def jobs(cv: Cv) -> list[list[Line]]:
    """The lines that describe each job or project."""
    described = (line for line in prose(cv) if line.section in ("experience", "projects"))
    return [list(lines) for _, lines in groupby(described, lambda line: (line.section, line.entry))]
