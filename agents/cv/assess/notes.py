"""What a reviewer has said of each line. An unchanged line keeps its findings, so the same text scores the same."""

from collections.abc import Sequence
from hashlib import blake2b

from pydantic import Field

from ..model import Cv, Flaw, Line, Record, Support
from .health import check_health, exact_flaws


class Remark(Record):
    """It stands for as long as all of these lines do."""

    flaw: Flaw
    keys: tuple[str, ...] = ()


class Notes(Record):
    """Lines are known here by their words and their place, as a line that comes back may have another id."""

    seen: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    shows: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # the requirements that a line shows plainly
    impression: str = ""

    def unseen(self, draft: Cv) -> list[Line]:
        seen = set(self.seen)
        return [line for line in draft.lines if line.kind not in ("name", "contact") and key_of(line) not in seen]


def key_of(line: Line) -> str:
    return blake2b(f"{line.entry or line.section}|{line.text}".encode(), digest_size=5).hexdigest()


def flaws_of(draft: Cv, notes: Notes, advert: str = "", supports: Sequence[Support] = ()) -> list[Flaw]:
    """The worst first. The health check speaks for whatever no language model has read."""
    if not notes.seen:
        return check_health(draft, advert, supports)
    ids = {key_of(line): line.id for line in draft.lines}
    found = [
        remark.flaw.model_copy(update={"line": ids[remark.keys[0]] if remark.keys else None})
        for remark in notes.remarks
        if all(key in ids for key in remark.keys)
    ]
    said = {(flaw.kind, flaw.line) for flaw in found}
    found += [flaw for flaw in exact_flaws(draft) if (flaw.kind, flaw.line) not in said]
    if unseen := {line.id for line in notes.unseen(draft)}:
        found += [flaw for flaw in check_health(draft, advert, supports) if flaw.line in unseen and flaw not in found]
    return sorted(found, key=lambda flaw: -flaw.weight)
