"""A document as a caller gives it: a path, its text, or an advert's link."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from .model import Document
from .read import ACCEPTED, read_document

Source = str | os.PathLike[str]

# Readers refuse far smaller files with their own message; this only bounds the read.
_MOST_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Given:
    document: Document
    data: bytes
    path: Path | None = None
    link: str = ""


def given(source: Source, warn: Callable[[str, None], None]) -> Given:
    """One line that names a file, or ends as a file's name does, is a path. Any other string is the text itself."""
    is_text = isinstance(source, str) and not _is_a_path(source)
    path = "text.txt" if is_text else os.fspath(source)
    data = str(source).encode(errors="replace") if is_text else file_bytes(path)
    where = "" if is_text else f"{path}: "
    try:
        document = read_document(data, Path(path).name)
    except InputError as error:
        raise InputError(f"{where}{error}") from None
    for warning in document.warnings:
        warn(f"{where}{warning}", None)
    return Given(document, data, None if is_text else Path(os.path.expanduser(path)))


def given_advert(source: Source, warn: Callable[[str, None], None]) -> Given:
    """A link is fetched from any address, as the caller is on this computer."""
    if not (isinstance(source, str) and is_link(source)):
        return given(source, warn)
    from .fetch import fetch_advert

    try:
        document = fetch_advert(source, public_only=False)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return Given(document, document.text.encode(), link=source.strip())


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)https?://\S+", text.strip()))


def file_bytes(path: str) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"{path or 'A file with no name'} could not be opened: {error.strerror}.") from None


def _is_a_path(text: str) -> bool:
    named = text.rpartition(".")[2].lower() in (*ACCEPTED, "doc")
    return "\n" not in text and (named or os.path.exists(os.path.expanduser(text)))
