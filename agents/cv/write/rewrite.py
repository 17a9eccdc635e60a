"""A language model's rewrite of a CV, turned into edits that can each be checked and undone."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, get_args

from ..changes import Edit, fallback_id, is_editable
from ..llm.prompting import bare
from ..model import Cv, Fact, Section
from ..placing import new_heading
from .places import TOP, above_the_first_heading, places_in, section_under
from .reply import Correction, NewLine, Part, Rewrite
from .shares import with_fallbacks

_NEW_SECTIONS = set(get_args(Section)) - {"header", "experience"}


@dataclass
class _Slot:
    """One line of a rewritten place: a line that is kept, or a new one and those that it stands for."""

    id: str
    text: str = ""
    cites: list[str] = field(default_factory=list)
    replaces: list[str] = field(default_factory=list)


def edits_of(
    reply: Rewrite, draft: Cv, original: Cv, facts: Sequence[Fact], number: int, keep: Collection[str] = ()
) -> list[Edit]:
    """Lines in `keep` are the person's own decision. New lines are N`number` and upwards."""
    return with_fallbacks(list(_Editor(draft, original, facts, number, keep).edits(reply)), draft)


class _Editor:
    def __init__(self, draft: Cv, original: Cv, facts: Sequence[Fact], number: int, keep: Collection[str]) -> None:
        self._draft, self._keep = draft, keep
        self._lines = {line.id: line for line in draft.lines}
        self._grounds: dict[str, tuple[str, ...]] = {
            key: (key,) for key in (*(line.id for line in original.lines), *(fact.id for fact in facts))
        }
        self._grounds |= {line.id: line.rests_on for line in draft.lines}
        self._ids = (f"N{n}" for n in count(number))
        self._places = places_in(draft)
        self._opened: dict[str, str] = {}  # the id of a new section's heading, by its kind
        self._divided: dict[str, str] = {}  # the heading of the section that each new heading among the jobs divides

    def edits(self, reply: Rewrite) -> Iterator[Edit]:
        parts = {place: part for part in reply.parts if (place := self._place_of(bare(part.under), part))}
        afresh = {place: part for place, part in parts.items() if part.whole and self._may_go_whole(place)}
        gone = {line.id for place in afresh for line in section_under(self._draft, place)}
        parts = {place: part for place, part in parts.items() if place not in gone and place not in afresh}
        slots = {place: self._slots(place, part) for place, part in parts.items()}
        self._hand_over(slots)
        yield from self._headline(reply.headline)
        for place, part in (parts | afresh).items():
            yield from self._heading(place, part, bool(part.lines))
        for place, part in parts.items():
            yield from self._body(place, part, slots)
        for place, part in afresh.items():
            yield from self._whole(place, part)
        yield from self._corrections([item for item in reply.corrections if bare(item.id) not in gone])
        yield from self._section_order(reply.order)

    def _place_of(self, under: str, part: Part | None = None) -> str | None:
        line = self._lines.get(under)
        if line or under == TOP:
            return line.entry if line and line.kind == "entry" else under if under in self._places else None
        headings = [line.id for line in self._draft.lines if line.kind == "heading" and line.section == under]
        if headings and under != "other":
            return headings[0]
        if part and part.lines and under in _NEW_SECTIONS and under not in self._opened:
            self._opened[under] = next(self._ids)
        return self._opened.get(under)

    def _slots(self, place: str, part: Part) -> list[_Slot]:
        own = {line.id: line for line in self._places.get(place, ())}
        kind = "bullet" if part.bullets else "text"
        slots: dict[str, _Slot] = {}
        for new in part.lines:
            text, cites = _one_line(new.text), self._cited(new)
            first = self._lines.get(cites[0]) if cites else None
            kept = [key for key in cites if key in own and key in self._keep]
            if first and first.id in own and (not text or (text, kind) == (first.text, first.kind)):
                kept = [first.id] if text else [key for key in cites if key in own]
            if kept:
                slots |= {key: _Slot(key) for key in kept}
            elif text := text or (first.text if first and is_editable(first) else ""):
                line_id = next(self._ids)
                slots[line_id] = _Slot(line_id, text, cites, [key for key in cites if key in own])
        for slot in slots.values():
            slot.replaces = [key for key in slot.replaces if key not in slots]
        return list(slots.values())

    def _hand_over(self, slots: dict[str, list[_Slot]]) -> None:
        """A line that its own place has dropped, and another has used, has moved there."""
        every = [(place, slot) for place, some in slots.items() for slot in some]
        used = {key for _, slot in every for key in (slot.id, *slot.replaces)} | set(self._keep)
        for line in (line for place in slots for line in self._places.get(place, ()) if line.id not in used):
            users = [(place, slot) for place, slot in every if line.id in slot.cites]
            in_full = [slot for place, slot in users if self._section(place) != "summary"]
            for slot in [] if line.entry else in_full:
                slot.replaces.append(line.id)

    def _headline(self, new: NewLine | None) -> Iterator[Edit]:
        old = next((line for line in self._draft.lines if line.kind == "headline"), None)
        if new and (text := _one_line(new.text)) and not (old and (old.text == text or old.id in self._keep)):
            slot = _Slot(next(self._ids), text, self._cited(new), [old.id] if old else [])
            yield self._write(slot, role="headline", section="header", why="It says at once what you offer this job.")

    def _heading(self, place: str, part: Part, has_lines: bool) -> Iterator[Edit]:
        text, old = _one_line(part.heading), self._lines.get(place)
        if place in self._opened.values():
            section = self._section(place)
            text = text or new_heading(section, self._draft).text
            yield Edit(kind="write", line=place, text=text, role="heading", section=section, why=part.why)
        elif old and old.kind == "entry" and old.section == "experience" and text:
            above = self._draft.lines[: self._draft.lines.index(old)]
            if above and above[-1].kind != "heading" and (headings := [x for x in above if x.kind == "heading"]):
                self._divided[line := next(self._ids)] = headings[-1].id
                fields: dict[str, Any] = {"role": "heading", "section": old.section, "after": above[-1].id}
                yield Edit(kind="write", line=line, text=text, why="It sets the relevant jobs apart.", **fields)
        elif old and old.kind == "heading" and old.id not in self._keep:
            below = self._draft.lines[self._draft.lines.index(old) + 1 :]
            if not has_lines and (not below or below[0].kind == "heading"):
                yield Edit(kind="cut", line=place, why="Nothing stands under this heading.")
            elif text and text != old.text:
                yield self._write(_Slot(next(self._ids), text, [place], [place]), why="A clearer heading.")

    def _body(self, place: str, part: Part, every: dict[str, list[_Slot]]) -> Iterator[Edit]:
        own, slots = [line.id for line in self._places.get(place, ())], every[place]
        standing = [slot for slot in slots if slot.text]
        for slot in standing:
            slot.replaces.sort(key=lambda key: key not in own)
            after = None if slot.replaces[:1] and slot.replaces[0] in own else self._last_head(place)
            role, runs_on = "bullet" if part.bullets else "text", not part.bullets and self._section(place) == "summary"
            yield self._write(slot, role=role, runs_on=runs_on, after=after, why=part.why)
        used = {key for some in every.values() for slot in some for key in (slot.id, *slot.replaces)}
        for key in (key for key in own if key not in used and key not in self._keep):
            yield Edit(kind="cut", line=key, why=part.why)
        # A replaced line follows its successor, so that it comes back to the right place if it has to.
        order = [key for slot in slots for key in (slot.id, fallback_id(slot.id), *slot.replaces)]
        new = {key for slot in standing for key in (slot.id, fallback_id(slot.id))}
        order = [key for key in dict.fromkeys(order) if key in own or key in new]
        if len(slots) > 1:
            yield Edit(kind="move", line=order[0], order=tuple(order), why="What matters most for this job leads.")

    def _may_go_whole(self, place: str) -> bool:
        """Education and the like, or what is left of a template. Never a job."""
        if place not in self._lines or self._lines[place].kind != "heading":
            return False
        lines = section_under(self._draft, place)
        dated = {entry.id for entry in self._draft.entries if entry.dates}
        jobs = (line for line in lines if line.section == "experience" and line.entry)
        is_a_job = any(line.entry in dated or is_editable(line) for line in jobs)
        return any(line.entry for line in lines) and not is_a_job and not any(x.id in self._keep for x in lines)

    def _whole(self, place: str, part: Part) -> Iterator[Edit]:
        left, after = section_under(self._draft, place), place
        used: set[str] = set()
        for new in part.lines:
            cites = self._cited(new)
            own = [line for line in left if line.id in cites]
            heads = {line.entry for line in own if line.kind == "entry"}
            replaces = [line.id for line in left if line in own or (line.kind == "entry" and line.entry in heads)]
            if text := _one_line(new.text) or " | ".join(line.text for line in own):
                slot = _Slot(next(self._ids), text, [*cites, *replaces], replaces)
                yield self._write(slot, role="bullet" if part.bullets else "text", after=after, why=part.why)
                after = slot.id
                used.update(replaces)
        yield from (Edit(kind="cut", line=line.id, why=part.why) for line in left if line.id not in used)

    def _corrections(self, corrections: Sequence[Correction]) -> Iterator[Edit]:
        for item in corrections:
            old, text = self._lines.get(bare(item.id)), _one_line(item.text)
            if old and old.kind == "entry" and old.id not in self._keep and text and text != old.text:
                same = _words(text) == _words(old.text)
                slot = _Slot(next(self._ids), text, [old.id], [old.id])
                yield self._write(slot, why="This looks like a typo.", mechanical=same, ask_first=not same)

    def _section_order(self, order: Sequence[str]) -> Iterator[Edit]:
        headings = {line.id for line in self._draft.lines if line.kind == "heading"} | set(self._opened.values())
        wanted = [key for key in dict.fromkeys(self._place_of(bare(under)) for under in order) if key in headings]
        with_parts = ((key, *(new for new, old in self._divided.items() if old == key)) for key in wanted if key)
        if len(named := tuple(key for keys in with_parts for key in keys)) > 1:
            yield Edit(kind="move", line=named[0], order=named, why="The sections that matter most come first.")

    def _write(self, slot: _Slot, **fields: Any) -> Edit:
        grounds = tuple(dict.fromkeys(ground for key in slot.cites for ground in self._grounds[key]))
        return Edit(
            kind="write", line=slot.id, text=slot.text, replaces=tuple(slot.replaces), rests_on=grounds, **fields
        )

    def _cited(self, new: NewLine) -> list[str]:
        return [key for key in dict.fromkeys(map(bare, new.sources)) if key in self._grounds]

    def _section(self, place: str) -> Any:
        opened = (kind for kind, heading in self._opened.items() if heading == place)
        return self._lines[place].section if place in self._lines else next(opened, "summary")

    def _last_head(self, place: str) -> str | None:
        """The line that a place's own lines follow."""
        if place == TOP:
            above = above_the_first_heading(self._draft)
            return next((line.id for line in reversed(above) if line not in self._places[TOP]), None)
        heads = [line.id for line in self._draft.lines if line.entry == place and line.kind == "entry"]
        return heads[-1] if heads else place


def _words(text: str) -> list[str]:
    """In order, without capitals, punctuation or repeats."""
    return list(dict.fromkeys(re.findall(r"\w+", text.casefold())))


def _one_line(text: str) -> str:
    return " ".join(text.replace("**", "").split()).removeprefix("- ").removeprefix("• ")
