"""The lines of one Word paragraph, each with its links and its anchor."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from lxml import etree

from ..plain import with_address
from ..sections import split_run_in
from ..word_anchors import Anchor, is_page_break, letters_of, runs_of
from .archive import attributes, local_name
from .paragraphs import Look, Paragraph, from_runs
from .word_styles import Properties, is_hidden, is_in_pictures, look

_StyleOfRun = Callable[[etree._Element], Properties]
_FIELD_LINK = re.compile(r'(?i)\s*HYPERLINK\s+"?([^\s"]+)')


@dataclass
class _Stretch:
    """What lies between two line breaks."""

    start: int
    written: list[str] = field(default_factory=list)
    seen: list[tuple[str, Look]] = field(default_factory=list)


@dataclass(frozen=True)
class LineReader:
    part: str
    targets: Mapping[str, str]  # of the part's links, by their ids
    hidden: list[str]  # receives the text that is left out

    def lines(
        self, node: etree._Element, number: int, style: _StyleOfRun, *, backed: bool, listed: bool
    ) -> list[Paragraph]:
        """`backed` says that something coloured lies behind the paragraph."""
        found: list[Paragraph] = []
        for stretch in self._stretches(node, style, backed):
            lines = from_runs(_with_addresses(stretch.seen), listed and not found)
            written = "".join(stretch.written)
            parts = split_run_in(written)
            start = stretch.start
            for line, part in zip(lines, parts if len(parts) == len(lines) else [written] * len(lines), strict=True):
                line.anchors = (str(Anchor(self.part, number, start, start + len(part.rstrip()))),)
                start += len(part) * (len(parts) == len(lines))
            found += lines
        return found

    def _stretches(self, node: etree._Element, style: _StyleOfRun, backed: bool) -> list[_Stretch]:
        stretches, position, opening = [_Stretch(0)], 0, True
        for run, address in self._addressed(node):
            own = style(run)
            shown, hidden = replace(look(own), link=address), is_hidden(own, backed)
            for child in run:
                text = letters_of(child)
                position += len(text)
                if text == "\n" or is_page_break(child):
                    stretches.append(_Stretch(position))
                    opening = True
                    continue
                stretches[-1].written.append(text)
                if hidden:
                    self.hidden.append(text)
                    text = " " if text.isspace() else ""
                elif local_name(child) == "sym" or (len(text.strip()) in (1, 2) and is_in_pictures(own)):
                    text = "• " if opening else " "
                opening = opening and not text.strip()
                stretches[-1].seen.append((text, shown))
        return stretches

    def _addressed(self, node: etree._Element) -> Iterator[tuple[etree._Element, str]]:
        """Each run with the address behind it. Word has three ways to write a link."""
        code = ""
        for run in runs_of(node):
            code = "" if run.find("{*}fldChar") is not None and _bounds_field(run) else code
            code += "".join(part.text or "" for part in run.iterchildren("{*}instrText"))
            around = attributes(next(run.iterancestors("{*}hyperlink", "{*}fldSimple"), None))
            coded = _FIELD_LINK.match(around.get("instr", code))
            address = self.targets.get(around.get("id", ""), coded[1] if coded else "")
            yield run, address + (f"#{around['anchor']}" if address and "anchor" in around else "")


def _bounds_field(run: etree._Element) -> bool:
    return any(attributes(mark).get("fldCharType") != "separate" for mark in run.iterchildren("{*}fldChar"))


def _with_addresses(runs: list[tuple[str, Look]]) -> Iterator[tuple[str, Look]]:
    for address, group in groupby(runs, lambda run: run[1].link):
        own = list(group)
        yield from own
        if address:
            label = "".join(text for text, _ in own)
            yield with_address(label, address)[len(label) :], replace(own[0][1], link="")
