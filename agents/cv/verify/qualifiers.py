"""A qualifier must stay with whatever it limits: "helped with", "expired", "basic", "under supervision"."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..parse.words import ROLE
from .lexicon import LIMITS, lexicon
from .links import Match
from .reading import ARTICLES, Fault, Reading, Word, phrases

_ALIKE = {"help": {"shared", "watch"}, "shared": {"help"}}
_CONDITIONS = ("when", "if", "unless", "until", "under", "wenn", "unter")
_PARTNER = re.compile(r"(?:manager|visor|director|leader|engineer|ist|ian|ant|teacher|nurse|chef|team|staff|others)s?$")


def qualifier_faults(match: Match, *, as_item: bool) -> Iterator[Fault]:
    """`as_item`: the new words only name a skill, and a tool that someone helped with is one that they used."""
    source = match.source
    for limit in source.words:
        for kind in sorted(limit.marks & LIMITS):
            scope = {word for word in _scope(source, limit, kind) if kind not in word.marks and word.weighty}
            freed = [word for word in match.clause if word.weighty and set(match.links[word] or [limit]) <= scope]
            if as_item and kind in ("help", "shared"):
                freed = [word for word in freed if not word.named]
            if freed and not _is_kept(match, limit, kind, freed[0]):
                thing = match.new.quote(phrases(freed)[0])
                yield Fault("unfounded", f"Your CV limits “{thing}” with “{limit.phrase}”; this leaves that out.", kind)
    yield from _dropped_conditions(match)


def _scope(source: Reading, limit: Word, kind: str) -> list[Word]:
    clause = source.clause(limit.clause)
    if kind == "help":
        return _helped_with(source, limit, clause)
    if limit.low == "enrolled" and not limit.aside and source.run(limit.index):  # "Enrolled laptops" is a deed
        return []
    if kind == "negated" and not limit.aside and source.language != "de":
        return _denied(source, limit, clause)
    if kind in ("basic", "junior") and not limit.aside and not _is_a_role(source, limit):
        over = ("of", "in", "with", "to", "and", "und", "的") if kind == "basic" else ()
        following = source.run(limit.index, over=over)
        if any(word.weighty and kind not in word.marks for word in following):
            return following
        return source.run(limit.index, -1) if kind == "junior" else clause
    if limit.aside:  # "Spanish (basic) and French"
        head = next((word for word in reversed(clause) if word.index < limit.index and not word.aside), limit)
        return [word for word in clause if word.index <= head.index or word.aside]
    said = [word for word in clause if word.weighty and not word.amount and kind not in word.marks]
    return clause if said else list(source.words)


def _denied(source: Reading, negation: Word, clause: list[Word]) -> list[Word]:
    """What follows, up to the next pause. Where that is only "have never used it", everything."""
    if negation.low == "non":
        return source.run(negation.index)
    after = (word for word in clause if word.index > negation.index)
    denied = list(takewhile(lambda word: "," not in word.gap and word.low != "but", after))
    refers_back = any(word.low in ("it", "them", "one") for word in denied)
    return denied if any(word.weighty for word in denied) and not refers_back else list(source.words)


def _is_a_role(source: Reading, limit: Word) -> bool:
    """ "As a trainee" limits all that the clause says."""
    return bool({source.at(limit.index - step).low for step in (1, 2)} & {"as", "als"})


def _helped_with(source: Reading, verb: Word, clause: list[Word]) -> list[Word]:
    """Helping a customer is the job itself. Helping with an audit is not auditing."""
    objects = source.run(verb.index, over=ARTICLES)
    if any("served" in word.marks for word in objects[:3]) and source.language != "de":
        return []
    if source.language == "de":
        return clause
    if not verb.past and ROLE.fullmatch(source.at(verb.index + 1).text):  # "Support technician"
        return []
    leads_on = source.at(verb.index + 1).low in ("with", "in", "to", "on") or "," in verb.gap
    is_verb = source.language == "zh" or verb.past or leads_on or source.opens_clause(verb)
    return [word for word in clause if word.index > verb.index] if is_verb else []


def _is_kept(match: Match, limit: Word, kind: str, freed: Word) -> bool:
    kinds = {kind, *_ALIKE.get(kind, ()), *limit.marks & {"pending"}}  # "not yet" is no denial
    for word in match.clause if kind in ("help", "watch", "negated") else match.new.words:
        restated = limit in match.links[word] and not word.grammar and not word.marks & kinds
        if restated and not (word.base == limit.base or word.needs & limit.gives or word.concepts & limit.concepts):
            continue  # a broader term has lost it
        if restated and limit.phrase != limit.text and not word.needs & limit.gives:
            restated = word.concepts & limit.concepts != set()
        if not (restated or word.marks & kinds):
            continue
        olds = [old for old in match.links[word] if old.base == word.base]
        if kind == "occasional" and olds and all(old.phrase != limit.phrase for old in olds) and not restated:
            continue  # it was there already, beside the one that has gone
        if kind == "help" and word.low.endswith("ing") and word.index > freed.index:
            continue
        if kind in ("basic", "junior", "negated") and limit.base == word.base and not _still_limits(match, word, kind):
            continue
        return True
    return False


def _still_limits(match: Match, word: Word, kind: str) -> bool:
    """False where the qualifier has moved over to something else."""
    was = {old for limit in match.links[word] for old in _scope(match.source, limit, kind)}
    now = [match.links[each] for each in _scope(match.new, word, kind) if each.weighty and each is not word]
    return not any(now) or any(was & {*olds} for olds in now)


def _dropped_conditions(match: Match) -> Iterator[Fault]:
    """Brackets and conditions often limit a claim in words that no list holds."""
    source, lost = match.source, set(match.lost)
    used = {old for word in match.clause if word.weighty for old in match.links[word]}
    if not lexicon(source.language).known and (cut := [word for word in source.words if word in lost]):
        yield Fault("unproved", f"This leaves out “{cut[0].text}”, which may limit the claim.")
    for word in source.words:
        if (
            word.low == "with"
            and (partner := source.run(word.index, over=ARTICLES))
            and _PARTNER.search(partner[-1].low)
        ):
            now = next((each for each in match.clause if partner[0] in match.links[each]), None)
            if (
                now
                and "for" in (match.new.at(now.index - step).low for step in (1, 2))
                and not source.at(word.index - 1).past
            ):
                yield Fault("unproved", f"Your CV says “{source.quote([word, *partner])}”, not “for”.")
        previous = source.at(word.index - 1)
        if word.aside and not previous.aside and previous in used:
            dropped = [each for each in source.clause(word.clause) if each.aside and each.index >= word.index]
            harmless = any(each.concepts or "boast" in each.marks or each.text.isupper() for each in dropped)
            if harmless or re.fullmatch(r"[\d\W]+", source.quote(dropped)):
                continue
        elif not used & {*source.clause(word.clause)}:
            continue
        elif word.low in _CONDITIONS:
            dropped = [each for each in source.clause(word.clause) if each.index >= word.index]
        elif word.low in ("with", "alongside") and (partner := source.run(word.index, over=ARTICLES)):
            if not _PARTNER.search(partner[-1].low) or previous.past:
                continue
            dropped = [word, *partner]
        else:
            continue
        said = {each for each in dropped if each.weighty}
        if said and said <= lost and not any(each.marks & LIMITS for each in said) and not match.unaccounted:
            yield Fault("unproved", f"This leaves out “{source.quote(dropped)}”, which may limit the claim.", "cut")
