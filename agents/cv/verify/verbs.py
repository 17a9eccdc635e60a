"""Who did what to what. The CV's own words can be rearranged into a claim that it never made."""

from collections.abc import Iterator
from itertools import takewhile

from .lexicon import RANKS
from .links import Match
from .reading import ARTICLES, Fault, Reading, Word

_PRONOUNS = ("it", "them", "their", "sie", "es", "diese", "deren")
_OWN_ACTION_AFTER = ("and", "by", "to", "while", "then", "for", "with", "in", "before", "after", "including", "through")
_CAUSING = ("got", "taught", "trained", "showed", "allowed", "enabled")
_DIRECTIONS = {"from": "from", "to": "to", "into": "to", "between": "between"}


def verb_faults(match: Match) -> Iterator[Fault]:
    new, source = match.new, match.source
    for word in match.clause:
        olds = match.links[word]
        opens = new.language == "en" and new.opens_clause(word) and (word.past or "lead" in word.marks)
        if not olds or word.grammar or not (opens or word.marks & RANKS):
            continue
        if opens and _is_passive(new, word):
            if "overseen" not in word.marks and not any(_is_passive(source, old) for old in olds):
                yield Fault("unfounded", f"“{word.text} by” turns round who did what.")
        elif opens and not any(_is_theirs(match, old, word) for old in olds):
            reason = f"Your CV has “{olds[0].phrase}”, but does not say that it was you who {word.low}."
            yield Fault(
                "unfounded", reason, "order" if _replaces_an_action(match, word) and not word.marks & RANKS else ""
            )
        elif word.weighty and (moved := _borrowed_object(match, word)):
            reason = f"In your CV, “{olds[0].text}” is said of something else, not of “{moved.text}”."
            yield Fault("unfounded", reason) if word.marks & RANKS else Fault("unproved", reason, "order")
    if new.language == "en":
        yield from _moved_words(match)
        yield from _promoted_setting(match)


def borrowed_skill_faults(match: Match) -> Iterator[Fault]:
    """Booking interviews for hiring managers is not the skill "recruitment"."""
    for word in match.clause if match.new.language == "en" else ():
        olds = match.links[word]
        stand_ins = [old for old in olds if old.marks & RANKS and old.stem != word.stem]
        if olds and stand_ins == olds and not any(_is_theirs(match, old, word) for old in olds):
            yield Fault("unproved", f"Your CV mentions “{olds[0].phrase}”, but not as something that you did.")


def lost_action_faults(match: Match) -> Iterator[Fault]:
    """ "Gathered evidence for audits" is not "Handled audits", nor "Passed on faults" "Handled faults"."""
    source, lost = match.source, set(match.lost)
    drawn_on = {old.clause for word in match.clause if word.weighty for old in match.links[word]}
    verb = _opener(match.new, match.clause[0].clause)
    for number in sorted(drawn_on) if not match.unaccounted else ():
        old = _opener(source, number)
        objects = [word for word in source.run(old.index, over=(*ARTICLES, "on", "up", "with", "and")) if word.weighty]
        short_form = [word for word in map(source.at, [objects[-1].index + 1] if objects else []) if word.aside]
        objects = [word for word in objects if not word.amount]
        takes_another_action = any(each is not old and each.clause == number for each in match.links.get(verb, ()))
        handed_on = "relay" in old.marks and old in lost
        if handed_on or (old.past and objects and {*objects, *short_form} <= lost and not takes_another_action):
            said = source.quote([old] if handed_on else [old, *objects])
            yield Fault("unproved", f"Your CV says “{said}”. Without it, this may claim more than you did.", "order")


def _opener(reading: Reading, clause: int) -> Word:
    words = reading.clause(clause)
    return next((word for word in words if not word.grammar and not word.low.endswith("ly")), words[0])


def _is_passive(reading: Reading, verb: Word) -> bool:
    agent = reading.at(verb.index + 2)
    is_agent = not agent.low.endswith("ing") and not (agent.amount and agent.amount.unit) and agent.low != "hand"
    return verb.past and reading.at(verb.index + 1).low == "by" and is_agent


def _is_theirs(match: Match, old: Word, verb: Word) -> bool:
    """Not so in "trained by engineers", "a firm that won an award" or "wrote training packs"."""
    source = match.source
    first, previous = _opener(source, old.clause), source.at(old.index - 1)
    if _is_passive(source, old) or (previous.low == "for" and source.at(old.index + 1).low == "by"):
        return False
    is_idle = old.grammar or "filler" in verb.marks or (not verb.weighty and not old.low.endswith("ing"))
    if source.opens_clause(old) or _is_a_role(source, old) or not first.past or is_idle or old.concepts & verb.concepts:
        return True
    if old.low in ("following", "using", "average") and old.base == verb.base:
        return True
    if "change" in verb.marks and first not in match.lost:  # "Wrote a script that cut errors"
        return True
    if previous.low == "to" and ("relay" in first.marks or first.low in _CAUSING):  # "Got customers to sign"
        return "relay" in first.marks and "served" not in source.at(old.index - 2).marks
    is_form_of_verb = old.past or old.low.endswith("ing") or previous.low in ("to", "and")
    if is_form_of_verb and ("," in old.gap or previous.low in _OWN_ACTION_AFTER):
        return previous.low != "for" or first not in match.lost
    is_object = old in source.run(first.index, over=(*ARTICLES, "out", "with", "and"))
    only_performs = not first.weighty or "help" in first.marks or first.low in ("wrote", "ran", "led")
    if (is_object and only_performs and not source.run(old.index)) or previous.low == "by":
        return True
    # "Added captions" may become "Captioned".
    is_plain = "plain" in first.marks and not first.marks & {"relay", "watch"} and not verb.marks & RANKS
    return is_plain and is_object and not source.run(old.index) and (first in match.links[verb] or first in match.lost)


def _replaces_an_action(match: Match, verb: Word) -> bool:
    """Whether the source's own verb has gone, or moved down to say how: "Surveyed customers to collect feedback"."""
    openers = (_opener(match.source, old.clause) for old in match.links[verb])
    return not any(first in olds for first in openers for word, olds in match.links.items() if word.past)


def _borrowed_object(match: Match, verb: Word) -> Word | None:
    new, source = match.new, match.source
    own = {old.clause for old in match.links[verb]}
    if any(word.low in _PRONOUNS for number in own for word in source.clause(number)):
        return None
    objects = new.run(verb.index, over=(*ARTICLES, "and", "und", "和", "及")) or new.run(verb.index, -1)
    for word in takewhile(lambda word: not word.past or word is objects[0], objects):
        olds = match.links[word]
        if not olds or not word.weighty or word.past or word.named or any(old.clause in own for old in olds):
            continue
        first = _opener(source, olds[0].clause)
        its_object = olds[0] in source.run(first.index, over=(*ARTICLES, "with", "bei", "in"))
        if not first.gives & verb.needs and first.base != verb.base and its_object and not new.run(word.index):
            return word
    return None


def _promoted_setting(match: Match) -> Iterator[Fault]:
    """Getting cars ready for a test is not "Carried out tests on cars"."""
    new, source = match.new, match.source
    verb = _opener(new, match.clause[0].clause)
    objects = [word for word in new.run(verb.index, over=(*ARTICLES, "out")) if word.weighty]
    if verb.weighty or not verb.past or match.links[verb] or not objects or len(match.links[objects[-1]]) != 1:
        return
    [old] = match.links[objects[-1]]
    phrase = [old, *source.run(old.index, -1, over=("a", "an", "the", "their"))]
    index = phrase[-1].index - 1
    index -= source.at(index).low in ARTICLES
    if source.at(index).low in ("for", "at", "before", "after") and not old.low.endswith("ing"):
        yield Fault("unproved", f"Your CV mentions “{old.phrase}”, but not as something that you did.")


def _moved_words(match: Match) -> Iterator[Fault]:
    others = {old.clause for word in match.clause if not word.named and not word.grammar for old in match.links[word]}
    for word in match.clause:
        olds = match.links[word]
        if word.named and olds and others and not others & {old.clause for old in olds}:
            yield Fault("unproved", f"In your CV, “{word.phrase}” goes with another part of the line.", "order")
        elif olds and _is_a_role(match.new, word) and not _may_be_their_role(match, word):
            yield Fault("unfounded", f"Your CV mentions “{olds[0].phrase}”, but not as your own role.")
        elif word.weighty and not word.amount and len(olds) == 1:
            was, now = _direction(match.source, olds[0]), _direction(match.new, word)
            if was and now and was != now:
                yield Fault("unfounded", f"Your CV says “{was} {olds[0].phrase}”, not “{now} {word.phrase}”.")


def _is_a_role(reading: Reading, word: Word) -> bool:
    earlier = reading.run(word.index, -1, over=("a", "an", "the"))
    index = (earlier[-1] if earlier else word).index - 1
    index -= reading.at(index).low in ("a", "an", "the")
    is_comparison = reading.at(index - 1).low in ("such", "well", "many", "much")
    return word.weighty and "shared" not in word.marks and reading.at(index).low in ("as", "was") and not is_comparison


def _may_be_their_role(match: Match, word: Word) -> bool:
    for old in (old for each in (word, *match.new.run(word.index)) for old in match.links[each]):
        first = _opener(match.source, old.clause)
        if old is first or not first.past or _is_a_role(match.source, old) or "shared" in old.marks:
            return True
    return False


def _direction(reading: Reading, word: Word) -> str:
    """Only where the clause has both ends, as in "from German into English"."""
    ends = {_DIRECTIONS.get(each.low) for each in reading.clause(word.clause)}
    return _DIRECTIONS.get(reading.at(word.index - 1).low, "") if ends >= {"from", "to"} or "between" in ends else ""
