"""The score, worked out in code: how well the CV shows what the advert asks for, and how well it is written."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import Review
from ..lang.words import content_words
from ..model import Cv, Flaw, Line, Requirement, Support
from .notes import Notes, flaws_of, key_of
from .writing import writing_score

_SUPPORT = {"met": 1.0, "partial": 0.6, "missing": 0.0}
_ONLY_LISTED = 0.7  # a skill that is named, but used in no job, course or project
_NO_HISTORY = 0.3  # a text with no job or course is a list of claims
_KEPT_WORDS = 0.25  # below this share of its words, a line no longer is the evidence that it was
_TOP_OF_A_JOB = 3
_LEAST_MATCH = 0.05  # so that better writing still shows where nothing matches
_NOT_READY = 0.79  # just under the default target
_PLAIN_MISTAKES = ("spelling", "doubled_word", "template", "template_text")
POOR_FIT = 0.4


@dataclass(frozen=True)
class Lens:
    """What a reviewer cares about. `shown`, `plain` and `placed` are shares of a requirement's points."""

    name: str = "reviewer"
    match: float = 0.5  # its weight in the score; the rest is writing's
    shown: float = 0.6
    plain: float = 0.25
    placed: float = 0.15
    credentials: float = 1.0  # a factor on the weight of degrees, licences, languages and years
    duties: float = 1.0  # a factor on the weight of daily duties and traits


REVIEWER = Lens()
PANEL = (
    Lens("recruiter", shown=0.4, plain=0.35, placed=0.25, credentials=1.5, duties=0.7),
    Lens("hiring manager", match=0.6, shown=0.7, plain=0.15, placed=0.15, credentials=0.7),
    Lens("teammate", match=0.4, shown=0.7, plain=0.2, placed=0.1, credentials=0.4, duties=2),
)


@dataclass(frozen=True)
class Item:
    """One requirement. `worth`, `possible` and `earned` are shares of the match; `lines` show it in the draft."""

    support: Support
    worth: float
    possible: float
    earned: float
    lines: tuple[Line, ...]
    plain: bool
    placed: float


@dataclass(frozen=True)
class Score:
    """A ceiling is the most that can be reached without new facts from the person."""

    value: float
    ceiling: float
    match: float
    match_ceiling: float
    writing: float
    items: tuple[Item, ...]
    flaws: tuple[Flaw, ...]


def lenses_of(review: Review) -> tuple[Lens, ...]:
    return PANEL if set(review.members) == {lens.name for lens in PANEL} else (REVIEWER,)


def weight(requirement: Requirement, lens: Lens = REVIEWER) -> float:
    base = 4.0 if requirement.knockout else 3.0 if requirement.importance == "must" else 1.5
    if requirement.kind == "trait":
        return base * 0.15 * lens.duties
    if requirement.duty:
        return base * 0.5 * lens.duties
    return base * (1.0 if requirement.kind == "skill" else lens.credentials)


def score(
    original: Cv, draft: Cv, supports: Sequence[Support], notes: Notes, advert: str = "", lens: Lens = REVIEWER
) -> Score:
    total = sum(weight(support.requirement, lens) for support in supports)
    items = []
    for support in supports:
        worth = weight(support.requirement, lens) / total
        possible = worth * _SUPPORT[support.verdict] * _strength(support, original)
        lines, plain = _showing(support, original, draft, notes) if possible else ((), False)
        placed = max((_placement(line, draft) for line in lines), default=0.0)
        clarity = lens.shown * bool(lines) + lens.plain * plain + lens.placed * placed
        items.append(Item(support, worth, possible, possible * clarity, lines, plain, placed))
    flaws = flaws_of(draft, notes, advert, supports)
    match, match_ceiling = (round(sum(getattr(item, part) for item in items), 4) for part in ("earned", "possible"))
    writing, writing_ceiling = writing_score(flaws), writing_score(flaw for flaw in flaws if flaw.needs_person)
    return Score(
        value=min(blend(match, writing, lens), _NOT_READY if any(map(_stops_sending, flaws)) else 1),
        ceiling=blend(match_ceiling, writing_ceiling, lens),
        match=match,
        match_ceiling=match_ceiling,
        writing=writing,
        items=tuple(items),
        flaws=tuple(flaws),
    )


def blend(match: float, writing: float, lens: Lens = REVIEWER) -> float:
    """A geometric mean, as neither part can make up for the other."""
    return round(float((_LEAST_MATCH + (1 - _LEAST_MATCH) * match) ** lens.match * writing ** (1 - lens.match)), 4)


def _stops_sending(flaw: Flaw) -> bool:
    """However well a CV fits, it does not pass with such a fault unmended."""
    return not flaw.needs_person and flaw.weight >= (2 if flaw.kind in _PLAIN_MISTAKES else 3)


def _strength(support: Support, original: Cv) -> float:
    if not any(line.kind == "entry" for line in original.lines):
        return _NO_HISTORY
    lines = [original.line(line_id) for line_id in support.evidence]
    only_listed = all(line and not line.entry and line.section in ("skills", "interests") for line in lines)
    return _ONLY_LISTED if only_listed and support.requirement.kind in ("skill", "trait") else 1.0


def _showing(support: Support, original: Cv, draft: Cv, notes: Notes) -> tuple[tuple[Line, ...], bool]:
    """The draft's lines that show it, and whether one does so plainly. A second line adds nothing."""
    named = [line for line in draft.lines if support.requirement.text in notes.shows.get(key_of(line), ())]
    kept = [line for line in draft.lines if any(_carries(line, source, original) for source in support.evidence)]
    return tuple(dict.fromkeys([*named, *kept])), bool(named or (kept and support.certain))


def _carries(line: Line, source: str, original: Cv) -> bool:
    if source not in line.rests_on:
        return False
    before = original.line(source)
    if before is None or before.text == line.text:
        return True
    old, new = (set(content_words(text, original.language)) for text in (before.text, line.text))
    return len(old & new) >= _KEPT_WORDS * min(len(old), max(len(new), 8))


def _placement(line: Line, draft: Cv) -> float:
    """Outside the jobs, and near the top of one, a line is seen."""
    if line.kind == "entry" or not line.entry:
        return 1
    rank = [other.id for other in draft.lines if other.entry == line.entry and other.kind != "entry"].index(line.id)
    return min(1.0, _TOP_OF_A_JOB / (rank + 1))
