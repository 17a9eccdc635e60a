"""Take a requirement apart into the things that a line must show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ...lang.vocabulary import Fields, Term, find_terms, is_named
from ...lang.words import HAN, fold, is_chinese, is_stop_word, tokens
from .wordlists import root, wordlists

Role = Literal["name", "thing", "verb", "empty"]

_ORDINARY = re.compile(r"(?:ing|ion|ment|ity|[cr]y|al|ship|ics?|ogy|phy|[ae]nce|ive|ure|ness|ed)s?$")
_LABELLED = re.compile(
    r"(?i)\b(?:year|grade|band|tier|stage|phase|type|part|series|class|category|klasse) (?:\d+|[A-D])\b"
)


@dataclass(frozen=True)
class Part:
    text: str
    language: str
    role: Role
    start: int = 0
    concept: str | None = None
    pieces: tuple["Part", ...] = ()  # its own words, which a line may show apart
    is_setting: bool = False  # where the work was done, which a job's title or employer can show

    @property
    def root(self) -> str:
        return root(self.text, self.language)

    def among(self, name: str) -> bool:
        """Whether it, or one of its words, is in that set of the word lists."""
        key = root(self.text, "noun") if name == "people" and self.language == "en" else self.root
        return wordlists(self.language).has(name, key) or any(piece.among(name) for piece in self.pieces)


def parts_of(text: str, language: str, fields: Fields, whole: str | None = None) -> Iterator[Part]:
    terms = find_terms(text, language, fields=fields) if whole is None else _inner_terms(text, language, fields)
    spans = [Term("", match[0], *match.span()) for match in _LABELLED.finditer(text)]
    spans = [span for span in spans if not any(term.start < span.start and term.end == span.end for term in terms)]
    terms = [term for term in terms if not wordlists(language).is_empty(term.surface, language)]
    spans += [term for term in terms if not any(s.start < term.end and term.start < s.end for s in spans)]
    reached = 0
    for term in sorted(spans, key=lambda term: term.start):
        yield from _plain_words(text, reached, term.start, language, fields)
        reached = term.end
        if not term.concept or is_named(term.concept) or (term.concept.endswith("?") and term.surface.isupper()):
            yield Part(term.surface, language, "name", term.start, term.concept or None)
            continue
        divisible = len(tokens(term.surface)) > (3 if is_chinese(term.surface) else 1)
        pieces = (
            tuple(parts_of(term.surface, language, fields, term.concept))
            if divisible
            else _compound(term.surface, language)
        )
        if sum(piece.role != "empty" for piece in pieces) < 2:
            pieces = ()  # "accounting software" is not shown by "accounting" alone
        acts = language == "en" and not divisible and _opens_a_deed(text, term.start, term.end)
        yield Part(term.surface, language, "verb" if acts else "thing", term.start, term.concept, pieces)
    yield from _plain_words(text, reached, len(text), language, fields)


def _inner_terms(text: str, language: str, fields: Fields) -> list[Term]:
    inner: list[Term] = []
    for term in find_terms(text, language, nested=True, fields=fields):
        if term.surface != text and (not inner or term.start >= inner[-1].end):
            inner.append(term)
    return inner


def _opens_a_deed(text: str, start: int, end: int) -> bool:
    """Whether an "-ing" word is a verb, with an object after it."""
    opens = re.search(r"(?i)(?:^|,|\b(?:and|or|of|in))\s*$", text[:start])
    following = re.match(r",? (\w+)", text[end:])
    if not (opens and following and text[start:end].lower().endswith("ing")):
        return False
    return not wordlists("en").is_empty(following[1], "en") or following.end() < len(text[end:])


def _plain_words(text: str, start: int, end: int, language: str, fields: Fields) -> Iterator[Part]:
    lists = wordlists(language)
    titled = sum(word[0].isupper() for word in text.split()) > max(2, len(text.split()) * 0.6)
    for word, at in divide(text[start:end], language):
        at += start
        key = root(word, language)
        if is_stop_word(word, language) or word in "的了及和与或等并对在":
            continue
        capital = word[0].isupper() and language != "de" and not titled and key not in lists.known
        role: Role = "thing"
        if lists.is_empty(word, language):
            role = "empty"
        elif (
            re.search(r"\d|\w[A-Z]", word)
            or (capital and (at > 0 or (text == word and not _ORDINARY.search(word))))
            or (language == "zh" and (word.isascii() or word.endswith("语")))
        ):
            role = "name"
        elif lists.has("verbs", key) or (language == "en" and _opens_a_deed(text, at, at + len(word))):
            role = "verb"
        pieces = _compound(word, language) if role == "thing" and key not in lists.known else ()
        if len(meant := [piece for piece in pieces if piece.role != "empty"]) == 1:
            # "Kassenerfahrung" asks only for "Kasse".
            yield replace(meant[0], start=at + word.index(meant[0].text))
            continue
        yield Part(
            word, language, "empty" if pieces and all(p.role == "empty" for p in pieces) else role, at, None, pieces
        )


def divide(text: str, language: str) -> Iterator[tuple[str, int]]:
    """Words and where they start. Chinese is cut at the words that the lists know, and otherwise in twos."""
    known = wordlists("zh").known if is_chinese(text) else set()
    for run in re.finditer(f"[{HAN}]+|[^{HAN}]+", text):
        if not is_chinese(run[0]):
            yield from ((token.text, run.start() + token.start) for token in tokens(run[0]))
            continue
        at = unknown = 0
        while at <= len(run[0]):
            word = next((w for n in (5, 4, 3, 2, 1) if (w := run[0][at : at + n]) in known), "")
            if word or at == len(run[0]):
                for piece in re.finditer(r".{3}$|.{2}|^.$", run[0][unknown:at]):
                    yield piece[0], run.start() + unknown + piece.start()
                if word:
                    yield word, run.start() + at
                unknown = at + len(word)
            at += len(word) or 1


def _compound(word: str, language: str) -> tuple[Part, ...]:
    """A German compound's two halves, where at least one is a known word."""
    if language != "de" or not 8 <= len(word) <= 50 or word.endswith(("chef", "chefin", "meister", "meisterin")):
        return ()
    lists = wordlists("de")
    cuts = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 3)]
    left, right = max(cuts, key=lambda halves: sum(len(half) + 9 for half in halves if root(half, "de") in lists.known))
    if not {root(left, "de"), root(right, "de")} & lists.known or fold(right).startswith(
        ("ung", "ier", "isch", "lich")
    ):
        return ()
    halves = []
    for half in (left, right):
        terms = [t for t in find_terms(half, "de") or find_terms(half.removesuffix("s"), "de") if t.start == 0]
        key = root(half, "de")
        role: Role = "empty" if lists.has("empty", key) else "verb" if lists.has("verbs", key) else "thing"
        inner = () if key in lists.known else _compound(half, "de")
        halves.append(Part(half, "de", role, 0, terms[0].concept if terms else None, inner))
    return tuple(halves)
