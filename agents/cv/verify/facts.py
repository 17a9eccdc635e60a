"""What code can be certain of. No model overrules it, so anything less than certain is left to the check of meaning."""

from collections.abc import Iterable
from itertools import chain

from ..model import Finding, Line
from .basis import Basis
from .figures import figure_faults
from .heads import contact_faults, head_faults
from .names import name_faults

_MOST_REASONS = 3


def fact_finding(line: Line, basis: Basis) -> Finding:
    if line.kind in ("name", "contact"):
        return finding(line.text, contact_faults(line.text, basis))
    if line.kind == "entry":
        heads = [old for old in basis.cited(line) if old.kind == "entry"]
        faults = head_faults(line.text, heads, basis) if heads else ["This job or course is not in your CV."]
        return finding(line.text, faults)
    return finding(line.text, chain(figure_faults(line, basis), name_faults(line, basis)))


def finding(text: str, faults: Iterable[str]) -> Finding:
    reasons = list(dict.fromkeys(faults))[:_MOST_REASONS]
    return Finding(line=text, status="unfounded" if reasons else "proved", reason=" ".join(reasons))
