"""A Word paragraph as a string of letters, each of which can be edited without touching its neighbours."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from ..plain import split_marker
from ..word_anchors import letters_of, runs_of
from ..word_markup import Element, W, delete, look_of, new_run, remove


class Paragraph:
    def __init__(self, node: Element) -> None:
        self.node = node
        self.text = "".join(letters_of(child) for run in runs_of(node) for child in run)

    @property
    def is_split(self) -> bool:
        return "letters" in vars(self)

    @cached_property
    def letters(self) -> list[Element]:
        """One run for each character of `text`. `rejoin_runs` undoes the split."""
        letters = []
        for run in list(runs_of(self.node)):
            if not any(map(letters_of, run)):
                continue
            for child in [child for child in run if child.tag != f"{W}rPr"]:
                is_letter = bool(letters_of(child))
                for letter in letters_of(child) if child.tag == f"{W}t" else " ":
                    single = new_run(letter, run)
                    if child.tag != f"{W}t":
                        single.replace(single[-1], child)
                    run.addprevious(single)
                    letters += [single] * is_letter
            remove(run)
        return letters


@dataclass(frozen=True)
class Piece:
    """A stretch of one paragraph."""

    paragraph: Paragraph
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]

    @property
    def letters(self) -> list[Element]:
        return self.paragraph.letters[self.start : self.end]

    @property
    def node(self) -> Element:
        return self.paragraph.node

    @property
    def is_first(self) -> bool:
        return not self.paragraph.text[: self.start].strip()

    @property
    def is_last(self) -> bool:
        return not self.paragraph.text[self.end :].strip()

    def usual_letter(self) -> Element:
        """A letter in the formatting that most of the piece has, links aside."""
        letters = [run for run, letter in zip(self.letters, self.text, strict=True) if letter.isalnum()]
        letters = [run for run in letters if link_around(run) is None and not is_on(run, "vanish")] or self.letters
        usual = Counter(map(look_of, letters)).most_common(1)[0][0]
        return next(run for run in letters if look_of(run) == usual)


Place = list[Piece]  # where one line of the CV stands; a table row's line has a piece in each cell


def without_marker(text: str) -> str:
    """The text without a bullet or a number that was typed, where Word's own lists would draw it."""
    return split_marker(text.lstrip())[1]


def marker_length(piece: Piece) -> int:
    """Of the typed bullet or number that opens it. In Wingdings, any letter is a bullet."""
    opening = len(piece.text) - len(piece.text.lstrip())
    fonts = piece.letters[opening].find(f"{W}rPr/{W}rFonts")
    if fonts is not None and "dings" in fonts.get(f"{W}ascii", ""):
        return len(piece.text) - len(piece.text[opening + 1 :].lstrip())
    length = len(piece.text) - len(without_marker(piece.text))
    return length if length > opening else 0


def whole(node: Element) -> Piece:
    paragraph = Paragraph(node)
    return Piece(paragraph, 0, len(paragraph.text))


def is_on(run: Element, setting: str) -> bool:
    found = run.find(f"{W}rPr/{W}{setting}")
    return found is not None and found.get(f"{W}val") not in ("0", "false", "off")


def link_around(run: Element) -> Element | None:
    parent = run.getparent()
    if parent is not None and parent.tag in (f"{W}ins", f"{W}del"):
        parent = parent.getparent()
    return parent if parent is not None and parent.tag in (f"{W}hyperlink", f"{W}fldSimple") else None


def strike(run: Element) -> None:
    if run.getparent().tag != f"{W}del":
        delete(run)


def copy_of(piece: Piece) -> Element:
    """A new paragraph with the piece's letters and links. Pictures, bookmarks and page breaks stay behind."""
    copy = empty_like(piece.node)
    kept = set(piece.letters)
    if piece.is_first and piece.is_last:
        kept.update(field_runs(piece.node))
    links: dict[Element, Element] = {}
    for run in runs_of(piece.node):
        if run in kept:
            link = link_around(run)
            if link is not None and link not in links:
                links[link] = copy.makeelement(link.tag, link.attrib)
                copy.append(links[link])
            (copy if link is None else links[link]).append(deepcopy(run))
    return copy


def field_runs(node: Element) -> list[Element]:
    """The hidden runs that make old-style links work, if all of them are in this paragraph."""
    runs = [run for run in runs_of(node) if any(part.tag in (f"{W}fldChar", f"{W}instrText") for part in run)]
    kinds = Counter(part.get(f"{W}fldCharType") for run in runs for part in run)
    return runs if kinds["begin"] == kinds["end"] else []


def empty_like(node: Element) -> Element:
    copy = node.makeelement(f"{W}p", nsmap={"w": W[1:-1]})
    if (properties := node.find(f"{W}pPr")) is not None:
        copy.append(deepcopy(properties))
        for unwanted in list(copy.iter(f"{W}sectPr", f"{W}pageBreakBefore", f"{W}ins", f"{W}del")):
            remove(unwanted)
    return copy


def rejoin_runs(node: Element) -> None:
    """Merges neighbouring runs that look alike, and neighbouring revisions of one kind."""
    for tags in ((f"{W}ins", f"{W}del"), (f"{W}r",)):
        for item in list(node.iter(*tags)):
            previous = item.getprevious()
            if previous is None or previous.tag != item.tag:
                continue
            if item.tag != f"{W}r":
                previous.extend(item)
                remove(item)
            elif _only_text(previous) and _only_text(item) and look_of(previous) == look_of(item):
                previous[-1].text = (previous[-1].text or "") + (item[-1].text or "")
                previous[-1].attrib.update(item[-1].attrib)
                remove(item)


def _only_text(run: Element) -> bool:
    return [child.tag for child in run if child.tag != f"{W}rPr"] in ([f"{W}t"], [f"{W}delText"])
