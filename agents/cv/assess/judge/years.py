"""Years of experience, counted from the dates of the jobs that show the thing asked for."""

import re

from ...lang.dates import date_ranges, years_covered
from .levels import years_in
from .passages import Evidence, Passage
from .question import Question
from .ruling import Ruling

_SLACK = 1 / 12  # dates on a CV are only good to the month
_JUNIOR = re.compile(
    r"(?i)\b(?:student|trainee|apprentice|intern|assistant|praktik\w+|auszubildende\w*|ausbildung)\b|实习|助理"
)


def count_years(question: Question, evidence: Evidence, shown: list[Passage], otherwise: Ruling) -> Ruling:
    """`shown` holds the passages that bear out the subject; `otherwise` is the verdict on the subject alone."""
    needed, text = question.years or 0, question.requirement.text
    for passage in shown:
        stated = (
            years_in(passage.text) if passage.is_fact or passage.section in ("summary", "skills", "header") else None
        )
        if stated and stated >= needed:
            return Ruling("met", f"You state {_in_words(stated)} of this.", (passage.id,), weight=1)
    if question.wants_title and any(passage.is_title for passage in shown):
        names = [part.concept or part.text for need in question.demand.needs for one in need for part in one.parts]
        asks_junior = _JUNIOR.search(" ".join([text, *names]))
        shown = [p for p in shown if p.is_title and (asks_junior or not _JUNIOR.search(p.text))]
    jobs = {p.job.id: p.job for p in shown if p.job and p.job.section == "experience"}
    dated = {name: periods for name, job in jobs.items() if (periods := date_ranges(job.text))}
    years = years_covered(period for periods in dated.values() for period in periods)
    cited = tuple(dict.fromkeys([*(next(p.id for p in shown if p.entry == name) for name in dated)]))
    if dated and years + _SLACK >= needed:
        return Ruling(
            "met", f"Your jobs show about {_in_words(years)} of this.", cited, otherwise.certain, otherwise.wordings
        )
    if dated:
        return Ruling(
            "partial", f"Your jobs show about {_in_words(years)} of the {_in_words(needed)} asked for.", cited
        )
    if otherwise.verdict == "met":
        return Ruling("partial", "Your CV shows this, but not for how long.", otherwise.evidence)
    return otherwise


def _in_words(years: float) -> str:
    count, unit = (round(years * 12), "month") if years < 1 else (int(years * 2 + 0.2) / 2, "year")
    return f"{count:g} {unit}{'' if count == 1 else 's'}"
