"""Where a new line goes, and how lines, entries and sections trade places."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from .changes import is_editable
from .lang.phrasebook import phrasebook
from .model import Cv, Line, Section


def insert(lines: list[Line], new: Sequence[Line], cv: Cv, *, keep_kind: bool = False, first: bool = False) -> None:
    """At the top of their entry, or else at the end of their section, which is opened if need be."""
    lead = new[0]
    if lead.kind in ("headline", "heading"):
        named = next((index + 1 for index, line in enumerate(lines) if line.kind == "name"), 0)
        place = named if lead.kind == "headline" else _place_for_section(lines, lead.section)
        lines[place:place] = new
        return
    if in_entry := [index for index, line in enumerate(lines) if lead.entry and line.entry == lead.entry]:
        place = next((index for index in in_entry if lines[index].kind == "bullet"), in_entry[-1] + 1)
        update = {"kind": lead.kind if keep_kind else "bullet", "section": lines[in_entry[0]].section}
        lines[place:place] = [line.model_copy(update=update) for line in new]
        return
    start = next((index for index, line in enumerate(lines) if line.section == lead.section), None)
    if start is None:
        place = _place_for_section(lines, lead.section)
        lines[place:place] = [new_heading(lead.section, cv), *new]
        return
    end = next((index for index in range(start, len(lines)) if lines[index].section != lead.section), len(lines))
    top = start + (lines[start].kind == "heading")
    kind = lead.kind if keep_kind else "bullet" if top < end and lines[top].kind == "bullet" else "text"
    place = top if first else end
    lines[place:place] = [line.model_copy(update={"kind": kind, "entry": None}) for line in new]


def reorder(lines: list[Line], order: Sequence[str]) -> list[Line]:
    """Lines only ever trade places inside one job, and entries inside one kind of section."""
    named = [line for line in lines if line.id in order]
    if all(line.kind == "heading" for line in named):
        keys: list[object] = list(accumulate(line.kind == "heading" for line in lines))
    elif all(line.id == line.entry and line.section == named[0].section for line in named):
        keys = [line.entry or line.id for line in lines]
    elif len({(line.section, line.entry) for line in named}) == 1 and all(map(is_editable, named)):
        keys = [line.id for line in lines]
    else:
        return lines
    blocks = [[line for _, line in run] for _, run in groupby(zip(keys, lines, strict=True), lambda pair: pair[0])]
    moved = iter(sorted((block for block in blocks if block[0].id in order), key=lambda b: order.index(b[0].id)))
    return [line for block in blocks for line in (next(moved) if block[0].id in order else block)]


def _place_for_section(lines: list[Line], section: Section) -> int:
    """A new summary, then new skills, open the CV. Anything else closes it."""
    above = {"summary": ("header",), "skills": ("header", "summary")}.get(section)
    starts = (index for index, line in enumerate(lines) if above and line.section not in above)
    place = next(starts, len(lines))
    # Without a heading below it, a new section would swallow what follows.
    return next((index for index in range(place, len(lines)) if lines[index].kind == "heading"), len(lines))


def new_heading(section: Section, cv: Cv) -> Line:
    """In the CV's language, and in capitals if its own headings are."""
    usual = phrasebook(cv.language).headings
    text = usual.get(section, usual["other"])
    existing = [line.text for line in cv.lines if line.kind == "heading"]
    shouted = 2 * sum(map(str.isupper, existing)) >= len(existing)
    return Line(id=f"heading-{section}", text=text.upper() if shouted else text, kind="heading", section=section)
