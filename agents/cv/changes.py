"""Typed edits, and the CV that they lead to. Each is relative to the original, so any can be undone alone."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from .model import Cv, Line, Record, Section
from .phrasebook import phrasebook
from .vocabulary import find_terms, is_named

SUMMARY_LINE = "summary"
SKILLS_LINE = "skills"
_PLAIN_LIST = re.compile(
    r"(?!.*[:：|\t])(?![^,]*\b(?:of|in|with|mit)\b)[^,，、(]{1,30}(?:\([^()]*\))?(?P<separator>, |[，、])"
)


class Edit(Record):
    """`line` is what it acts on: a line's id, a new line's id, a skill's name, or the first line of a reordering."""

    kind: Literal["reword", "move", "add", "skill", "cut"]
    line: str
    text: str = ""
    order: tuple[str, ...] = ()  # for a move: the lines in their new order
    section: Section = "other"  # for an addition
    entry: str | None = None
    why: str = ""
    rests_on: tuple[str, ...] = ()  # ids of lines and facts
    serves: tuple[str, ...] = ()  # ids of requirements
    ask_first: bool = False

    @property
    def slot(self) -> str:
        """Two edits with one slot are alternatives."""
        return f"{self.kind}:{self.line}"


class Change(Edit):
    """An edit with the guard's verdict, and perhaps the person's."""

    id: str
    status: Literal["applied", "held", "blocked", "rejected"]
    reason: str = ""  # why it is held or blocked, or a warning about the person's own typing
    gain: float = 0.0
    decided: bool = False  # by the person, so the tailor leaves its slot alone
    typed: bool = False


class Draft(Record):
    text: str
    changes: tuple[Change, ...] = ()


class Choice(Record):
    action: Literal["accept", "reject", "retype"]
    text: str = ""
    warning: str = ""


def with_choices(changes: Iterable[Change], choices: Mapping[str, Choice]) -> tuple[Change, ...]:
    """A blocked change cannot be accepted, but the person may type what they like in its place."""
    result = {change.id: change for change in changes}
    for change_id, choice in choices.items():
        change = result.get(change_id)
        if change is None or (change.status == "blocked" and choice.action != "retype"):
            continue
        update: dict[str, object] = {"decided": True, "status": "rejected" if choice.action == "reject" else "applied"}
        if choice.action == "retype":
            update |= {"text": " ".join(choice.text.split()), "typed": True, "reason": choice.warning}
        if update["status"] == "applied":
            for rival in [c for c in result.values() if c.slot == change.slot and c.status == "applied"]:
                result[rival.id] = rival.model_copy(update={"status": "rejected"})
        result[change_id] = change.model_copy(update=update)
    return tuple(result.values())


def is_editable(line: Line | None) -> bool:
    """Names, contact details, headings, titles, employers and dates are never edited."""
    return line is not None and line.kind in ("bullet", "text")


def draft_of(cv: Cv, changes: Iterable[Change]) -> Draft:
    changes = tuple(changes)
    return Draft(text=apply(cv, changes).text, changes=changes)


def apply(cv: Cv, changes: Iterable[Change]) -> Cv:
    edits = [change for change in changes if change.status == "applied"]
    reworded = {edit.line: edit.text for edit in edits if edit.kind == "reword" and edit.text}
    cut = {edit.line for edit in edits if edit.kind == "cut"}
    lines = list(cv.lines)
    for edit in edits:
        if edit.kind == "move":
            _reorder(lines, edit.order)
    lines = [
        line.model_copy(update={"text": reworded[line.id]}) if line.id in reworded and is_editable(line) else line
        for line in lines
        if line.id not in cut or not is_editable(line)
    ]
    for edit in {edit.line: edit for edit in edits if edit.kind == "add" and edit.text}.values():
        _insert(lines, Line(id=edit.line, text=edit.text, kind="text", section=edit.section, entry=edit.entry), cv)
    if skills := [edit.text for edit in edits if edit.kind == "skill" and edit.text]:
        _add_skills(lines, skills, cv)
    return cv.model_copy(update={"lines": tuple(lines)})


def _add_skills(lines: list[Line], skills: list[str], cv: Cv) -> None:
    """They join the front of a plain list. Beside labelled or graded lists they get a labelled line."""
    words = phrasebook(cv.language)
    listed = words.separator.join(dict.fromkeys(skills))
    opening = listed[0].upper() + listed[1:] if listed.split()[0].islower() else listed
    first = next((line for line in lines if line.section == "skills" and line.kind != "heading"), None)
    if first and is_editable(first) and (plain := _PLAIN_LIST.match(first.text)):
        text = opening + plain["separator"] + mid_list(first.text, cv.language)
        lines[lines.index(first)] = first.model_copy(update={"text": text})
    else:
        text = words.skills_label + listed if first else opening
        _insert(lines, Line(id=SKILLS_LINE, text=text, kind="text", section="skills"), cv)


def mid_list(text: str, language: str) -> str:
    """Without a capital that only opened the line."""
    everyday = any(term.start == 0 and not is_named(term.concept) for term in find_terms(text, language))
    lower = language == "en" and everyday and re.match(r"[A-Z][a-z]+[a-z -]*,(?:.*,)? [a-z]", text)
    return text[0].lower() + text[1:] if lower else text


def _reorder(lines: list[Line], order: tuple[str, ...]) -> None:
    places = [index for index, line in enumerate(lines) if line.id in order and is_editable(line)]
    # Lines only ever trade places inside one job.
    if len({(lines[index].section, lines[index].entry) for index in places}) == 1:
        moved = sorted((lines[index] for index in places), key=lambda line: order.index(line.id))
        for index, line in zip(places, moved, strict=True):
            lines[index] = line


def _insert(lines: list[Line], new: Line, cv: Cv) -> None:
    in_entry = [index for index, line in enumerate(lines) if new.entry and line.entry == new.entry]
    if in_entry:
        bullets = [index for index in in_entry if lines[index].kind == "bullet"]
        update = {"kind": "bullet", "section": lines[in_entry[0]].section}
        lines.insert(bullets[0] if bullets else in_entry[-1] + 1, new.model_copy(update=update))
        return
    start = next((index for index, line in enumerate(lines) if line.section == new.section), None)
    if start is None:
        place = _place_for_section(lines, new.section)
        lines[place:place] = [_heading(new.section, cv), new]
        return
    end = next((index for index in range(start, len(lines)) if lines[index].section != new.section), len(lines))
    first = start + (lines[start].kind == "heading")
    kind = "bullet" if first < end and lines[first].kind == "bullet" else "text"
    lines.insert(first if new.id == SKILLS_LINE else end, new.model_copy(update={"kind": kind, "entry": None}))


def _place_for_section(lines: list[Line], section: Section) -> int:
    """A new summary, then new skills, open the CV. Anything else closes it."""
    above = {"summary": ("header",), "skills": ("header", "summary")}.get(section)
    starts = (index for index, line in enumerate(lines) if above and line.section not in above)
    place = next(starts, len(lines))
    # Without a heading below it, a new section would swallow what follows.
    return next((index for index in range(place, len(lines)) if lines[index].kind == "heading"), len(lines))


def _heading(section: Section, cv: Cv) -> Line:
    text = phrasebook(cv.language).headings[section]
    existing = [line.text for line in cv.lines if line.kind == "heading"]
    shouted = 2 * sum(map(str.isupper, existing)) >= len(existing)
    return Line(id=f"heading-{section}", text=text.upper() if shouted else text, kind="heading", section=section)
