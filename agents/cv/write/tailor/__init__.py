"""The built-in tailor. It makes the health check's mends, and composes no claim of its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from ...assess.health import Fault, faults
from ...assess.health.sentences import ends_with_abbreviation
from ...changes import Edit, is_editable, tidied
from ...model import Cv, Line, Support

_MOST_PASSES = 10  # one mend can bring another to light, as when a run-on's pieces differ in tense
_MOST_OFFERS = 5


@dataclass
class _Patch:
    """Lines of the draft, and what has become of them."""

    old: list[Line]
    new: list[Line]
    whys: list[str] = field(default_factory=list)


def propose(draft: Cv, supports: Sequence[Support], advert: str, number: int) -> list[Edit]:
    """Edits to the draft as it stands. New lines are N`number` and upwards."""
    patches = [_Patch([line], [line]) for line in draft.lines]
    for _ in range(_MOST_PASSES):
        if not _mend(patches, faults(_cv(draft, patches), advert, supports)):
            break
    numbers = count(number)
    edits = []
    for patch in patches:
        if [(line.text, line.kind) for line in patch.new] != [(line.text, line.kind) for line in patch.old]:
            edits.append(edit := _edit(patch, next(numbers)))
            ids = edit.new_ids if is_editable(patch.old[0]) else edit.replaces
            patch.new = [line.model_copy(update={"id": new}) for line, new in zip(patch.new, ids, strict=False)]
    left = faults(_cv(draft, patches), advert, supports)
    edits += [
        Edit(
            kind="move",
            line=fault.order[0],
            order=fault.order,
            why=fault.why,
            ask_first=not fault.sure,
            mechanical=True,
        )
        for fault in left
        if fault.order
    ]
    return edits + [_edit(patch, next(numbers), ask_first=True) for patch in _offers(left)]


def _cv(draft: Cv, patches: Sequence[_Patch]) -> Cv:
    return draft.model_copy(update={"lines": tuple(line for patch in patches for line in patch.new)})


def _mend(patches: list[_Patch], found: Sequence[Fault]) -> bool:
    """Makes the sure mends, and says whether there were any."""
    by_line: dict[str, list[Fault]] = defaultdict(list)
    for fault in found:
        if fault.sure and (fault.mend is not None or fault.joins or fault.role):
            by_line[fault.line.id].append(fault)
    # Until all else is mended, it is too early to say how most points end.
    if any(fault.kind != "full_stops" for own in by_line.values() for fault in own):
        by_line = {line: [fault for fault in own if fault.kind != "full_stops"] for line, own in by_line.items()}
    last = patches[0] if patches else None
    for patch in patches:
        lines, patch.new = patch.new, []
        for line in lines:
            own = by_line.get(line.id, [])
            join = next((fault for fault in own if fault.joins), None)
            if join and last and last.new and last.new[-1].id == join.joins:
                above = last.new[-1]
                text = above.text if ends_with_abbreviation(above.text) else above.text.removesuffix(".")
                last.new[-1] = above.model_copy(update={"text": f"{text} {line.text}"})
                last.whys.append(join.why)
                if last is not patch:
                    last.old, last.whys, patch.old = last.old + patch.old, last.whys + patch.whys, []
            else:
                target = patch if patch.old or not last else last
                target.new += _mended(line, [fault for fault in own if not fault.joins], target.whys)
                last = target
    return bool(by_line)


def _mended(line: Line, found: Sequence[Fault], whys: list[str]) -> list[Line]:
    if not found:
        return [line]
    taken, chosen = bytearray(len(line.text) + 1), []
    for fault in found:
        start, end = fault.place
        if fault.role:
            line = line.model_copy(update={"kind": fault.role})
            whys.append(fault.why)
        elif not any(taken[start : end + 1]):
            taken[start : end + 1] = b"\1" * (end + 1 - start)
            chosen.append(fault)
    pieces, at = [], 0
    for fault in sorted(chosen, key=lambda fault: fault.place):
        pieces += [line.text[at : fault.place[0]], fault.mend or ""]
        at = fault.place[1]
    whys += [fault.why for fault in chosen]
    text = "".join([*pieces, line.text[at:]])
    update = {"kind": "bullet" if "\n" in text else line.kind, "sources": line.rests_on}
    return [
        line.model_copy(update=update | {"text": piece, "id": f"{line.id}+{index}" if index else line.id})
        for index, piece in enumerate(tidied(text).splitlines())
    ]


def _offers(found: Sequence[Fault]) -> list[_Patch]:
    """The weightiest few. The choice must not depend on where lines stand, or a second round would add to it."""
    by_line: dict[str, list[Fault]] = defaultdict(list)
    for fault in sorted(found, key=lambda fault: (-fault.weight, fault.kind, fault.line.text, fault.line.entry or "")):
        if not fault.sure and fault.mend is not None:
            by_line[fault.line.id].append(fault)
    patches = []
    for own in list(by_line.values())[:_MOST_OFFERS]:
        whys: list[str] = []
        patches.append(_Patch([own[0].line], _mended(own[0].line, own, whys), whys))
    return patches


def _edit(patch: _Patch, number: int, *, ask_first: bool = False) -> Edit:
    first, whys = patch.old[0], list(dict.fromkeys(patch.whys))
    reshaped = [line.kind for line in patch.new] not in ([], [first.kind])
    return Edit(
        kind="write" if patch.new else "cut",
        line=f"N{number}" if patch.new else first.id,
        text="\n".join(line.text for line in patch.new),
        replaces=tuple(line.id for line in patch.old),
        role=patch.new[-1].kind if reshaped else None,
        section=first.section,
        entry=first.entry,
        why=" ".join(whys[:4] if patch.new else whys[-1:]),
        ask_first=ask_first,
        mechanical=True,
    )
