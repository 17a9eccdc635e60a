"""A new line as claims: each sentence or list item, beside the words of the CV that should bear it out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model import Line
from .basis import Basis, covering
from .names import without_label
from .words import Wordstock, bare, gist, sentences, words_of

_LISTS = ("skills", "languages", "certificates", "interests")
_SEPARATOR = re.compile(r"(?P<open>[(（])|(?P<close>[)）])|,(?!\d{3})|[;，；、|•·]")
_NEXT_DUTY = re.compile(r"(?<=[a-z.]{4}) (?=[A-Z][a-z]+ )")
_LONGEST_ITEM = 8  # words
_RUN_ON = 30
_CONTEXT = 5


class Claim(NamedTuple):
    source: str  # empty where nothing in the CV comes near
    text: str


def claims_of(line: Line, basis: Basis) -> Iterator[Claim]:
    """Leaves out what the CV says word for word."""
    cited = sorted(basis.cited(line), key=lambda old: old.id not in line.replaces)
    others = [old for old in basis.open_to(line) if old.id not in line.rests_on and old.kind != "name"]
    own, rest = ([text for old in each for text in _statements(old)] for each in (cited, others))
    replaced = [text for old in cited if old.id in line.replaces for text in _statements(old)]
    pool = [*own, *rest]
    titles = (text for entry in basis.cv.entries for text in (entry.title, entry.employer) if not line.entry)
    known = {bare(text) for text in (*pool, *titles)}
    for text in _statements(line):
        if bare(text) not in known:
            yield _narrowed(_source(text, pool, len(own), replaced, line, basis.language), text)


def _source(text: str, pool: Sequence[str], favoured: int, replaced: Sequence[str], line: Line, language: str) -> str:
    """A second source must bring a good part of itself: stray words from all over a CV bear nothing out."""
    wanted = gist(text, language)
    first = covering(text, replaced, language)[:1] if len(wanted) > 3 else []
    chosen = [replaced[first[0]]] if first else [pool[at] for at in covering(text, pool, language, favoured)[:1]]
    if not chosen:
        respelt = (old for old in pool if not Wordstock([old], language).lacks(words_of(text)))  # a mended typo
        return next(respelt, replaced[0] if len(replaced) == 1 else "")
    left = wanted - gist(chosen[0], language)
    is_a_digest = line.entry is None and (len(left) > len(wanted) / 2 or not replaced) and not _is_list(line)
    for other in (pool[at] for at in covering(text, pool, language, favoured)):
        has = gist(other, language)
        if len(has & left) >= (1 if is_a_digest else max(2, 0.35 * len(has))):
            chosen.append(other)
            left -= has
    return " ".join(each if len(chosen) == 1 or each[-1] in ".。" else f"{each}." for each in chosen)


def _statements(line: Line) -> list[str]:
    if _is_list(line):
        return _items(without_label(line.text))
    return sentences(line.text)


def _is_list(line: Line) -> bool:
    if line.kind != "headline" and line.section not in (*_LISTS, "header"):
        return False
    items = _items(without_label(line.text))
    return line.kind != "entry" and sum(len(item.split()) for item in items) <= _LONGEST_ITEM * len(items) / 2 + 2


def _items(text: str) -> list[str]:
    pieces, start, depth = [], 0, 0
    for found in _SEPARATOR.finditer(text):
        if found["open"] or found["close"]:
            depth = max(0, depth + (1 if found["open"] else -1))
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [sentence.strip(" .。") for piece in (*pieces, text[start:]) for sentence in sentences(piece)]


def _narrowed(source: str, text: str) -> Claim:
    """In a run-on of many duties, a change to one would be lost among the rest."""
    was, now = _NEXT_DUTY.split(source), _NEXT_DUTY.split(text)
    same = {bare(duty) for duty in was if len(duty.split()) > 3} & set(map(bare, now))
    old, new = ([word for duty in side if bare(duty) not in same for word in duty.split()] for side in (was, now))
    if not old or not new:
        old, new = source.split(), text.split()
    if len(old) <= _RUN_ON:
        return Claim(" ".join(old), " ".join(new))
    start, end = (max(0, _alike(old[::step], new[::step]) - _CONTEXT) for step in (1, -1))
    if start + end < min(len(old), len(new)):
        old, new = old[start : len(old) - end], new[start : len(new) - end]
    width = max(_RUN_ON, 2 * len(new))
    if len(old) > width and len(sentences(source)) == 1:
        wanted = {word.lower()[:5] for word in new if len(word) > 3}
        hits = [word.lower()[:5] in wanted for word in old]
        best = max(range(len(old) - width + 1), key=lambda at: sum(hits[at : at + width]))
        old = old[best : best + width]
    return Claim(" ".join(old), " ".join(new))


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
