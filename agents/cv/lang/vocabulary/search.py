"""Find the vocabulary's names in a text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..words import Token, fold, is_chinese, tokens
from .lexicon import JOINERS, Name, lexicon, normal

Fields = frozenset[str]
Hit = tuple[Name, int, int]
_WITHIN_A_NAME = re.compile(r"[\s\-‐‑–/&'’+]*|\.|-?\s+[au]nd\s+", re.IGNORECASE)


class Term(NamedTuple):
    concept: str  # equal for two terms only if they are names for one thing
    surface: str  # text[start:end]
    start: int
    end: int


def find_terms(text: str, language: str = "en", *, nested: bool = False, fields: Fields = frozenset()) -> list[Term]:
    """The longest names, from left to right. With `nested`, also the general terms inside longer general ones.

    English and Chinese names are found in any text, German names in German text. A short form with several meanings is
    read by the terms around it, and by `fields`.
    """
    found: list[Term] = []
    reach = 0
    for term in _terms(text, language, fields):
        if term.start >= reach:
            found.append(term)
            reach, outer = term.end, term
        elif nested and not {term.concept, outer.concept} & lexicon().named:
            found.append(term)
    return found


def fields_of(texts: Iterable[str], language: str) -> Fields:
    """The fields of work that a document keeps returning to."""
    seen = {(name.field, name.concept) for text in texts for name, _, _ in _hits(text, language) if name.mark != "?"}
    return frozenset(field for field, count in Counter(field for field, _ in seen).items() if count >= 3)


def _terms(text: str, language: str, fields: Fields) -> list[Term]:
    hits = _hits(text, language)
    fields |= {name.field for name, _, _ in hits if name.mark != "?"}

    def rank(hit: Hit) -> tuple[int, int, bool, bool]:
        name, start, end = hit
        return start, -end, name.mark == "?" and name.field not in fields, name.text != text[start:end]

    best: dict[tuple[int, int], Term] = {}
    for name, start, end in sorted(hits, key=rank):
        concept = name.concept if name.mark != "?" or name.field in fields else f"{name.text}?"
        best.setdefault((start, end), Term(concept, text[start:end], start, end))
    return list(best.values())


@lru_cache(maxsize=4096)
def _hits(text: str, language: str) -> tuple[Hit, ...]:
    words = [token for token in tokens(text) if fold(token.text) not in JOINERS]
    return tuple(hit for table in (("de", "en") if language == "de" else ("en",)) for hit in _scan(text, words, table))


def _scan(text: str, words: list[Token], table: str) -> Iterator[Hit]:
    index, prefixes = lexicon().index[table], lexicon().prefixes[table]
    keys = [normal(word.text, table) for word in words]
    for first in range(len(words)):
        for last in range(first, len(words)):
            run = tuple(keys[first : last + 1])
            if run not in prefixes:
                break
            if last > first and not _WITHIN_A_NAME.fullmatch(text[words[last - 1].end : words[last].start]):
                break
            start, end = words[first].start, words[last].end
            yield from ((name, start, end) for name in index.get(run, ()) if _is_meant(name, text, start, end))


def _is_meant(name: Name, text: str, start: int, end: int) -> bool:
    """Tell "Excel" from "excel at", "IT" from "it" and "C" from "category C"."""
    surface = text[start:end]
    if re.search(" [au]nd ", surface.lower()) and not re.search(" [au]nd |&", name.text):
        return False
    if name.mark == "!":
        if surface not in (name.text, name.text.upper()):
            return False
        before, after = text[:start].rstrip(), text[end:]
        if len(surface) == 1:
            graded = re.search(r"(?i)(class|cat|category|grade|klasse|type|part|series|vitamin|hepatitis)$", before)
            return not graded and not re.match(r"[-+.&'’]\w|\s?[类照证级端]", after)
        opens_sentence = not before or before[-1] in ".!?"
        return not (opens_sentence and re.match(r"[ -](?!(?:and|or|und|oder|skills?|exp\w+|develop\w+)\b)[a-z]", after))
    if name.text[:2].isupper() and name.text.endswith("s") and name.text[:-1].isupper():
        return surface.removesuffix("s") == name.text[:-1]
    if name.text.isupper() and len(name.text) <= 4 and name.text.isalpha() and not is_chinese(name.text):
        # Only a short form that could not be a word is known in lower case too: "sql", but not "als".
        spoken = len(name.text) < 3 or re.search("[AEIOU]", name.text)
        return surface.removesuffix("s") == name.text or (
            fold(surface) == fold(name.text) and (not spoken or is_chinese(text))
        )
    return True
