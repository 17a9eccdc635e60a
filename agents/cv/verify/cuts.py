"""Cutting words can claim more: "for one department", "in a test environment". No list holds them all.

So a cut inside a clause is doubted unless it is of a kind that is known to claim less.
"""

from collections.abc import Iterator
from itertools import groupby

from .lexicon import BOUNDS, JOINERS, LIMITS
from .links import Match
from .quantities import bounds, is_rate
from .reading import ARTICLES, Fault, Reading, Word

_JOINERS = JOINERS | {"including", "plus", "inklusive", "包括"}
_SPARE = {"spare", "boast", "interest", *BOUNDS}


def cut_faults(match: Match) -> Iterator[Fault]:
    source = match.source
    kept = {old for word, olds in match.links.items() if not word.grammar for old in olds}
    restated = {mark for word in match.new.words for mark in word.marks}
    shorter_list = _joints(match.new) < _joints(source)
    for number in _clauses_retold(match):
        for is_kept, words in groupby(source.clause(number), key=kept.__contains__):
            cut = list(words)
            if is_kept or (shorter_list and _is_list_item(source, cut)) or any("change" in w.marks for w in cut):
                continue
            limits = [word for word in cut if _may_limit(source, word, kept, restated)]
            if limits and (source.language != "zh" or len(source.quote(limits)) > 1 or limits[0].amount):
                said = source.quote([word for word in cut if not word.grammar])
                yield Fault("unproved", f"This leaves out “{said}”, which may limit the claim.", "cut")


def _clauses_retold(match: Match) -> list[int]:
    """ "Recorded medication" retells the second half of "Gave IV medication and recorded it", and not the first."""
    drawn_on = {old for word in match.clause if word.weighty for old in match.links[word]}
    with_verb = {old.clause for old in drawn_on if old.past and match.source.opens_clause(old)}
    has_verb = {word.clause for word in match.source.words if word.past and match.source.opens_clause(word)}
    return sorted({old.clause for old in drawn_on} - (has_verb - with_verb if with_verb else set()))


def _joints(reading: Reading) -> int:
    return sum(word.low in _JOINERS or _after_comma(word) for word in reading.words)


def _after_comma(word: Word) -> bool:
    return "," in word.gap or "、" in word.gap


def _is_list_item(source: Reading, cut: list[Word]) -> bool:
    first, follower = cut[0], source.at(cut[-1].index + 1)
    if first.low in ("most", "mostly", "mainly", "some", "half"):
        return False
    if first.low in _JOINERS or (_after_comma(first) and (not first.grammar or first.low in ARTICLES)):
        return True
    last = next((word for word in reversed(cut) if word.low not in ARTICLES), first)
    goes_on = bool(follower.text) and follower.clause == first.clause
    return goes_on and (last.low in _JOINERS or _after_comma(follower))


def _may_limit(source: Reading, word: Word, kept: set[Word], restated: set[str]) -> bool:
    follower = source.at(word.index + 1)
    if word.amount:  # "one department", "for two weeks", "every four weeks"
        is_timed = "period" in follower.marks or source.at(word.index - 1).low in ("每", "alle")
        is_capped = "at most" in bounds(source, word) and (word.amount.unit not in ("", "%") or follower.low == "元")
        return is_timed or is_capped or (word.low in ("one", "1") and follower in kept and follower.weighty)
    if word.marks & LIMITS & restated or is_rate(source, word):
        return False
    if word.low in ("best", "top", "record") and "period" in follower.marks:  # "in my best month"
        return True
    if "carrier" in word.marks and not word.gap.strip():  # "a patent application"
        previous = source.at(word.index - 1)
        return previous in kept and not (previous.named or previous.past or "carrier" in restated)
    is_repeated = any(old.base == word.base for old in kept) or _is_spelt_out(source, word, kept)
    if not word.weighty or word.aside or word.marks & _SPARE or is_repeated or (word.named and word.concepts):
        return False
    return not _is_the_verb(source, word)


def _is_spelt_out(source: Reading, word: Word, kept: set[Word]) -> bool:
    """Part of the long form in "quarterly branch report (QBR)", where the short one stays."""
    later = source.words[word.index + 1 : word.index + 6]
    return any(old in kept and old.aside and old.text.isupper() and word.text[0].upper() in old.text for old in later)


def _is_the_verb(source: Reading, word: Word) -> bool:
    """Whether a verb may go is a question of its own, which `lost_action_faults` asks."""
    if source.language == "de":
        is_last = word is source.clause(word.clause)[-1] and word.text.islower()
        return is_last or word.past or (word.low.endswith("ung") and _leads(source, word))
    if source.language == "zh":
        is_verb = len(word.text) > 1 and source.at(word.index + 1).low not in ("时", "期间", "的")
    else:
        is_verb = word.past or word.low.endswith("ing")
    return is_verb and source.opens_clause(word)


def _leads(source: Reading, word: Word) -> bool:
    return not any(other.grammar for other in source.clause(word.clause) if other.index < word.index)
