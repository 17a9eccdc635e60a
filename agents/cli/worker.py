"""Execute queued runs from a shared database."""

import argparse
import signal
import threading

from .common import Commands, tell


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("worker", help="execute queued runs from a shared database")
    parser.set_defaults(handler=_work)


def _work(_options: argparse.Namespace) -> int:
    from ..runs.execution import warming, worker

    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ending.set())
    me = worker.start()
    try:
        while not me.ready.is_set() and not ending.wait(0.05):
            pass
        if me.ready.is_set():
            threading.Thread(target=warming.warm_up, daemon=True).start()
            tell(f"Worker {me.id} is taking runs. Press Ctrl+C to hand them over and stop.")
        while not ending.wait(1):  # in short waits, because Windows delivers no signal during one
            pass
    finally:
        worker.stop()
    return 0
