"""Tailor a CV to an advert, and write the best version."""

import argparse
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import InputError, RedraftError
from .common import FAILED, Commands, add_json_option, add_model_options, file_bytes, print_json, read_file, tell


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("tailor", help="tailor a CV to a job advert")
    parser.add_argument("cv", metavar="CV")
    parser.add_argument("job", metavar="JOB")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the tailored CV")
    parser.add_argument("--target", type=float, default=0.8, metavar="SCORE", help="from 0 to 1 (default 0.8)")
    parser.add_argument("--max-revisions", type=int, default=3, metavar="N", help="from 0 to 30 (default 3)")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_tailor)


def _tailor(options: argparse.Namespace) -> int:
    from ..cv.advert import looks_swapped
    from ..cv.export.files import export_all
    from ..runs.applications.cv_run import CvRun
    from ..runs.service import Upload
    from ..workflows.catalog import load
    from ..workflows.inputs import checked_inputs
    from .following import exit_status, run_to_the_end, summary

    upload = Upload(Path(options.cv).name, file_bytes(options.cv))
    cv, job = read_file(options.cv, upload.data), read_file(options.job)
    if looks_swapped(cv.text, job.text):
        tell("The CV reads like an advert, and the advert like a CV. The CV comes first.")
    texts = {"cv": cv.text, "job": job.text, "headings": list(cv.headings), "document": cv}
    inputs = checked_inputs(load("cv"), texts | {"target": options.target, "max_revisions": options.max_revisions})
    _require_writable(options.out)
    run_id, view = run_to_the_end(load("cv"), inputs, options, {"cv": upload})
    run, status = CvRun(view), exit_status(view)
    if status or run.best is None:
        tell(f"redraft: {run.outcome or view.problem}")
    if run.best is None:
        return status or FAILED

    exports = export_all(run.original, run.final, upload.data)
    given = options.cv, options.job
    paths = _write(options.out, {file.name: file.data for file in exports.files.values()}, given)
    files = dict(zip(exports.files, paths, strict=True))
    for warning in exports.warnings:
        tell(warning)
    held = sum(change.status == "held" for change in run.changes)
    if options.json:
        scores = {"score": run.score, "ceiling": run.review.ceiling, "stop_reason": run.outcome}
        print_json(summary(run_id, view) | scores | {"held": held, "files": files})
    else:
        first = view.reviews[0].review.score
        print(f"Score {first:.2f} -> {run.score:.2f} (ceiling {run.review.ceiling:.2f}). {run.outcome}")
        for support in run.knockouts:
            print(f"Missing, and required: {support.requirement.text}")
        print(*files.values(), sep="\n")
        if held:
            print(f"Changes that wait for your yes, in the app's History: {held}")
    return status


def _require_writable(folder: Path) -> None:
    """Before the run, which may take minutes and cost money."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (probe := folder / f".redraft-{os.getpid()}").touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Nothing can be written in {folder}: {error.strerror}. Give --out another folder.") from None


def _write(folder: Path, files: Mapping[str, bytes], given: Sequence[str]) -> list[str]:
    """All are written in full before any takes its name, so a full disk leaves the folder as it was."""
    drafts = {folder / f".redraft-{os.getpid()}-{number}": name for number, name in enumerate(files)}
    try:
        for draft, name in drafts.items():
            draft.write_bytes(files[name])
        return [str(draft.replace(_free_path(folder / name, given))) for draft, name in drafts.items()]
    except OSError as error:
        raise RedraftError(
            f"The CV could not be written in {folder}: {error.strerror}. The run is kept in the app."
        ) from None
    finally:
        for draft in drafts:
            with suppress(OSError):
                draft.unlink()


def _free_path(path: Path, given: Sequence[str]) -> Path:
    """Never a given file, by whatever name: on macOS and Windows, CV.docx is cv.docx."""
    while path.exists() and any(path.samefile(os.path.expanduser(other)) for other in given):
        path = path.with_stem(f"{path.stem}-tailored")
    return path
