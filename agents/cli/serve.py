"""Start the web app, on loopback and in local mode."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from .common import Commands


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="start the web app (the default)")
    parser.add_argument("--port", type=_port, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(handler=_serve)


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def _serve(options: argparse.Namespace) -> int:
    # A process of its own, in which `agents` means ours even beside another package of that name.
    app = Path(__file__).resolve().parents[2] / "app.py"
    command = [sys.executable, "-m", "streamlit", "run", str(app), "--server.address=127.0.0.1"]
    # Or a web page could point a name of its own at this port, and read the local owner's CVs.
    command += ["--server.allowedHosts=localhost", "--server.allowedHosts=127.0.0.1"]
    command += [f"--server.port={options.port}"] if options.port else []
    command += ["--server.headless=true"] if options.no_browser else []
    if os.name == "posix":
        os.execv(sys.executable, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the app too, which needs time to hand over its runs
    return subprocess.call(command)
