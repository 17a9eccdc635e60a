"""Flaws as a person is shown them: one finding for each kind, the costliest first."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...model import Flaw
from ..writing import writing_score

_TITLES = {
    "broken_line": "Sentences cut in two",
    "buried_licence": "A licence that is hard to find",
    "buried_result": "Results that are hard to find",
    "contacts": "No way to reach you",
    "doubled_word": "Doubled words",
    "empty_heading": "Empty headings",
    "first_person": "“I” and “my” in duties",
    "keyword_dump": "A padded list of keywords",
    "objective": "Your objective",
    "repeat": "Said twice",
    "run_on": "Points that run together",
    "same_duty": "The same duty under two jobs",
    "tense": "Mixed tenses",
    "weak_opening": "Weak openings",
}


@dataclass(frozen=True)
class Finding:
    title: str
    flaws: list[Flaw]  # of one kind, worst first


def findings(flaws: Iterable[Flaw]) -> list[Finding]:
    by_kind: dict[str, list[Flaw]] = {}
    for flaw in flaws:
        by_kind.setdefault(flaw.kind, []).append(flaw)
    ranked = sorted(by_kind.items(), key=lambda pair: (-max(flaw.weight for flaw in pair[1]), writing_score(pair[1])))
    return [Finding(_TITLES.get(kind, kind.replace("_", " ").capitalize()), own) for kind, own in ranked]
