"""What every reader produces: paragraphs, each with its look."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..model import Link
from ..plain import YEAR, clean, ends_sentence, repaired, split_marker
from ..sections import section_of, split_run_in

TINY = 4.0  # points; nobody is meant to read smaller text
_ADDRESS = re.compile(r"(?i)(?:https?://|mailto:|tel:)\S+")
_GAP = re.compile(r"(?<=[^\s:：|,•·–-])(?: *\t\s*| {4,})(?=[^\s|•·–-])")


@dataclass(frozen=True)
class Look:
    size: float = 11.0
    bold: bool = False
    style: str = ""  # whatever else sets it apart: a font, a colour, a named style
    level: int = 0  # where the file itself calls it a heading
    link: str = field(default="", compare=False)  # the address behind it


@dataclass
class Paragraph:
    text: str
    look: Look = Look()
    bullet: bool = False
    bold: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()
    margin: bool = False

    def extend(self, other: "Paragraph", text: str) -> None:
        """Take in another paragraph. `text` is the two together."""
        self.text = text
        self.bold += other.bold
        self.links += other.links
        self.anchors += other.anchors


Cell = list[Paragraph]


def from_runs(runs: Iterable[tuple[str, Look]], bullet: bool = False) -> list[Paragraph]:
    """One paragraph for each line of the runs' text, with the look that most of its letters have."""
    lines: list[list[tuple[str, Look]]] = [[]]
    for text, look in runs:
        first, *more = repaired(text).split("\n")
        lines[-1].append((first, look))
        lines += [[(part, look)] for part in more]
    paragraphs: list[Paragraph] = []
    for line in lines:
        looks = [look for part, look in line for _ in part]
        for part in split_run_in("".join(part for part, _ in line)):
            own, looks = looks[: len(part)], looks[len(part) :]
            marked, text = split_marker(_with_tabs(part, own).strip())
            listed = marked or (bullet and not paragraphs)
            text = clean(_with_cells(_closed_up(text), listed))
            if any(map(str.isalnum, text)):
                letters = Counter(look for letter, look in zip(part, own, strict=True) if not letter.isspace())
                marks = marks_in(text, list(zip(part, own, strict=True)))
                paragraphs.append(Paragraph(text, letters.most_common(1)[0][0], listed, *marks))
    return paragraphs


def marks_in(text: str, runs: Sequence[tuple[str, Look]]) -> tuple[tuple[str, ...], tuple[Link, ...]]:
    """The bold stretches and the links of the runs that `text` was made of, worded as they are in it."""

    def stretches(key: Callable[[Look], Any]) -> Iterator[tuple[str, Any]]:
        value: Any = None
        words: list[str] = []
        for part, look in (*runs, ("end", Look())):
            if part.strip() and key(look) != value:
                cells = [clean(cell).strip("•| ") for cell in _GAP.split("".join(words))]
                for cell in cells:
                    if value and any(map(str.isalnum, cell)):
                        yield cell if cell in text else split_marker(cell)[1], value
                value, words = key(look), []
            words.append(part)

    bold = tuple(words for words, _ in stretches(lambda look: look.bold))
    links = tuple(Link(words, url) for words, url in stretches(lambda look: look.link) if _ADDRESS.fullmatch(url))
    return bold, links


def _with_tabs(text: str, looks: Sequence[Look]) -> str:
    """Two spaces and a change of type part a title from an employer as clearly as a tab does."""
    return re.sub(
        r"(?<=\w\w) {2,3}(?=\w\w)", lambda gap: gap[0] if looks[gap.start() - 1] == looks[gap.end()] else "\t", text
    )


def _closed_up(text: str) -> str:
    """Undoes s p a c e d  l e t t e r s, and the padding of Chinese labels such as "姓    名："."""
    if re.fullmatch(r"(?:\S {1,5}){3,}\S", text) and "  " in text:
        return re.sub(" +", lambda gap: " " * (len(gap[0]) > 1), text)
    return re.sub(r"(?<!\S)([一-鿿])[ \u3000\xa0]+(?=[一-鿿](?:\s*[:：]|$))", r"\1", text)


def _with_cells(text: str, listed: bool) -> str:
    """Marks the gaps in a line that is set out like a table's row. In prose they are slips of typing."""
    cells = _GAP.split(text)
    is_row = YEAR.search(text) or "@" in text or not (listed or max(map(len, cells)) > 60 or ends_sentence(text))
    return " | ".join(cells) if is_row and not section_of(text) else text


def as_drawn(text: str, font: str) -> str:
    """In a font of symbols, what is stored as "Ø" or "ü" is drawn as an arrow or a tick."""
    if re.search(r"(?i)wingding|webding|dingbat", font):
        return re.sub(r"\S+", "•", text)
    return text


def is_pale(colour: str) -> bool:
    """Whether a colour such as "FFFFFE" cannot be told from white paper."""
    return bool(re.fullmatch(r"(?i)#?(?:(?:f[0-9a-f]){3}|fff)|white", colour.strip()))
