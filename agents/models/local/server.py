"""This process's one llama.cpp child: started on demand, restarted after a crash, and used by one call at a time."""

import asyncio
import atexit
import json
import os
import secrets
import subprocess
import sys
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ctypes.util import find_library
from dataclasses import replace
from pathlib import Path

import psutil

from ...engine import Stream
from ...errors import ModelError
from ..download import Progress
from ..wire import Endpoint
from .catalog import Ready, require_memory, spare_memory

ENDPOINT = Endpoint("openai", "local", "the local model", free=True)

_ROOM_FOR_LONG_CONTEXT = 2_200_000_000
_ROOM_FOR_PROMPT_CACHE = 4_500_000_000


class Server:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._serving: tuple[Path, Endpoint] | None = None
        self._lock = threading.RLock()
        self._queue: deque[object] = deque()
        atexit.register(self.stop)

    @asynccontextmanager
    async def turn(self, stream: Stream) -> AsyncIterator[None]:
        """First come, first served. Callers are on different event loops, so they poll."""
        ticket = object()
        self._queue.append(ticket)
        try:
            if self._queue[0] is not ticket:
                stream.notice("Waiting for the local model, which is busy with other work.")
            while self._queue[0] is not ticket:
                await asyncio.sleep(0.05)
            yield
        finally:
            self._queue.remove(ticket)

    def endpoint(self, model: Ready, progress: Progress) -> Endpoint:
        """Where the model answers. Blocks while it loads; any other is unloaded first."""
        with self._lock:
            same = self._serving is not None and self._serving[0] == model.path
            if not (self._serving and same and self.process and self.process.poll() is None):
                self.stop()
                text = "The local model had stopped. Starting it again" if same else f"Starting {model.title}"
                progress(text, None)
                self._serving = model.path, self._start(model)
                progress(text, 1.0)
            return self._serving[1]

    def stop(self) -> None:
        process, self.process, self._serving = self.process, None, None
        if process:
            with suppress(OSError), process:  # closes its pipes and waits for it
                process.kill()

    def _start(self, model: Ready) -> Endpoint:
        if not model.path.exists():
            raise ModelError(f"The file of {model.title} has gone from {model.path.parent}. Start the run again.")
        size = model.path.stat().st_size
        require_memory(size, model.title)
        room, key = spare_memory() - size, secrets.token_urlsafe(24)
        asked = {
            "path": str(model.path),
            "key": key,
            "context": 8192 if room > _ROOM_FOR_LONG_CONTEXT else 4096,
            "prompt_cache_mib": 1536 if room > _ROOM_FOR_PROMPT_CACHE else 0,
            "threads": _threads(),
        }
        self.process = process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("serve.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # its log can quote prompts
            env=_environment(),
        )
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):
            process.stdin.write(json.dumps(asked).encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                if line.startswith(b"listening http://127.0.0.1:"):
                    return replace(ENDPOINT, address=f"{line.split()[1].decode()}/v1", key=key)
        self.stop()
        if sys.platform == "linux" and not find_library("gomp"):
            raise ModelError("The local model needs the system library libgomp. Install the package libgomp1.")
        raise ModelError(
            f"{model.title} could not be started. Its file may be damaged, or of a kind that llama.cpp does not know: "
            f"delete {model.path} and try again, or choose another model."
        )


def _environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    # By default its threads spin while they wait for each other, which makes it crawl on a busy computer.
    return {"GOMP_SPINCOUNT": "3000"} | inherited


def _threads() -> int:
    """Real cores, as more threads only slow it; but a small virtual machine may report too few."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(allowed, max(psutil.cpu_count(logical=False) or 1, 2), 8)


SERVER = Server()
