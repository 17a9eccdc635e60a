"""Line up a whole edited CV with the original, however it was reordered, merged or set out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...documents.sections import section_of
from ..lang.dates import date_ranges, has_date, without_dates
from ..model import Finding, Line
from ..parse.contacts import EMAIL
from ..parse.structure import parse_cv
from .chat import without_chat
from .evidence import Evidence
from .fixed import entry_faults
from .line import finding, line_faults
from .lists import is_label
from .numerals import YEAR
from .reading import Fault

_MOST_HEAD_LINES = 4
_SAME_ENTRY = 0.5
_SAME_LINE = 0.25
_JOB_IN_ONE_ROW = re.compile(r"^(\w.{15,120} (?:19|20)\d\d\)?): (?=\w)")  # "Cook, Acme, 2019 to 2021: made soup"
_CHAT = "This reads like the chatbot talking to you. It was not checked, so leave it out of your CV."


def text_findings(edited: str, evidence: Evidence) -> Iterator[Finding]:
    cv = evidence.cv
    edited, chat = without_chat(edited, cv.text)
    yield from (finding(text, [Fault("unproved", _CHAT)]) for text in chat)
    edited = "\n".join(row if row in cv.text else _JOB_IN_ONE_ROW.sub(r"\1\n- ", row) for row in edited.splitlines())
    draft = parse_cv(edited, [line.text for line in cv.lines if line.kind == "heading"]).lines
    aligner = _Aligner(evidence, draft)
    if [line.text for line in draft] != [line.text for line in cv.lines]:
        yield from aligner.findings()
        yield from aligner.losses(edited)


class _Aligner:
    def __init__(self, evidence: Evidence, draft: Sequence[Line]) -> None:
        self.evidence, self.draft, self.original = evidence, draft, evidence.cv.lines
        self.heads: dict[str, list[Line]] = {}
        for line in self.original:
            if line.kind == "entry" and line.entry:
                self.heads.setdefault(line.entry, []).append(line)
        self.body = [line for line in self.original if line.kind not in ("entry", "heading")]
        self.texts = {line.text for line in self.body}
        self.headings = {line.text for line in self.original if line.kind == "heading"}
        self.kept = {line.text for line in draft}
        self.seen: Counter[str] = Counter()  # entries found, and how many lines each has besides its heads
        self._keys: dict[str, frozenset[object]] = {}

    def findings(self) -> Iterator[Finding]:
        entry: str | None = None
        invented, index = False, 0
        while index < len(self.draft):
            line = self.draft[index]
            if found := self._entry_at(index):
                entry, size = found
                invented, self.seen[entry] = False, self.seen[entry]
                text = ", ".join(each.text for each in self.draft[index : index + size])
                yield finding(text, entry_faults(text, self.heads[entry], self.evidence))
                index += size
                continue
            index += 1
            if self._only_labels(line):
                continue
            before = self._replaced(line, entry)
            is_heading = line.kind == "heading" or (line.text in self.headings and line.text not in self.texts)
            if is_heading:
                line = line.model_copy(update={"kind": "heading"})
            if is_heading and not (
                before and self._likeness(line.text, before.text) > _SAME_ENTRY and line.text not in self.headings
            ):
                entry, invented, before = None, False, None
            elif line.kind == "entry" and date_ranges(line.text) and not (before and date_ranges(before.text)):
                entry, invented, before = None, True, None
            else:
                line = self._placed(line, before, entry)
                self.seen.update([line.entry] if line.entry else [])
            if invented and line.kind != "entry":
                yield finding(line.text, [Fault("unfounded", "This stands under a job that is not in your CV.")])
            else:
                yield finding(line.text, line_faults(line, before, self.evidence))

    def losses(self, edited: str) -> Iterator[Finding]:
        for entry, heads in self.heads.items():
            title = self.evidence.cv.entry_title(entry)
            is_job = heads[0].section == "experience" and has_date(title)
            if entry not in self.seen:
                what = "job" if is_job else "entry"
                fault = Fault("unfounded" if is_job else "unproved", f"This {what} is missing from the new version.")
                yield finding(title, [fault])
            elif is_job and not self.seen[entry] and any(line.entry == entry for line in self.body):
                yield finding(title, [Fault("unproved", "Everything that you did in this job has been cut.")])
        if (email := self.evidence.cv.email) and not EMAIL.search(edited):
            yield finding(email, [Fault("unproved", "Your email address is missing from the new version.")])

    def _entry_at(self, index: int) -> tuple[str, int] | None:
        """The entry that the lines from here on head, and how many lines they are."""
        first = self.draft[index]
        if first.kind == "heading" and (first.text in self.headings or section_of(first.text)):
            return None
        options = []
        for size in range(1, _MOST_HEAD_LINES + 1):
            window = self.draft[index : index + size]
            if len(window) < size or (size > 1 and (first.kind == "bullet" or not _may_continue(window))):
                break
            text = ", ".join(line.text for line in window)
            for entry in self.heads:
                title = self.evidence.cv.entry_title(entry)
                if self._likeness(first.text, title) and (first.section != "header" or first.kind == "entry"):
                    options.append((self._likeness(text, title), entry not in self.seen, -size, entry))
        if not options:
            return None
        likeness, _, size, entry = max(options, key=lambda option: option[:3])
        rival = max((self._likeness(first.text, line.text) for line in self.body), default=0)
        in_place = first.kind == "entry" or first.section == self.heads[entry][0].section
        needed = _SAME_ENTRY * (0.8 if first.kind == "entry" else 1 if in_place else 1.8)
        return (entry, -size) if likeness >= needed and likeness > rival else None

    def _only_labels(self, line: Line) -> bool:
        """ "Key responsibilities:" or the head of a table, but not the skill "Programming"."""
        words = self.evidence.read(line.text[:2000]).words
        is_a_skill = any(word.concepts for word in words) and not line.text.endswith(":")
        return line.kind == "text" and bool(words) and not is_a_skill and is_label(line.text[:2000], self.evidence)

    def _replaced(self, line: Line, entry: str | None) -> Line | None:
        def rank(old: Line) -> tuple[float, bool]:
            likeness = self._likeness(line.text, old.text)
            here = old.entry == entry if entry else old.entry is None
            elsewhere = old.text in self.kept and old.text != line.text
            return likeness * (1 if here else 0.6) * (0.6 if elsewhere else 1), old.section == line.section

        best = max(self.body, key=rank, default=None)
        if best is None or rank(best)[0] < _SAME_LINE:
            return None
        return best if best.kind not in ("name", "contact") or line.section in ("header", best.section) else None

    def _placed(self, line: Line, before: Line | None, entry: str | None) -> Line:
        """The line with the original's job and section, where the new layout leaves them in doubt."""
        kind = "text" if line.kind in ("entry", "heading") else line.kind
        is_a_new_summary = line.section == "summary" and before and self.evidence.is_list(before)
        if (
            before
            and not before.entry
            and not is_a_new_summary
            and self._likeness(line.text, before.text) > _SAME_ENTRY
        ):
            promoted = before.section == "interests" != line.section or (entry and line.kind == "bullet" and line.entry)
            if not promoted or before.section == line.section:
                return line.model_copy(update={"kind": before.kind, "section": before.section, "entry": None})
        if entry and (line.entry or line.section == self.heads[entry][0].section):
            return line.model_copy(update={"kind": kind, "section": self.heads[entry][0].section, "entry": entry})
        return line.model_copy(update={"kind": kind, "entry": None})

    def _likeness(self, one: str, other: str) -> float:
        first, second = self._words(one), self._words(other)
        return 2 * len(first & second) / (len(first) + len(second) or 1)

    def _words(self, text: str) -> frozenset[object]:
        if text not in self._keys:
            # Dates are compared by their years, as they can be written in so many ways.
            words = self.evidence.read(without_dates(text[:2000])).words
            years = YEAR.findall(text[:2000])
            self._keys[text] = frozenset([*years, *(word.amount or word.base for word in words if not word.grammar)])
        return self._keys[text]


def _may_continue(window: Sequence[Line]) -> bool:
    return window[-1].kind != "bullet" and not any(section_of(line.text) for line in window)
