"""Where sentences begin and end, also when their full stops or bullets were lost."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...lang.words import is_stop_word
from ...model import Cv, Line
from .english import can_be, in_trade, is_ordinary, takes_hyphen, use, verb
from .fault import Fault, jobs, prose

_LONG_POINT = 240  # characters: over two printed lines
_STOP = re.compile(r"(?<=[.!?]) (?=[\"“]?[A-ZÄÖÜ])")
_ABBREVIATION = re.compile(
    r"(?:\b[A-Z][a-z]{0,2}|\.\w|\b(?:etc|vs|incl|approx|ca|bzw|inkl|Corp|Dept|Prof)|\.|\b\d\d?)\.$"
)
_GAP = re.compile(r"(?<!\S)(\S{1,40})(?= ([A-Z][a-z]+)(?:[,/ -] ?)(\S{1,40}))")
_MARK = re.compile(r"(?<=\S) ?[•●▪] ?(?=\S)| \* ?(?=[A-Z][a-z])")


def ends_with_abbreviation(text: str) -> bool:
    return bool(_ABBREVIATION.search(text[-12:]))


def is_title(text: str) -> bool:
    return not re.search(r"(?<!\S)[a-z]{4}", text)


def sentences(text: str) -> list[tuple[int, int]]:
    stops = [
        m.start() for m in _STOP.finditer(text) if not ends_with_abbreviation(text[max(0, m.start() - 12) : m.start()])
    ]
    return [(start + 1, end) for start, end in pairwise([-1, *stops, len(text)])]


def opens_with_verb(text: str) -> bool:
    first, second, *_ = [*re.findall(r"[A-Za-z]+", text[:60]), "", ""]
    word = second if first.endswith("ly") and can_be(first, "adv") else first
    found = verb(word)
    return bool(
        found and text[0].isalpha() and (found.tense == "past" or use(word).opening > 4 or not can_be(word, "noun"))
    )


def run_ons(cv: Cv) -> Iterator[Fault]:
    english, duties = cv.language == "en", {line.id: job for job in jobs(cv) for line in job}
    for line in prose(cv):
        if line.section in ("header", "education", "skills", "languages", "interests", "certificates"):
            continue
        lost = _lost_stops(line.text) if english else []
        if line.id not in duties and line.kind != "bullet" and line.section == "summary":
            for at in lost:
                yield Fault(
                    "run_on", line, "A full stop is missing.", 1, (at, at + 1), ". ", "Adds a missing full stop."
                )
            continue
        stops = [start - 1 for start, _ in sentences(line.text)[1:]]
        if english:  # what does not open like a duty belongs with the sentence before it
            stops = [at for at in stops if _opens_duty(line.text[at + 1 : at + 61])]
        marks = [mark.span() for mark in _MARK.finditer(line.text)]
        if marks and len(line.text) / (len(marks) + 1) < 25:
            marks = []  # a row of short items
        introduces = line.kind == "text" and any(other.kind == "bullet" for other in duties.get(line.id, ())[1:2])
        long = len(line.text) > _LONG_POINT and len(stops) > (
            2 if introduces else 1 - (len(line.text) > 1.5 * _LONG_POINT)
        )
        if lost or marks or (long and line.id in duties):
            gaps = sorted([*marks, *((at, at + 1) for at in {*lost, *stops})])
            edges = zip([0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(line.text)], strict=True)
            points = [point for start, end in edges if (point := line.text[start:end].strip(" ;"))]
            if line.text.endswith("."):
                points = [point + "." * point[-1].isalnum() for point in points]
            advice = f"{len(points)} separate points run together here. Give each its own bullet."
            why = f"Splits this into {len(points)} bullets, so that each can be read at a glance."
            yield Fault("run_on", line, advice, 3 if len(points) > 3 else 2, None, "\n".join(points), why)


def _opens_duty(text: str) -> bool:
    first = re.split(r"\W", text)[0]
    return (opens_with_verb(text) and not first.endswith("ing")) or (
        use(first).opening > 20 and not is_stop_word(first, "en") and not can_be(first, "adv")
    )


def _lost_stops(text: str) -> list[int]:
    """Once a line is known to run on, less evidence is needed for its other breaks."""
    return list(_breaks(text, lenient=True)) if any(_breaks(text, lenient=False)) else []


def _breaks(text: str, *, lenient: bool) -> Iterator[int]:
    for start, end in sentences(text):
        for gap in _GAP.finditer(text, start, end):
            at = gap.end(1)
            above = text[max(start, at - 80) : at]
            # Two words make a point of their own only in a line that plainly runs on elsewhere.
            shortest = 2 if lenient and opens_with_verb(above) else 3
            room = above.count(" ") + 1 >= shortest and text.count(" ", at, min(end, at + 60)) > 2
            if room and above.rfind("(") <= above.rfind(")") and _begins_anew(gap[1], gap[2], gap[3], lenient):
                start = at + 1
                yield at


def _begins_anew(before: str, word: str, after: str, lenient: bool) -> bool:
    """A capital in mid-line, on a word that CVs put first far more often than they capitalise it elsewhere."""
    if word.endswith("ly") and can_be(word, "adv") and verb(after):
        word, after = after, "the"
    seen, action, earlier = use(word), verb(word), verb(before)
    leads_on = (
        before[-1] in ',.:&/(-–—•*"“'
        or is_stop_word(before, "en")
        or (before.istitle() and can_be(before, "adv") and use(before).opening > 2)
        or (
            earlier
            and earlier.tense in ("past", "ing")
            and use(earlier.past).opening > 20
            and not (before.islower() and word.endswith("ed") and seen.opening > 15)
            and not can_be(before, "noun")
        )
    )
    if before.istitle() and (word.endswith("s") or seen.opening < 3 or takes_hyphen(before, word)):
        return False
    if (
        before[0].isupper()
        and not word.endswith("ed")
        and (after in ("and", "or", "&", "of") or after[0] == "(" or seen.capital * 3 > seen.opening)
    ):
        return False
    if leads_on or is_stop_word(word, "en") or not is_ordinary(word) or seen.is_name:
        return False
    past = bool(action and action.tense == "past" and action.past != action.base)
    acts = past or bool(
        action and action.tense != "ing" and not can_be(word, "noun") and (seen.opening > 2 or before.islower())
    )
    if acts and not after[0].isupper():
        return after != "by" or not past
    if in_trade(before, word) or word.endswith("ing"):
        return False
    if after[0].isupper():
        return acts and seen.opening > 2 * seen.capital + 6
    if (
        lenient
        and before.islower()
        and (seen.opening > seen.capital or (action and use(action.past).opening > 10) or can_be(word, "adj"))
    ):
        return True
    return seen.opening > 3 * seen.capital + 8 or (
        before.islower() and seen.opening > seen.capital + 2 and after not in ("and", "or", "&")
    )


def loose_lines(cv: Cv) -> Iterator[Fault]:
    """Duties that lost their bullet or their capital, or were cut in two."""
    bulleted = any(
        any(line.kind == "bullet" for line in job) or sum(opens_with_verb(line.text) for line in job) > 2
        for job in jobs(cv)
    )
    above = {line.id: before for before, line in pairwise(cv.lines)}
    for job in jobs(cv):
        capitalised = 2 * sum(line.text[0].isupper() for line in job) > len(job)
        first_bullet = next((index for index, line in enumerate(job) if line.kind == "bullet"), 0)
        for index, line in enumerate(job):
            first = re.split(r"[ ,/-]", line.text[:40])[0].rstrip(".")
            small = capitalised and first.islower() and (is_ordinary(first) or is_stop_word(first, "en"))
            if small and index and above[line.id] is job[index - 1] and _continues(job[index - 1], line):
                why = "Joins the two halves of one sentence."
                yield Fault("broken_line", line, "This sentence is cut in two.", why=why, joins=job[index - 1].id)
            elif small:
                advice, why = "This point starts without a capital.", "Starts this point with a capital."
                yield Fault("capitals", line, advice, 1, (0, len(first)), first.capitalize(), why)
            elif bulleted and line.kind == "text" and index >= first_bullet and len(job) > 1 and _is_duty(line.text):
                why = "Gives this duty a bullet."
                yield Fault("bullets", line, "Duties are easier to read as bullets.", why=why, role="bullet")
            elif line.kind == "bullet" and line is not job[-1] and re.fullmatch(r"(?:\w+ ){0,3}\w+:", line.text):
                why = "Takes the bullet off a label."
                yield Fault("bullets", line, "This is a label, so it needs no bullet.", why=why, role="text")


def _is_duty(text: str) -> bool:
    labels = text.endswith(":") or (":" in text[:30] and not opens_with_verb(text))
    return not labels and (
        text.endswith(".") or (not is_title(text) and (text.count(" ") > 4 or opens_with_verb(text)))
    )


def _continues(above: Line, line: Line) -> bool:
    first = line.text.partition(" ")[0]
    action = verb(first)
    new_duty = action and (action.tense == "past" or (action.tense == "base" and use(first).opening > 8))
    return not above.text.endswith(":") and not new_duty
