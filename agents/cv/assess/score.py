"""The score, worked out in code. Support sets the ceiling; the draft decides how much of it is shown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...engine import Review
from ..lang.dates import has_date
from ..lang.words import content_words
from ..model import Cv, Line, Requirement, Support
from .judge import core_phrase
from .terms import advert_phrase

_SUPPORT = {"met": 1.0, "partial": 0.5, "missing": 0.0}
_ONLY_LISTED = 0.7  # a skill that is named, but used in no job, course or project
_NO_HISTORY = 0.3  # a text with no job, course or date is a list of claims
_KEPT_WORDS = 1 / 3  # below this share of its words, a line no longer is the evidence that it was
_LONG_LINE_WORDS = 45
_MOST_SKILLS_IN_A_LINE = 25
_YEARS_STATED = re.compile(
    r"(?i)(?:\d|two|three|four|five|six|seven|eight|nine|ten)\+?\s*(?:years|jahre|年(?:工作|以上|\w{0,8}经验))"
)


@dataclass(frozen=True)
class Lens:
    """What a reviewer cares about. The first four are shares of a requirement's points and add up to 1."""

    name: str = "reviewer"
    shown: float = 0.45
    worded: float = 0.25
    placed: float = 0.15
    featured: float = 0.15
    reading: float = 0.08  # the most that poor reading takes off
    credentials: float = 1.0  # a factor on the weight of degrees, licences, languages and years
    duties: float = 1.0  # a factor on the weight of daily duties and traits


REVIEWER = Lens()
PANEL = (
    Lens("recruiter", shown=0.3, worded=0.35, placed=0.1, featured=0.25, credentials=1.5, duties=0.7),
    Lens("hiring manager", shown=0.55, worded=0.15, placed=0.2, featured=0.1, credentials=0.7),
    Lens("teammate", shown=0.55, worded=0.15, placed=0.2, featured=0.1, reading=0.15, credentials=0.4, duties=2),
)


@dataclass(frozen=True)
class Item:
    """One requirement's part of the score. `worth`, `possible` and `earned` are shares of the whole score."""

    support: Support
    worth: float
    possible: float
    earned: float
    shown: float
    worded: float
    placed: float
    featured: float


@dataclass(frozen=True)
class Score:
    value: float
    ceiling: float
    items: tuple[Item, ...]
    faults: tuple[str, ...]  # of reading, as advice


def lenses_of(review: Review) -> tuple[Lens, ...]:
    return PANEL if review.members else (REVIEWER,)


def weight(requirement: Requirement, lens: Lens = REVIEWER) -> float:
    base = 4.0 if requirement.knockout else 3.0 if requirement.importance == "must" else 1.5
    if requirement.kind == "trait":
        return base * 0.15 * lens.duties
    if requirement.duty:
        return base * 0.5 * lens.duties
    return base * (1.0 if requirement.kind == "skill" else lens.credentials)


def score(original: Cv, draft: Cv, supports: Sequence[Support], lens: Lens = REVIEWER) -> Score:
    total = sum(weight(support.requirement, lens) for support in supports)
    relevant = {line for support in supports if support.verdict != "missing" for line in support.evidence}
    has_history = any(line.kind == "entry" or has_date(line.text) for line in original.lines)
    faults = _reading_faults(draft)
    reading = 1 - lens.reading * min(len(faults), 4) / 4
    items = []
    for support in supports:
        worth = weight(support.requirement, lens) / total
        possible = worth * _SUPPORT[support.verdict] * (_strength(support, original) if has_history else _NO_HISTORY)
        shown, worded, placed, featured = (
            _presentation(support, original, draft, relevant) if possible else (0, 0, 0, 0)
        )
        clarity = lens.shown * shown + lens.worded * worded + lens.placed * placed + lens.featured * featured
        items.append(Item(support, worth, possible, possible * clarity * reading, shown, worded, placed, featured))
    ceiling = round(sum(item.possible for item in items), 4)
    return Score(min(round(sum(item.earned for item in items), 4), ceiling), ceiling, tuple(items), faults)


def mean_score(original: Cv, draft: Cv, supports: Sequence[Support], lenses: Sequence[Lens]) -> float:
    return round(sum(score(original, draft, supports, lens).value for lens in lenses) / len(lenses), 4)


@lru_cache(maxsize=20_000)
def _stems(text: str, language: str) -> frozenset[str]:
    return frozenset(content_words(text, language))


def coverage(phrase: str, lines: Iterable[Line], language: str) -> float:
    """The largest share of the phrase's words in any one line. Saying them again adds nothing."""
    wanted = _stems(phrase, language)
    return max((len(wanted & _stems(line.text, language)) / len(wanted) for line in lines), default=0) if wanted else 1


def _strength(support: Support, original: Cv) -> float:
    lines = [original.line(line_id) for line_id in support.evidence]
    only_listed = all(line and not line.entry and line.section in ("skills", "interests") for line in lines)
    return _ONLY_LISTED if only_listed and support.requirement.kind in ("skill", "trait") else 1.0


def _presentation(support: Support, original: Cv, draft: Cv, relevant: set[str]) -> tuple[float, float, float, float]:
    language = draft.language
    asked = core_phrase(support.requirement.text, language)
    kept = [line for line in draft.lines if line.id in support.evidence and _still_shows(line, original, asked)]
    if not kept:
        return 0, 0, 0, 0
    shown = 0.8 + 0.2 * len(kept) / len(set(support.evidence))
    placed = max(_placement(line, draft, relevant) for line in kept)
    opening = [line for line in draft.lines if line.section in ("summary", "skills") and line.kind != "heading"]
    if support.requirement.kind == "years" and support.verdict == "met":
        return shown, 1, placed, any(_YEARS_STATED.search(line.text) for line in opening)
    phrase = advert_phrase(support, original)
    if phrase is None:  # the advert's words cannot truly be claimed, so their absence costs nothing
        return shown, 1, placed, 1
    worded = 0.75 * coverage(phrase, draft.lines, language) + 0.25 * coverage(phrase, kept, language)
    listed = any(not line.entry for line in kept)
    return shown, worded, placed, listed or coverage(phrase, opening, language) == 1


def _still_shows(line: Line, original: Cv, asked: str) -> bool:
    before = original.line(line.id)
    return before is None or any(
        coverage(text, [line], original.language) >= _KEPT_WORDS for text in (before.text, asked)
    )


def _placement(line: Line, draft: Cv, relevant: set[str]) -> float:
    """Each line above it in its job that serves no requirement costs a third."""
    if line.kind != "bullet" or not line.entry:
        return 1
    run = next(run for run in bullet_runs(draft) if line in run)
    return max(0.0, 1 - sum(other.id not in relevant for other in run[: run.index(line)]) / 3)


def bullet_runs(cv: Cv) -> list[list[Line]]:
    """The unbroken lists inside jobs, courses and projects."""
    runs: list[list[Line]] = []
    for previous, line in zip((None, *cv.lines), cv.lines, strict=False):
        if line.kind == "bullet" and line.entry:
            if not (previous and previous.kind == "bullet" and previous.entry == line.entry):
                runs.append([])
            runs[-1].append(line)
    return runs


def _reading_faults(draft: Cv) -> tuple[str, ...]:
    body = [line for line in draft.lines if line.kind in ("bullet", "text")]
    said = [(line.entry, _stems(line.text, draft.language)) for line in body if len(line.text) > 30]
    faults = {
        "Open with a short summary of what you offer for this job.": not any(
            line.section == "summary" or (line.section == "header" and len(line.text) > 100) for line in body
        ),
        "Shorten or split the longest lines: a reader skims.": any(
            line.entry and line.kind == "bullet" and len(line.text.split()) > _LONG_LINE_WORDS for line in body
        ),
        "Remove lines that repeat each other.": len(set(said)) < len(said),
        "Trim the longest list of skills, so that the relevant ones stand out.": any(
            line.section == "skills" and len(re.findall("[,;、]", line.text)) >= _MOST_SKILLS_IN_A_LINE for line in body
        ),
    }
    return tuple(advice for advice, found in faults.items() if found)
