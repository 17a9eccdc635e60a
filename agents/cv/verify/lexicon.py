"""The guard's word lists: what a word does in a claim, and which words can stand in for each other."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..lang.words import american, fold, is_chinese, tokens, word_set

_DATA = Path(__file__).parent / "data"
PREFIXES = tuple(
    "an auf aus ein mit durch vor ab um zu teil weiter zusammen entgegen frei her nach bereit fest sicher".split()
)
_PREFIXES = "|".join(PREFIXES)
_PREFIXED = re.compile(rf"({_PREFIXES})(ge\w+)")
Key = tuple[str, ...]

JOINERS = word_set("and or und oder sowie 和 及 以及 或 与")
RANKS = frozenset({"lead", "create", "decide"})
BOUNDS = ("at most", "about", "at least")
LIMITS = word_set("help shared watch overseen lapsed pending basic junior informal occasional negated")


class Row(NamedTuple):
    """One row of paraphrases, as it applies to one of its words."""

    number: int
    gives: bool
    needs: bool
    only_with: frozenset[str]
    never_with: frozenset[str]
    is_noun: bool

    def applies(self, present: set[str]) -> bool:
        """Whether a line with these words meets the row's conditions."""
        return bool(not self.only_with or self.only_with & present) and not self.never_with & present


class Lexicon:
    def __init__(self, language: str) -> None:
        self.language = language
        self.exact: dict[Key, set[str]] = defaultdict(set)
        self.inflected: dict[Key, set[str]] = defaultdict(set)
        self.rows: dict[Key, list[Row]] = defaultdict(list)
        sections = _sections(f"{language}.marks.txt")
        self.forms = dict(fold(entry).split("=") for entry in sections.pop("forms", []))
        self.short = dict(fold(entry).split("=") for entry in sections.pop("short", []))
        self.numbers = {fold(word): int(n) for word, n in (entry.split("=") for entry in sections.pop("numbers", []))}
        for name, entries in sections.items():
            for entry in entries:
                if name.endswith("!"):
                    self.exact[tuple(map(fold, self._parts(entry)))].add(name[:-1])
                else:
                    self.inflected[self._key(entry)].add(name)
        things = False
        for number, row in enumerate(_rows(f"{language}.same.txt")):
            if row.startswith("["):
                things = row == "[things]"
            else:
                self._add_row(number, row, things)
        self.known = {*self.exact, *self.inflected, *self.rows}

    def base(self, word: str) -> str:
        """A word without its inflection. A stem would go too far: "internal" is not an intern."""
        word = fold(word)
        word = self.forms.get(word) or self.short.get(word, word)
        if self.language == "de" and (split := _PREFIXED.fullmatch(word)) and split[2] in self.forms:
            word = split[1] + self.forms[split[2]]  # "mitgeholfen"
        return _german(word) if self.language == "de" else _english(word)

    def _parts(self, entry: str) -> list[str]:
        return [entry] if is_chinese(entry) else [token.text for token in tokens(entry)]

    def _key(self, entry: str) -> Key:
        return tuple(map(self.base, self._parts(entry)))

    def _add_row(self, number: int, row: str, things: bool) -> None:
        row, _, barred = row.partition("!")
        never_with = frozenset(map(self.base, barred.split()))
        words, _, context = row.partition("@")
        left, arrow, right = words.partition(">")
        only_with = frozenset(map(self.base, context.split()))
        for side, gives, needs in ((left, True, not arrow), (right, False, True)):
            for entry in side.split():
                is_noun = things and "-" not in entry and not entry.endswith("ed")
                self.rows[self._key(entry)].append(Row(number, gives, needs, only_with, never_with, is_noun))


@cache
def lexicon(language: str) -> Lexicon:
    """Empty for a language without data files, in which only the CV's own words can be proved."""
    return Lexicon(language)


def _rows(name: str) -> list[str]:
    path = _DATA / name
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [line for line in lines if line.strip() and not line.startswith("#")]


def _sections(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    entries: list[str] = []
    for row in _rows(name):
        if row.startswith("["):
            entries = sections.setdefault(row.strip("[]"), [])
        else:
            entries += row.split()
    return sections


@lru_cache(maxsize=50_000)
def _english(word: str) -> str:
    word = american(word)
    if len(word) > 3:
        word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
        word = re.sub(r"(?<![sui])s$", "", word)
        word = re.sub(r"^(\w*[aeiouy]\w*?)(?:(?<!e)ed|ing)$", r"\1", word)
        word = re.sub("eed$", "ee", word)
    return re.sub(r"(?<=\w\w)([b-df-hj-np-tv-z])\1$", r"\1", re.sub(r"(?<=\w{3})e+$", "", word))


@lru_cache(maxsize=50_000)
def _german(word: str) -> str:
    if participle := re.fullmatch(rf"(|{_PREFIXES})ge(\w{{3,}}?)e?t(?:e[mnrs]?)?", word):
        word = participle[1] + participle[2]
    word = re.sub(r"(?<=\w{3})(?:ung(?:en|s)?|erinnen|erin|innen|ern|e[mnrs]?|s)$", "", word)
    return re.sub(r"(?<=\w{3})(?:e?t)+$|(?<=\w{3}e[rl])n$", "", word)
