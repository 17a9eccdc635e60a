"""Where a line stands in a Word file. The reader and the editor count paragraphs and letters in this one way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .word_markup import Element

UNREAD = frozenset("del moveFrom Fallback pPr rPr sdtPr rt".split())
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "\uf0b7"}


class Anchor(NamedTuple):
    """Counted with the file's own tracked changes accepted."""

    part: str  # its name in the zip file
    paragraph: int
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.part.removeprefix('word/').removesuffix('.xml')}:{self.paragraph}:{self.start}-{self.end}"

    @classmethod
    def parse(cls, text: str) -> "Anchor | None":
        found = re.fullmatch(r"(\w+):(\d+):(\d+)-(\d+)", text)
        return found and cls(f"word/{found[1]}.xml", *map(int, found.groups()[1:]))


def paragraphs_of(part: Element) -> list[Element]:
    return list(part.iter("{*}p"))


def runs_of(parent: Element) -> Iterator[Element]:
    """A paragraph's own runs, through links and other wrappers, but not those of its text boxes."""
    for node in parent:
        name = _name(node)
        if name == "r":
            yield node
        elif name not in UNREAD and name != "txbxContent":
            yield from runs_of(node)


def letters_of(child: Element) -> str:
    """What one child of a run adds to its paragraph's text."""
    if _name(child) == "t":
        return str(child.text or "").replace("\n", " ")
    return "" if is_page_break(child) else _SIGNS.get(_name(child), "")


def is_page_break(child: Element) -> bool:
    return _name(child) == "br" and not {"page", "column"}.isdisjoint(child.values())


def _name(node: Element) -> str:
    return str(node.tag).rpartition("}")[2]
