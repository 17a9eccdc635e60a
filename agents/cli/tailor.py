"""Tailor a CV to an advert, and write the best version."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from ..errors import InputError
from .common import Commands, Progress, add_json_option, add_model_options, print_json, read_advert, read_file, tell
from .endings import status_of

_KEYS = ("run_id", "passed", "stop_code", "stop_reason", "score", "ceiling")


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("tailor", help="tailor a CV to a job advert")
    parser.add_argument("cv", metavar="CV")
    parser.add_argument("job", metavar="JOB", help="the advert's file or link")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the tailored CV")
    parser.add_argument("--target", type=float, default=0.8, metavar="SCORE", help="from 0 to 1 (default 0.8)")
    parser.add_argument("--max-revisions", type=int, default=3, metavar="N", help="from 0 to 30 (default 3)")
    parser.add_argument("--pages", type=int, metavar="N", help="fit on N pages, by layout and then by cutting lines")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_tailor)


def _tailor(options: argparse.Namespace) -> int:
    with ThreadPoolExecutor(1) as pool:  # a process of its own reads a file, which leaves this one free to import
        reading = pool.submit(read_file, options.cv)
        from ..api.calls import tailored

        cv, job = reading.result(), read_advert(options.job)
    _require_writable(options.out)
    result = tailored(
        cv, job, options.target, options.max_revisions, options.pages, options.model, options.api_base, Progress()
    )
    if status := status_of(result.stop_code):
        tell(f"redraft: {result.stop_reason}")
    files = {format: str(path) for format, path in result.save_all(options.out).items()}
    for warning in result.warnings:
        tell(warning)
    held = sum(change.status == "held" for change in result.changes)
    if options.json:
        ending = {key: getattr(result, key) for key in _KEYS}
        print_json(ending | {"rounds": list(map(asdict, result.rounds)), "held": held, "files": files})
        return status
    print(
        f"Score {result.rounds[0].score:.2f} -> {result.score:.2f} (ceiling {result.ceiling:.2f}). {result.stop_reason}"
    )
    for requirement in result.requirements:
        if requirement.knockout and requirement.verdict != "met":
            print(f"Missing, and required: {requirement.text}")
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
