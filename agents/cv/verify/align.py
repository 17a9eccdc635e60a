"""Line up a whole edited CV with the original, however it was wrapped, reordered, merged or set out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ...documents.sections import section_of
from ..lang.dates import date_ranges, has_date, without_dates
from ..model import Cv, Finding, Line
from ..parse.contacts import EMAIL
from .basis import Basis, covering
from .facts import finding
from .figures import periods
from .heads import absent, contact_faults, head_faults
from .numerals import YEAR
from .words import bare, gist, likeness, sentences

_SAME_ENTRY = 0.4
_SAME_HEAD = 0.6  # for a line that was not read as a head
_SAME_LINE = 0.2


class _Block(NamedTuple):
    """The lines that head an entry of the edited CV, if any do, and those that follow."""

    heads: list[Line]
    body: list[Line]


class Alignment:
    def __init__(self, cv: Cv, edited: Cv) -> None:
        self.cv, self.edited, self.basis = cv, edited, Basis(cv)
        self.lines: list[Line] = []
        self.findings: list[Finding] = []
        self._heads: dict[str, list[Line]] = {}
        for line in cv.lines:
            if line.kind == "entry" and line.entry:
                self._heads.setdefault(line.entry, []).append(line)
        self._body = [line for line in cv.lines if line.kind != "entry"]
        self._was, self._now = (bare(" ".join(line.text for line in each.lines)) for each in (cv, edited))
        self._whole = {bare(text) for line in cv.lines for text in (line.text, *sentences(line.text))}
        self._gone = [(line, text) for line in cv.lines for text in sentences(line.text) if self._is_gone(text)]
        if self._was != self._now:
            self._align()

    def _align(self) -> None:
        blocks = self._blocks()
        self._found = self._match(blocks)
        entry: str | None = None
        for number, block in enumerate(blocks):
            text = ", ".join(line.text for line in block.heads)
            if number in self._found:
                entry = self._found[number]
                self._check_head(block, entry)
            elif date_ranges(text) and not self._is_kept(text) and not self._restates(text):
                self.findings.append(finding(text, ["This job or course is not in your CV."]))
                under = ["This stands under a job that is not in your CV."]
                self.findings += [finding(line.text, under) for line in block.body if not self._is_kept(line.text)]
                continue
            else:
                is_a_job = block.heads and entry and block.heads[0].section == self._heads[entry][0].section
                entry = entry if is_a_job else None
                block.body[:0] = block.heads
            for line in block.body:
                self._take(line, entry, is_sure=number in self._found)
        self.findings += self._losses(blocks)

    def _blocks(self) -> list[_Block]:
        blocks = [_Block([], [])]
        for line in self.edited.lines:
            heads, body = blocks[-1]
            if self._is_head(line):
                starts = line.id == line.entry and any(has_date(head.text) for head in heads)
                if body or not heads or starts or (date_ranges(line.text) and any(date_ranges(h.text) for h in heads)):
                    blocks.append(_Block([], []))
                blocks[-1].heads.append(line)
            elif line.kind == "heading" and (section_of(line.text) or line.section != "experience"):
                blocks.append(_Block([], [line]))
            else:
                body.append(line)
        return blocks

    def _is_head(self, line: Line) -> bool:
        if line.kind == "entry":
            return True
        if line.section == "header" or section_of(line.text) or len(line.text) > 200:
            return False
        keys = self._keys(line.text)
        heads = [(head.section, head.text) for lines in self._heads.values() for head in lines]
        heads += [(lines[0].section, self.cv.entry_title(entry)) for entry, lines in self._heads.items()]
        best = max((likeness(keys, self._keys(text)) for section, text in heads if section == line.section), default=0)
        return best >= _SAME_HEAD and all(best > likeness(keys, self._keys(old.text)) for old in self._body)

    def _match(self, blocks: Sequence[_Block]) -> dict[int, str]:
        """Each entry goes to the block most like it. What stands below decides between like heads."""
        options = []
        for entry in self._heads:
            head = self._keys(self.cv.entry_title(entry))
            body = self._keys(" ".join(line.text for line in self._body if line.entry == entry))
            for number, block in enumerate(blocks):
                alike = likeness(head, self._keys(", ".join(line.text for line in block.heads)))
                below = likeness(body, self._keys(" ".join(line.text for line in block.body)))
                if block.heads and (alike >= _SAME_ENTRY or (alike and below >= _SAME_HEAD)):
                    options.append((-alike - below / 2, number, entry))
        found: dict[int, str] = {}
        for _, number, entry in sorted(options):
            if number not in found and entry not in found.values():
                found[number] = entry
        return found

    def _check_head(self, block: _Block, entry: str) -> None:
        text, original = ", ".join(line.text for line in block.heads), self.cv.entry_title(entry)
        if self._is_kept(text):
            return
        heads = [line for line in block.heads if bare(line.text) not in self._whole or has_date(line.text)]
        strays = [line for line in heads if not self._keys(line.text) & self._keys(original)]
        if not any(has_date(line.text) for line in strays) and len(strays) < len(block.heads) > len(self._heads[entry]):
            block.body[:0] = strays  # a line of text that was read as part of the head
            text = ", ".join(line.text for line in block.heads if line not in strays)
        beside = [line.text for line in block.body[:2] if line.kind != "bullet" and len(line.text) < 80]
        found = finding(text, head_faults(text, self._heads[entry], self.basis))
        place = next((each.place for each in self.cv.entries if each.id == entry), "")
        dropped = absent(original, [text, place, *beside], self.cv.language)
        if found.status != "proved":
            self.findings.append(found)
        elif dropped or (periods(original) and not periods(" ".join([text, *beside]))):
            reason = f"This drops {f'“{dropped[0]}”' if dropped else 'the dates'} from “{original}”."
            self.findings.append(Finding(line=text, status="unproved", reason=reason))

    def _take(self, line: Line, entry: str | None, *, is_sure: bool) -> None:
        if line.kind == "heading" and section_of(line.text):
            return
        runs = groupby(sentences(line.text), lambda text: self._is_kept(text) and not self._has_moved(text, entry))
        for number, text in enumerate(" ".join(run) for is_kept, run in runs if not is_kept):
            is_personal = line.kind == "name" or (line.kind == "contact" and re.search(r"[@/\d]", text))
            if is_personal and not self._restates(text):
                if (found := finding(text, contact_faults(text, self.basis))).status != "proved":
                    self.findings.append(found)
                continue
            kind = line.kind if line.kind in ("bullet", "headline") else "text"
            section = self._heads[entry][0].section if entry else line.section
            new = Line(id=f"E{line.id[1:]}-{number}", text=text, kind=kind, section=section, entry=entry)
            self.lines.append(self._with_sources(new, is_sure))

    def _with_sources(self, line: Line, is_sure: bool) -> Line:
        keys = self._keys(line.text)

        def closeness(gone: tuple[Line, str]) -> float:
            is_here = gone[0].entry == line.entry and (line.entry or gone[0].section == line.section)
            return likeness(keys, self._keys(gone[1])) + (_SAME_LINE if is_here else 0)

        gone = [each for each in self._gone if each[0].kind != "heading" and not self._is_foreign(each[0], line.entry)]
        best = max(gone, key=closeness, default=None)
        replaced = [best[0]] if best and closeness(best) >= _SAME_LINE + (len(self._gone) > 2) * 0.1 else []
        if replaced and not is_sure and line.section == replaced[0].section:
            line = line.model_copy(update={"entry": replaced[0].entry})
        line = line.model_copy(update={"sources": tuple(old.id for old in replaced)})
        scope = [*replaced, *(old for old in self.basis.open_to(line) if old.kind != "heading")]
        places = covering(line.text, [old.text for old in scope], self.cv.language, len(replaced))
        sources = dict.fromkeys([*line.sources, *(scope[place].id for place in places)])
        return line.model_copy(update={"sources": tuple(sources), "replaces": line.sources})

    def _losses(self, blocks: Sequence[_Block]) -> Iterator[Finding]:
        sizes = Counter({entry: len(blocks[number].body) for number, entry in self._found.items()})
        for entry, heads in self._heads.items():
            title = self.cv.entry_title(entry)
            is_job = heads[0].section == "experience" and has_date(title)
            body = [line for line in self._body if line.entry == entry]
            is_dated = has_date(title)
            if (
                is_dated
                and entry not in sizes
                and not any(self._holds(title, at) for at in range(len(self.edited.lines)))
            ):
                reason = f"This {'job' if is_job else 'entry'} is missing from the new version."
                yield Finding(line=title, status="unfounded" if is_job else "unproved", reason=reason)
            elif is_job and entry in sizes and not sizes[entry] and body and all(self._is_gone(o.text) for o in body):
                yield Finding(line=title, status="unproved", reason="Everything that you did in this job has been cut.")
        if self.cv.email and not EMAIL.search(self.edited.text):
            reason = "Your email address is missing from the new version."
            yield Finding(line=self.cv.email, status="unproved", reason=reason)

    def _holds(self, title: str, at: int) -> bool:
        """Whether a head stands here, though it was not read as one."""
        keys = self._keys(title)
        there = frozenset[str]().union(*(self._keys(line.text) for line in self.edited.lines[at : at + 3]))
        return len(keys & there) >= 0.85 * len(keys)

    def _is_kept(self, text: str) -> bool:
        """The same words wrapped in another way are kept. What is left of a shortened sentence is not."""
        words = bare(text)
        if words in self._whole:
            return True
        return words in self._was and not any(self._overlaps(words, bare(gone)) for _, gone in self._gone)

    def _overlaps(self, words: str, gone: str) -> bool:
        start, other = self._was.find(words), self._was.find(gone)
        return words in gone or (start < other + len(gone) - 1 and other < start + len(words) - 1)

    def _is_gone(self, text: str) -> bool:
        return bare(text) not in self._now

    def _has_moved(self, text: str, entry: str | None) -> bool:
        homes = [line for line in self.cv.lines if entry and bare(text) in bare(line.text)]
        return bool(homes) and all(self._is_foreign(line, entry) for line in homes)

    def _is_foreign(self, old: Line, entry: str | None) -> bool:
        """Whether it belongs to another job, which the edited CV has as well."""
        return entry is not None and old.entry != entry and old.entry in self._found.values()

    def _restates(self, text: str) -> bool:
        """Whether it takes the place of a line of running text."""
        lost = (gone for line, gone in self._gone if line.kind in ("bullet", "text", "headline"))
        return any(likeness(self._keys(text), self._keys(gone)) >= _SAME_ENTRY for gone in lost)

    def _keys(self, text: str) -> frozenset[str]:
        return _keys(text, self.cv.language)


@lru_cache(maxsize=4096)
def _keys(text: str, language: str) -> frozenset[str]:
    """Dates are compared by their years, as they can be written in so many ways."""
    return gist(without_dates(text), language) | frozenset(YEAR.findall(text))
