"""Tailor, review and check."""

from ..cv.advert import looks_swapped
from ..cv.assess.review import CvReview
from ..cv.describe import before_and_after
from ..cv.export.files import export_all
from ..cv.llm.privacy import details_to_hide
from ..cv.model import Cv, Support
from ..cv.parse.structure import parse_cv
from ..documents.given import Given, Source, given, given_advert
from ..engine import Model
from ..errors import InputError, RedraftError
from ..models import small
from ..models.choice import BUILT_IN, connect, host_key, named_model
from ..models.download import Progress
from ..workflows.build import prepare
from ..workflows.catalog import load
from ..workflows.checking import check_versions, run_unstored
from .results import Assessment, Change, Claim, Round, TailoredCv, requirements_of


def _quiet(text: str, fraction: float | None) -> None:
    pass


def tailor(
    cv: Source,
    job: Source,
    *,
    target: float = 0.8,
    max_revisions: int = 3,
    pages: int | None = None,
    model: str | None = None,
    api_base: str | None = None,
    progress: Progress = _quiet,
) -> TailoredCv:
    """Runs the CV loop, which is then in the app's History. A run that fails late gives its best version so far."""
    person, advert = given(cv, progress), given_advert(job, progress)
    return tailored(person, advert, target, max_revisions, pages, model, api_base, progress)


def tailored(
    person: Given,
    advert: Given,
    target: float,
    max_revisions: int,
    pages: int | None,
    model: str | None,
    api_base: str | None,
    progress: Progress,
) -> TailoredCv:
    if pages is not None and (not isinstance(pages, int) or pages < 1):
        raise InputError("The page limit must be a whole number, 1 or more.")
    if (choice := named_model(model, api_base)).name == BUILT_IN:
        small.warm_up()  # on another core, while the rest is imported
    from ..runs.applications.cv_run import CvRun
    from ..runs.applications.editing import fit_pages
    from ..runs.applications.pack import job_of
    from ..runs.following import run_to_the_end
    from ..runs.service import LOCAL_OWNER, Runs, Upload

    if looks_swapped(person.document.text, advert.document.text):
        progress("The CV reads like an advert, and the advert like a CV. The CV comes first.", None)
    inputs = _inputs(person, advert) | {"target": target, "max_revisions": max_revisions}
    uploads = {"cv": Upload(person.path.name, person.data)} if person.path else {}
    run_id, view = run_to_the_end(load("cv"), inputs, choice, progress, uploads, advert.link)
    run = CvRun(view)
    if run.best is None:
        if view.stop and view.stop.code == "cancelled":
            raise KeyboardInterrupt
        raise (InputError if view.bad_input else RedraftError)(run.outcome or view.problem)
    if pages:
        run, said = fit_pages(Runs(LOCAL_OWNER), run_id, run, pages)
        progress(said, None)
    job = job_of(Runs(LOCAL_OWNER), run_id, run)
    exports = export_all(run.uploaded, run.final, person.data, pages=pages, employer=job.employer, role=job.role)
    reviews = (CvReview.of(entry.review) for entry in view.reviews)
    return TailoredCv(
        run_id=run_id,
        text=run.final.text,
        score=run.score or 0,
        ceiling=run.ceiling or 0,
        passed=run.passed,
        stop_code=view.stop.code if view.stop else "error",
        stop_reason=run.outcome or view.problem,
        rounds=tuple(Round(n, said.score or 0, said.match or 0, said.writing or 0) for n, said in enumerate(reviews)),
        requirements=requirements_of(run.supports, run.original),
        changes=tuple(
            Change(*before_and_after(change, run.original, run.changes), change.status, change.why, change.reason)
            for change in run.changes
        ),
        warnings=exports.warnings,
        _exports=exports,
        _given=tuple(filter(None, (person.path, advert.path))),
    )


def review(
    cv: Source, job: Source, *, model: str | None = None, api_base: str | None = None, progress: Progress = _quiet
) -> Assessment:
    """Scores the CV against the advert. It changes nothing and stores nothing."""
    return assessment(given(cv, progress), given_advert(job, progress), model, api_base, progress)


def assessment(person: Given, advert: Given, model: str | None, api_base: str | None, progress: Progress) -> Assessment:
    ready = prepare(load("cv"), _inputs(person, advert) | {"max_revisions": 0})
    result = run_unstored(ready.node, ready.inputs, _connected(model, api_base, [person], [advert]), progress)
    said, original = CvReview.of(result.reviews[0].review), Cv.model_validate(result.state["original"])
    return Assessment(
        score=said.score or 0,
        ceiling=said.ceiling or 0,
        match=said.match or 0,
        writing=said.writing or 0,
        judged_by=result.state["judged_by"],
        requirements=requirements_of([Support.model_validate(item) for item in result.state["supports"]], original),
    )


def check(
    original: Source,
    edited: Source,
    *,
    rules_only: bool = False,
    model: str | None = None,
    api_base: str | None = None,
    progress: Progress = _quiet,
) -> list[Claim]:
    """What the edited CV says that the original does not."""
    return claims_of([given(original, progress), given(edited, progress)], rules_only, model, api_base, progress)[0]


def claims_of(
    files: list[Given], rules_only: bool, model: str | None, api_base: str | None, progress: Progress
) -> list[list[Claim]]:
    """Of each file after the first, which is the original."""
    cv, *versions = (parse_cv(file.document.text, document=file.document) for file in files)
    checker = None if rules_only else _connected(model, api_base, files, [])
    found = check_versions(cv, versions, checker, progress, rules_alone=rules_only)
    return [[Claim(item.line, item.status, item.reason) for item in findings] for findings in found]


def _inputs(person: Given, advert: Given) -> dict[str, object]:
    cv = person.document
    return {"cv": cv.text, "job": advert.document.text, "headings": list(cv.headings), "document": cv}


def _connected(model: str | None, api_base: str | None, cvs: list[Given], adverts: list[Given]) -> Model | None:
    choice = named_model(model, api_base)
    texts = {"cv": [file.document.text for file in cvs], "job": [file.document.text for file in adverts]}
    return connect(choice, host_key(choice), private=details_to_hide(texts) if choice.is_remote else ())
