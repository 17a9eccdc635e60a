"""Options, input and output that several commands share."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from ..documents.given import Given
    from ..models.choice import ModelChoice

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON per result")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME", help="built-in (the default), local, or any LiteLLM model name")
    parser.add_argument("--api-base", metavar="URL", help="the address of an OpenAI-compatible server")


def model_choice(options: argparse.Namespace) -> "ModelChoice":
    from ..models.choice import named_model

    return named_model(options.model, options.api_base)


def read_file(path: str) -> "Given":
    """Warnings go to standard error."""
    from ..documents.given import given

    return given(Path(path), Progress())


def read_advert(path_or_link: str) -> "Given":
    from ..documents.given import given_advert, is_link

    return given_advert(path_or_link if is_link(path_or_link) else Path(path_or_link), Progress())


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
