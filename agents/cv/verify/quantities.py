"""A number must keep its bound, its period and the thing that it counts."""

import re
from collections.abc import Iterator

from ..lang.words import word_set
from .lexicon import BOUNDS
from .links import Match
from .numerals import YEAR
from .reading import Fault, Reading, Word

_ROLES = {
    word: role
    for role, words in {"from": "from 从 由", "to": "to auf 到 至", "by": "by um"}.items()
    for word in words.split()
}
_PER = word_set("a an per each every pro je am im jeden jede")
_BETWEEN = word_set("a an the of in by from to down up um von auf der des 了 的")
_UNCOUNTED = word_set("record note log day night shift week month year")
_MEASURES = frozenset("名位个家台项条件张场间辆套笔份次余多篇通")
_BY_A_BOUND = word_set("of a von 元 人") | _MEASURES


def number_faults(match: Match) -> Iterator[Fault]:
    for word in match.clause:
        olds = [old for old in match.links[word] if old.amount]
        if word.amount and olds:
            changed = {old: _changed(match, word, old) for old in olds}
            moved = [_moved(match, word, old) for old in olds if not changed[old]]
            if not moved:
                yield Fault("unfounded", changed[olds[0]])
            elif all(moved):
                yield Fault("unfounded", moved[0], "order")
        elif word.weighty and (share := _was_a_share(match, word)):
            yield Fault("unfounded", f"Your CV says “{share.text} of” this; without it, the line claims all of it.")
        elif word.weighty and (one := _was_one(match, word)):
            yield Fault("unproved", f"Your CV has one {one.text}; “{word.text}” claims several.", "several")


def _changed(match: Match, word: Word, old: Word) -> str:
    """Why the same number is no longer the same amount, if it is not."""
    new, source = match.new, match.source
    had, has = bounds(source, old), bounds(new, word)
    is_duration = has.get("at least") == "over" and source.at(old.index - 1).low in ("in", "across", "during", "within")
    if "at least" in has and "at least" not in had and not (is_duration and "period" in source.at(old.index + 1).marks):
        return f"“{has['at least']} {word.text}” is more than your CV says."
    limiting = had.keys() - {"at least"}
    if limiting and not limiting & has.keys():
        return f"Your CV says “{had[min(limiting)]} {old.text}”; this drops “{had[min(limiting)]}”."
    if (was_total := _is_the_whole(source, old)) != _is_the_whole(new, word):
        return f"In your CV, {old.text} is {'the total, not the share' if was_total else 'not the total'}."
    roles = _role(source, old), _role(new, word)
    if all(roles) and roles[0] != roles[1]:
        return f"Your CV says “{roles[0]} {old.text}”, not “{roles[1]} {word.text}”."
    was, now = _period(source, old), _period(new, word)
    if was and now and was not in match.links[now] and not was.gives & now.needs:
        return f"In your CV, {old.text} goes with “{was.text}”, not “{now.text}”."
    if now and match.links[now] and new.language == "en" and not any(is_rate(source, each) for each in source.words):
        return f"Your CV does not say that it was {word.text} every {match.links[now][0].low}."
    return ""


def _moved(match: Match, word: Word, old: Word) -> str:
    """Why the number seems to count something else, if it does."""
    new, source = match.new, match.source
    counted, counts = _counted(source, old), [each for each in _counted(new, word) if match.links[each]]
    if not counted or not counts:
        return ""
    if counts[-1].low in ("teams", "crews", "groups") and all(
        each.low[-1] != "s" or counts[-1].gives.isdisjoint(each.gives) for each in counted
    ):
        return f"In your CV, {old.text} does not count {counts[-1].text}."
    for each in (each for each in counts if each.past and len(match.links[each]) == 1):
        if any(other.amount for other in source.words[old.index + 1 : match.links[each][0].index]):
            return f"In your CV, “{each.text}” goes with another number, not {old.text}."
    # The noun decides, but "dementia patients" may have been "patients with dementia".
    nearby = {*counted, *source.run(max(each.index for each in counted), over=("of", "with", "for", "and", "的"))}
    nouns = [each for each in counts if not any(old.past for old in match.links[each])] or counts
    head = nouns[0] if new.language == "de" else nouns[-1]
    if word.amount and word.amount.unit and counted[-1] in match.links[counts[0]] and counted[-1].index > old.index:
        return ""  # "a £14m turnover business"
    if (
        counted[-1].index > old.index
        and source.at(counted[-1].index + 1).low == "and"
        and {*match.links[head]} & nearby
    ):
        return ""  # "60 houses and flats"
    if any(set(match.links[each]) & {*counted} for each in counts) and set(match.links[head]) & nearby:
        return ""
    return f"In your CV, {old.text} goes with “{source.quote(counted)}”, not “{new.quote(counts)}”."


def bounds(reading: Reading, number: Word) -> dict[str, str]:
    """Each kind of bound on a number, with its words."""
    found: dict[str, str] = {}
    for step in (-1, -2, -3, -4, 1, 2):
        word = reading.at(number.index + step)
        between = [reading.at(number.index + n) for n in range(min(step, 0) + 1, max(step, 0))]
        if not all(other.marks & {*BOUNDS, "period"} or other.low in _BY_A_BOUND for other in between):
            continue
        trailing = word.low in ("plus", "average", "以上", "左右", "以内", "以下", "余", "多") and not word.gap.strip(
            " -"
        )
        if step < 0 or trailing:
            found |= {kind: word.phrase for kind in BOUNDS if kind in word.marks}
    if reading.text[number.end : number.end + 1] == "+":
        found["at least"] = "over"
    if "~" in number.gap:
        found["about"] = "about"
    low = reading.at(number.index - 1)
    if low.amount and re.fullmatch(r" ?[-–~] ?", number.gap) and not _is_year(low):
        found["at most"] = f"{low.text} to"
    elif low.low in ("to", "and", "bis", "至", "到") and (low := reading.at(number.index - 2)).amount:
        found |= (
            {}
            if _ROLES.get(reading.at(low.index - 1).low) == "from" or _is_year(low)
            else {"at most": f"{low.text} to"}
        )
    average = next((word for word in reading.clause(number.clause) if word.low.startswith("averag")), None)
    return found | ({"about": average.text} if average and average.index > number.index else {})


def _is_the_whole(reading: Reading, number: Word) -> bool:
    """The 12 of "9 out of 12"."""
    if number.gap == "/" and len(number.text) < 3 and "." in reading.at(number.index - 1).text:  # "4.8/5"
        return True
    link = reading.at(number.index - (2 if reading.at(number.index - 1).low == "every" else 1))
    index = link.index - (2 if reading.at(link.index - 1).low == "out" else 1)
    is_noun = "period" in reading.at(index).marks or reading.at(link.index + 1).low == "every"
    if is_noun and not reading.at(index).amount:  # "four years out of six"
        index -= 1
    part = reading.at(index)
    is_member = part.low == "one" and link.low == "of"
    return link.low in ("of", "in", "von") and bool(part.amount) and not _is_year(number) and not is_member


def _is_year(word: Word) -> bool:
    return bool(YEAR.fullmatch(word.text))


def _role(reading: Reading, number: Word) -> str:
    """Whether a change went from it, to it or by it."""
    index = number.index - 1
    while reading.at(index).marks & {*BOUNDS}:
        index -= 1
    if reading.at(index - 1).low == "instead" or (reading.at(index).low, reading.at(number.index + 1).low) == (
        "von",
        "auf",
    ):
        return "from"
    if any(word.low == "instead" for word in reading.words[number.index : number.index + 3]):
        return "to"
    changes = any("change" in word.marks for word in reading.clause(number.clause))
    verb = reading.at(index - (reading.at(index).low == "了"))
    if reading.language == "zh" and "change" in verb.marks:
        return "to" if verb.low[-1] in "到至" else "by"
    return _ROLES.get(reading.at(index).low, "") if changes else ""


def is_rate(reading: Reading, word: Word) -> bool:
    named = word.low.endswith(("ly", "lich")) or reading.language == "zh"
    if reading.at(word.index - 1).low == "a" and reading.at(word.index - 2).low in ("in", "within", "for", "after"):
        return False
    return "period" in word.marks and (named or "/" in word.gap or reading.at(word.index - 1).low in _PER)


def _period(reading: Reading, number: Word) -> Word | None:
    step = -1 if reading.language == "zh" else 1
    for distance in range(1, 6):
        word = reading.at(number.index + step * distance)
        if word.amount or word.clause != number.clause:
            break
        if is_rate(reading, word):
            return word
    return None


def _counted(reading: Reading, number: Word) -> list[Word]:
    """The words for what a number counts or measures: "28-bed ward", "team of 6", "cut waste by 18%"."""
    if _is_year(number) or number.amount is None or reading.at(number.index + 1).low.startswith("koepfig"):
        return []
    if "counter" in reading.at(number.index - 1).marks:
        return [reading.at(number.index - 1)]

    def things(words: list[Word]) -> list[Word]:
        found: list[Word] = []
        for word in words:
            plural = found and reading.language == "en" and re.search("[^s]s$|ren$|staff$", found[-1].low)
            if found and (word.amount or plural or (word.past and not word.gap.strip(" "))):
                break
            if (
                word.weighty
                and word.low not in _MEASURES
                and not (word.amount or word.marks & {"change", *BOUNDS} or is_rate(reading, word))
            ):
                found.append(word)
        return found[:4]

    measure = bool(number.amount.unit)
    if _role(reading, number) == "from" and reading.at(number.index + 2).amount:
        return _counted(reading, reading.at(number.index + 2))  # "from 40 to 9 seconds"
    for whole in (reading.at(number.index + 2), reading.at(number.index + 3)):
        if whole.amount and _is_the_whole(reading, whole) and not reading.run(number.index):
            return _counted(reading, whole)  # "4 of 6 years"
    if _is_the_whole(reading, number) and not reading.run(number.index):
        return []
    ahead = things(reading.run(number.index, over={*_MEASURES, "of", "in", "的"} if measure else _MEASURES))
    behind = reading.run(number.index, -1, over=_BETWEEN)
    if not measure and reading.at(number.index - 1).low == "of":
        behind = reading.run(number.index - 1, -1)
    behind = [word for word in behind if word.weighty and not word.amount and not word.marks & {"change", *BOUNDS}]
    behind = [word for word in behind if word.low != "one" and not is_rate(reading, word)]
    if ahead and not (measure and _role(reading, number) and behind):
        sized = reading.at(number.index - 1).low == "of" and not measure
        return [*behind[:1], *ahead] if sized or _role(reading, number) else ahead
    return [word for word in behind if not word.past][:3][::-1]


def _was_one(match: Match, word: Word) -> Word | None:
    """The source's "an apprentice", where the new line has "apprentices"."""
    olds = match.links[word]
    if match.new.language != "en" or len(olds) != 1 or word.low[:-1] in _UNCOUNTED:
        return None
    if word.low not in (olds[0].low + "s", olds[0].low + "es", olds[0].low[:-1] + "ies") or olds[0].gap == "-":
        return None
    earlier = match.source.run(olds[0].index, -1)
    article = match.source.at((earlier[-1] if earlier else olds[0]).index - 1).low
    if any(is_rate(match.source, each) for each in match.source.clause(olds[0].clause)):
        return None  # "a monthly update"
    alone = not match.source.run(olds[0].index) and not match.new.run(word.index)
    return olds[0] if alone and (article in ("a", "an") or any(each.low == "one" for each in earlier)) else None


def _was_a_share(match: Match, word: Word) -> Word | None:
    """The source's "95% of my target", where the new line has the target alone."""
    if any("pending" in each.marks and match.links[each] for each in match.clause):
        return None  # "part-qualified" says as much as "11 of 13 papers"
    for old in match.lost:
        is_part = old.amount and any(_is_the_whole(match.source, match.source.at(old.index + n)) for n in (2, 3))
        if is_part and any(each.clause == old.clause for each in match.links[word]):
            return old
        is_share = old.low in ("half", "most") or (old.amount and old.amount.unit == "%")
        if is_share and match.source.at(old.index + 1).low == "of":
            whole = match.source.run(old.index + 1, over=("the", "my", "our", "a", "all"))
            if {*match.links[word]} & {*whole}:
                return old
    return None
