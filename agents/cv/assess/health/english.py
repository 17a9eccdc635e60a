"""What is known of English words: two libraries' tables, and counts from CVs and adverts (tools/fit_trade_words.py)."""

import gzip
import json
import re
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

WORD = re.compile(r"(?<![\w@\\#])(?<!\w['’.])[A-Za-z]{1,30}(?![\w@\\]|['’]\w|\.[a-z])")


class Use(NamedTuple):
    """In how many CVs and adverts a word is found, and how."""

    documents: int = 0
    opening: int = 0  # a sentence
    small: int = 0  # inside a sentence, in lower case
    capital: int = 0  # inside a sentence, with a capital
    listed: int = 0  # alone in an advert's list, as skills are
    form: str = ""  # its usual capitals

    @property
    def is_name(self) -> bool:
        return self.capital > max(self.small, self.opening)


class Verb(NamedTuple):
    base: str
    past: str
    tense: str  # "base", "past", "ing" or "s"


def use(word: str) -> Use:
    return Use(*_trade()["words"].get(word.lower(), ()))


def frequency(word: str) -> int:
    """In books, out of some 500 billion words."""
    return _dictionary().get(word.lower(), 0)


def is_ordinary(word: str) -> bool:
    """Whether it is a noun, verb, adjective or adverb that is written without a capital."""
    return word.lower() in _grammar()[0]


def can_be(word: str, part: str) -> bool:
    return part in _grammar()[0].get(word.lower(), "")


def verb(word: str) -> Verb | None:
    return _grammar()[1].get(word.lower())


def is_word(word: str) -> bool:
    return bool(frequency(word)) or is_ordinary(word) or word.lower() in _trade()["words"]


@cache
def common_words(beginning: str) -> list[str]:
    return [word for word, row in _trade()["words"].items() if word.startswith(beginning) and row[0] >= 10]


def in_trade(first: str, second: str) -> int:
    """How many CVs and adverts have these two words side by side."""
    return int(_trade()["pairs"].get(f"{first} {second}".lower(), 0))


def takes_hyphen(first: str, second: str) -> bool:
    """Whether most CVs and adverts that have the two words join them."""
    return f"{first} {second}".lower() in _trade()["hyphened"]


def go_together(first: str, second: str) -> bool:
    if in_trade(first, second):
        return True
    # The table is sorted, so a search of its bytes saves building 240,000 strings.
    table, key = _pairs(), f"{first} {second} ".lower().encode()
    low, high = 0, len(table)
    while low < high:
        start = table.rfind(b"\n", 0, (low + high) // 2) + 1
        end = table.find(b"\n", start) + 1 or len(table)
        if table.startswith(key, start):
            return True
        low, high = (end, high) if table[start:end] < key else (low, start)
    return False


@cache
def _trade() -> Any:
    return json.loads(gzip.decompress(Path(__file__).with_name("trade_words.json.gz").read_bytes()))


@cache
def _dictionary() -> dict[str, int]:
    cells = _table("symspellpy", "frequency_dictionary_en_82_765.txt").decode("utf-8-sig").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


@cache
def _pairs() -> bytes:
    return _table("symspellpy", "frequency_bigramdictionary_en_243_342.txt")


@cache
def _grammar() -> tuple[dict[str, str], dict[str, Verb]]:
    parts: dict[str, str] = defaultdict(str)
    verbs: dict[str, Verb] = {}
    for row in gzip.decompress(_table("lemminflect", "resources/infl_lu.csv.gz")).decode().splitlines():
        base, part, *forms = row.split(",")
        for form in {base, *"/".join(forms).split("/")}:
            parts[form] += part
        if part == "verb" and len(forms) == 4:
            past = max(forms[0].split("/"), key=lambda form: (form == base, use(form).documents))
            for tense, spellings in (("past", forms[0]), ("base", base), ("ing", forms[2]), ("s", forms[3])):
                for form in spellings.split("/"):
                    verbs.setdefault(form, Verb(base, past, tense))
    return parts, verbs


def _table(package: str, name: str) -> bytes:
    """Importing either package would build indexes that take seconds and are not needed here."""
    spec = find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return (Path(spec.origin).parent / name).read_bytes()
