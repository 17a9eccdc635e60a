"""Writes results so that a file is either whole or as it was."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import RedraftError


def save_file(path: Path, data: bytes, spare: Sequence[Path] = ()) -> Path:
    """Never over a file in `spare`, by whatever name: on macOS and Windows, CV.docx is cv.docx."""
    part = path.with_name(f".redraft-{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        while path.exists() and any(other.exists() and path.samefile(other) for other in spare):
            path = path.with_stem(f"{path.stem}-tailored")
        part.write_bytes(data)
        part.replace(path)
    except OSError as error:
        with suppress(OSError):
            part.unlink()
        raise RedraftError(f"{path} could not be written: {error.strerror}. The run is kept in the app.") from None
    return path
