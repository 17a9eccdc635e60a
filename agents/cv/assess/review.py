"""A score in the reviewer's words: strengths, gaps, what to do next, and what the last round put right."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from ...engine import Review, average
from ..describe import shortened
from ..model import Cv, Fact, Flaw, Support
from .notes import Notes
from .score import POOR_FIT, Item, Score

_MOST_POINTS = 3
_MOST_GAPS = 6
_MOST_ADVICE = 6


class CvReview(Review):
    """Runs store it. Those of format 1 have none of these fields."""

    match: float | None = None
    match_ceiling: float | None = None
    writing: float | None = None
    flaws: tuple[Flaw, ...] = ()
    resolved: tuple[str, ...] = ()  # the last review's findings that no longer stand
    unshown: tuple[str, ...] = ()  # advice on requirements that are borne out, but hard to see
    notes: Notes = Notes()

    @classmethod
    def of(cls, review: Review) -> "CvReview":
        return cls.model_validate(review.model_dump())

    def notes_of(self, reviewer: str) -> Notes:
        return CvReview.of(self.members[reviewer]).notes if reviewer in self.members else self.notes


def review_of(result: Score, draft: Cv, facts: Sequence[Fact], notes: Notes, earlier: CvReview | None) -> CvReview:
    by_earned = sorted(result.items, key=lambda item: -item.earned)
    by_lack = sorted(result.items, key=lambda item: (not item.support.requirement.knockout, item.possible - item.worth))
    by_room = sorted(result.items, key=lambda item: item.earned - item.possible)
    strengths = [_strength(item) for item in by_earned if item.support.verdict == "met" and item.lines]
    gaps = [_gap(item.support) for item in by_lack if item.support.verdict != "met"]
    unshown = list(dict.fromkeys(filter(None, (_advice(item, facts) for item in by_room if item.possible))))
    met = sum(item.support.verdict == "met" for item in result.items)
    said = (
        f"Score {result.value * 100:.0f}: match {result.match * 100:.0f}, writing {result.writing * 100:.0f}.",
        notes.impression,
        f"Your CV meets {met} of {len(result.items)} requirements.",
        "This job is a poor fit for it, and rewording cannot change that." * (result.match_ceiling < POOR_FIT),
    )
    standing = {flaw.advice for flaw in result.flaws}
    return CvReview(
        score=result.value,
        ceiling=result.ceiling,
        feedback=" ".join(filter(None, said)),
        strengths=strengths[:_MOST_POINTS],
        gaps=_first(gaps, _MOST_GAPS),
        advice=[*_first(_findings(result.flaws, draft), _MOST_ADVICE), *unshown[:2]],
        match=result.match,
        match_ceiling=result.match_ceiling,
        writing=result.writing,
        flaws=result.flaws,
        resolved=tuple(dict.fromkeys(f.advice for f in (earlier.flaws if earlier else ()) if f.advice not in standing)),
        unshown=tuple(unshown),
        notes=notes,
    )


def panel_review(members: Mapping[str, CvReview]) -> CvReview:
    """The mean of each figure, and every member's findings."""
    reviews = list(members.values())
    means = {
        part: round(fmean(getattr(review, part) or 0 for review in reviews), 4)
        for part in ("score", "ceiling", "match", "match_ceiling", "writing")
    }
    joined = {
        part: tuple(dict.fromkeys(item for review in reviews for item in getattr(review, part)))
        for part in ("flaws", "resolved", "unshown")
    }
    feedback = (
        f"The panel's average is {means['score'] * 100:.0f}: "
        f"match {means['match'] * 100:.0f}, writing {means['writing'] * 100:.0f}."
    )
    together = average({name: Review(**review.model_dump()) for name, review in members.items()})
    return CvReview.model_validate(together.model_dump() | means | joined | {"feedback": feedback})


def review_text(review: CvReview) -> str:
    parts = {
        "Put right": _first(list(review.resolved), _MOST_ADVICE),
        "Strengths": review.strengths,
        "Gaps": review.gaps,
        "Advice": review.advice,
    }
    lists = ("\n".join([f"{title}:", *(f"- {point}" for point in points)]) for title, points in parts.items() if points)
    return "\n\n".join([review.feedback, *lists])


def _first(points: list[str], most: int) -> list[str]:
    return points[:most] + [f"And {len(points) - most} more."] * (len(points) > most)


def _findings(flaws: Iterable[Flaw], draft: Cv) -> list[str]:
    """Each piece of advice once, with the first line that it is about."""
    found: dict[str, str] = {}
    for flaw in flaws:
        line = draft.line(flaw.line or "")
        cites = line and line.kind not in ("name", "contact") and not (flaw.quote and flaw.quote in flaw.advice)
        found.setdefault(flaw.advice, f"{flaw.advice} “{shortened(line.text, 50)}”" if line and cites else flaw.advice)
    return list(found.values())


def _asked(support: Support) -> str:
    return shortened(support.requirement.text).rstrip(".。")


def _strength(item: Item) -> str:
    return f"{_asked(item.support)}: “{shortened(item.lines[0].text, 60)}”"


def _gap(support: Support) -> str:
    if support.unsure:
        return f"{_asked(support)}: not sure that your CV shows it."
    if support.verdict == "partial":
        return f"{_asked(support)}: only partly shown. {support.reason}".strip()
    return f"{_asked(support)}: missing from your CV{', and required' if support.requirement.knockout else ''}."


def _advice(item: Item, facts: Sequence[Fact]) -> str | None:
    support = item.support
    if not item.lines:
        stated = any(fact.id in support.evidence for fact in facts)
        return f"{'Add what you told us about' if stated else 'Put back the line that shows'} “{_asked(support)}”."
    if support.verdict == "met" and not item.plain:
        return f"Make “{_asked(support)}” easier to see. It rests on “{shortened(item.lines[0].text, 40)}”"
    return f"Move “{shortened(item.lines[0].text, 60)}” higher in its job." if item.placed < 0.6 else None
