"""What others may see of a run. It is built up from what the owner allows, never cut down from the whole."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...cv.advert import job_title, looks_swapped
from ...cv.llm.privacy import is_a_cv
from ...cv.model import Cv, Line, Verdict
from ...cv.parse.contacts import EMAIL, details_in, is_contact
from ...cv.parse.structure import parse_cv, private_details
from ...engine import Usage
from ...engine.events import Reviewed
from ...models.masking import Mask
from ...workflows import catalog
from ..store.records import title_by_opening
from ..views.comparison import uses_llm
from ..views.digest import Digest, Earning

HIDDEN = "[hidden]"
# Links store these names, so a name must never come to show more than it did.
_CV_PARTS = {
    "advert": "The job title and the wording of its requirements",
    "title": "The run's name, workflow and model",
    "evidence": "The reason for each verdict, with lines from your CV",
    "reviews": "What the reviewer wrote, which quotes your CV",
    "changes": "The wording of each change",
    "inputs": "Your original CV",
    "result": "Your new CV",
    "contacts": "Your name and contact details, wherever the above has them",
}
_OTHER_PARTS = {
    "title": "The run's name, workflow and model",
    "reviews": "What the reviewer wrote",
    "inputs": "The text that you gave (never files or feeds)",
    "result": "The result",
    "contacts": "Contact details, wherever the above has them",
}
# A stop's own reason may quote the text, or a provider's complaint about it.
_OUTCOMES = {
    "ceiling": "Rewording could not raise the score any further.",
    "plateau": "The score stopped improving.",
    "converged": "The text stopped changing.",
    "cancelled": "Its owner stopped it.",
    "error": "It ended with an error.",
    **dict.fromkeys(("revisions", "rounds", "steps"), "It reached its limit of rounds."),
    **dict.fromkeys(("time", "tokens", "cost"), "It reached its limit of time or cost."),
}
_UNCHECKED = "A model rewrote this CV freely, so the new version may say things that the original does not."
_SHOWN_INPUTS = ("text", "line", "code", "list", "choice")
_PLACEHOLDER = re.compile(r"\[(?:NAME|EMAIL|PHONE|LINK|ADDRESS|NUMBER|TEXT)_\d+\]")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_LONGEST_CONTACT_LINE = 100


@dataclass(frozen=True)
class SharedVerdict:
    requirement: str
    must: bool
    verdict: Verdict
    reason: str
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class SharedRound:
    score: float | None
    ceiling: float | None
    remarks: tuple[tuple[str, tuple[str, ...]], ...]  # a heading and its points


@dataclass(frozen=True)
class Redacted:
    """All that a link or a report can show. It holds no way back to the run."""

    title: str
    about: str
    outcome: str
    notes: tuple[str, ...]
    score: float | None
    ceiling: float | None
    target: float | None
    usage: Usage
    rounds: tuple[SharedRound, ...]
    verdicts: tuple[SharedVerdict, ...]
    earnings: tuple[Earning, ...]
    texts: tuple[tuple[str, str], ...]  # a heading and its text
    is_cv: bool


def parts_of(run: Digest) -> dict[str, str]:
    """What can be included, by name, in the owner's words."""
    if run.original is None:
        return _OTHER_PARTS
    return {name: words for name, words in _CV_PARTS.items() if run.judged or name not in ("evidence", "changes")}


def redact(run: Digest, include: Collection[str] = ()) -> Redacted:
    """With nothing included, this is numbers, verdicts and Redraft's own words."""
    veil = _Veil(run, include)
    advert = run.given("job") if "advert" in include and run.original and not _advert_holds_the_cv(run) else ""
    spec = run.info.spec
    workflow = next((item.title for item in catalog.ready_made() if item.name == spec.name), "A custom workflow")
    model = "a language model" if uses_llm(run) else "the built-in models"
    # An unnamed run is listed by the opening of its input, which is no name.
    name = spec.title if run.info.title == title_by_opening(spec, run.info.first_inputs) else run.info.title
    return Redacted(
        title=veil.text("title", name) or veil.text("advert", job_title(advert)) or "A Redraft run",
        about=veil.text("title", f"{spec.title}, with {run.info.settings.label}") or f"{workflow}, with {model}",
        outcome=_outcome(run),
        notes=(*run.limits, *([_UNCHECKED] if run.final and not run.judged else [])),
        score=run.score,
        ceiling=run.ceiling,
        target=run.target,
        usage=run.view.usage,
        rounds=tuple(_round(entry, veil) for entry in run.view.reviews),
        verdicts=tuple(_verdicts(run, advert, veil)),
        earnings=tuple(Earning(e.round, e.gain, e.what, veil.text("changes", e.wording)) for e in run.earnings),
        texts=tuple((heading, text) for heading, text in _texts(run, veil) if text.strip()),
        is_cv=run.original is not None,
    )


class _Veil:
    """Every text of the person's or a model's passes through here."""

    def __init__(self, run: Digest, include: Collection[str]) -> None:
        self._include = include
        given = {field.name: run.given(field.name) for field in run.info.spec.inputs if field.kind == "text"}
        if not _advert_holds_the_cv(run):
            given.pop("job", None)
        cvs = [text for name, text in given.items() if name in ("cv", "job") or is_a_cv(text)]
        self._mask = Mask(detail for text in cvs for detail in private_details(text, run.original))
        lines = [line for cv in (run.original, *map(parse_cv, cvs)) if cv for line in cv.lines]
        self._personal = {line.text for line in lines if _is_personal(line)}
        self._contact_lines = [text for text in self._personal if is_contact(text)]

    def text(self, part: str, text: str) -> str:
        if part not in self._include:
            return ""
        return text if "contacts" in self._include else "\n".join(map(self._line, text.splitlines()))

    def cv(self, part: str, cv: Cv | None) -> str:
        """The top of a CV goes whole: no pattern knows every address, birthday or handle."""
        if cv and "contacts" not in self._include:
            cv = cv.model_copy(update={"lines": tuple(line for line in cv.lines if not _is_personal(line))})
        return self.text(part, cv.text) if cv else ""

    def quote(self, text: str) -> str:
        return self.text("evidence", HIDDEN if text in self._personal and "contacts" not in self._include else text)

    def _line(self, line: str) -> str:
        for whole in self._contact_lines:
            line = line.replace(whole, HIDDEN)
        # A review cuts long quotes short, perhaps in the middle of a number or an address.
        line = re.sub(r"(?<=“)[^“”]+(?= …”)", lambda cut: self._cut_quote(cut[0]), line)
        for detail in sorted(details_in([line], [line]), key=len, reverse=True):
            line = line.replace(detail, HIDDEN)
        return _PLACEHOLDER.sub(HIDDEN, self._mask.hide(line))

    def _cut_quote(self, quote: str) -> str:
        if any(whole.startswith(quote) for whole in self._personal):
            return HIDDEN
        return re.sub(r"[+(]?\d[\d ()./-]{3,30}$", HIDDEN, quote)


def _is_personal(line: Line) -> bool:
    if line.entry or line.kind == "heading":
        return False
    short = len(line.text) <= _LONGEST_CONTACT_LINE
    if line.section == "header":
        return short or is_contact(line.text)
    return short and line.section not in ("skills", "summary") and is_contact(line.text)


def _advert_holds_the_cv(run: Digest) -> bool:
    """The two boxes get swapped, and a CV gets pasted into both."""
    cv, advert = run.given("cv"), run.given("job")
    lines = [line.strip() for line in cv.splitlines() if len(line.strip()) > 25]
    copied = 2 * sum(line in advert for line in lines) > len(lines)
    return copied or looks_swapped(cv, advert) or bool(run.original and run.original.email in EMAIL.findall(advert))


def _outcome(run: Digest) -> str:
    if (stop := run.view.stop) is None:
        return "This run has not finished yet."
    if run.passed:
        return "It passed." if run.view.reviews else "It finished."
    return f"It did not pass. {_OUTCOMES.get(stop.code, '')}".strip()


def _round(entry: Reviewed, veil: _Veil) -> SharedRound:
    review = entry.review
    said = {"": [review.feedback], "Strengths": review.strengths, "Gaps": review.gaps, "Advice": review.advice}
    shown = {head: tuple(filter(None, (veil.text("reviews", point) for point in said[head]))) for head in said}
    return SharedRound(review.score, review.ceiling, tuple((head, points) for head, points in shown.items() if points))


def _verdicts(run: Digest, advert: str, veil: _Veil) -> Iterator[SharedVerdict]:
    known = set(_WORD.findall(advert.casefold()))
    for number, item in enumerate(run.judged, 1):
        asked = item.support.requirement
        # The person can type requirements of their own, and those are not the advert's to show.
        is_the_adverts = bool(advert) and known.issuperset(_WORD.findall(asked.text.casefold()))
        yield SharedVerdict(
            requirement=veil.text("advert", asked.text) if is_the_adverts else f"Requirement {number}",
            must=asked.importance == "must",
            verdict=item.support.verdict,
            reason=veil.text("evidence", item.support.reason),
            evidence=tuple(filter(None, map(veil.quote, item.evidence))),
        )


def _texts(run: Digest, veil: _Veil) -> Iterator[tuple[str, str]]:
    if run.original:
        yield "The new CV", veil.cv("result", run.final)
        yield "The original CV", veil.cv("inputs", run.original)
        return
    yield "The result", veil.text("result", run.result)
    for field in run.info.spec.inputs:
        if field.kind in _SHOWN_INPUTS:
            given = run.given(field.name)
            text = veil.cv("inputs", parse_cv(given)) if field.name == "cv" else veil.text("inputs", given)
            yield veil.text("inputs", f"Given: {field.title}"), text
