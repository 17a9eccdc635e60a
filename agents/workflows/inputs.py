"""Turns what a person gives into the JSON that a run stores. Files travel as their contents, never as paths."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from ..errors import InputError
from .data.cells import Order
from .parts import Problem, SpecError
from .spec import InputSpec, WorkflowSpec

File = tuple[str, bytes]

NUMBERS = ("number", "integer", "score")
FILES = ("documents", "table", "sheet", "prices", "database", "feed")
TABLES = ("table", "sheet", "prices", "database")
_SAMPLES = Path(__file__).parent / "samples"
_MAX_JSON_CHARACTERS = 2_000_000
_EMPTY: dict[str, Any] = {"text": "", "line": "", "code": "", "list": [], "documents": [], "feed": [], "yes_no": False}


def checked_inputs(spec: WorkflowSpec, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every input, checked and with defaults filled. Checking the result again changes nothing."""
    names = [field.name for field in spec.inputs]
    if unknown := given.keys() - names:
        raise InputError(f"'{spec.name}' has no input named '{min(unknown)}'. It takes: {', '.join(names) or 'none'}.")
    values, problems = {}, []
    for field in spec.inputs:
        try:
            values[field.name] = checked_value(field, given.get(field.name))
        except InputError as error:
            problems.append(Problem((field.name,), str(error)))
    if problems:
        raise SpecError(*problems)
    return values


def checked_value(field: InputSpec, value: Any) -> Any:
    if is_blank(value):
        if field.required:
            raise InputError(f"'{field.title}' is empty. Fill it in and start again.")
        if field.kind == "json" and isinstance(value, list):
            return value
        if is_blank(value := field.default):
            return _EMPTY.get(field.kind, value)
    if field.kind in FILES:
        from .files import checked_files

        return checked_files(field.kind, value)
    if field.kind in NUMBERS:
        return _number(field, value)
    if field.kind == "yes_no":
        try:
            return TypeAdapter(bool).validate_python(value)
        except ValidationError:
            raise InputError(f"'{field.title}' must be yes or no.") from None
    if field.kind == "json":
        value = to_jsonable_python(value)
        if len(json.dumps(value, ensure_ascii=False)) > _MAX_JSON_CHARACTERS:
            raise InputError(f"'{field.title}' is too large.")
        return value
    if field.kind == "list":
        lines = _text(field, "\n".join(map(str, value)) if isinstance(value, list) else value).splitlines()
        return [line.strip() for line in lines if line.strip()]
    text = _text(field, value)
    if field.kind == "choice" and text not in field.choices:
        raise InputError(f"'{field.title}' must be one of: {', '.join(field.choices)}.")
    return text


def from_files(field: InputSpec, files: Sequence[File], order: Order | None = None) -> Any:
    """The value of an input that is given as (name, bytes) files. `order` is that of day and month in their dates."""
    from .files import read_files

    return read_files(field.kind, files, order)


def reading_notes(spec: WorkflowSpec, values: Mapping[str, Any]) -> list[str]:
    """What was left out of, or rearranged in, the tables among these inputs."""
    tables = (values.get(field.name) for field in spec.inputs if field.kind in FILES)
    return [note for table in tables if isinstance(table, dict) for note in table.get("notes", ())]


def sample_inputs(spec: WorkflowSpec) -> dict[str, Any] | None:
    """Inputs for a one-click run, or None if a required input has no sample."""
    if not has_sample(spec):
        return None
    return {
        field.name: from_files(field, sample_files(field)) if field.sample_files else field.sample
        for field in spec.inputs
        if field.sample_files or field.sample is not None
    }


def has_sample(spec: WorkflowSpec) -> bool:
    sampled = [field for field in spec.inputs if field.sample_files or not is_blank(field.sample)]
    return bool(sampled) and all(field in sampled for field in spec.inputs if field.required)


def sample_files(field: InputSpec) -> list[File]:
    # Looked up in a listing, so that a name in a spec is never used as a path.
    shipped = {path.name: path for path in _SAMPLES.iterdir()}
    if unknown := set(field.sample_files) - shipped.keys():
        raise InputError(f"Redraft comes with no sample file named '{min(unknown)}'.")
    return [(name, shipped[name].read_bytes()) for name in field.sample_files]


def is_blank(value: Any) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _text(field: InputSpec, value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(f"'{field.title}' must be text.")
    text = str(value).replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode()
    if len(text) > field.max_length:
        raise InputError(
            f"'{field.title}' has {len(text):,} characters, and the limit is {field.max_length:,}. "
            "Shorten it, or run it in parts."
        )
    return text


def _number(field: InputSpec, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number) or (field.kind == "integer" and not number.is_integer()):
        raise InputError(f"'{field.title}' must be a {'whole ' if field.kind == 'integer' else ''}number.")
    if field.kind == "score" and not 0 <= number <= 1:
        raise InputError(f"'{field.title}' must be from 0 to 1. Write 80 out of 100 as 0.8.")
    lowest, highest = (None, None) if field.kind == "score" else (field.minimum, field.maximum)
    if lowest is not None and number < lowest:
        raise InputError(f"'{field.title}' must be at least {lowest:g}.")
    if highest is not None and number > highest:
        raise InputError(f"'{field.title}' must be at most {highest:g}.")
    return int(number) if field.kind == "integer" else number
