"""The person's part in what a line describes: no qualifier lost, and no verb moved to another object."""

import re
from collections.abc import Iterator
from itertools import takewhile

from .lexicon import LIMITS, RANKS
from .links import Match
from .reading import Fault, Reading, Word

_ARTICLES = ("a", "an", "the", "of", "their", "our", "der", "die", "des", "von", "eines", "einer", "了", "的")
_ALIKE = {"help": {"shared", "watch"}, "shared": {"help"}}
_LESSER_PART = {"help", "shared", "watch", "overseen"}
_CONDITIONS = ("when", "if", "unless", "until", "wenn", "falls")


def qualifier_faults(match: Match, *, as_item: bool) -> Iterator[Fault]:
    """`as_item`: the new words only name a skill, and a tool that someone helped with is still a tool that they used."""
    source = match.source
    for limit in source.words:
        for kind in sorted(limit.marks & LIMITS):
            scope = {word for word in _scope(source, limit, kind) if kind not in word.marks and word.weighty}
            freed = [word for word in match.clause if word.weighty and set(match.links[word] or [limit]) <= scope]
            if as_item and kind in ("help", "shared"):
                freed = [word for word in freed if not word.named]
            if freed and not _is_kept(match, limit, kind, freed[0]):
                effect = "claims a bigger part than you had" if kind in _LESSER_PART else "claims more than it does"
                yield Fault("unfounded", f"Your CV says “{limit.phrase}”. Without it, this {effect}.", kind)
    yield from _dropped_conditions(match)


def _scope(source: Reading, limit: Word, kind: str) -> list[Word]:
    clause = source.clause(limit.clause)
    if kind == "help":
        return _helped_with(source, limit, clause)
    if kind == "negated" and not limit.aside and source.language != "de":
        return source.run(limit.index, over=("a", "an", "the", "or", "any", "in", "with", "of", "have", "t", "been"))
    if kind in ("basic", "junior") and not limit.aside and source.at(limit.index - 2).low not in ("as", "als"):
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


def _helped_with(source: Reading, verb: Word, clause: list[Word]) -> list[Word]:
    """Helping a customer is the job itself. Helping with an audit is not auditing."""
    objects = source.run(verb.index, over=_ARTICLES)
    if any("served" in word.marks for word in objects[:3]) and source.language != "de":
        return []
    if source.language == "de":
        return clause
    leads_on = source.at(verb.index + 1).low in ("with", "in", "to", "on") or "," in verb.gap
    is_verb = source.language == "zh" or verb.past or leads_on or source.opens_clause(verb)
    return [word for word in clause if word.index > verb.index] if is_verb else []


def _is_kept(match: Match, limit: Word, kind: str, freed: Word) -> bool:
    kinds = {kind, *_ALIKE.get(kind, ())}
    for word in match.clause if kind in ("help", "watch", "negated") else match.new.words:
        restated = limit in match.links[word] and not word.grammar
        if restated and not (word.base == limit.base or word.needs & limit.gives or word.concepts & limit.concepts):
            continue  # a broader term has lost it
        if restated and limit.phrase != limit.text and not word.needs & limit.gives and not word.marks & kinds:
            restated = word.concepts & limit.concepts != set()
        if not (restated or word.marks & kinds):
            continue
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
    for word in source.words:
        previous = source.at(word.index - 1)
        if word.aside and not previous.aside and previous in used:
            dropped = [each for each in source.clause(word.clause) if each.aside and each.index >= word.index]
            harmless = any(each.concepts or "boast" in each.marks or each.text.isupper() for each in dropped)
            if harmless or re.fullmatch(r"[\d\W]+", source.quote(dropped)):
                continue
        elif word.low in _CONDITIONS and used & {*source.clause(word.clause)}:
            dropped = [each for each in source.clause(word.clause) if each.index >= word.index]
        else:
            continue
        said = {each for each in dropped if each.weighty}
        if said and said <= lost and not match.unaccounted:
            yield Fault("unproved", f"This leaves out “{source.quote(dropped)}”, which may limit the claim.", "aside")


def verb_faults(match: Match) -> Iterator[Fault]:
    new, source = match.new, match.source
    for word in match.clause:
        olds = match.links[word]
        is_verb = word.past and new.opens_clause(word)
        if not olds or not word.weighty or not (is_verb or word.marks & RANKS):
            continue
        if is_verb and not _is_passive(new, word) and all(_is_not_theirs(source, old, word) for old in olds):
            yield Fault("unfounded", f"Your CV does not say that it was you who {word.low} this.")
        elif (
            _is_passive(new, word)
            and new.opens_clause(word)
            and "overseen" not in word.marks
            and not any(_is_passive(source, old) for old in olds)
        ):
            yield Fault("unfounded", f"“{word.text} by” turns round who did what.")
        elif moved := _borrowed_object(match, word):
            reason = f"In your CV, “{olds[0].text}” is said of something else, not of “{moved.text}”."
            yield Fault("unfounded" if word.marks & RANKS else "unproved", reason)
    drawn_on = {old.clause for word in match.clause if word.weighty for old in match.links[word]}
    for old in match.lost:
        if "relay" in old.marks and old.clause in drawn_on and source.opens_clause(old) and not match.unaccounted:
            yield Fault(
                "unproved", f"Your CV says “{old.phrase}”. Without it, this may claim the work itself.", "relay"
            )
    for word in match.clause:
        others = {
            old.clause for each in match.clause if not each.named and not each.grammar for old in match.links[each]
        }
        own = {old.clause for old in match.links[word]}
        if word.named and own and others and not own & others and source.language == "en":
            yield Fault("unproved", f"In your CV, “{word.phrase}” goes with another part of the line.")


def _is_passive(reading: Reading, verb: Word) -> bool:
    agent = reading.at(verb.index + 2)
    is_agent = not agent.low.endswith("ing") and not (agent.amount and agent.amount.unit) and agent.low != "hand"
    return verb.past and reading.at(verb.index + 1).low == "by" and is_agent


def _is_not_theirs(source: Reading, old: Word, verb: Word) -> bool:
    """ "Trained by engineers" is not training them, and using a management system is not managing."""
    if _is_passive(source, old):
        return True
    first = next(word for word in source.clause(old.clause) if not word.grammar)
    acts = old.past or old.low.endswith("ing") or source.at(old.index - 1).low in ("to", "and")
    is_noun = not acts and old is not first and source.at(old.index + 1).low != "of"
    return bool(verb.marks & RANKS) and is_noun and first.past and first.weighty and "help" not in first.marks


def _borrowed_object(match: Match, verb: Word) -> Word | None:
    new, source = match.new, match.source
    own = {old.clause for old in match.links[verb]}
    if any(word.low in ("it", "them", "their") for number in own for word in source.clause(number)):
        return None
    objects = new.run(verb.index, over=(*_ARTICLES, "and", "und", "和", "及")) or new.run(verb.index, -1)
    for word in takewhile(lambda word: not word.past or word is objects[0], objects):
        olds = match.links[word]
        if not olds or not word.weighty or word.past or word.named or any(old.clause in own for old in olds):
            continue
        first = next(each for each in source.clause(olds[0].clause) if not each.grammar)
        its_object = olds[0] in source.run(first.index, over=(*_ARTICLES, "with", "bei", "in"))
        if not first.gives & verb.needs and first.base != verb.base and its_object and not new.run(word.index):
            return word
    return None
