"""Starting a CV run, on the person's own documents or on a fictional example."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...documents.model import Document
from ...documents.read import read_document
from ...errors import InputError
from ...workflows import catalog
from ..service import Runs, RunSettings, Upload

EXAMPLES = {
    "An untidy CV for a warehouse job": ("cv-warehouse.txt", "job-warehouse.txt"),
    "A nurse moves to an assessment unit": ("cv-nurse.txt", "job-nurse.txt"),
    "From the shop floor to an office": ("cv-retail.txt", "job-retail.txt"),
    "A hopeless match": ("cv-developer.txt", "job-flute.txt"),
}


@dataclass(frozen=True)
class CvOptions:
    workflow: str = "cv"
    target: float = 0.8
    max_revisions: int = 3
    senior_target: float | None = None


def example_texts(name: str) -> tuple[str, str]:
    cv, advert = (Path(catalog.__file__).with_name("samples") / file for file in EXAMPLES[name])
    return cv.read_text(encoding="utf-8"), advert.read_text(encoding="utf-8")


def read_again(upload: Upload | None) -> Document | None:
    """The file of a saved CV. Its text is saved too, so the run can do without."""
    try:
        return read_document(upload.data, upload.name) if upload else None
    except InputError:
        return None


def start_cv_run(
    runs: Runs,
    cv: str,
    advert: str,
    options: CvOptions,
    settings: RunSettings,
    keys: Mapping[str, str],
    headings: Sequence[str] = (),
    upload: Upload | None = None,
    document: Document | None = None,
    link: str = "",
) -> str:
    """The run knows whatever the person has told us about this CV before."""
    if missing := [name for name, text in (("your CV", cv), ("the job advert", advert)) if not text.strip()]:
        raise InputError(f"Upload or paste {' and '.join(missing)} first.")
    spec = catalog.load(options.workflow)
    inputs: dict[str, object] = {
        "cv": cv,
        "job": advert,
        "headings": list(headings),
        "document": document or read_again(upload),
        "target": options.target,
        "senior_target": options.senior_target,
        "max_revisions": options.max_revisions,
    }
    inputs |= {name: told for name, told in runs.remembered(cv).items() if name in (f.name for f in spec.inputs)}
    return runs.start(spec, inputs, settings, keys=keys, uploads={"cv": upload} if upload else None, link=link)
