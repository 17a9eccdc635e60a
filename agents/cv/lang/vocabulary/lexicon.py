"""Read the data files into one index."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..words import american, fold, is_chinese, tokens

DATA = Path(__file__).parent / "data"
JOINERS = ("and", "und")
Key = tuple[str, ...]


class Name(NamedTuple):
    text: str
    concept: str
    language: str
    field: str  # the data file that it comes from
    mark: str  # "!": also an ordinary word. "?": means something else in another field


@lru_cache(maxsize=50_000)
def normal(word: str, language: str) -> str:
    """A word without its plural or case ending. Stemming would go too far: to market is not marketing."""
    if re.fullmatch(r"[A-Z0-9&]{2,}s", word):
        return fold(word[:-1])
    short_form = word.isupper() and len(word) <= 4
    word = fold(word)
    if short_form or len(word) < 3:
        return word
    if language == "de":
        word = re.sub(r"(?<=\w{4})(?<!q)([aou])e", r"\1", word)  # Plan, Pläne
        return re.sub(r"(?<=\w{4})(?:(?<=er)innen|(?<=er)in|e[mnrs]?|(?<=e[rl])n|s)$", "", word).removesuffix("er")
    if len(word) > 3 and word not in ("customs", "securities", "news", "sales", "windows", "teams", "accounts"):
        word = re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<![sui])s$", "", re.sub(r"(?<=\w\w)ies$", "y", word))
    return american(word)


def key(text: str, language: str) -> Key:
    return tuple(normal(token.text, language) for token in tokens(text) if fold(token.text) not in JOINERS)


class Lexicon:
    def __init__(self) -> None:
        self.names: dict[str, list[Name]] = defaultdict(list)
        self.index: dict[str, dict[Key, list[Name]]] = {"en": {}, "de": {}}
        self.named: set[str] = set()
        self.parents: dict[str, set[str]] = defaultdict(set)
        rows = sorted(_rows(), key=lambda row: row[0] == "credentials")  # it only refers to the other files
        for field, named, row in rows:
            self._define(re.split("[<>]", row)[0], field, named)
        for field, named, row in rows:
            self._relate(row, field, named)
        self.broader = {concept: self._ancestors(concept) for concept in list(self.parents)}
        self.narrower: dict[str, list[str]] = defaultdict(list)
        for concept, ancestors in self.broader.items():
            for ancestor in ancestors:
                self.narrower[ancestor].append(concept)
        self.prefixes = {
            language: {words[:n] for words in index for n in range(1, len(words) + 1)}
            for language, index in self.index.items()
        }

    def _define(self, spec: str, field: str, named: bool) -> str:
        """Add `english|english;german;chinese`. A first name that is already known extends that concept."""
        written = [
            (name.strip(), "zh" if is_chinese(name) else "de" if column == 1 else "en")
            for column, group in enumerate(spec.split(";"))
            for name in group.split("|")
            if name.strip()
        ]
        first, language = written[0]
        concept = self._known(first, language) or first.lstrip("!?")
        if named and concept not in self.names:
            self.named.add(concept)
        for marked, language in written:
            text, table = marked.lstrip("!?"), "de" if language == "de" else "en"
            entries = self.index[table].setdefault(key(text, table), [])
            if not any(entry.concept == concept and entry.text == text for entry in entries):
                entries.append(Name(text, concept, language, field, marked.removesuffix(text)))
                self.names[concept].append(entries[-1])
        return concept

    def _known(self, marked: str, language: str) -> str | None:
        text, table = marked.lstrip("!?"), "de" if language == "de" else "en"
        entries = self.index[table].get(key(text, table), ())
        same = (e for e in entries if e.text == text or (table == "en" and e.text[0] == text[0]))
        return next((e.concept for e in same if e.mark != "?" or e.concept == text), None)

    def _relate(self, row: str, field: str, named: bool) -> None:
        head, *rest = re.split("([<>])", row)
        concept = self._define(head, field, named)
        for sign, others in zip(rest[::2], rest[1::2], strict=True):
            for spec in map(str.strip, others.split(",")):
                # Outside the German column, only proper names are written with a capital.
                other = self._define(spec, field, named=bool(re.match(r"[!?]?[a-z0-9.]*[A-Z]", spec)))
                if other != concept:
                    kind, general = (concept, other) if sign == ">" else (other, concept)
                    self.parents[kind].add(general)

    def _ancestors(self, concept: str) -> frozenset[str]:
        found: set[str] = set()
        waiting = [concept]
        while waiting:
            new = self.parents.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return frozenset(found)


def _rows() -> Iterator[tuple[str, bool, str]]:
    for path in sorted(DATA.glob("*.txt")):
        named = False
        for row in path.read_text(encoding="utf-8").splitlines():
            if row in ("[named]", "[general]"):
                named = row == "[named]"
            elif row.strip() and not row.startswith("#"):
                yield path.stem, named, row


@cache
def lexicon() -> Lexicon:
    return Lexicon()
