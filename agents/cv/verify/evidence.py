"""What a line may draw on: its own job's lines and answers, or the whole CV for a summary or a skill."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..lang.words import fold
from ..model import Cv, Fact, Line
from .lexicon import LIMITS
from .reading import Reading, read

if TYPE_CHECKING:
    from ...models.small import SmallModels

_LIST_SECTIONS = ("skills", "languages", "certificates", "interests")
_DATED_NOTE = re.compile(r"(?i)(?:valid|expir|lapsed|renew|due|expected|gültig|abgelaufen).{0,25}\d{4}")
LABEL = re.compile(r"([^:：,;(（.。]{2,40})[:：]\s*(?=\S)")


class Source(NamedTuple):
    reading: Reading
    entry: str | None = None
    stated: bool = False  # the person's own answer


@dataclass(frozen=True)
class Evidence:
    cv: Cv
    facts: Sequence[Fact]
    models: "SmallModels | None"

    @cached_property
    def sources(self) -> list[Source]:
        found = []
        heading = ""
        for line in self.cv.lines:
            if line.kind == "heading":
                limited = any(word.marks & {"pending", "lapsed", "basic"} for word in self.read(line.text).words)
                heading = " (hobby)" if line.section == "interests" else f" ({line.text})" if limited else ""
            elif line.kind not in ("name", "contact"):
                found += [Source(self.read(text + heading), line.entry) for text in self.statements(line)]
        return found + [Source(self.read(fact.text), fact.entry, True) for fact in self.facts if not fact.denied]

    def read(self, text: str) -> Reading:
        return read(text, self.cv.language)

    def statements(self, line: Line) -> list[str]:
        """A sentence is one statement. A list makes one for each item, which keeps a qualifier set before them all."""
        if not self.is_list(line):
            return [line.text]
        label, items = self.items(line.text)
        opening = re.match(r"(.{3,40}? (?:of|in|with|mit|von)) ", items[0]) if items else None
        if opening and self._limits(opening[1]):
            items[1:] = [f"{opening[1]} {item}" for item in items[1:]]
        levelled = self._limits(label) or any("boast" in word.marks for word in self.read(label).words)
        plain = all("label" in word.marks or word.grammar for word in self.read(label).words)
        if levelled or (not plain and len(items) == 1):
            return [f"{item} ({label})" for item in items]
        return [*items, label] if not plain else items

    def is_list(self, line: Line) -> bool:
        if line.kind == "entry" or line.section == "summary":
            return False
        words = self.read(line.text).words
        is_sentence = len(words) > 4 and words[0].past and line.text.endswith(".")
        return line.section in _LIST_SECTIONS and not is_sentence

    def is_title(self, text: str) -> bool:
        """Whether it is a whole title or employer from the CV."""
        heads = (line.text for line in self.cv.lines if line.kind == "entry")
        parts = (part for head in heads for part in split_outside_brackets(head, r"[,|，]| [-–—] | at "))
        return fold(text) in map(fold, parts)

    def items(self, text: str) -> tuple[str, list[str]]:
        """A list's label and items. A piece that is only a level or a date belongs to the item before it."""
        label = LABEL.match(text)
        items: list[str] = []
        for piece in split_outside_brackets(
            text[label.end() if label else 0 :], r",(?!\d{3})|[;，；、|•·]|\.\s+(?=[A-Z])"
        ):
            words = [word for word in self.read(piece).words if not word.grammar]
            trailing = all(word.amount or word.marks & (LIMITS | {"boast"}) for word in words)
            if items and (trailing or _DATED_NOTE.fullmatch(piece)):
                items[-1] += f" ({piece})"
            else:
                items.append(piece)
        return label[1].strip() if label else "", items

    def _limits(self, text: str) -> bool:
        return any(word.marks & (LIMITS - {"help"}) or word.low == "learning" for word in self.read(text).words)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces, start, depth = [], 0, 0
    for found in re.finditer(rf"(?P<open>[(（])|(?P<close>[)）])|{separator}", text):
        if found["open"] or found["close"]:
            depth = max(0, depth + (1 if found["open"] else -1))
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip(" .。") for piece in [*pieces, text[start:]] if piece.strip(" .。")]
