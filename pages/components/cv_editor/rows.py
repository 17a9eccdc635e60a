"""What the editor is sent for each line: its words, its story and its buttons."""

from collections.abc import Callable
from typing import Any

from agents.cv.changes import Change, is_editable
from agents.cv.describe import shortened
from agents.cv.edit.marking import Row, earlier_versions
from agents.cv.edit.sheet import Sheet
from agents.cv.model import Line
from agents.runs.views.word_diff import new_words

Data = dict[str, Any]
_LABELS = {
    "same": "As in your CV",
    "typed": "Your own words",
    "cut": "Cut",
    "held": "Waiting for your yes",
    "blocked": "Blocked as untrue",
    "unused": "Not used",
    "empty": "Nothing is left under this heading",
}


def row_data(sheet: Sheet, row: Row, can_last: Callable[[Line], bool]) -> Data:
    line, own = row.line, row.changes[0] if row.changes and row.state != "same" else None
    peers = sheet.peers(line) if row.prints else [line]
    compared = " ".join(row.was) if row.state != "same" and row.state != "cut" else line.text
    return {
        "key": line.id,
        "kind": line.kind,
        "opens": line.id == line.entry,
        "state": row.state,
        "prints": row.prints,
        "text": line.text,
        "pieces": new_words(compared, line.text),
        "label": _LABELS.get(row.state) or ("Reworded" if row.was else "New line"),
        "kept": bool(own and own.decided and row.state == "changed"),
        "was": row.was if row.was != [line.text] else [],
        "sources": row.sources,
        "advice": row.advice,
        "why": own.why if own else "",
        "reason": _reason(own),
        "buttons": _buttons(sheet, own) if own else [],
        "notes": _notes([change for change in row.changes if change is not own]),
        "waits": [change.id for change in row.changes if change.status == "held"],
        "up": line != peers[0],
        "down": line != peers[-1],
        "body": is_editable(line) and line.kind != "headline",
        "whole": "section" if line.kind == "heading" else "entry" if line.id == line.entry else "",
        "canLast": row.prints and can_last(line),
        "addsLast": line.section != "summary",
        "tailored": line.section == "summary" or line.kind in ("headline", "heading") or row.state == "changed",
    }


def places(sheet: Sheet) -> list[tuple[str, str]]:
    """Where a line can be moved to."""
    heads = (line for line in sheet.visible if line.kind == "heading" or line.id == line.entry)
    return [(line.id, shortened(line.text, 60)) for line in heads]


def _reason(change: Change | None) -> str:
    if not change or not change.reason:
        return ""
    if change.status != "applied":
        return change.reason
    return f"Kept, because you {'wrote' if change.typed else 'chose'} it. Be sure that it is true: {change.reason}"


def _button(label: str, do: str, *changes: Change, main: bool = False) -> Data:
    return {"label": label, "do": do, "changes": [change.id for change in changes], "main": main}


def _buttons(sheet: Sheet, change: Change) -> list[Data]:
    if change.status == "held":
        return [_button("Use it", "accept", change, main=True), _button("Leave it out", "reject", change)]
    if change.status != "applied":
        return [_button("It is true: use it" if change.status == "blocked" else "Use it", "accept", change)]
    if change.kind == "cut":
        return [_button("Put it back", "reject", change, main=True)]
    earlier = earlier_versions(sheet, change)
    return [
        *[_button("Keep", "accept", change, main=True)] * (not change.decided),
        _button("Undo", "reject", change),
        *[_button("Back to my original", "reject", change, *earlier)] * any(old.replaces for old in earlier),
    ]


def _notes(changes: list[Change]) -> list[Data]:
    """Of changes that have no row of their own. Several rounds may each have reordered a job."""
    orders = [change for change in changes if change.status == "applied"]
    notes = [_offer(change) for change in changes if change not in orders]
    if orders:
        buttons = [_button("Undo the order", "reject", *orders)]
        notes.append({"title": "Put in a new order", "text": "", "why": orders[-1].why, "buttons": buttons})
    return notes


def _offer(change: Change) -> Data:
    what = {"move": "a new order", "cut": "cutting this line"}.get(change.kind, "this wording")
    if change.status == "held":
        yes = "Cut it" if change.kind == "cut" else "Use it"
        title = f"Waiting for your yes to {what}"
        buttons = [_button(yes, "accept", change, main=True), _button("Leave it as it is", "reject", change)]
    else:
        title, buttons = f"You turned down {what}", [_button("Do it after all", "accept", change)]
    why = " ".join(filter(None, (change.why, change.reason)))
    return {"title": title, "text": change.text, "why": why, "buttons": buttons}
