"""The reviewer's words for a score: strengths, gaps and what to do next."""

from collections.abc import Sequence

from ...engine import Review
from ..model import Cv, Fact, Support
from .score import Item, Score, coverage
from .terms import advert_phrase

_MOST_POINTS = 3
_MOST_GAPS = 6


def review_of(result: Score, original: Cv, draft: Cv, facts: Sequence[Fact] = ()) -> Review:
    by_earned = sorted(result.items, key=lambda item: -item.earned)
    by_lack = sorted(result.items, key=lambda item: (not item.support.requirement.knockout, item.possible - item.worth))
    by_room = sorted(result.items, key=lambda item: item.earned - item.possible)
    strengths = [_strength(item, draft) for item in by_earned if item.support.verdict == "met" and item.shown]
    gaps = [_gap(item.support) for item in by_lack if item.support.verdict != "met"]
    advice = [_advice(item, original, draft, facts) for item in by_room if item.possible]
    met = sum(item.support.verdict == "met" for item in result.items)
    return Review(
        score=result.value,
        ceiling=result.ceiling,
        feedback=(
            f"Score {result.value * 100:.0f}. The CV meets {met} of {len(result.items)} requirements, "
            f"so true rewording can reach at most {result.ceiling * 100:.0f}."
        ),
        strengths=strengths[:_MOST_POINTS],
        gaps=gaps[:_MOST_GAPS] + [f"And {len(gaps) - _MOST_GAPS} more."] * (len(gaps) > _MOST_GAPS),
        advice=[*list(dict.fromkeys(filter(None, advice)))[:_MOST_POINTS], *result.faults],
    )


def review_text(review: Review) -> str:
    parts = (("Strengths", review.strengths), ("Gaps", review.gaps), ("Advice", review.advice))
    lists = ("\n".join([f"{title}:", *(f"- {point}" for point in points)]) for title, points in parts if points)
    return "\n\n".join([review.feedback, *lists])


def shortened(text: str, limit: int = 90) -> str:
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(",;") + " …"


def _asked(support: Support) -> str:
    return shortened(support.requirement.text).rstrip(".。")


def _strength(item: Item, draft: Cv) -> str:
    line = next(filter(None, map(draft.line, item.support.evidence)))
    return f"{_asked(item.support)}: “{shortened(line.text, 60)}”"


def _gap(support: Support) -> str:
    if support.verdict == "partial":
        return f"{_asked(support)}: only partly shown. {support.reason}".strip()
    return f"{_asked(support)}: missing from your CV{', and required' if support.requirement.knockout else ''}."


def _advice(item: Item, original: Cv, draft: Cv, facts: Sequence[Fact]) -> str | None:
    support = item.support
    if not item.shown:
        stated = any(fact.id in support.evidence for fact in facts)
        return f"{'Add what you told us about' if stated else 'Put back the line that shows'} “{_asked(support)}”."
    phrase = advert_phrase(support, original)
    line = next(filter(None, map(draft.line, support.evidence)))
    if phrase and coverage(phrase, draft.lines, draft.language) < 1:
        return f"Say “{phrase}”, as the advert does. You show it in “{shortened(line.text, 40)}”"
    if item.placed < 1:
        return f"Move “{shortened(line.text, 60)}” higher in its job."
    if not item.featured:
        return f"Name “{phrase}” in the summary or skills." if phrase else "State your years of experience at the top."
    if phrase and item.worded < 1:
        return f"If it reads well, work “{phrase}” into “{shortened(line.text, 40)}”"
    return None
