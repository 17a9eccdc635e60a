"""What is wrong with a CV's writing, found without a neural model. See docs/health.md."""

from collections.abc import Sequence

from ...model import Cv, Flaw, Support
from . import content, sentences, typing_slips
from .exact import exact_flaws
from .fault import Fault
from .findings import findings
from .spelling import spelling
from .voice import voice

__all__ = ["Fault", "check_health", "exact_flaws", "faults", "findings"]


def check_health(cv: Cv, advert: str = "", supports: Sequence[Support] = ()) -> list[Flaw]:
    """Every flaw, worst first."""
    found = [*(fault.flaw for fault in faults(cv, advert, supports)), *exact_flaws(cv)]
    return sorted(found, key=lambda flaw: -flaw.weight)


def faults(cv: Cv, advert: str = "", supports: Sequence[Support] = ()) -> list[Fault]:
    """Where two mends overlap, the one that is listed first is made first."""
    english = cv.language == "en"
    found = [*content.repeats(cv), *content.headings(cv), *typing_slips.template_text(cv)]
    found += [*typing_slips.punctuation(cv), *typing_slips.doubled_words(cv)]
    if english:
        found += [*spelling(cv, advert), *typing_slips.small_words(cv)]
        found += [*content.keyword_dumps(cv, supports), *content.objectives(cv, advert)]
    found += sentences.run_ons(cv)
    if english:
        found += [*sentences.loose_lines(cv), *typing_slips.capitals(cv), *voice(cv), *content.buried_results(cv)]
    return [*found, *typing_slips.full_stops(cv), *content.buried_licences(cv, advert, supports)]
