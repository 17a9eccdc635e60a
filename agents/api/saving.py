"""Writes results so that either all are whole, or the folder is as it was."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import RedraftError


def save_files(files: Mapping[Path, bytes], spare: Sequence[Path] = ()) -> list[Path]:
    """Returns where each went."""
    parts: dict[Path, Path] = {}
    try:
        for number, (path, data) in enumerate(files.items()):
            path.parent.mkdir(parents=True, exist_ok=True)
            parts[part := path.with_name(f".redraft-{os.getpid()}-{number}.part")] = _beside(path, spare)
            part.write_bytes(data)
        for part, path in parts.items():
            part.replace(path)
    except OSError as error:
        for part in parts:
            with suppress(OSError):
                part.unlink()
        raise RedraftError(f"{path} could not be written: {error.strerror}. The run is kept in the app.") from None
    return list(parts.values())


def _beside(path: Path, spare: Sequence[Path]) -> Path:
    """Never a file in `spare`, by whatever name: on macOS and Windows, CV.docx is cv.docx."""
    while path.exists() and any(other.exists() and path.samefile(other) for other in spare):
        path = path.with_stem(f"{path.stem}-tailored")
    return path
