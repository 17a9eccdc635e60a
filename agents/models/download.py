"""Fetches a file from the model hub. A file under its final name is always whole, so it is never checked again."""

import hashlib
import os
import re
import shutil
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx
from filelock import FileLock, Timeout

from .. import settings
from ..errors import ModelError

Progress = Callable[[str, float | None], None]
"""Takes a sentence and the share done. It may raise to end the work, which can be taken up again later."""

_TIMEOUT = httpx.Timeout(60, connect=5)
_ATTEMPTS = 3


class Unavailable(ModelError):
    """The hub could not be reached, or does not offer the file."""


@dataclass(frozen=True)
class HubFile:
    repo: str
    name: str
    revision: str = "main"

    @property
    def path(self) -> Path:
        return settings.cache() / "models" / self.repo.replace("/", "--") / self.name.replace("/", "--")

    @property
    def sha256(self) -> str | None:
        """Of a file that Redraft chose. One that a person names can only be checked against what the hub says."""
        return _pins().get(self)

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return f"{hub.rstrip('/')}/{self.repo}/resolve/{self.revision}/{self.name}"


def pinned_files(repo: str) -> list[HubFile]:
    return [file for file in _pins() if file.repo == repo]


@cache
def _pins() -> dict[HubFile, str]:
    listed = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))
    return {
        HubFile(repo, name, pin["revision"]): digest
        for repo, pin in listed.items()
        for name, digest in pin["files"].items()
    }


def fetch(file: HubFile, title: str, progress: Progress, check: Callable[[int], None] | None = None) -> Path:
    """The file's place in the cache. `check` is given its size before any of it is downloaded."""
    if file.path.exists():
        return file.path
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise Unavailable(f"Could not download {title}, because HF_HUB_OFFLINE is set.")
    try:
        with exclusively(file.path, f"Waiting for another download of {title}", progress):
            if not file.path.exists():
                _download(file, title, progress, check)
    except httpx.HTTPStatusError as error:
        raise Unavailable(
            f"Could not download {title}: the model hub answered with status {error.response.status_code}."
        ) from None
    except httpx.HTTPError:
        raise Unavailable(
            f"Could not download {title}. Check the internet connection; the download goes on where it stopped."
        ) from None
    except OSError as error:
        raise ModelError(f"Could not save {title} in {file.path.parent}: {error.strerror}.") from None
    return file.path


@contextmanager
def exclusively(path: Path, waiting: str, progress: Progress) -> Iterator[None]:
    """Be the only thread or process that is making `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            progress(waiting, None)
    try:
        yield
    finally:
        lock.release()


def require_disk(size: int, title: str) -> None:
    free = shutil.disk_usage(settings.cache()).free
    if free < size * 1.05:
        raise ModelError(
            f"There is not enough disk space for {title}: it needs {amount(size)} and {amount(free)} is free. "
            "Free some space, or set REDRAFT_CACHE to a folder on another disk."
        )


def amount(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(1, round(size / 1e6))} MB"


def _download(file: HubFile, title: str, progress: Progress, check: Callable[[int], None] | None) -> None:
    with httpx.Client(timeout=_TIMEOUT, follow_redirects=True, headers={"Accept-Encoding": "identity"}) as client:
        head = client.head(file.url).raise_for_status()
        size = int(head.headers.get("content-length", 0))
        # The hub names a large file's SHA-256 before it redirects to its store.
        tags = [reply.headers["x-linked-etag"] for reply in head.history if "x-linked-etag" in reply.headers]
        tag = re.sub(r"^W/|\W", "", tags[0] if tags else head.headers.get("etag", ""))
        part = Path(f"{file.path}.{tag[:16]}.part")  # named for its version, so that two versions are never joined
        if check:
            check(size)
        part.touch()
        require_disk(size - part.stat().st_size, title)
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                if not size or part.stat().st_size < size:
                    _continue(client, file.url, part, size, f"Downloading {title} ({amount(size)})", progress)
                break
            except httpx.TransportError:
                if attempt == _ATTEMPTS:
                    raise
    digest = file.sha256 or tag
    if (size and part.stat().st_size != size) or (len(digest) == 64 and _digest(part) != digest):
        part.unlink()
        raise Unavailable(f"The download of {title} arrived damaged and was discarded. Try again.")
    part.replace(file.path)


def _continue(client: httpx.Client, url: str, part: Path, size: int, text: str, progress: Progress) -> None:
    have = part.stat().st_size
    with client.stream("GET", url, headers={"Range": f"bytes={have}-"} if have else {}) as reply:
        reply.raise_for_status()
        with part.open("ab" if reply.status_code == 206 else "wb") as out:
            told = 0.0
            for chunk in reply.iter_bytes():
                out.write(chunk)
                if time.monotonic() - told > 0.5:
                    told = time.monotonic()
                    progress(text, out.tell() / size if size else None)
            out.flush()
            os.fsync(out.fileno())
    progress(text, 1.0)


def _digest(path: Path) -> str:
    with path.open("rb") as source:
        return hashlib.file_digest(source, "sha256").hexdigest()
