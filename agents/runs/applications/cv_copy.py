"""What a person's own copy of a CV workflow needs beside its form's fields."""

from collections.abc import Mapping
from typing import Any

from ...workflows.spec import WorkflowSpec
from ..service import Runs, Upload
from .cv_start import read_again


def cv_inputs(runs: Runs, spec: WorkflowSpec, inputs: Mapping[str, Any], upload: Upload | None) -> dict[str, Any]:
    """The file's layout, so that the download is the person's own Word file, and their remembered answers."""
    known = runs.remembered(str(inputs.get("cv", "")))
    if document := read_again(upload):
        known |= {"document": document, "headings": list(document.headings)}
    return {field.name: known[field.name] for field in spec.inputs if field.name in known and field.kind == "json"}
