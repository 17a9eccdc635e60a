"""What the scorer sees of a claim: numbers for the whole, for each word that is new, and for each that was dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lang.words import HAN, fold, is_chinese, is_stop_word, stem
from .claims import Claim
from .numerals import numerals
from .words import Wordstock, abbreviated

if TYPE_CHECKING:
    from ...models.small import SmallModels

Rows = NDArray[np.float32]
WHOLE_SIGNALS = 18  # in English, then comes the shift from the source's embedding to the new text's
WORD_SIGNALS = 16  # last come the word's embedding, and its difference from the nearest on the other side
CONTEXT_SIGNALS = 7  # between those, in English

_WORD = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+[+#]*")
_SIGNS = {"en": "over", "de": "über", "zh": "超过"}


class Word(NamedTuple):
    text: str
    key: str
    small: bool
    joined: bool  # to the word before, with no punctuation between
    bracketed: bool
    kept: bool = False  # the other side has it too


@dataclass(frozen=True)
class Signals:
    whole: Rows
    new: Rows
    dropped: Rows
    new_words: list[str]
    dropped_words: list[str]


def compared(claim: Claim, language: str) -> tuple[list[Word], list[Word]]:
    """The words of the source and of the new text."""
    source, text = (_in_digits(each, language) for each in claim)
    old, new = _words(source, text, language), _words(text, source, language)
    had, has = ({word.key for word in words} for words in (old, new))
    return (
        [word._replace(kept=word.kept or word.key in has) for word in old],
        [word._replace(kept=word.kept or word.key in had) for word in new],
    )


def signals(claims: Sequence[Claim], language: str, models: "SmallModels", *, english: bool) -> list[Signals]:
    """Only English has an entailment model, and enough examples to weigh a word's context."""
    claims = [
        Claim(abbreviated(source, text, language), abbreviated(text, source, language)) for source, text in claims
    ]
    sides = [compared(claim, language) for claim in claims]
    sides = [(_around(old) if _is_a_skill(c) else old, new) for c, (old, new) in zip(claims, sides, strict=True)]
    words = (word.text.lower() for pair in sides for side in pair for word in side)
    texts = list(dict.fromkeys([*words, *(text for claim in claims for text in claim)]))
    vectors = dict(zip(texts, models.embed(texts, multilingual=not english), strict=True))
    odds = np.zeros((len(claims), 3), np.float32)
    if english:
        odds = np.log(models.entail([(claim.source, _as_sentence(claim)) for claim in claims]) + np.float32(1e-5)) * 0.6
    found = []
    for at, (claim, (old, new)) in enumerate(zip(claims, sides, strict=True)):
        was, now = vectors[claim.source], vectors[claim.text]
        added = _changes(new, old, _bearings(now, was) if english else None, vectors, language)
        dropped = _changes(old, new, _bearings(was, now) if english else None, vectors, language)
        doubt, is_short = odds[at, 1] - odds[at, 0], _is_short(claim.text)
        whole = [1, *odds[at], float(was @ now), *_shape(old, new)]
        whole += [np.clip(doubt + 2.4, -2.4, 0), np.clip(doubt + 2.4, 0, 2.4), is_short, is_short * doubt / 2]
        whole += [np.log(len(added) + 1), np.log(len(dropped) + 1)]
        names = (changed(side) for side in (new, old))
        whole += (2 * (now - was)).tolist() if english else []
        found.append(Signals(np.array(whole, np.float32), added, dropped, *names))
    return found


def changed(words: list[Word]) -> list[str]:
    return [word.text for at, word in enumerate(words) if _matters(words, at)]


def _matters(words: list[Word], at: int) -> bool:
    """Small words come and go in any rewording. They count beside a number ("up to 40"), and in Chinese."""
    word = words[at]
    is_the_writer = word.key in ("i", "ich")  # the unspoken subject of every line of a CV
    is_a_bound = not is_the_writer and any(other.key.isdigit() for other in words[at + 1 : at + 3])
    return not word.kept and (not word.small or is_a_bound or is_chinese(word.text))


def _is_short(text: str) -> bool:
    return len(text) <= 10 if is_chinese(text) else len(text.split()) <= 5


def _as_sentence(claim: Claim) -> str:
    """The entailment model makes little of a bare skill."""
    return f"Has worked with {claim.text}." if _is_a_skill(claim) else claim.text


def _is_a_skill(claim: Claim) -> bool:
    return len(claim.text.split()) <= min(3, len(claim.source.split()) - 3) and not claim.text.endswith(".")


def _around(words: list[Word]) -> list[Word]:
    """A skill drawn from a sentence always drops the rest of it. Only the words that touch it could have limited it."""
    kept = [at for at, word in enumerate(words) if word.kept and not word.small]
    if not kept or len(words) <= 4:
        return words
    return [word for at, word in enumerate(words) if word.bracketed or kept[0] - 1 <= at <= kept[-1] + 1]


def _in_digits(text: str, language: str) -> str:
    for start, end, amount in reversed(numerals(text, language)):
        more = _SIGNS.get(language, "") if text[end : end + 1] == "+" else ""
        number = f"{amount.value.normalize():f}".replace(".", "")
        text = f"{text[:start]} {more} {number} {text[end + bool(more) :]}"
    return text


def _words(text: str, other: str, language: str) -> list[Word]:
    found, end, depth = [], 0, 0
    for match in _WORD.finditer(text):
        gap, end = text[end : match.start()], match.end()
        depth += sum(map(gap.count, "(（")) - sum(map(gap.count, ")）"))
        joined = not gap.strip(" -'’")
        for piece, kept in _pieces(match[0], other) if is_chinese(match[0]) else [(match[0], False)]:
            small = is_stop_word(piece, language) or (is_chinese(piece) and len(piece) == 1)
            found.append(Word(piece, stem(piece, language), small, joined, depth > 0, kept))
            joined = True
    return found


def _pieces(run: str, other: str) -> list[tuple[str, bool]]:
    """Chinese has no spaces. Most words have two characters, so pairs that the other side has are set apart first."""
    shared = {at + step for at in range(len(run) - 1) if run[at : at + 2] in other for step in (0, 1)}
    pieces: list[tuple[str, bool]] = []
    for at, sign in enumerate(run):
        if pieces and len(pieces[-1][0]) == 1 and pieces[-1][1] == (at in shared):
            pieces[-1] = (pieces[-1][0] + sign, at in shared)
        else:
            pieces.append((sign, at in shared))
    return pieces


def _bearings(own: Rows, other: Rows) -> Rows:
    """A word is measured against the other sentence, its own, and what sets its own apart."""
    return 3 * np.array([other, own, (own - other) / (np.linalg.norm(own - other) + 1e-6)], np.float32)


def _latest(last: str, key: str) -> str:
    return key or last


def _gaps(words: list[Word], others: list[Word]) -> list[tuple[float, bool]]:
    """For each word, between its nearest kept neighbours: whether the others have a word that it could replace, and
    whether they have nothing there at all."""
    keys = ["^", *(word.key for word in others if not word.small), "$"]
    free = [False, *(not word.kept for word in others if not word.small), False]
    adjacent = set(pairwise(keys))
    before_free, after_free = set(compress(keys, free[1:])), set(compress(keys[1:], free))
    anchors = [word.key if word.kept and not word.small else "" for word in words]
    lefts = accumulate(["^", *anchors], _latest)
    rights = list(accumulate(["$", *reversed(anchors)], _latest))[-2::-1]
    return [
        (((left in before_free) + (right in after_free)) / 2, (left, right) in adjacent)
        for left, right in zip(lefts, rights, strict=False)
    ]


def _changes(
    words: list[Word], others: list[Word], bearings: Rows | None, vectors: dict[str, Rows], language: str
) -> Rows:
    """A row for each of `words` that the others lack."""
    theirs = np.array([vectors[word.text.lower()] for word in others])
    free = np.array([not word.kept and not word.small for word in others])
    unknown = set(Wordstock([" ".join(w.text for w in others)], language).lacks([w.text for w in words]))
    spelling = fold(" ".join(word.text for word in others))
    surplus = sum(not word.kept and not word.small for word in words) - int(free.sum())
    edge = Word("", "", small=True, joined=False, bracketed=False)
    gaps = _gaps(words, others)
    rows = []
    for at, (before, word, after) in enumerate(zip([edge, *words], words, [*words[1:], edge], strict=False)):
        if not _matters(words, at):
            continue
        vector, low = vectors[word.text.lower()], fold(word.text)
        near = theirs @ vector
        swapped = np.where(free, near, 0)
        size = 1 if is_chinese(low) else 4
        parts = [low[start : start + size] for start in range(max(1, len(low) - size + 1))]
        marks = [
            1,
            word.small,
            2 * near.max(),
            2 * swapped.max(),
            not free.any(),
            at not in unknown,
            sum(part in spelling for part in parts) / len(parts),
            at == 0,
            word.bracketed,
            word.joined and before.kept and not before.small and not word.small,  # "engineers" after "software"
            after.joined and after.kept and not after.small and not word.small,
            any(other.key.isdigit() for other in words[max(0, at - 1) : at + 3]),
            not any(other.kept and not other.small for other in words[at:]),
            not (before.kept or after.kept),
            np.clip(surplus, -3, 3) / 3,
            word.text[0].isupper() and at > 0 and language != "de",
        ]
        if bearings is not None:
            follows_an_item = at > 0 and (not word.joined or before.text.lower() == "and")
            precedes_an_item = bool(after.text) and (not after.joined or after.text.lower() == "and")
            marks += [*gaps[at], follows_an_item, precedes_an_item, *(bearings @ vector)]
        nearest = theirs[swapped.argmax()] if swapped.max() > 0 else 0 * vector
        rows.append(np.concatenate([np.array(marks, np.float32), vector, vector - nearest]))
    plain = WORD_SIGNALS + (0 if bearings is None else CONTEXT_SIGNALS)
    return np.array(rows, np.float32).reshape(len(rows), plain + 2 * theirs.shape[1])


def _shape(old: list[Word], new: list[Word]) -> list[float]:
    was, now = ([word for word in side if not word.small] for side in (old, new))
    added, dropped = (sum(not word.kept for word in side) for side in (now, was))
    pairs = [(a.key, b.key) for a, b in pairwise(word for word in now if word.kept)]
    had = {(a.key, b.key) for a, b in pairwise(word for word in was if word.kept)}
    strange = [pair for pair in pairs if pair not in had and pair[::-1] not in had]
    return [
        added / (len(now) or 1),
        dropped / (len(was) or 1),
        float(np.clip(added - dropped, -3, 3)) / 3,
        added == 0,
        dropped == 0,
        len(strange) / (len(pairs) or 1),
        any(key.isdigit() for pair in strange for key in pair),
    ]
