"""Reading in a process of its own, so that a damaged file cannot stall or crash the app."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..model import Document, Link, Paragraph
from . import limits
from .formats import read_as

_DAMAGED = "This file could not be read; it may be damaged. Save or export it again, or paste the text."
_TOO_HEAVY = "This file {}, so reading was stopped. Save or export it again, or paste the text."


class NeedsOcr(Exception):
    """A PDF holds pictures of text. It is read again, under the wider limits for scans."""


def read(format: str, data: bytes) -> Document:
    reply = json.loads(_run(format, data))
    if reply.get("needs_ocr"):
        return read("scan", data)
    if "error" in reply:
        raise InputError(reply["error"])
    paragraphs = tuple(
        Paragraph(**_frozen(line | {"links": [Link(**link) for link in line["links"]]})) for line in reply["paragraphs"]
    )
    return Document(**_frozen(reply | {"paragraphs": paragraphs}))


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def _run(format: str, data: bytes) -> bytes:
    import psutil

    scanned = format in ("image", "scan")
    deadline = time.monotonic() + (limits.MAX_OCR_SECONDS if scanned else limits.MAX_SECONDS)
    memory = limits.MAX_OCR_MEMORY if scanned else limits.MAX_MEMORY
    root = Path(__file__).parents[__name__.count(".")]
    environment = {name: value for name, value in os.environ.items() if not name.endswith(("_KEY", "_TOKEN", "_URL"))}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    if str(root) != sysconfig.get_path("purelib"):  # a checkout
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))
    start = f"from {__name__} import serve; serve({format!r})"
    # Files, unlike pipes, never fill up and block, on any system. These have no name and vanish when closed.
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as reply:
        source.write(data)
        source.seek(0)
        process = psutil.Popen(
            [sys.executable, "-P", "-c", start], stdin=source, stdout=reply, stderr=subprocess.DEVNULL, env=environment
        )
        family = [process]
        try:
            while process.poll() is None:
                with suppress(psutil.Error):
                    if os.name == "nt":  # a virtual environment's python.exe starts the real one
                        family = [*process.children(), process]
                    if sum(member.memory_info().rss for member in family) > memory:
                        raise InputError(_TOO_HEAVY.format("needs too much memory"))
                if time.monotonic() > deadline:
                    raise InputError(_TOO_HEAVY.format("takes too long to read"))
                time.sleep(0.02)
        except BaseException:
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            raise
        if process.returncode:
            raise InputError(_DAMAGED)
        reply.seek(0)
        return reply.read().splitlines()[-1]


def serve(format: str) -> None:
    """The child's side: the file on standard input, one line of JSON on standard output."""
    try:
        reply = asdict(read_as(format, sys.stdin.buffer.read()))
    except InputError as error:
        reply = {"error": str(error)}
    except NeedsOcr:
        reply = {"needs_ocr": True}
    print("\n" + json.dumps(reply))
