"""A CV run as the person has it: the best version with their own changes applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from ...cv.advert import job_title
from ...cv.assess.notes import Notes
from ...cv.assess.review import CvReview
from ...cv.assess.score import POOR_FIT, Lens, Score, lenses_of, score
from ...cv.changes import Change, Draft
from ...cv.drafting import apply
from ...cv.edit.actions import Revision
from ...cv.edit.corrections import Correction
from ...cv.edit.sheet import Sheet, with_heads_read
from ...cv.lang.phrasebook import can_write
from ...cv.model import Credit, Cv, Fact, Finding, Support
from ...cv.parse.structure import parse_cv
from ...engine.events import Reviewed
from ..views.view import RunView

VERSION = 2
_STOPS = {"plateau": "No further true change raised the score.", "ceiling": "Your CV shows all that it truly can."}


@dataclass(frozen=True)
class CvRun:
    """The one record through which pages read a CV run, of any version. Showing it calls no model."""

    view: RunView

    @property
    def version(self) -> int:
        """1 for a run of the first release, whose review has no parts and whose draft is known by its text."""
        return 1 if self.is_guarded and self.best and self.review.match is None else VERSION

    @property
    def was_cut_short(self) -> bool:
        """Whether it went on with new answers, and ended before the next review. The last CV then still stands."""
        return bool(self.view.past_values) and self.view.leg_start == len(self.view.reviews)

    @cached_property
    def _values(self) -> Mapping[str, Any]:
        if not self.was_cut_short:
            return self.view.values
        return {**self.view.past_values, **{key: self.view.values.get(key, ()) for key in ("facts", "kept_changes")}}

    def takes(self, name: str) -> bool:
        """The workflows of older runs, and people's own, may lack an input."""
        return name in self.view.values

    def annotated(self, kind: str) -> list[dict[str, Any]]:
        """Oldest first, also from before the run went on."""
        return [data for name, data in (*self.view.past_annotations, *self.view.annotations) if name == kind]

    @property
    def cv_text(self) -> str:
        return str(self._values.get("cv", ""))

    @property
    def advert(self) -> str:
        return str(self._values.get("advert") or self._values.get("job", ""))

    @property
    def judged_by(self) -> str:
        return str(self._values.get("judged_by", ""))

    @cached_property
    def best(self) -> Reviewed | None:
        reviews = self.view.reviews[self.view.past_start if self.was_cut_short else self.view.leg_start :]
        return max(reversed(reviews), key=lambda entry: entry.review.score or 0, default=None)

    @cached_property
    def review(self) -> CvReview:
        return CvReview.of(self.best.review) if self.best else CvReview()

    @cached_property
    def original(self) -> Cv:
        """The master CV as this run began with it."""
        stored = self._values.get("original")
        return Cv.model_validate(stored) if stored else parse_cv(self.cv_text)

    @cached_property
    def uploaded(self) -> Cv:
        """Without the master CV's corrections, as the person's own file has it."""
        return Cv.model_validate(stored) if (stored := self._values.get("uploaded")) else self.original

    @cached_property
    def supports(self) -> list[Support]:
        return [Support.model_validate(item) for item in self._values.get("supports", ())]

    @cached_property
    def facts(self) -> list[Fact]:
        given = map(Fact.model_validate, self._values.get("facts", ()))
        since = (fact for revision in self.revisions for fact in revision.facts)
        return list({fact.id: fact for fact in (*given, *since)}.values())

    @cached_property
    def first_corrections(self) -> list[Correction]:
        return [Correction.model_validate(item) for item in self._values.get("corrections", ())]

    @cached_property
    def lasting(self) -> dict[str, Correction]:
        """The person's changes that are for the master CV too, by id, for as long as they stand."""
        made = {key: item for revision in self._all_revisions for key, item in revision.lasting.items()}
        return {c.id: made[c.id] for c in self.changes if c.id in made and c.typed and c.status == "applied"}

    @property
    def is_guarded(self) -> bool:
        """False for the textbook loop, whose versions are a model's free text."""
        return bool(self.supports)

    @property
    def lenses(self) -> tuple[Lens, ...]:
        return lenses_of(self.review)

    @cached_property
    def revisions(self) -> list[Revision]:
        """What the person has done since the run last ended, and not undone."""
        return _revisions(self.view.annotations)

    @cached_property
    def _all_revisions(self) -> list[Revision]:
        return [*_revisions(self.view.past_annotations), *self.revisions]

    def revised(self, revision: Revision) -> "CvRun":
        """As it would be. Nothing is stored."""
        return CvRun(replace(self.view, annotations=[*self.view.annotations, ("revision", revision.model_dump())]))

    @property
    def is_edited(self) -> bool:
        return bool(self.revisions) or self.was_cut_short

    @property
    def pages(self) -> int | None:
        """The person's page limit."""
        return next((item.pages for item in reversed(self._all_revisions) if item.pages is not None), None) or None

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        changes = Draft.model_validate(self.best.version).changes if self.best and self.is_guarded else ()
        if self.was_cut_short:
            changes = tuple(map(Change.model_validate, self._values["kept_changes"]))
        for revision in self.revisions:
            changes = revision.after(changes)
        return changes

    @property
    def _stored_text(self) -> str:
        return self.best.version["text"] if self.best and self.version == 1 else ""

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.original, self.changes, self._stored_text)

    @property
    def job_title(self) -> str:
        return job_title(self._values.get("job", ""))

    @cached_property
    def final(self) -> Cv:
        if self.best is None or self.is_guarded:
            return with_heads_read(apply(self.original, self.changes, self._stored_text), self.original)
        return parse_cv(self.best.version)

    @cached_property
    def notes(self) -> dict[str, Notes]:
        """What each reviewer has said of each line."""
        return {lens.name: self.review.notes_of(lens.name) for lens in self.lenses}

    @cached_property
    def scores(self) -> dict[str, Score]:
        """Each reviewer's score for the download."""
        advert = self._values.get("advert", "")
        return {
            lens.name: score(self.original, self.final, self.supports, self.notes[lens.name], advert, lens)
            for lens in self.lenses
        }

    @cached_property
    def score(self) -> float | None:
        if self.is_edited and self.is_guarded:
            return round(fmean(result.value for result in self.scores.values()), 4)
        return self.review.score

    @property
    def ceiling(self) -> float | None:
        """It rises where the person mends a fault that only they could."""
        if self.is_edited and self.is_guarded:
            return round(fmean(result.ceiling for result in self.scores.values()), 4)
        return self.review.ceiling

    @property
    def is_poor_fit(self) -> bool:
        return self.review.match_ceiling is not None and self.review.match_ceiling < POOR_FIT

    @property
    def model_work(self) -> list[str]:
        """What each language model really did, in sentences."""
        credits = [Credit.model_validate(item) for item in self._values.get("credits", ())]
        said = []
        for model in dict.fromkeys(credit.model for credit in credits):
            if done := dict.fromkeys(c.task for c in credits if c.model == model and c.used):
                said.append(f"{model} {', '.join(done)}.")
            if failed := dict.fromkeys(c.task for c in credits if c.model == model and not c.used):
                said.append(f"Where {model} declined or replied badly, Redraft's own checks {', '.join(failed)}.")
        return said

    @property
    def passed(self) -> bool:
        if self.is_edited and self.best and self.best.target is not None:
            return (self.score or 0) >= self.best.target
        return bool(self.view.stop and self.view.stop.passed)

    @property
    def outcome(self) -> str:
        stop = self.view.stop
        if stop is None:
            return ""
        if self.revisions and self.passed != stop.passed:
            return f"With your changes the score is {'at or above' if self.passed else 'below'} the target."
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
        audits = self._values.get("audits", ())
        found = next((audit["findings"] for audit in audits if self.best and audit["text"] == self.best.version), ())
        return [Finding.model_validate(item) for item in found]

    @property
    def limits(self) -> list[str]:
        """Ways in which this run could do less than usual."""
        notes = []
        if self._values.get("rules_alone"):
            notes.append("Judged by rules alone, as no model could be used, so some matches may be missed.")
        if self._values.get("judged_by") == "built-in models" and not can_write(self.original.language):
            notes.append("The built-in checks know English, German and Chinese best. In this language they find less.")
        return notes


def _revisions(annotations: Sequence[tuple[str, dict[str, Any]]]) -> list[Revision]:
    found: list[Revision] = []
    for kind, data in annotations:
        if kind == "revision":
            found.append(Revision.model_validate(data))
        elif kind == "choice":  # as the first release stored them
            found.append(Revision.model_validate({"choices": [(data["change"], data["choice"])]}))
        elif kind == "undo":
            del found[-1:]
    return found
