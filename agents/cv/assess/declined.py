"""A no holds for later adverts too, however they word the same thing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..advert import make_requirement
from ..model import Cv, Fact, Line, Support
from .judge import judge

if TYPE_CHECKING:
    from ...models.small import SmallModels

_MOST_REFUSALS = 30


def with_declined(supports: Sequence[Support], facts: Sequence[Fact], models: "SmallModels | None") -> list[Support]:
    """A gap is declined if having it would show something that the person has said they lack."""
    refused = [fact for fact in facts if fact.denied and fact.of_requirement][-_MOST_REFUSALS:]
    answered = {fact.requirement for fact in facts}
    gaps = [s.requirement for s in supports if (s.unsure or s.verdict != "met") and s.requirement.text not in answered]
    if not refused or not gaps:
        return list(supports)
    job = Line(id="L0", text="Employee, 2020 - 2021", kind="entry", section="experience", entry="L0")
    claims = {f"L{number}": gap for number, gap in enumerate(gaps, 1)}
    lines = (job.model_copy(update={"id": key, "text": gap.text, "kind": "bullet"}) for key, gap in claims.items())
    lacking = [make_requirement(fact.id, fact.requirement) for fact in refused]
    verdicts = judge(lacking, Cv(lines=(job, *lines)), (), models)
    same = {claims[key].id for s in verdicts if s.verdict == "met" for key in s.evidence if key in claims}
    return [s.model_copy(update={"declined": True}) if s.requirement.id in same else s for s in supports]
