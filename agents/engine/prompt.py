"""Prompts with `{name}`, `{review.feedback}` and optional `{name?}` variables. Other braces are plain text."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from .state import lookup

_MOST_CHARACTERS = 4_000_000  # more than any model reads; a template may repeat a long value thousands of times
_VARIABLE = re.compile(r"\{(([^\W\d]\w*)(?:\.\w+)*)(\?)?\}")


def variables(template: str) -> dict[str, bool]:
    """Each state key that the template reads, and whether it is required."""
    found: dict[str, bool] = {}
    for match in _VARIABLE.finditer(template):
        found[match[2]] = found.get(match[2], False) or not match[3]
    return found


def fill(template: str, values: Mapping[str, Any]) -> str:
    length = 0

    def value(match: re.Match[str]) -> str:
        nonlocal length
        length += len(text := readable(lookup(values, match[1])))
        if length > _MOST_CHARACTERS:
            raise InputError(f"Its prompt would have more than {_MOST_CHARACTERS:,} characters. Give it less to read.")
        return text

    return _VARIABLE.sub(value, template)  # one pass, so braces inside a value are never expanded


def readable(value: Any) -> str:
    """A JSON value as plain text. A longer value gives a longer text, which lets a partial reply stream."""
    if isinstance(value, Mapping):
        parts = ((str(key).replace("_", " ").capitalize(), item, readable(item)) for key, item in value.items())
        return "\n".join(
            f"{label}:\n{text}" if isinstance(item, list | Mapping) else f"{label}: {text}"
            for label, item, text in parts
            if text
        )
    if isinstance(value, list):
        return "\n".join("- " + text.replace("\n", "\n  ") for text in map(readable, value) if text)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
