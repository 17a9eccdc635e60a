"""Which lines to cut when layout alone cannot bring a CV within a page limit."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...documents.periods import dates_in
from ...documents.writers.templates import DEFAULT_TEMPLATE, look_up, tighter_forms
from ...errors import InputError
from ..changes import Change, Edit
from ..drafting import apply
from ..model import Cv, Line, Support
from .blocks import blocks

_NEVER_CUT = ("header", "education", "certificates", "languages")
_FIGURE = re.compile(r"(?<![\w.-])(?!(?:19|20)\d\d\b)\d")
_SECOND_LOOKS = 30  # cuts that are tried back in, as each try sets the whole CV


@dataclass(frozen=True)
class Fit:
    """Where the CV cannot fit there are no cuts, and `message` says so."""

    fits: bool
    cuts: tuple[Edit, ...]  # least relevant first, each with its reason in `why`
    message: str


def cuts_to_fit(
    cv: Cv,
    pages: int,
    supports: Sequence[Support] = (),
    *,
    keep: Collection[str] = (),
    template: str = DEFAULT_TEMPLATE,
    paper: str = "a4",
) -> Fit:
    """The cuts after which `export_all(..., pages=pages)` fits. `keep` holds ids of lines that the person wants."""
    from ...documents.writers.pdf import page_count, write_pdf

    if pages < 1:
        raise InputError("A CV needs at least one page.")
    look, sheet = look_up(template, paper)
    tightest = tighter_forms(look)[-1]
    limit = "one page" if pages == 1 else f"{pages} pages"

    def length(cuts: Sequence[Edit]) -> int:
        draft = apply(cv, [Change(**cut.model_dump(), id=f"C{n}", status="applied") for n, cut in enumerate(cuts)])
        return page_count(write_pdf(blocks(draft), cv.language, tightest, sheet))

    if length([]) <= pages:
        return Fit(True, (), f"Your CV fits on {limit} with nothing cut.")
    ranked = _least_relevant_first(cv, supports, keep, limit)
    if (least := length(ranked)) > pages:
        return Fit(
            False,
            (),
            f"Your CV cannot fit on {limit} without losing a job, a qualification or a line that it needs, so "
            f"nothing was cut. The shortest that it can be is {least} pages.",
        )
    cuts = ranked[: bisect_left(range(len(ranked)), True, key=lambda count: length(ranked[:count]) <= pages)]
    for cut in cuts[-2::-1][:_SECOND_LOOKS]:  # the last cut may have made room for a short line
        if length(fewer := [other for other in cuts if other is not cut]) <= pages:
            cuts = fewer
    count = "one line is" if len(cuts) == 1 else f"{len(cuts)} lines are"
    return Fit(True, tuple(cuts), f"To fit on {limit}, {count} cut.")


def _least_relevant_first(cv: Cv, supports: Sequence[Support], keep: Collection[str], limit: str) -> list[Edit]:
    evidence = [(support, _showing(cv, support)) for support in supports if support.verdict != "missing"]
    needed = {*keep, *_needed(cv), *(lines[0] for _, lines in evidence if lines)}
    jobs = sorted(
        (e for e in cv.entries if e.kind == "job"), key=lambda e: "9" if e.ongoing else e.end or "", reverse=True
    )
    age = {entry.id: rank / len(jobs) for rank, entry in enumerate(jobs)}
    ranked: list[tuple[float, Line, str]] = []
    for position, line in enumerate(cv.lines):
        if line.kind not in ("bullet", "text") or line.section in _NEVER_CUT or line.id in needed:
            continue
        shows = [support.requirement for support, lines in evidence if line.id in lines]
        has_figure, older = bool(_FIGURE.search(line.text)), age.get(line.entry or "", 0.5)
        worth = sum(4 if asked.importance == "must" else 2.5 for asked in shows) + 2 * has_figure - 2 * older
        worth -= 3 * (line.section == "interests") + 0.2 * position / len(cv.lines)
        reasons = {
            "another line shows the same requirement": bool(shows),
            "it is not evidence for anything that the advert asks": bool(supports) and not shows,
            "it has no figure": not has_figure,
            "it is from an earlier job": age.get(line.entry or "", 0) > 0,
        }
        ranked.append((worth, line, "; ".join(filter(reasons.get, reasons)) or "the lines that stay count for more"))
    ranked.sort(key=lambda item: item[0])
    # A job's best line goes only when every other line has gone.
    best = {line.entry: line.id for _, line, _ in ranked if line.entry}
    spoken_for = {line.entry for line in cv.lines if line.id in needed}
    ranked.sort(key=lambda item: item[1].entry not in spoken_for and best.get(item[1].entry or "") == item[1].id)
    return [
        Edit(
            kind="cut",
            line=line.id,
            section=line.section,
            entry=line.entry,
            mechanical=True,
            why=f"Cut to fit on {limit}: {why}.",
        )
        for _, line, why in ranked
    ]


def _showing(cv: Cv, support: Support) -> list[str]:
    """The draft's lines that rest on the requirement's evidence, strongest first. A summary only repeats it."""
    lines = [line for source in support.evidence for line in cv.lines if source in line.rests_on]
    return [line.id for line in sorted(lines, key=lambda line: line.section in ("summary", "header"))]


def _needed(cv: Cv) -> set[str]:
    """The summary's opening, a lead-in with its first item, and any line that may be a job in its own right."""
    needed = {line.id for line in cv.lines if any(period.start for period in dates_in(line.text))}
    needed |= {line.id for line in cv.lines if line.section == "experience" and not line.entry and line.kind == "text"}
    needed |= {line.id for pair in pairwise(cv.lines) if pair[0].text.endswith((":", "：")) for line in pair}
    return needed | set([line.id for line in cv.lines if line.section == "summary" and line.kind != "heading"][:1])
