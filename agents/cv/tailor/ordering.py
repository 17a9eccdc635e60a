"""Which lines of a job come first, and which could go."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..changes import Edit, is_editable
from ..model import Cv, Line, Support
from ..review import shortened
from ..score import bullet_runs, weight
from ..vetting import Vetting

_BULLETS_TO_KEEP = 5
_RESULT = re.compile(r"\d ?[%€万]|[£$€¥]\d")
_RESULT_WORTH = 3
_LEANS_ON_ITS_NEIGHBOUR = re.compile(
    r"(?:This|These|That|It|Also|Then|Later|Dabei|Dies|Zudem|Außerdem)\b|同时|此外|.*[:：]$"
)
_FILLER = re.compile(r"references? (?:are |is )?(?:available )?(?:up)?on request\W*$", re.IGNORECASE)


def closeness(vetting: Vetting) -> dict[str, float]:
    """How near each listed line is to the job in meaning. It only ranks lines that prove no requirement."""
    lines = [line for run in bullet_runs(vetting.original) for line in run]
    if not lines or vetting.models is None:
        return {}
    texts = [line.text for line in lines] + [support.requirement.text for support in vetting.supports]
    rows = vetting.models.embed(texts, multilingual=vetting.original.language != "en")
    nearness = (rows[: len(lines)] @ rows[len(lines) :].T).mean(axis=1)
    return {line.id: round(float(value), 2) for line, value in zip(lines, nearness, strict=True)}


def reorderings(cv: Cv, supports: Sequence[Support], near: Mapping[str, float]) -> Iterator[Edit]:
    value: dict[str, float] = {}
    for support in supports:
        for rank, line_id in enumerate(support.evidence):
            value[line_id] = value.get(line_id, 0) + weight(support.requirement) / (1 + rank)
    for run in bullet_runs(cv):
        relevant = [line.id in value for line in run]
        if relevant == sorted(relevant, reverse=True) or any(_LEANS_ON_ITS_NEIGHBOUR.match(line.text) for line in run):
            continue
        ranks = {line.id: _rank(line, value, near) for line in run}
        order = tuple(sorted(ranks, key=ranks.__getitem__, reverse=True))
        yield Edit(
            kind="move",
            line=run[0].id,
            order=order,
            why=f"Lead with what this employer asks for under “{shortened(cv.entry_title(run[0].entry), 60)}”.",
            rests_on=tuple(line_id for line_id in order if line_id in value),
            serves=tuple(s.requirement.id for s in supports if set(s.evidence) & set(order)),
        )


def _rank(line: Line, value: Mapping[str, float], near: Mapping[str, float]) -> tuple[bool, float, float]:
    """Evidence comes first. Within it, and within the rest, a measured result counts as much as a must-have."""
    worth = value.get(line.id, 0) + _RESULT_WORTH * bool(_RESULT.search(line.text))
    return line.id in value, worth, near.get(line.id, 0)


def cuts(cv: Cv, supports: Sequence[Support], near: Mapping[str, float]) -> Iterator[Edit]:
    """A cut always waits for the person: a line that this advert ignores may still matter to them."""
    relevant = {line_id for support in supports for line_id in support.evidence}
    seen: set[tuple[str | None, str]] = set()
    reasons: dict[str, str] = {}
    for line in filter(is_editable, cv.lines):
        if (line.entry, line.text.casefold()) in seen and len(line.text) > 30:
            reasons[line.id] = "It repeats an earlier line."
        elif _FILLER.match(line.text) and not _alone_in_section(line, cv):
            reasons[line.id] = "Employers ask for references when they want them."
        seen.add((line.entry, line.text.casefold()))
    for run in bullet_runs(cv) if relevant else ():
        idle = [line for line in reversed(run) if line.id not in relevant and not re.search(r"\d", line.text)]
        idle.sort(key=lambda line: near.get(line.id, 0))
        for line in idle[: min(2, max(0, len(run) - _BULLETS_TO_KEEP))]:
            reasons.setdefault(
                line.id, "This job has many lines, and this one serves nothing that the advert asks for."
            )
    for line_id, why in reasons.items():
        yield Edit(kind="cut", line=line_id, why=why, rests_on=(line_id,), ask_first=True)


def _alone_in_section(line: Line, cv: Cv) -> bool:
    return cv.lines[cv.lines.index(line) - 1].kind == "heading"
