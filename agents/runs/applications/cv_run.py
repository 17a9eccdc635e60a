"""A CV run as the person has it: the best version with their choices applied, and what they can do next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from pydantic_core import to_jsonable_python

from ...cv.advert import job_title, make_requirement
from ...cv.assess.notes import Notes
from ...cv.assess.questions import answer_as_fact, fact_as_edit
from ...cv.assess.review import CvReview
from ...cv.assess.score import POOR_FIT, Lens, Score, lenses_of, score
from ...cv.changes import Change, Choice, Draft, tidied, with_choices
from ...cv.drafting import apply, written
from ...cv.lang.phrasebook import can_write
from ...cv.model import Credit, Cv, Fact, Finding, Line, Requirement, Support
from ...cv.parse.structure import parse_cv
from ...cv.verify import check_facts
from ...engine.events import Reviewed
from ...errors import InputError
from ...workflows.catalog import cover_letter
from ..service import NotFound, Runs, RunSettings
from ..views.view import RunView

_LONGEST_LINE = 1000
_MOST_REQUIREMENTS = 60
_STOPS = {"plateau": "No further true change raised the score.", "ceiling": "Your CV shows all that it truly can."}


@dataclass(frozen=True)
class CvRun:
    """Everything here comes from stored events and plain code, so showing it calls no model."""

    view: RunView

    @cached_property
    def best(self) -> Reviewed | None:
        reviews = self.view.reviews[self.view.leg_start :]
        return max(reversed(reviews), key=lambda entry: entry.review.score or 0, default=None)

    @cached_property
    def review(self) -> CvReview:
        return CvReview.of(self.best.review) if self.best else CvReview()

    @cached_property
    def original(self) -> Cv:
        stored = self.view.values.get("original")
        return Cv.model_validate(stored) if stored else parse_cv(self.view.values.get("cv", ""))

    @cached_property
    def supports(self) -> list[Support]:
        return [Support.model_validate(item) for item in self.view.values.get("supports", ())]

    @cached_property
    def facts(self) -> list[Fact]:
        return [Fact.model_validate(item) for item in self.view.values.get("facts", ())]

    @property
    def is_guarded(self) -> bool:
        """False for the textbook loop, whose versions are a model's free text."""
        return bool(self.supports)

    @property
    def lenses(self) -> tuple[Lens, ...]:
        return lenses_of(self.review)

    @cached_property
    def choices(self) -> list[tuple[str, Choice]]:
        made = (data for kind, data in self.view.annotations if kind == "choice")
        return [(data["change"], Choice.model_validate(data["choice"])) for data in made]

    @cached_property
    def proposed(self) -> tuple[Change, ...]:
        """The changes as the run left them."""
        return Draft.model_validate(self.best.version).changes if self.best and self.is_guarded else ()

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return with_choices(self.proposed, self.choices)

    @property
    def job_title(self) -> str:
        return job_title(self.view.values.get("job", ""))

    def requirement_of(self, fact: Fact) -> Requirement:
        """A remembered fact may answer another advert's requirement."""
        asked = (support.requirement for support in self.supports if support.requirement.text == fact.requirement)
        return next(asked, None) or make_requirement("", fact.requirement)

    @cached_property
    def final(self) -> Cv:
        if self.best is None or self.is_guarded:
            return apply(self.original, self.changes, self.best.version["text"] if self.best else "")
        return parse_cv(self.best.version)

    @cached_property
    def notes(self) -> dict[str, Notes]:
        """What each reviewer has said of each line."""
        return {lens.name: self.review.notes_of(lens.name) for lens in self.lenses}

    @cached_property
    def scores(self) -> dict[str, Score]:
        """Each reviewer's score for the download."""
        advert = self.view.values.get("advert", "")
        return {
            lens.name: score(self.original, self.final, self.supports, self.notes[lens.name], advert, lens)
            for lens in self.lenses
        }

    @cached_property
    def score(self) -> float | None:
        if self.choices and self.is_guarded:
            return round(fmean(result.value for result in self.scores.values()), 4)
        return self.review.score

    @property
    def is_poor_fit(self) -> bool:
        return self.review.match_ceiling is not None and self.review.match_ceiling < POOR_FIT

    @property
    def model_work(self) -> list[str]:
        """What each language model really did, in sentences."""
        credits = [Credit.model_validate(item) for item in self.view.values.get("credits", ())]
        said = []
        for model in dict.fromkeys(credit.model for credit in credits):
            if done := dict.fromkeys(c.task for c in credits if c.model == model and c.used):
                said.append(f"{model} {', '.join(done)}.")
            if failed := dict.fromkeys(c.task for c in credits if c.model == model and not c.used):
                said.append(f"Where {model} declined or replied badly, Redraft's own checks {', '.join(failed)}.")
        return said

    @property
    def passed(self) -> bool:
        if self.choices and self.best and self.best.target is not None:
            return (self.score or 0) >= self.best.target
        return bool(self.view.stop and self.view.stop.passed)

    @property
    def outcome(self) -> str:
        stop = self.view.stop
        if stop is None:
            return ""
        if self.choices and self.passed != stop.passed:
            return f"With your choices the score is {'at or above' if self.passed else 'below'} the target."
        if self.is_poor_fit and stop.code in (*_STOPS, "revisions"):
            return "This job is a poor fit: your CV shows little of what it asks for, and rewording cannot change that."
        if self.best and stop.code in _STOPS and (self.review.ceiling or 1) < (self.best.target or 0):
            return f"{_STOPS[stop.code]} Reaching the target would take experience that your CV does not show."
        return _STOPS.get(stop.code, stop.reason) if self.is_guarded else stop.reason

    @property
    def knockouts(self) -> list[Support]:
        return [support for support in self.supports if support.requirement.knockout and support.verdict != "met"]

    @property
    def unsupported(self) -> list[Finding]:
        """What the textbook loop's best version claims without support."""
        audits = self.view.values.get("audits", ())
        found = next((audit["findings"] for audit in audits if self.best and audit["text"] == self.best.version), ())
        return [Finding.model_validate(item) for item in found]

    @property
    def limits(self) -> list[str]:
        """Ways in which this run could do less than usual."""
        notes = []
        if self.view.values.get("rules_alone"):
            notes.append("Judged by rules alone, as no model could be used, so some matches may be missed.")
        if self.view.values.get("judged_by") == "built-in models" and not can_write(self.original.language):
            notes.append("The built-in checks know English, German and Chinese best. In this language they find less.")
        return notes


def choose(runs: Runs, run_id: str, run: CvRun, change: Change, choice: Choice) -> None:
    """The person's own typing is checked and flagged, but never refused."""
    if choice.action == "retype":
        if not choice.text.strip() or len(choice.text) > _LONGEST_LINE:
            raise InputError(f"Type one line of up to {_LONGEST_LINE:,} characters, or reject the change.")
        typed = change.model_copy(update={"text": tidied(choice.text)})
        choice = choice.model_copy(update={"warning": warning_on(run, typed)})
    runs.annotate(run_id, "choice", {"change": change.id, "choice": choice})


def warning_on(run: CvRun, typed: Change) -> str:
    """Only where a fact differs from the CV's. What their own words mean is for the person to say."""
    place = run.original.line(typed.line) or Line(id=typed.line, text="", kind="text", section=typed.section)
    lines = written(run.original, run.changes, typed) or [place.model_copy(update={"text": typed.text})]
    findings = (check_facts(line, run.original, run.facts) for line in lines)
    return next((finding.reason for finding in findings if finding.status == "unfounded"), "")


def answer(
    runs: Runs, run_id: str, run: CvRun, answers: Sequence[tuple[Requirement, str, str | None]], keys: Mapping[str, str]
) -> None:
    """Each (requirement, answer, job) becomes a remembered fact, and the same run goes on."""
    if not answers:
        raise InputError("Answer at least one question first.")
    stated = [(requirement, answer_as_fact(requirement.text, text, entry)) for requirement, text, entry in answers]
    facts = {fact.id: fact for fact in run.facts} | {fact.id: fact for _, fact in stated}
    changes = [change for change in run.changes if not {fact.id for _, fact in stated} & set(change.rests_on)]
    number = max((int(change.id[1:]) for change in run.changes), default=0)
    for requirement, fact in stated:
        runs.save_fact(run.view.values["cv"], fact)
        if not fact.denied and requirement.id:
            # In from the start, since a run that is already at its target makes no further revision.
            number += 1
            changes.append(
                Change(**dict(fact_as_edit(fact, requirement)), id=f"C{number}", status="applied", decided=True)
            )
    _go_on(runs, run_id, run, {"facts": list(facts.values()), "kept_changes": changes}, keys, "Your answers")


def forget(runs: Runs, run_id: str, run: CvRun, fact: Fact, keys: Mapping[str, str]) -> None:
    runs.delete_fact(run.view.values["cv"], fact.id)
    _go_on(runs, run_id, run, {"facts": [other for other in run.facts if other.id != fact.id]}, keys, "Answer removed")


def change_requirements(
    runs: Runs, run_id: str, run: CvRun, rows: Sequence[tuple[str, bool]], keys: Mapping[str, str]
) -> None:
    """Each row is a requirement's text, and whether it is a must-have. Rows that did not change keep their ids."""
    known = {(s.requirement.text, s.requirement.importance == "must"): s.requirement for s in run.supports}
    distinct = {" ".join(text.split()): must for text, must in rows if text.strip()}
    if not 0 < len(distinct) <= _MOST_REQUIREMENTS or max(map(len, distinct)) > _LONGEST_LINE:
        raise InputError(f"The list needs 1 to {_MOST_REQUIREMENTS} requirements of one line each. It is unchanged.")
    wanted = [
        known.get((text, must)) or make_requirement(f"R{run.view.seq}.{index}", text, "must" if must else "nice")
        for index, (text, must) in enumerate(distinct.items())
    ]
    _go_on(runs, run_id, run, {"given_requirements": wanted}, keys, "Your list")


def start_letter(runs: Runs, run_id: str, run: CvRun, settings: RunSettings, keys: Mapping[str, str]) -> None:
    inputs = {key: run.view.values[key] for key in ("cv", "original", "supports", "facts")}
    inputs["job_title"] = run.job_title
    letter = runs.start(cover_letter(), inputs, settings, keys=keys, title=f"Cover letter: {run.job_title}")
    runs.annotate(run_id, "letter", {"run": letter})


def letter_view(runs: Runs, run: CvRun) -> RunView | None:
    letters = [data["run"] for kind, data in run.view.annotations if kind == "letter"]
    with suppress(NotFound):  # the person has deleted it
        return runs.view(letters[-1]) if letters else None
    return None


def _go_on(runs: Runs, run_id: str, run: CvRun, inputs: dict[str, object], keys: Mapping[str, str], note: str) -> None:
    asked = [support.requirement for support in run.supports]
    kept: dict[str, object] = {"kept_changes": run.changes, "given_requirements": asked}
    if "kept_notes" in run.view.values:  # the workflows of older runs have no such input
        kept["kept_notes"] = run.notes
    runs.resume(run_id, inputs=to_jsonable_python(kept | inputs), keys=keys, note=note)
