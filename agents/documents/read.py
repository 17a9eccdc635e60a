"""Turn an uploaded file into text. The format is told from the content, never from the name alone."""

from ..errors import InputError
from .model import Document
from .readers import child
from .readers.formats import detect_format, read_as
from .readers.limits import MAX_BYTES, MAX_CHARACTERS, MAX_PAGES

__all__ = ["ACCEPTED", "MAX_BYTES", "MAX_CHARACTERS", "MAX_PAGES", "read_document"]

ACCEPTED = (
    "pdf", "docx", "odt", "rtf", "txt", "md", "markdown", "html", "htm", "mht", "mhtml", "json", "png", "jpg", "jpeg",
    "webp", "tif", "tiff",
)  # fmt: skip


def read_document(data: bytes, filename: str = "") -> Document:
    """Raises InputError, with the cause and what to do instead, for a file that cannot be used."""
    if not data:
        raise InputError("This file is empty. Choose another file, or paste the text.")
    if len(data) > MAX_BYTES:
        raise InputError(
            f"This file is larger than {MAX_BYTES // 2**20} MB. Save it with smaller pictures, or paste the text."
        )
    format = detect_format(data, filename)
    return read_as(format, data) if format == "txt" else child.read(format, data)
