"""One line's faults, by the kind of line that it is."""

from collections.abc import Iterable, Iterator

from ..model import Finding, Line
from .claims import claim_faults
from .evidence import LABEL, Evidence, split_outside_brackets
from .fixed import contact_faults, entry_faults, heading_faults, headline_faults
from .fluency import fluency_faults, prose_faults
from .lists import label_faults, list_faults, summary_faults
from .reading import Fault

_LONGEST_LINE = 2000
_MOST_REASONS = 3


def finding(text: str, faults: Iterable[Fault]) -> Finding:
    worst_first = sorted(faults, key=lambda fault: fault.status != "unfounded")
    reasons = list(dict.fromkeys(fault.reason for fault in worst_first))[:_MOST_REASONS]
    return Finding(line=text, status=worst_first[0].status if worst_first else "proved", reason=" ".join(reasons))


def line_faults(line: Line, before: Line | None, evidence: Evidence) -> Iterator[Fault]:
    kind = before.kind if before and before.kind in ("name", "contact", "entry") else line.kind
    if before and (before.text, before.entry, before.section) == (line.text, line.entry, line.section):
        return
    if len(line.text) > _LONGEST_LINE:
        yield Fault("unproved", f"The line is too long to check: over {_LONGEST_LINE:,} characters. Split it up.")
    elif kind == "heading":
        yield from heading_faults(line.text, evidence)
    elif kind in ("name", "contact"):
        yield from contact_faults(line.text, evidence)
    elif line.kind == "entry" and not before:
        yield Fault("unfounded", "This job or course is not in your CV.")
    elif before and kind == "entry" and line.entry == before.entry:
        yield from entry_faults(line.text, [before], evidence, others=evidence.cv.entry_title(before.entry))
    elif line.section == "header" and any(
        map(evidence.is_title, parts := split_outside_brackets(line.text, "[|｜•·]"))
    ):
        yield from headline_faults(parts, evidence)
    else:
        yield from _statement_faults(line, before, evidence)


def _statement_faults(line: Line, before: Line | None, evidence: Evidence) -> Iterator[Fault]:
    if line.entry and (label := LABEL.match(line.text)) and not (before and LABEL.match(before.text)):
        yield from label_faults(label[1], (), evidence)
        line = line.model_copy(update={"text": line.text[label.end() :]})
    new = evidence.read(line.text)
    old = evidence.read(before.text) if before else None
    yield from fluency_faults(new, old, evidence.cv.text)
    # A line from another job proves nothing in this one.
    own = before if before and (line.entry is None or before.entry == line.entry) else None
    if own and own.section != line.section and not own.entry:
        own = None
    replaced = [evidence.read(text) for text in evidence.statements(own)] if own else []
    if evidence.is_list(line):
        yield from list_faults(line.text, replaced, evidence)
        return
    if old:
        yield from prose_faults(new, old)
    if line.entry is None:
        yield from summary_faults(line.text, replaced, evidence)
    else:
        yield from claim_faults(new, replaced, line.entry, evidence)
