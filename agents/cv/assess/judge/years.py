"""Years of experience, counted from the dates of the jobs that show the thing asked for."""

from collections.abc import Sequence

from ...lang.dates import months_worked
from ...lang.levels import years_in
from ...model import Cv
from .passages import Passage
from .ruling import NOTHING, Ruling


def count_years(needed: float, cv: Cv, shown: Sequence[Passage], subject: Ruling) -> Ruling:
    """`shown` holds the passages that bear out the subject, best first; `subject` is the verdict on it alone."""
    entries = {passage.entry for passage in shown}
    jobs = [entry for entry in cv.entries if entry.kind == "job" and entry.start and entry.id in entries]
    years = months_worked(jobs) / 12
    cited = tuple(next(passage.id for passage in shown if passage.entry == job.id) for job in jobs)
    if jobs and years + 1 / 12 >= needed:  # dates on a CV are only good to the month
        return Ruling("met", f"Your jobs show about {_in_words(years)} of this.", cited, subject.certain)
    for passage in shown:
        if not passage.is_title and (stated := years_in(passage.text)) and stated >= needed:
            return Ruling("met", f"You state {_in_words(stated)} of this.", (passage.id,))
    if jobs:
        reason = f"Your jobs show about {_in_words(years)} of the {_in_words(needed)} asked for."
        return Ruling("partial", reason, cited)
    if subject.evidence:
        return Ruling("partial", "Your CV shows this, but not for how long.", subject.evidence, unsure=True)
    return NOTHING


def _in_words(years: float) -> str:
    count, unit = (round(years * 12), "month") if years < 1 else (int(years * 2 + 0.2) / 2, "year")
    return f"{count:g} {unit}{'' if count == 1 else 's'}"
