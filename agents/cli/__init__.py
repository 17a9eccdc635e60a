"""The command line: a thin second front over the code that the web app uses."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ..errors import InputError, RedraftError
from .common import BAD_INPUT, FAILED, INTERRUPTED

_COMMANDS = ("serve", "tailor", "review", "check", "health", "read", "workflows", "run", "reply", "worker")


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # or any new flag could break a script that shortens another


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 failed, 2 bad input or usage, 130 interrupted."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    parser = _Parser(prog="redraft", description="A better CV that says nothing untrue.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in given[:1] if given[0] in _COMMANDS else _COMMANDS:
        import_module(f".{name}", __name__).add_to(commands)
    options = parser.parse_args(given)
    if given[0] != "worker":  # a worker may serve a hosted app, so it is local only when told
        os.environ.setdefault("REDRAFT_MODE", "local")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status: int = options.handler(options)
        sys.stdout.flush()
    except RedraftError as error:
        print(f"redraft: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return FAILED
    return status
