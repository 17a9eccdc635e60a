"""Tailor a CV to an advert, and write the best version."""

import argparse
from pathlib import Path

from ..errors import InputError
from .common import Commands, add_json_option, add_model_options, file_bytes, print_json, read_file, tell


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("tailor", help="tailor a CV to a job advert")
    parser.add_argument("cv", metavar="CV")
    parser.add_argument("job", metavar="JOB")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the tailored CV")
    parser.add_argument("--target", type=float, default=0.8, help="from 0 to 1 (default 0.8)")
    parser.add_argument("--max-revisions", type=int, default=3)
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_tailor)


def _tailor(options: argparse.Namespace) -> int:
    from ..cv.export import export_all
    from ..cv.requirements import looks_swapped
    from ..runs.cv_run import CvRun
    from ..runs.service import Upload
    from ..workflows.catalog import load
    from .following import run_to_the_end

    cv, job = read_file(options.cv), read_file(options.job)
    if looks_swapped(cv.text, job.text):
        tell("The CV reads like an advert, and the advert like a CV. The CV comes first.")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder {options.out} could not be made: {error.strerror}.") from None
    upload = Upload(Path(options.cv).name, file_bytes(options.cv))
    inputs = {"cv": cv.text, "job": job.text, "headings": list(cv.headings)}
    limits = {"target": options.target, "max_revisions": options.max_revisions}
    run_id, view = run_to_the_end(load("cv"), inputs | limits, options, {"cv": upload})
    run = CvRun(view)
    failed = view.stop is None or view.stop.code == "error"
    if failed or run.best is None:
        tell(f"redraft: {run.outcome or view.problem}")
    if run.best is None:
        return 1

    exports = export_all(run.original, run.final, upload.data)
    given = {Path(options.cv).resolve(), Path(options.job).resolve()}
    files = {}
    for key, file in exports.files.items():
        path = options.out / file.name
        path = path.with_stem(f"{path.stem}-tailored") if path.resolve() in given else path
        try:
            path.write_bytes(file.data)
        except OSError as error:
            raise InputError(f"{path} could not be written: {error.strerror}. The run is kept in the app.") from None
        files[key] = str(path)
    for warning in exports.warnings:
        tell(warning)
    held = sum(change.status == "held" for change in run.changes)
    if options.json:
        rounds = [{"round": number, "score": entry.review.score} for number, entry in enumerate(view.reviews)]
        scores = {"score": run.score, "ceiling": run.review.ceiling, "passed": run.passed, "rounds": rounds}
        print_json({"run_id": run_id, **scores, "stop_reason": run.outcome, "held": held, "files": files})
    else:
        first = view.reviews[0].review.score
        print(f"Score {first:.2f} -> {run.score:.2f} (ceiling {run.review.ceiling:.2f}). {run.outcome}")
        print(
            *(f"Missing, and required: {support.requirement.text}" for support in run.knockouts),
            *files.values(),
            sep="\n",
        )
        if held:
            print(f"Changes that wait for your yes, in the app's History: {held}")
    return 1 if failed else 0
