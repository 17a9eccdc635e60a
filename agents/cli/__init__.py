"""The command line: a thin second front over the code that the web app uses."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError, RedraftError

_COMMANDS = ("serve", "tailor", "review", "check", "read", "workflows", "run", "worker")


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 failed, 2 bad input or usage."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    parser = argparse.ArgumentParser(prog="redraft", description="A better CV that says nothing untrue.")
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
    except RedraftError as error:
        print(f"redraft: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    return status
