"""What a remote model must not see of a run's inputs."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..parse.contacts import EMAIL
from ..parse.structure import parse_cv, private_details

_OPENING = 600
_LONGEST_CV = 50_000


def is_a_cv(text: str) -> bool:
    """Any workflow may be given one, under any name."""
    if not EMAIL.search(text[:_OPENING]):
        return False
    return any(line.section == "experience" for line in parse_cv(text[:_LONGEST_CV]).lines)


def details_to_hide(inputs: Mapping[str, Any]) -> list[str]:
    """The names and contact details of the input `cv`, and of any other text or document that reads like a CV."""
    cvs = (text for name, value in inputs.items() for text in _texts(value) if name == "cv" or is_a_cv(text))
    return [detail for text in cvs for detail in private_details(text)]


def _texts(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(text := item.get("text") if isinstance(item, dict) else item, str):
            yield text
