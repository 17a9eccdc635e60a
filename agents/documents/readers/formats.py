"""What kind of file this is, and which reader takes it."""

import re
from importlib import import_module

from ...errors import InputError
from ..model import Document
from .limits import WRONG_TYPE
from .text import decode, unwrapped

_READERS = {"txt": "text", "md": "markdown", "json": "json_resume", "image": "ocr", "scan": "ocr"}
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|RIFF....WEBP|BM....\x00{4}", re.DOTALL)
_HTML = re.compile(
    r"(?is)(?:<!doctype html|<\?xml.{0,500}<html|<(?:html|head|body|meta)\b)"
    r"|(?=<[a-z!]).*</(?:html|body|div|p|ul|table|h\d)>"
)
_MARKDOWN = re.compile(r"(?m)^#{1,4} \S|\*\*[^*\s][^*\n]{0,200}\*\*|\]\((?:https?|mailto):")


def detect_format(data: bytes, filename: str) -> str:
    """Looks at the first bytes only. Archives are told apart by `read_as`, since that means opening them."""
    if data.startswith(b"PK\x03\x04"):
        return "archive"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(_old_office(data))
    if re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)\s*%PDF-\d", data[:1024]):
        return "pdf"
    if _IMAGE.match(data):
        return "image"
    if re.match(rb"(?s)....ftyp(?:hei|mif|avif)", data):
        raise InputError("This photo is in a format (HEIC or AVIF) that Redraft cannot read. Save it as JPEG first.")
    start = decode(data[:20_000], partial=True).lstrip()
    if sum(c < " " and c not in "\t\n\r\f\v" for c in start.rstrip("\0\x1a")) > len(start) * 0.02:
        raise InputError(WRONG_TYPE)
    if start.startswith("{\\rtf"):
        return "rtf"
    if re.match(r'\{\s*["}]|\[\s*\{', unwrapped(start)):
        return "json"
    if re.search(r"(?im)^content-type: multipart/related", start[:2000]):
        return "html"
    named_markdown = filename.lower().endswith((".md", ".markdown"))
    marked = bool(_MARKDOWN.search(start))
    if _HTML.match(start) and not (marked and not re.search(r"(?i)<(?:html|body|!doctype)", start)):
        return "html"
    if start.startswith("<?xml"):
        raise InputError(WRONG_TYPE)
    # One mark, as in "# of staff: 12", does not make the rest of a text Markdown.
    return "md" if named_markdown or len(_MARKDOWN.findall(start)) > 1 else "txt"


def read_as(format: str, data: bytes) -> Document:
    if format == "archive":
        from .archive import archive_format

        format = archive_format(data)
    document: Document = import_module(f".{_READERS.get(format, format)}", __package__).read(data)
    return document


def _old_office(data: bytes) -> str:
    if "EncryptedPackage".encode("utf-16-le") in data:
        return "This Word file is protected by a password. Save a copy without the password, or paste the text."
    if "Workbook".encode("utf-16-le") in data and "WordDocument".encode("utf-16-le") not in data:
        return WRONG_TYPE
    return "This is an old Word file (.doc). Open it and use Save As to make a .docx or a PDF, or paste the text."
