"""The tasks that a passage describes, each short enough to look for in a CV."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .cues import HAN, built, cue, length, masked, telling_words
from .kinds import kind_of
from .layout import Passage
from .sentences import FINITE, sentences
from .trimming import EDGES, capitalised

_MOST_WORDS = 20
_LONG = 11  # words; past this, how and why are left out
_NO_DUTY = re.compile(rf"{FINITE.pattern}|\b(?:we|wir|you)\b|^(?:[A-Z]\w+ ?)+$")
# A word such as "order" or "report" starts a task only with an object after it.
_NEXT_TASK = (
    r"; ?(?:and )?|, (?:and |then )?(?=[a-z]|[A-Z]\w+ [a-z])(?=<verbing> (?!<and>|<or>)|<verb> (?!<and>|<or>)\w+ \w)"
    r"| and (?=(?:<verb>|<verbing>) (?:the|an?|all|our|new) )|, and (?=the )"
)
_NEXT_LONG_TASK = r" and (?=(?:<verb>|<verbing>) (?!<joiner>)[a-z]+ \w)"
_NOUNS = re.compile(r"of |\w+(?:ing|ion|ment)$")
_UNFINISHED = r"(?:^|,|and|or) ?(?:<verb>|<verbing>)$"


def tasks(passage: Passage) -> list[str]:
    """The work that a passage describes, if it says what experience would matter."""
    text = _work_in(passage)
    if HAN.search(text):
        parts = _chinese_tasks(text)
    else:
        parts = [
            next(filter(_is_telling, _heads(short, "<manner_tail>")), short) if length(short) > _LONG else short
            for part in _cut(next(_heads(text, "<duty_tail>"), text), _NEXT_TASK)
            for short in (_cut(part, _NEXT_LONG_TASK) if length(part) > _LONG else [part])
        ]
    return [capitalised(_plain(part)) for part in parts if _is_telling(part)]


def starts_with_verb(task: str) -> bool:
    """Whether an English task opens as an order does. "Order processing" and "Design of ..." open with a noun."""
    first, _, rest = task.partition(" ")
    return bool(cue("verb", "en").fullmatch(first)) and not re.search(r"[^s]s$", first) and not _NOUNS.match(rest)


def _work_in(passage: Passage) -> str:
    text = "".join(sentences(" ".join(passage.text.split()))[:1])
    if passage.zone not in ("duty", "about") or built("<boilerplate>|<aside>").search(text):
        return ""
    text = built(r"^[Tt]o |^(?:[A-Z]\w+ ){0,2}[A-Z]\w+: |^<duty_opening>, ").sub("", text)
    if built("<verb>|<verbing>").match(text) or passage.form == "bullet":
        stray = passage.zone == "about" and passage.form == "prose" and (cue("perk").search(text) or length(text) < 4)
        return "" if stray else text.strip(EDGES)
    if lead_in := cue("duty_lead_in").search(text):
        return text[lead_in.end() :].strip(EDGES)
    return "" if passage.zone != "duty" or cue("narrative").match(text) or _NO_DUTY.search(text) else text.strip(EDGES)


def _is_whole(task: str) -> bool:
    return length(task) > 1 and not built(_UNFINISHED).search(task)


def _cut(text: str, joints: str) -> list[str]:
    edges = [(0, 0)]
    for joint in built(joints).finditer(masked(text)):
        if _is_whole(text[edges[-1][1] : joint.start()]):
            edges.append(joint.span())
    return [text[one[1] : other[0]].strip(EDGES) for one, other in pairwise([*edges, (len(text), len(text))])]


def _heads(text: str, tails: str) -> Iterator[str]:
    heads = (text[: tail.start()].strip(EDGES) for tail in built(f",? {tails}").finditer(masked(text)))
    return (head for head in heads if length(head) > 2 and _is_whole(head))


def _chinese_tasks(text: str) -> list[str]:
    text = re.split("[;；]", text)[0]
    if length(text) <= _LONG:
        return [text]
    parts = [text[slice(*part.span())] for part in re.finditer("[^，]+", masked(text))]
    return [part for part in parts if len(part) > 7 and not part.startswith(("根据", "并", "按照"))][:2]


def _is_telling(task: str) -> bool:
    if cue("vague_duty").search(task) or FINITE.search(task) or length(task) > _MOST_WORDS or kind_of(task) == "trait":
        return False
    return bool(telling_words(cue("bland").sub(" ", task)))


def _plain(task: str) -> str:
    """As a list would put it: no article, and "Inspect" for "Inspects"."""
    task = built(r"^(?i:the) |^<verb> and <verb> the \w+ in | \((?:i\.e|e\.g)[^()]*\)").sub("", task)
    first, _, rest = task.partition(" ")
    if first.endswith("s") and cue("verb", "en").fullmatch(first) and not built(r"<and>|<or>|of ").match(rest):
        stems = (first[:-1], first[:-2], first[:-3] + "y")
        stem = stems[1] if first.endswith(("sses", "ches", "shes", "xes")) else stems[2 * first.endswith("ies")]
        if cue("verb", "en").fullmatch(stem) and not built(r"\band <verb>(?<=s) ").search(rest):
            return f"{stem} {rest}"
    return task
