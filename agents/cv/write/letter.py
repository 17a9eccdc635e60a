"""A cover letter from the CV's best evidence: an outline, or sentences from a language model that pass the guard."""

import re
from collections.abc import Mapping, Sequence

from ..assess.score import weight
from ..changes import is_editable
from ..lang.phrasebook import PAST_TENSE, phrasebook
from ..model import Cv, Fact, Line, Support

_MOST_LINES = 5


def best_evidence(cv: Cv, supports: Sequence[Support], facts: Sequence[Fact] = ()) -> list[tuple[Line, Support]]:
    """The strongest line for each of the weightiest requirements that are met, in the CV's order."""
    stated = [Line(id=fact.id, text=fact.text, kind="bullet", section="experience", entry=fact.entry) for fact in facts]
    lines = {line.id: line for line in (*cv.lines, *stated) if is_editable(line) and line.section == "experience"}
    chosen: dict[str, Support] = {}
    for support in sorted(supports, key=lambda support: (-weight(support.requirement), not support.certain)):
        line_id = next((line_id for line_id in support.evidence if line_id in lines), None)
        if support.verdict == "met" and line_id and len(chosen) < _MOST_LINES:
            chosen.setdefault(line_id, support)
    return [(line, chosen[line_id]) for line_id, line in lines.items() if line_id in chosen]


def outline(cv: Cv, job: str, evidence: Sequence[tuple[Line, Support]]) -> str:
    points = [f"- {support.requirement.text.rstrip('.。')}: {line.text}" for line, support in evidence]
    return _framed(cv, job, ["\n".join(points)])


def letter(cv: Cv, job: str, evidence: Sequence[tuple[Line, Support]], sentences: Mapping[str, str]) -> str:
    """One paragraph a job. A line without a sentence stands in the CV's own words."""
    paragraphs: dict[str | None, list[str]] = {}
    for line, _ in evidence:
        paragraphs.setdefault(line.entry, []).append(sentences.get(line.id) or _in_first_person(line.text, cv.language))
    words = phrasebook(cv.language)
    texts = []
    for entry, said in paragraphs.items():
        title = job_title_of(cv, entry) if entry else None
        lead = words.at_job.format(entry=title) if title else ""
        texts.append(" ".join([lead.replace(":", ",") if said[0].startswith("I ") else lead, *said]).strip())
    return _framed(cv, job, texts)


def _in_first_person(text: str, language: str) -> str:
    return f"I {text[0].lower()}{text[1:]}" if language == "en" and re.match(PAST_TENSE, text.lower()) else text


def _framed(cv: Cv, job: str, body: Sequence[str]) -> str:
    words = phrasebook(cv.language)
    return (
        "\n\n".join([words.greeting, words.opening.format(job=job), *body, f"{words.closing}\n{cv.name or ''}"]) + "\n"
    )


def job_title_of(cv: Cv, entry: str | None) -> str:
    return next((item.title for item in cv.entries if item.id == entry), "")
