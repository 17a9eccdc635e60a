"""The cover letter and the interview questions of a CV run. Each is a run of its own, made on request."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from pydantic_core import to_jsonable_python

from ...cv.model import Finding
from ...cv.write.interview import LikelyQuestion
from ...errors import InputError
from ...workflows import catalog
from ..service import NotFound, Runs, RunSettings
from ..store.applications import Details
from ..views.view import RunView
from .cv_run import CvRun
from .tracking import details_from

Piece = Literal["letter", "interview"]
LONGEST_LETTER = 20_000


def job_of(runs: Runs, run_id: str, run: CvRun) -> Details:
    """The employer and the role as the person has corrected them, or else as the advert gives them."""
    application = runs.applications.of_run(run_id)
    return application.details if application else details_from(run.advert)


def start_piece(
    runs: Runs, run_id: str, run: CvRun, piece: Piece, settings: RunSettings, keys: Mapping[str, str]
) -> None:
    spec, job = catalog.cover_letter() if piece == "letter" else catalog.interview(), job_of(runs, run_id, run)
    inputs = {"job_title": job.role, "employer": job.employer, "cv": run.cv_text, "advert": run.advert}
    records = to_jsonable_python(
        {"original": run.original, "final": run.final, "supports": run.supports, "facts": run.facts}
    )
    started = runs.start(spec, inputs | records, settings, keys=keys, title=f"{spec.title}: {job.title}")
    runs.annotate(run_id, piece, {"run": started})


def attempts(runs: Runs, run: CvRun, piece: Piece) -> tuple[tuple[str, RunView] | None, RunView | None]:
    """The newest attempt with its id, and the newest that gave a result. A failure hides no earlier result."""
    newest = None
    for data in reversed(run.annotated(piece)):
        with suppress(NotFound):  # the person has deleted it
            view = runs.view(str(data.get("run")))
            newest = newest or (data["run"], view)
            if view.output:
                return newest, view
    return newest, None


def letter_of(run: CvRun, written: RunView | None) -> str:
    """The person's own version of this letter, or else the letter. Empty where there is neither."""
    text = str(written.output) if written else ""
    return next((str(data["text"]) for data in reversed(run.annotated("own letter")) if data["of"] == text), text)


def left_out_of(written: RunView) -> list[Finding]:
    return [Finding.model_validate(item) for item in written.values.get("left_out", ())]


def keep_letter(runs: Runs, run_id: str, written: RunView | None, text: str) -> None:
    if not text.strip() or len(text) > LONGEST_LETTER:
        raise InputError(f"A letter needs some text, and at most {LONGEST_LETTER:,} characters. It is unchanged.")
    runs.annotate(run_id, "own letter", {"of": str(written.output) if written else "", "text": text})


def questions_of(written: RunView) -> list[LikelyQuestion]:
    return [LikelyQuestion.model_validate(item) for item in written.output]
