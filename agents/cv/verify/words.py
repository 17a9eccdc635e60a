"""Whether two texts use the same word, allowing for inflection, typos, spacing and abbreviation."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from ..lang.words import HAN, content_words, fold, is_chinese, is_stop_word, stem, tokens

_DOTTED = re.compile(r"\b(?:[A-Z][a-z]?\.){1,4}[A-Z]\b\.?|\b[A-Z](?:/[A-Z])+\b")  # Ph.D., A/R
_SENTENCE_END = re.compile(r"(?<=[a-zß-ÿ\d)%]{2}[.!?])\s+(?=[A-ZÄÖÜ])|(?<=[A-Z]{3}\.)\s+(?=[A-Z][a-z])|(?<=[。！])\s*")
_SIGN = re.compile(rf"[{HAN}%+#<>~£$€]|[^\W_{HAN}]+")
_LONGEST_ABBREVIATION = 7


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    text = _DOTTED.sub(lambda found: re.sub(r"\W", "", found[0]) + " ", re.sub(r"['’]s\b", "", text))
    return tuple(token.text for token in tokens(text))


@lru_cache(maxsize=4096)
def gist(text: str, language: str) -> frozenset[str]:
    return frozenset(content_words(text, language))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if words_of(sentence)]


def bare(text: str) -> str:
    """Without case, punctuation or layout, and padded so that `in` finds whole words."""
    return f" {' '.join(_SIGN.findall(fold(text)))} "


class Wordstock:
    """The words of some lines."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.language = language
        self._rows = [words_of(text) for text in texts]
        self.written = {word for row in self._rows for word in row}
        self._folded = {fold(word) for word in self.written}
        self._stems = {stem(word, language) for word in self._folded}

    def has(self, word: str) -> bool:
        return stem(word, self.language) in self._stems

    def lacks(self, words: Sequence[str]) -> list[int]:
        """The places of the words that are not here in any form."""
        absent = {place for place, word in enumerate(words) if not self.has(word) and not self._has_variant(word)}
        for place in range(len(words) - 1):
            if absent & {place, place + 1} and self.has(words[place] + words[place + 1]):
                absent -= {place, place + 1}
        for short in self._abbreviations if absent else ():
            for span in _spelt_out(short, words, self.language):
                absent -= set(span)
        return sorted(absent)

    @cached_property
    def _abbreviations(self) -> list[str]:
        return [word for word in self.written if is_abbreviation(word)]

    @cached_property
    def _joined(self) -> set[str]:
        """Quick Books, W-2, Auto-CAD."""
        return {fold("".join(row[at : at + size])) for row in self._rows for size in (2, 3) for at in range(len(row))}

    def _has_variant(self, word: str) -> bool:
        low = fold(word)
        if is_chinese(word) or word.isdigit():
            return False
        if low in self._joined or low.removesuffix("s") in self._folded | self._joined:
            return True
        if is_abbreviation(word):
            return any(any(_spelt_out(word, row, self.language)) for row in self._rows)
        return any(_is_typo(low, other) for other in self._folded)


def abbreviated(text: str, other: str, language: str) -> str:
    """`text` with the abbreviations that `other` uses, as the built-in models know few."""
    theirs = words_of(other)
    for short in filter(is_abbreviation, dict.fromkeys(theirs)):
        words = words_of(text)
        for span in _spelt_out(short, words, language):
            if len(short) > 2 or len(span) == 1 or short in words:  # two initials are often chance
                long = r"\W+".join(re.escape(words[at]) for at in span)
                text = re.sub(rf"\b{long}\b(?: \({re.escape(short)}\))?", short, text)
    return text


def is_abbreviation(word: str) -> bool:
    capitals = sum(map(str.isupper, word))
    return 2 <= len(word) <= _LONGEST_ABBREVIATION and capitals >= max(2, len(word) / 3) and word[0].isalpha()


def _is_typo(one: str, other: str) -> bool:
    if min(len(one), len(other)) < 4 or abs(len(one) - len(other)) > 2 or one[0] != other[0] or len(one) > 40:
        return False
    if not (one + other).isalpha():
        return False
    slips = max(len(one), len(other)) - sum(b.size for b in SequenceMatcher(None, one, other).get_matching_blocks())
    return slips <= (2 if len(one) > 8 else 1) and (len(one) > 5 or len(one) != len(other) or {*one} == {*other})


def _spelt_out(short: str, words: Sequence[str], language: str) -> Iterator[range]:
    """Where the words give the abbreviation: Bachelor of Science for BSc, intravenous for IV, identity for ID."""
    letters = re.sub(r"[^a-z]", "", fold(re.sub(r"(?<=[A-Z])s$", "", short)))
    pieces = re.findall(r"[A-Z][a-z]*", re.sub(r"(?<=[A-Z])s$", "", short))

    def end(piece: int, place: int) -> int:
        if piece == len(pieces) or place == len(words):
            return place if piece == len(pieces) else 0
        taken = end(piece + 1, place + 1) if fold(words[place]).startswith(fold(pieces[piece])) else 0
        is_link = piece and is_stop_word(words[place], language) and not is_stop_word(words[place - 1], language)
        return taken or (end(piece, place + 1) if is_link else 0)

    for start, word in enumerate(words):
        if len(pieces) > 1 and fold(word)[:1] == letters[:1] and not is_stop_word(word, language):
            if stop := end(0, start):
                yield range(start, stop)
            elif len(letters) == 2 and len(word) > 8 and letters[1] in word[1] + word[4:7]:
                yield range(start, start + 1)
