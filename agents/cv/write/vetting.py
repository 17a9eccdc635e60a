"""Puts each proposed edit before the guard, and makes the next draft of those that pass."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..assess.score import REVIEWER, Lens, mean_score
from ..changes import Change, Draft, Edit, is_editable
from ..drafting import apply, draft_of
from ..model import Cv, Fact, Finding, Line, Support
from ..verify import check_line, check_text

if TYPE_CHECKING:
    from ...models.small import SmallModels

_STATUS = {"proved": "applied", "unproved": "held", "unfounded": "blocked"}


@dataclass(frozen=True)
class Vetting:
    original: Cv
    supports: Sequence[Support]
    facts: Sequence[Fact] = ()
    models: "SmallModels | None" = None
    lenses: Sequence[Lens] = (REVIEWER,)

    def finding(self, edit: Edit) -> Finding:
        before = self.original.line(edit.line) if edit.kind in ("reword", "cut") else None
        if edit.kind in ("reword", "cut") and not is_editable(before):
            reason = (
                "Names, titles, employers and dates stay as you wrote them." if before else "There is no such line."
            )
            return Finding(line=edit.text, status="unfounded", reason=reason)
        if edit.mechanical or edit.kind in ("move", "cut") or self._is_own_statement(edit):
            return Finding(line=edit.text, status="proved")
        if not edit.text.strip():
            return Finding(line="", status="unfounded", reason="The new line is empty.")
        section = "skills" if edit.kind == "skill" else edit.section
        place = before or Line(id=edit.line, text="", kind="text", section=section, entry=edit.entry)
        return check_line(place.model_copy(update={"text": edit.text}), before, self.original, self.facts, self.models)

    def proves(self, edit: Edit) -> bool:
        return self.finding(edit).status == "proved"

    def vet(self, changes: list[Change], edits: Iterable[Edit]) -> Iterator[Change]:
        """Adds a change to `changes` for each new edit, and yields it. Nothing applied may lower the score."""
        for edit in edits:
            rivals = [change for change in changes if change.slot == edit.slot]
            if any(rival.decided or (rival.text, rival.order) == (edit.text, edit.order) for rival in rivals):
                continue
            finding = self.finding(edit)
            status, reason = _STATUS[finding.status], finding.reason
            if status == "blocked" and edit.kind == "skill" and edit.rests_on:
                status = "held"  # the judge found evidence and the guard disagrees, so the person decides
            if status == "applied" and edit.ask_first:
                status = "held"
                reason = (
                    "Nothing is cut unless you agree."
                    if edit.kind == "cut"
                    else "Only you know if this is fair to say."
                )
            number = 1 + max((int(change.id[1:]) for change in changes), default=0)
            change = Change.model_validate({**dict(edit), "id": f"C{number}", "status": status, "reason": reason})
            if status == "applied":
                change = self._weighed(change, changes)
            changes.append(change)
            yield change

    def finished(self, changes: Sequence[Change]) -> Draft:
        """The whole text is checked once more. A change that only passed on its own is held after all."""
        result = list(changes)
        while held := self._unproved_together(result):
            result = [held.get(change.id, change) for change in result]
        return draft_of(self.original, result)

    def _unproved_together(self, changes: Sequence[Change]) -> dict[str, Change]:
        """Several skills share a line, so a finding holds back only those that it quotes, if it quotes any."""
        unconfirmed = [c for c in changes if not c.decided and not c.mechanical and not self._is_own_statement(c)]
        applied = [change for change in unconfirmed if change.status == "applied" and change.text]
        held: dict[str, Change] = {}
        for finding in check_text(self.original, apply(self.original, unconfirmed).text, self.facts, self.models):
            inside = [change for change in applied if change.text.casefold() in finding.line.casefold()]
            quotes = re.findall("“(.+?)”", finding.reason.casefold())
            named = [c for c in inside if any(q in c.text.casefold() or c.text.casefold() in q for q in quotes)]
            update = {"status": "held", "reason": finding.reason, "gain": 0}
            held |= {change.id: change.model_copy(update=update) for change in named or inside}
        return held

    def _weighed(self, change: Change, changes: list[Change]) -> Change:
        others = [other for other in changes if other.slot != change.slot or other.status != "applied"]
        gain = self._score([*others, change]) - self._score(changes)
        if gain < 0 and not change.mechanical:
            return change.model_copy(update={"status": "held", "reason": "It is true, but fits this advert less well."})
        for index, other in enumerate(changes):
            if other.slot == change.slot and other.status == "applied":
                # Kept, so that it is not proposed again and the person can go back to it.
                changes[index] = other.model_copy(
                    update={"status": "rejected", "reason": "A later change replaced it."}
                )
        return change.model_copy(update={"gain": round(gain, 4)})

    def _score(self, changes: Sequence[Change]) -> float:
        return mean_score(self.original, apply(self.original, changes), self.supports, self.lenses)

    def _is_own_statement(self, edit: Edit) -> bool:
        said = (fact.text.casefold() for fact in self.facts if fact.id == edit.line and not fact.denied)
        return edit.kind == "add" and any(text.endswith(edit.text.casefold()) for text in said)
