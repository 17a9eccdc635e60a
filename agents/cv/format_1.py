"""The kinds of change that only runs of format 1 hold. They give the text that they gave then."""

import re
from collections.abc import Sequence

from .changes import Change, is_editable
from .lang.phrasebook import phrasebook
from .model import Cv, Line
from .placing import insert

_PLAIN_LIST = re.compile(
    r"(?!.*[:：|\t])(?![^,]*\b(?:of|in|with|mit)\b)[^,，、(]{1,30}(?:\([^()]*\))?(?P<separator>, |[，、])"
)


def apply_format_1(cv: Cv, changes: Sequence[Change], stored_text: str) -> list[Line]:
    edits = [change for change in changes if change.status == "applied" and change.text]
    reworded = {edit.line: edit.text for edit in edits if edit.kind == "reword"}
    lines = [
        _saying(line, reworded[line.id]) if line.id in reworded and is_editable(line) else line for line in cv.lines
    ]
    for edit in {edit.line: edit for edit in edits if edit.kind == "add"}.values():
        new = Line(id=edit.line, text=edit.text, kind="text", section=edit.section, entry=edit.entry)
        insert(lines, [new.model_copy(update={"sources": edit.rests_on})], cv)
    if skills := [edit.text for edit in edits if edit.kind == "skill"]:
        _add_skills(lines, skills, cv, stored_text)
    return lines


def _saying(line: Line, text: str) -> Line:
    return line.model_copy(update={"text": text, "sources": line.rests_on, "replaces": (line.id,)})


def _add_skills(lines: list[Line], skills: list[str], cv: Cv, stored_text: str) -> None:
    """They join the front of a plain list. Beside labelled or graded lists they get a labelled line."""
    words = phrasebook(cv.language)
    listed = words.separator.join(dict.fromkeys(skills))
    opening = listed[0].upper() + listed[1:] if listed.split()[0].islower() else listed
    first = next((line for line in lines if line.section == "skills" and line.kind != "heading"), None)
    if first and is_editable(first) and (plain := _PLAIN_LIST.match(first.text)):
        lowered = plain["separator"] + first.text[0].lower() + first.text[1:]
        rest = lowered if lowered in stored_text else plain["separator"] + first.text
        lines[lines.index(first)] = _saying(first, opening + rest)
    else:
        text = words.skills_label + listed if first else opening
        insert(lines, [Line(id="skills", text=text, kind="text", section="skills")], cv, first=True)
