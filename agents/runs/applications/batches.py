"""Starting runs in order to compare them: one again with other settings, repeats, and one CV for several adverts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...errors import InputError, RedraftError
from ...workflows import catalog
from ...workflows.build import prepare
from ...workflows.spec import WorkflowSpec
from ..service import RunInfo, Runs, RunSettings, Upload
from ..store.records import one_line
from ..views.comparison import MOST_RUNS
from .cv_start import CvOptions, read_again, start_cv_run


@dataclass(frozen=True)
class Batch:
    """`problem` says why fewer were started than were asked for."""

    started: list[str]
    problem: str = ""


def start_again(
    runs: Runs,
    info: RunInfo,
    spec: WorkflowSpec,
    options: Mapping[str, Any],
    settings: RunSettings,
    keys: Mapping[str, str],
) -> str:
    """The same documents, under this or a sister workflow. A CV's answers are those remembered today."""
    names = {field.name for field in spec.inputs}
    inputs = {name: value for name, value in info.first_inputs.items() if name in names} | dict(options)
    if spec.view == "cv" and isinstance(cv := inputs.get("cv"), str):
        inputs |= {name: told for name, told in runs.remembered(cv).items() if name in names}
    uploads = {name: upload for name in names if (upload := runs.upload(info.id, name))}
    return runs.start(spec, inputs, settings, keys=keys, uploads=uploads, title=info.title)


def repeat(runs: Runs, run_id: str, times: int, keys: Mapping[str, str]) -> Batch:
    return _started([partial(runs.run_again, run_id, keys=keys)] * times)


def start_for_adverts(
    runs: Runs,
    cv: str,
    adverts: Sequence[tuple[str, str]],
    options: CvOptions,
    settings: RunSettings,
    keys: Mapping[str, str],
    headings: Sequence[str] = (),
    upload: Upload | None = None,
) -> Batch:
    """Each advert is (where it came from, its text). All are checked before any run starts; a copy counts once."""
    from ...cv.advert import job_title

    distinct = list({" ".join(text.split()): (name, text) for name, text in adverts if text.strip()}.values())
    if not cv.strip():
        raise InputError("Upload or paste your CV first.")
    if not 2 <= len(distinct) <= MOST_RUNS:
        raise InputError(f"Give 2 to {MOST_RUNS} different adverts. You have given {len(distinct)}.")
    for name, text in distinct:
        try:
            prepare(catalog.load(options.workflow), {"cv": cv, "job": text})
        except InputError as error:
            raise InputError(f"{name}: {error} Nothing was started.") from None
    titles = [one_line(job_title(text), 80) for _, text in distinct]
    document = read_again(upload)

    def start(name: str, text: str, title: str) -> str:
        run_id = start_cv_run(runs, cv, text, options, settings, keys, headings, upload, document)
        if not title or titles.count(title) > 1:
            runs.rename(run_id, f"{title} ({name})" if title else name)
        return run_id

    return _started([partial(start, *advert, title) for advert, title in zip(distinct, titles, strict=True)])


def _started(starters: Sequence[Callable[[], str]]) -> Batch:
    started: list[str] = []
    for start in starters:
        try:
            started.append(start())
        except RedraftError as error:
            if not started:
                raise
            return Batch(started, f"Only {len(started)} of the {len(starters)} runs could be started. {error}")
    return Batch(started)
