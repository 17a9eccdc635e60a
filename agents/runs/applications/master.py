"""The master CV: a saved CV with every lasting correction and answer in its place."""

from dataclasses import dataclass
from functools import cached_property

from ...cv.advert import make_requirement
from ...cv.assess.questions import answer_as_fact, fact_as_edit
from ...cv.changes import Change, Edit, tidied
from ...cv.drafting import apply
from ...cv.edit.actions import LONGEST_TEXT, place_below
from ...cv.edit.corrections import Correction, correction_of, located
from ...cv.edit.sheet import OUT_OF_DATE, Sheet, with_heads_read
from ...cv.model import Cv, Fact, Line
from ...errors import InputError
from ..service import Runs
from .editing import Action


@dataclass(frozen=True)
class Master:
    text: str
    uploaded: Cv
    facts: list[Fact]
    corrections: list[Correction]

    @classmethod
    def of(cls, runs: Runs, cv_text: str) -> "Master":
        return cls(cv_text, runs.parsed_cv(cv_text), runs.facts(cv_text), runs.corrections(cv_text))

    @cached_property
    def told(self) -> dict[str, tuple[Edit, Correction | Fact]]:
        """By the id of the change that shows it."""
        found: list[tuple[Edit, Correction | Fact]] = []
        last_added: dict[str, str] = {}
        for line, item in located(self.uploaded, self.corrections):
            if item.adds and item.text:
                above, last_added[line.id] = last_added.get(line.id, line.id), item.id
                found.append((Edit(kind="write", line=item.id, text=item.text, after=above, role=item.adds), item))
            elif item.text:
                edit = Edit(kind="write", line=item.id, text=item.text, replaces=(line.id,), rests_on=(line.id,))
                found.append((edit, item))
            elif not item.adds:
                found.append((Edit(kind="cut", line=line.id, why="You removed this."), item))
        for fact in (fact for fact in self.facts if not fact.denied and not fact.shown_by):
            why = f"Your answer on: {fact.requirement}" if fact.requirement else "You told us this."
            edit = fact_as_edit(fact, make_requirement("", fact.requirement or fact.text))
            found.append((edit.model_copy(update={"why": why, "rests_on": ()}), fact))
        return {f"C{number}": pair for number, pair in enumerate(found, 1)}

    @cached_property
    def sheet(self) -> Sheet:
        made = (
            Change(**dict(edit), id=key, status="applied", typed=True, decided=True)
            for key, (edit, _) in self.told.items()
        )
        return Sheet(self.uploaded, made)

    @property
    def final(self) -> Cv:
        return with_heads_read(apply(self.uploaded, self.sheet.changes), self.uploaded)

    @property
    def other_answers(self) -> list[Fact]:
        """Those that are no line: each no, and each line that was picked as evidence."""
        return [fact for fact in self.facts if fact.denied or fact.shown_by]


def edit_master(runs: Runs, master: Master, action: Action) -> None:
    if action.do == "reject":
        for key in action.changes:
            _forget(runs, master, master.told[key][1] if key in master.told else None)
        return
    line, text = master.sheet.line(action.line), " ".join(tidied(action.text).split())
    if action.do != "remove" and not 0 < len(text) <= LONGEST_TEXT:
        raise InputError(f"Type one line of up to {LONGEST_TEXT:,} characters. To take a line out, use Remove.")
    item = next((item for edit, item in master.told.values() if edit.kind == "write" and edit.line == line.id), None)
    if action.do == "add":
        above, kind = place_below(master.sheet, line)
        runs.save_correction(master.text, correction_of(master.uploaded, _anchor(master, above), text, kind))
    elif item is None:
        runs.save_correction(master.text, correction_of(master.uploaded, _anchor(master, line), text))
    elif not text and (isinstance(item, Fact) or item.adds):
        _forget(runs, master, item)
    elif isinstance(item, Fact):
        said = answer_as_fact(item.requirement, text).text
        runs.save_fact(master.text, item.model_copy(update={"text": said, "said": ""}))
    else:
        runs.save_correction(master.text, item.model_copy(update={"text": text}))


def _anchor(master: Master, line: Line) -> Line:
    """The uploaded line that is this one, or else the nearest above it."""
    ids = [other.id for other in master.sheet.lines]
    above = filter(None, map(master.uploaded.line, reversed(ids[: ids.index(line.id) + 1])))
    return next(above, master.uploaded.lines[0])


def _forget(runs: Runs, master: Master, item: Correction | Fact | None) -> None:
    if item is None:
        raise InputError(OUT_OF_DATE)
    (runs.delete_fact if isinstance(item, Fact) else runs.delete_correction)(master.text, item.id)
