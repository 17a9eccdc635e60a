"""The CV that a list of changes leads to. A line that is not used gives way to the lines that it came from."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .changes import Change, Draft, is_editable
from .format_1 import apply_format_1
from .model import Cv, Line
from .placing import insert, reorder


def draft_of(cv: Cv, changes: Iterable[Change]) -> Draft:
    changes = tuple(changes)
    return Draft(text=apply(cv, changes).text, changes=changes)


def apply(cv: Cv, changes: Iterable[Change], stored_text: str = "") -> Cv:
    """`stored_text` is the draft's text as a run of format 1 left it."""
    _, visible = every_line(cv, changes, stored_text)
    return cv.model_copy(update={"lines": tuple(_with_links(visible, cv))})


def every_line(cv: Cv, changes: Iterable[Change], stored_text: str = "") -> tuple[list[Line], list[Line]]:
    """All lines ever written, each in its place, and those of them that are in the draft."""
    changes = tuple(changes)
    sheet = _Sheet(cv, apply_format_1(cv, changes, stored_text))
    for change in changes:
        if change.kind == "write":
            sheet.write(change)
        elif change.status == "applied" and change.kind == "cut":
            sheet.hidden.update(change.removes)
        elif change.status == "applied" and change.kind == "move":
            sheet.lines = reorder(sheet.lines, change.order)
    sheet.fall_back(changes)
    return sheet.lines, sheet.visible()


def written(cv: Cv, changes: Sequence[Change], change: Change) -> list[Line]:
    """The lines that a change writes, as they would stand, whether or not it is applied."""
    before = [other for other in changes if other.id != change.id]
    shown = apply(cv, [*before, change.model_copy(update={"status": "applied"})])
    return [line for line in shown.lines if line.id in (*change.new_ids, *change.replaces[:1])]


class _Sheet:
    """Every line ever written keeps a place here, so that later changes can be placed beside it."""

    def __init__(self, cv: Cv, lines: list[Line]) -> None:
        self.cv, self.lines = cv, lines
        self.hidden: set[str] = set()
        self._last_written_for: dict[str, str] = {}
        self._always = {line.id for line in lines if line.kind == "heading"} - _heading_something(lines)

    def write(self, change: Change) -> None:
        by_id = {line.id: line for line in self.lines}
        old = [by_id[line_id] for line_id in change.replaces if line_id in by_id]
        applied = change.status == "applied"
        if len(old) == 1 and not is_editable(old[0]) and change.role in (None, old[0].kind):
            if applied:  # it keeps its id, by which entries and sections are known
                update = {"text": " ".join(change.text.split()), "sources": change.rests_on, "replaces": (old[0].id,)}
                self.lines[self.lines.index(old[0])] = old[0].model_copy(update=update)
            return
        beside = by_id.get(change.after or "") or next(iter(old), None)
        new = _new_lines(change, old, beside)
        if change.fallback:
            new.append(new[0].model_copy(update={"id": change.fallback_id, "text": change.fallback}))
            self.hidden.add(new[-1].id)
        if beside:
            behind = beside.id if change.after else self._last_written_for.get(beside.id, beside.id)
            place = self.lines.index(by_id[behind]) + 1
            self.lines[place:place] = new
            self._last_written_for |= {} if change.after else {beside.id: new[-1].id}
        else:
            insert(self.lines, new, self.cv, keep_kind=change.role is not None)
        if applied:
            self.hidden.update(change.replaces)
            if change.typed:
                self._always.add(change.line)
        elif change.role != "heading":  # a new heading shows for as long as it has lines
            self.hidden.update(change.new_ids)

    def fall_back(self, changes: Sequence[Change]) -> None:
        """Where others have taken the rest of a divided line, the unused share returns in the person's words."""
        applied = [change for change in changes if change.status == "applied"]
        removed = {line for change in applied for line in change.removes}
        for change in changes:
            if change.status == "applied" or not change.fallback or change.fallback_id in removed:
                continue
            if any(other.batch == change.batch and set(other.replaces) & set(change.replaces) for other in applied):
                self.hidden.discard(change.fallback_id)

    def visible(self) -> list[Line]:
        """A heading goes with the last of its lines."""
        lines = [line for line in self.lines if line.id not in self.hidden]
        needed = _heading_something(lines) | self._always
        return [line for line in lines if line.kind != "heading" or line.id in needed]


def _new_lines(change: Change, old: Sequence[Line], beside: Line | None) -> list[Line]:
    section, entry = (beside.section, beside.entry) if beside else (change.section, change.entry)
    if change.role in ("heading", "headline"):
        section, entry = change.section if change.role == "heading" else "header", None
    model = next((line for line in old if (line.section, line.entry) == (section, entry)), None)
    like = model or beside
    first = Line(
        id=change.line,
        text="",
        kind=change.role or (like.kind if like and is_editable(like) else "bullet" if entry else "text"),
        section=section,
        entry=entry,
        runs_on=change.runs_on or bool(model and model.runs_on and change.role != "bullet"),
        anchors=model.anchors if model else (),
        sources=change.rests_on or _distinct(line.rests_on for line in old),
        replaces=_distinct(line.replaces if line.sources else (line.id,) for line in old),
    )
    texts = zip(change.new_ids, change.text.split("\n"), strict=True)
    return [first.model_copy(update={"id": line_id, "text": text}) for line_id, text in texts]


def _distinct(groups: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _heading_something(lines: Sequence[Line]) -> set[str]:
    return {line.id for line, below in pairwise(lines) if line.kind == "heading" and below.kind != "heading"}


def _with_links(lines: list[Line], cv: Cv) -> list[Line]:
    """A link follows its words into whichever new line has them."""
    for source in (line for line in cv.lines if line.links):
        heirs = [index for index, line in enumerate(lines) if source.id in line.replaces and line.id != source.id]
        for link in source.links if heirs else ():
            index = next((index for index in heirs if link.text in lines[index].text), heirs[0])
            lines[index] = lines[index].model_copy(update={"links": (*lines[index].links, link)})
    return lines
