"""What a remote model must not see of a run's inputs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ...documents.model import Document
from ..model import Cv
from ..parse.contacts import EMAIL, details_in
from ..parse.structure import parse_cv, private_details

_OPENING = 600
_LONGEST_CV = 50_000


def is_a_cv(text: str) -> bool:
    """Any workflow may be given one, under any name."""
    if not EMAIL.search(text[:_OPENING]):
        return False
    return any(line.section == "experience" for line in parse_cv(text[:_LONGEST_CV]).lines)


def details_to_hide(inputs: Mapping[str, Any]) -> list[str]:
    """The names and contact details in the input `cv`, the person's answers, and any text that reads like a CV."""
    cvs = (text for name, value in inputs.items() for text in _texts(value) if name == "cv" or is_a_cv(text))
    as_read = _as_read(inputs)
    return [
        *(detail for text in cvs for detail in private_details(text, as_read)),
        *details_in(list(_texts(inputs.get("facts"))), []),
    ]


def _as_read(inputs: Mapping[str, Any]) -> Cv | None:
    with suppress(ValidationError):  # another workflow's input of the same name
        if inputs.get("original"):
            return Cv.model_validate(inputs["original"])
        if inputs.get("document") and isinstance(text := inputs.get("cv"), str):
            return parse_cv(text, (), TypeAdapter(Document).validate_python(inputs["document"]))
    return None


def _texts(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(text := item.get("text") if isinstance(item, dict) else item, str):
            yield text
