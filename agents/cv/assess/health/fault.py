"""A flaw together with its mend, so that what the check finds and what the tailor does cannot drift apart."""

from dataclasses import dataclass
from typing import Literal

from ...model import Flaw, Line

Weight = Literal[1, 2, 3]


@dataclass(frozen=True)
class Fault:
    flaw: Flaw
    span: tuple[int, int] = (0, 0)  # in the line's text
    mend: str | None = None  # takes the span's place. A line break starts a bullet, and a line left empty is cut.
    sure: bool = True  # otherwise the mend waits for the person
    why: str = ""  # what the mend does, for the person


def fault(
    kind: str,
    line: Line,
    advice: str,
    weight: Weight = 1,
    *,
    span: tuple[int, int] | None = None,
    mend: str | None = None,
    sure: bool = True,
    why: str = "",
    ask: bool = False,
) -> Fault:
    """Without a span, the whole line is meant."""
    start, end = span or (0, len(line.text))
    quote = line.text[start:end]
    flaw = Flaw(
        kind=kind, line=line.id, section=line.section, quote=quote, advice=advice, weight=weight, needs_person=ask
    )
    return Fault(flaw, (start, end), mend, sure, why or advice)
