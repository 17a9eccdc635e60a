"""A CV and the person's statements, cut into pieces small enough for a word such as "expired" to cover one whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...lang.subjects import Word, words_of
from ...lang.words import is_chinese
from ...model import Cv, Fact, Section
from .qualifiers import Qualifier, find_qualifier

_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?]) *(?=[A-Z][a-z])|[;；。•·|] *")
_ITEM_END = re.compile(r"(?:, |[，、])(?![^(（]{0,80}[)）])(?! ?(?:\d|[a-z]+ (?:in |until |to )?\d))")
_LONGEST = 45  # words


@dataclass(frozen=True)
class Passage:
    id: str  # of its line or fact
    text: str
    language: str
    section: Section
    entry: str | None = None
    is_title: bool = False
    is_item: bool = False  # of a list
    qualifier: Qualifier | None = None

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.text, self.language)


def gather(cv: Cv, facts: Sequence[Fact] = ()) -> list[Passage]:
    found: list[Passage] = []
    employers = {entry.id: entry.employer for entry in cv.entries if entry.kind == "job" and entry.title}
    for line in cv.lines:
        if line.kind not in ("heading", "name", "contact"):
            title = line.kind in ("entry", "headline") and line.section in ("experience", "header", "projects")
            text = line.text
            if title and len(employer := employers.get(line.entry or "", "")) > 1:
                text = text.replace(employer, _trade(employer))
            whole = title or (line.section == "education" and line.kind == "entry")
            for piece, is_item, qualifier in (
                [(text[:300], False, None)] if whole else _pieces(text, cv.language, line.section)
            ):
                if whole and (held := find_qualifier(text, cv.language)) and not title:
                    qualifier = held[0]
                qualifier = qualifier or ("hobby" if line.section == "interests" else None)
                found.append(Passage(line.id, piece, cv.language, line.section, line.entry, title, is_item, qualifier))
    for fact in facts:
        for piece, is_item, qualifier in [] if fact.denied else _pieces(fact.text, cv.language, "experience"):
            found.append(Passage(fact.id, piece, cv.language, "experience", fact.entry, False, is_item, qualifier))
    return [passage for passage in found if re.search(r"[^\W\d]", passage.text)]


def _trade(employer: str) -> str:
    """An employer's name may tell its trade (Bank, Hospital), but its letters are no skill (Toys R Us)."""
    return employer if is_chinese(employer) else " ".join(word for word in employer.split() if len(word) > 3)


def _pieces(text: str, language: str, section: Section) -> Iterator[tuple[str, bool, Qualifier | None]]:
    for sentence in filter(None, _SENTENCE_END.split(text)):
        items = _ITEM_END.split(sentence)
        size = len(sentence) // 3 if is_chinese(sentence) else len(sentence.split())
        most = 6 if section in ("skills", "certificates", "languages") else 3.2  # words an item
        if len(items) > 1 and size <= most * len(items) and not text.endswith("。") and not re.match(r"\w+ed ", text):
            label, colon, _ = items[0].partition(":")
            shared = find_qualifier(label, language) if colon else None
            for item in items:
                held = shared or find_qualifier(item, language)
                yield item.strip(), True, held[0] if held else None
            continue
        words = sentence.split()
        for start in range(0, len(words), _LONGEST):
            piece = " ".join(words[start : start + _LONGEST])[:400]
            qualifier, reach = find_qualifier(piece, language) or (None, 0)
            if reach > 12:  # what comes before the qualifier stands
                yield piece[:reach].strip(), False, None
            yield piece[reach if reach > 12 else 0 :], size <= 3 and not text.endswith((".", "。")), qualifier
