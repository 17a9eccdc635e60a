"""Names of tools and standards. They are matched to the letter, as no model may supply one."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...lang.words import fold, tokens


@lru_cache(maxsize=1024)
def _pattern(name: str) -> re.Pattern[str]:
    """A short name must keep its capitals and stand alone: Go is not in "Go-to-Market", nor R in "Toys R Us"."""
    letters = re.escape(name.removesuffix("s") if name[:-1].isupper() else name)
    if len(name) <= 2 and not (name.isupper() and len(name) == 2):
        return re.compile(rf"(?<![\w&-]){letters}(?![\w&+#'’]|-\w|\.\w| (?:[A-Z][a-z]|to\b))")
    written = "/?".join(name) if name.isupper() and len(name) == 2 and name.isalpha() else f"(?i:{letters})"
    initials = (
        r"[a-z]{2,}[ -](?:(?:and|of|&) )?".join(name) + "[a-z]{2,}" if re.fullmatch("[A-Z]{2,5}", name) else "(?!)"
    )
    return re.compile(
        rf"(?<![A-Za-z])(?:{written}s?|{initials if len(name) < 4 else f'(?i:{initials})'})(?![A-Za-z+#])"
    )


def holds_name(name: str, text: str) -> bool:
    return bool(_pattern(name).search(text))


Key = tuple[str, ...]
_LONGEST = 7  # words of a name


class Known(NamedTuple):
    concept: Key
    words: frozenset[str]  # as written, folded
    is_proper: bool


def _key(text: str) -> Key:
    return tuple(word if len(word) < 4 else word.removesuffix("s") for word in (fold(t.text) for t in tokens(text)))


@cache
def _table() -> tuple[dict[Key, tuple[Key, str]], dict[Key, set[Key]]]:
    """Each name with its concept and its spelling, and each concept with those that it is a kind of."""
    names: dict[Key, tuple[Key, str]] = {}
    broader: dict[Key, set[Key]] = defaultdict(set)
    rows = Path(__file__).with_name("kinds.txt").read_text(encoding="utf-8").splitlines()
    for same, _, kinds in (row.partition(": ") for row in rows if not row.startswith("#")):
        concept = _key(same.split("|")[0])
        names |= {_key(name): (concept, name) for name in same.split("|")}
        for kind in filter(None, kinds.split(", ")):
            names.setdefault(_key(kind), (_key(kind), kind))
            broader[_key(kind)].add(concept)
    for _ in range(2):
        broader = {kind: above.union(*(broader.get(one, ()) for one in above)) for kind, above in broader.items()}
    return names, broader


@lru_cache(maxsize=4096)
def known_in(text: str) -> tuple[Known, ...]:
    """The longest known name at each place."""
    names, words, key, found, at = _table()[0], tokens(text), _key(text), [], 0
    while at < len(key):
        size = next((n for n in range(min(_LONGEST, len(key) - at), 0, -1) if key[at : at + n] in names), 0)
        if size:
            concept, name = names[key[at : at + size]]
            plain = name.removeprefix("!")
            ambiguous = name != plain or (size == 1 and len(plain) < 5 and not plain.islower())
            if not ambiguous or (words[at].text[0].isupper() and (size > 1 or holds_name(plain, text))):
                written = frozenset(fold(word.text) for word in words[at : at + size])
                found.append(Known(concept, written, plain[0].isupper() and plain[0].isascii()))
        at += size or 1
    return tuple(found)


def kinds_of(text: str) -> set[Key]:
    """What the names in a text stand for, and are a kind of: Excel is a spreadsheet."""
    return {kind for known in known_in(text) for kind in (known.concept, *_table()[1].get(known.concept, ()))}
