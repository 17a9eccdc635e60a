"""The built-in tailor. It writes no free prose: every edit is put together from the CV's own evidence."""

from collections.abc import Iterator, Sequence

from ..changes import Edit
from ..model import Fact, Support
from ..phrasebook import can_write
from ..questions import fact_as_edit
from ..score import weight
from ..vetting import Vetting
from .opening import opening
from .ordering import closeness, cuts, reorderings
from .rewording import rewordings

__all__ = ["propose"]


def propose(vetting: Vetting) -> list[Edit]:
    cv, near = vetting.original, closeness(vetting)
    shown = sorted((s for s in vetting.supports if s.verdict != "missing"), key=lambda s: -weight(s.requirement))
    edits = [*_stated_facts(shown, vetting.facts), *rewordings(vetting, shown), *reorderings(cv, shown, near)]
    if can_write(cv.language):
        edits += opening(vetting, shown, edits)
    return [*edits, *cuts(cv, shown, near)]


def _stated_facts(supports: Sequence[Support], facts: Sequence[Fact]) -> Iterator[Edit]:
    for fact in facts:
        if served := [support.requirement for support in supports if fact.id in support.evidence]:
            yield fact_as_edit(fact, served[0])
