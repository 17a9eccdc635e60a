"""Options, input and output that several commands share."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..documents.model import Document
from ..errors import InputError, ModelError

if TYPE_CHECKING:
    from ..models.choice import ModelChoice

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

# Readers refuse far smaller files with their own message; this only bounds the read.
_MOST_BYTES = 64 * 1024 * 1024


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON per result")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME", help="built-in (the default), local, or any LiteLLM model name")
    parser.add_argument("--api-base", metavar="URL", help="the address of an OpenAI-compatible server")


def model_choice(options: argparse.Namespace) -> "ModelChoice":
    """The address in the settings belongs to the model in the settings, and to no other."""
    from ..models.choice import BUILT_IN, LOCAL, ModelChoice

    usual = os.environ.get("REDRAFT_MODEL", "").strip()
    name = options.model or usual or BUILT_IN
    address = options.api_base or (os.environ.get("REDRAFT_API_BASE") if name == usual else None)
    choice = ModelChoice(name=name, api_base=address)
    if choice.provider == LOCAL:
        from ..models.local.catalog import on_disk

        try:
            on_disk(choice.name)  # so that a wrong path is found before the run
        except ModelError as error:
            raise InputError(str(error)) from None
    return choice


def file_bytes(path: str) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"{path or 'A file with no name'} could not be opened: {error.strerror}.") from None


def read_file(path: str, data: bytes | None = None) -> Document:
    """Warnings go to standard error. Pass `data` if it has been read already, as a pipe can be read only once."""
    from ..documents.read import read_document

    data = file_bytes(path) if data is None else data
    try:
        document = read_document(data, Path(path).name)
    except InputError as error:
        raise InputError(str(error) if Path(path).name in str(error) else f"{path}: {error}") from None
    for warning in document.warnings:
        tell(f"{path}: {warning}")
    return document


class Progress:
    """Prints a download's progress in steps of ten per cent."""

    def __init__(self) -> None:
        self._last: object = None

    def __call__(self, text: str, fraction: float | None = None) -> None:
        step = text if fraction is None else int(fraction * 10)
        if step != self._last:
            tell(text if fraction is None else f"{text} ({fraction:.0%})")
        self._last = step


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, ensure_ascii=False), flush=True)
