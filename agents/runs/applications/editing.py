"""The person's own changes to a finished CV. Each is stored with the run, and the lasting ones in the master CV."""

from typing import Literal

from pydantic import BaseModel

from ...cv.changes import is_editable
from ...cv.edit import actions
from ...cv.edit.actions import Revision
from ...cv.edit.corrections import Correction, added_lines, correction_of
from ...cv.edit.sheet import OUT_OF_DATE, Sheet
from ...cv.model import Line
from ...documents.writers.templates import DEFAULT_TEMPLATE
from ...errors import InputError
from ..service import Runs
from .cv_run import CvRun


class Action(BaseModel):
    """What an editor asks for. `reword` retypes a suggestion, and `section` adds one under `heading`."""

    do: Literal["accept", "reject", "retype", "reword", "add", "section", "remove", "up", "down", "under", "undo"]
    line: str = ""
    changes: list[str] = []
    text: str = ""
    heading: str = ""
    place: str = ""
    lasting: bool = False  # for the master CV too


def edit(runs: Runs, run_id: str, run: CvRun, action: Action) -> CvRun:
    """The person's own typing is checked and flagged, but never refused."""
    return record(runs, run_id, run, None if action.do == "undo" else revision_for(run, action))


def revision_for(run: CvRun, action: Action) -> Revision:
    revision = _revision(run.sheet, action, run)
    if action.lasting and revision.changes and (correction := _correction(run, action, revision.changes[0].text)):
        return revision.model_copy(update={"lasting": {revision.changes[0].id: correction}})
    return revision


def fit_pages(
    runs: Runs, run_id: str, run: CvRun, pages: int | None, *, template: str = DEFAULT_TEMPLATE, paper: str = "a4"
) -> tuple[CvRun, str]:
    """Also says what was done. A line that the person has typed or put back is never cut; None lifts the limit."""
    from ...cv.export.fitting import cuts_to_fit

    old = [change.id for change in run.changes if change.to_fit and change.status == "applied"]
    revision = Revision(dropped=tuple(old), pages=pages or 0)
    if pages is None:
        return record(runs, run_id, run, revision), "There is no page limit now, and no line is cut for one."
    whole = run.revised(revision)
    keep = {key for c in whole.changes if c.typed and c.status == "applied" for key in c.new_ids}
    keep |= {c.line for c in whole.changes if c.kind == "cut" and c.decided and c.status == "rejected"}
    try:
        fit = cuts_to_fit(whole.final, pages, run.supports, keep=keep, template=template, paper=paper)
    except InputError as error:  # such as a missing font, which must not cost the other formats
        return run, f"No line was cut, as the pages could not be counted. {error}"
    cuts = actions.own(whole.sheet, *fit.cuts, to_fit=True).changes
    return record(runs, run_id, run, revision.model_copy(update={"changes": cuts})), fit.message


def record(runs: Runs, run_id: str, run: CvRun, revision: Revision | None) -> CvRun:
    """None takes the last one back. Returns the run as it then is."""
    now = CvRun(runs.view(run_id, run.view))
    if now.view.active or now.changes != run.changes:
        raise InputError(OUT_OF_DATE)
    if revision is None:
        runs.annotate(run_id, "undo", {})
    elif revision != Revision():
        runs.annotate(run_id, "revision", revision.model_dump(exclude_defaults=True))
    after = CvRun(runs.view(run_id, run.view))
    if _update_master(runs, run, after):
        runs.annotate(run_id, "master", runs.remembered(run.cv_text))  # so that an export of this run has it
    return CvRun(runs.view(run_id, after.view))


def can_last(run: CvRun, line: Line) -> bool:
    """Whether a change to it has one place in the master CV. A line that was merged or split has not."""
    return _correcting(run, line, "") is not None


def _revision(sheet: Sheet, action: Action, run: CvRun) -> Revision:
    match action.do:
        case "retype":
            return actions.retype(sheet, action.line, action.text, run.facts)
        case "reword":
            return actions.retype_suggestion(sheet, action.line, action.text, run.facts)
        case "add":
            return actions.add_below(sheet, action.line, action.text, run.facts)
        case "section":
            return actions.add_section(sheet, action.heading, action.text, run.facts)
        case "remove":
            return actions.remove(sheet, action.line)
        case "up" | "down":
            return actions.move(sheet, action.line, action.do == "up")
        case "under":
            return actions.move_under(sheet, action.line, action.place, run.facts)
    return actions.decide(sheet, action.changes, action.do == "accept")


def _correction(run: CvRun, action: Action, text: str) -> Correction | None:
    line, text = run.sheet.line(action.line), " ".join(text.split())
    if action.do != "add":
        return _correcting(run, line, text) if action.do == "retype" or is_editable(line) else None
    above, kind = actions.place_below(run.sheet, line)
    beside = [old for old in run.uploaded.lines if (old.section, old.entry) == (above.section, above.entry)]
    same = [old for old in beside if old.id in (above.id, *above.replaces)]
    return correction_of(run.uploaded, (same or beside)[-1], text, kind) if beside else None


def _correcting(run: CvRun, line: Line, text: str) -> Correction | None:
    origin = run.sheet.origin(line)
    if old := run.uploaded.line(origin or ""):
        return correction_of(run.uploaded, old, text) if old.entry == line.entry else None
    added = {key: item for key, (_, item) in added_lines(run.uploaded, run.first_corrections).items()}
    added |= {change.line: run.lasting[change.id] for change in run.changes if change.id in run.lasting}
    return added[origin].model_copy(update={"text": text}) if origin in added else None


def _update_master(runs: Runs, before: CvRun, after: CvRun) -> bool:
    """Only by what this step has changed: other runs write to the master CV too."""
    old, new = ({it.id: it for it in (*run.first_corrections, *run.lasting.values())} for run in (before, after))
    for key in old.keys() - new.keys():
        runs.delete_correction(after.cv_text, key)
    for item in (item for item in new.values() if item != old.get(item.id)):
        runs.save_correction(after.cv_text, item)
    for key in {fact.id for fact in before.facts} - {fact.id for fact in after.facts}:
        runs.delete_fact(after.cv_text, key)
    for fact in (fact for fact in after.facts if fact not in before.facts):
        runs.save_fact(after.cv_text, fact)
    return old != new or before.facts != after.facts
