"""The judge's own data: words that carry no demand, and loose signs that a thing was done. See data/en.txt."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from ...lang.vocabulary import find_terms
from ...lang.vocabulary.lexicon import lexicon, normal
from ...lang.words import fold, is_chinese, is_stop_word, stem, tokens

Sign = tuple[tuple[str, ...], ...]  # a line shows it if it has one word from each group


@lru_cache(maxsize=50_000)
def root(word: str, language: str) -> str:
    """What is looked for in a line. German roots are sought inside compounds, so they keep their spelling."""
    if language == "noun":
        return normal(word, "en")
    if language != "de" or is_chinese(word):
        return stem(word, language)
    return re.sub(r"(?<=\w{4})(?:ung(?:en|s)?|(?<=er)in(?:nen)?|(?<=ier)te?n?|e[mnrs]?|(?<!s)s)$", "", fold(word))


@dataclass
class Wordlists:
    sets: dict[str, frozenset[str]] = field(default_factory=dict)
    signs: dict[str, list[Sign]] = field(default_factory=lambda: defaultdict(list))  # by concept, or by "=" and root
    known: set[str] = field(default_factory=set)  # the roots by which compounds and Chinese text are divided

    alike: dict[str, tuple[str, ...]] = field(default_factory=dict)  # a root's everyday stand-ins, itself included
    empty_words: set[str] = field(default_factory=set)

    phrases: dict[frozenset[str], str] = field(default_factory=dict)  # a concept, by its words in any order

    def phrase_key(self, text: str, language: str) -> frozenset[str]:
        words = (token.text for token in tokens(text) if not is_stop_word(token.text, language))
        return frozenset(root(word, language) for word in words if not self.is_empty(word, language))

    def is_empty(self, word: str, language: str) -> bool:
        """English goes by the word and not its stem: "valid" demands nothing, but "validating" does."""
        if word.isupper() and len(word) > 1:
            return False
        if language != "en":
            return self.has("empty", root(word, language))
        return normal(word, "en") in self.empty_words or fold(word) in self.empty_words or self.has("light", stem(word))

    def loosened(self, sign: Sign) -> Sign:
        return tuple(
            tuple(dict.fromkeys(other for word in group for other in self.alike.get(word, (word,)))) for group in sign
        )

    def has(self, name: str, word_root: str) -> bool:
        return word_root in self.sets.get(name, ())


@cache
def wordlists(language: str) -> Wordlists:
    lists = Wordlists()
    name = language if language in ("en", "de", "zh") else "other"
    text = (Path(__file__).parent / "data" / f"{name}.txt").read_text(encoding="utf-8")
    for row in re.sub(r"\n +", " ", text).splitlines():
        if row.startswith("@"):
            name, words = row.split("=")
            if name.strip() == "@empty":
                lists.empty_words.update(map(fold, words.split()))
            # People go by their noun: a designer is one, and "design" is not.
            by_noun = language == "en" and name.strip() in ("@staff", "@people")
            lists.sets[name.strip(" @")] = frozenset(_roots(words.split(), lists, "noun" if by_noun else language))
        elif row.startswith("~"):
            group = tuple(_roots(row[1:].split(), lists, language))
            lists.alike.update(dict.fromkeys(group, group))
            lists.known.update(group)
            for word in group:
                lists.signs[f"={word}"].append((group,))
        elif row and not row.startswith("#"):
            heads, listed = row.split("<")
            signs = [
                lists.loosened(tuple(tuple(_roots(group.split("/"), lists, language)) for group in sign.split()))
                for sign in listed.split(",")
            ]
            for head in map(str.strip, heads.split(",")):
                terms = [term.concept for term in find_terms(head, language) if term.surface == head]
                for key in dict.fromkeys((*terms, head, f"={root(head, language)}")):
                    lists.signs[key] += signs
                if " " in head:
                    lists.phrases[lists.phrase_key(head, language)] = terms[0] if terms else head
                lists.known.add(root(head, language))
    lists.known.update(*lists.sets.values())
    for known in (name for names in lexicon().names.values() for name in names if name.language == language):
        # Without its last word, "laboratory management system" would be taken for managing a laboratory.
        is_a_tool = known.text.endswith(("systems", "software", "tools"))
        if " " in known.text and known.concept not in lexicon().named and not is_a_tool:
            lists.phrases.setdefault(lists.phrase_key(known.text, language), known.concept)
        elif language == "de" and known.text.isalpha():
            lists.known.add(root(known.text, "de"))
    return lists


def _roots(words: list[str], lists: Wordlists, language: str) -> list[str]:
    return [
        found
        for word in words
        for found in (sorted(lists.sets[word[1:]]) if word[0] == "@" else [root(word, language)])
    ]
