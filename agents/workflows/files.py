"""Reads the files given for an input, according to its kind."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from ..errors import InputError
from .data.cells import Order
from .data.database import Database, read_database
from .data.feeds import NewsItem, read_feed
from .data.grid import decoded, with_empty_cells_named
from .data.prices import price_table
from .data.retrieval import Passage
from .data.sheets import Sheet, read_sheets
from .data.tables import Table, read_tables

MAX_BYTES = 10 * 1024 * 1024
MAX_FILES = 50
_MAX_CHARACTERS = 2_000_000
_STORED_AS: dict[str, Any] = {
    "documents": list[Passage], "table": Table, "prices": Table, "database": Database, "feed": list[NewsItem],
    "sheet": Sheet,
}  # fmt: skip


def read_files(kind: str, files: Sequence[tuple[str, bytes]], order: Order | None = None) -> Any:
    if len(files) > (MAX_FILES if kind in ("documents", "database") else 1):
        raise InputError(f"That is too many files: give {MAX_FILES} documents or tables at most, or else one file.")
    for name, data in files:
        if len(data) > MAX_BYTES:
            raise InputError(f"{name} is larger than {MAX_BYTES // 1024**2} MB. Keep only the part that you need.")
        if not data.strip():
            raise InputError(f"{name} is empty.")
    return to_jsonable_python(_read(kind, files, order))


def _read(kind: str, files: Sequence[tuple[str, bytes]], order: Order | None = None) -> Any:
    name, data = files[0]
    match kind:
        case "documents":
            return _within_limit([Passage(name=name, text=_document(name, data)) for name, data in files])
        case "database":
            return read_database(files, order)
        case "table":
            return _first(read_tables(data, name, order))
        case "sheet":
            return _first(read_sheets(data, name, order))
        case "prices":
            return _first_with_prices(read_tables(data, name, order))
        case "feed":
            return read_feed(data, name, order)
        case "json":
            try:
                return TypeAdapter(Any).validate_json(decoded(data))
            except ValidationError:
                raise InputError(f"{name} is not valid JSON.") from None
        case "text":
            return _text(name, data)
    if "\0" in (text := decoded(data)):
        raise InputError(f"{name} is not a text file.")
    return text if kind == "code" else text.strip()


def _text(name: str, data: bytes) -> str:
    """Plain text stays exactly as it was typed."""
    from ..documents.read import read_document

    if name.lower().endswith((".txt", ".md")) and not data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")):
        return str(_read("line", [(name, data)]))
    try:
        return read_document(data, name).text
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _document(name: str, data: bytes) -> str:
    text = _text(name, data)  # first, for its limits and its messages
    return _text(name, with_empty_cells_named(data)) if name.lower().endswith(".docx") and " | " in text else text


def _first(sheets: Sequence[Table | Sheet]) -> Table | Sheet:
    if others := ", ".join(sheet.name for sheet in sheets[1:]):
        sheets[0].notes.append(f"Only {sheets[0].name} is used. The file also has: {others}.")
    return sheets[0]


def _first_with_prices(sheets: list[Table]) -> Table:
    errors = []
    for sheet in sheets:
        try:
            return price_table(sheet)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _within_limit(documents: list[Passage]) -> list[Passage]:
    if not any(document.text.strip() for document in documents):
        raise InputError("The documents have no text.")
    if sum(len(document.text) for document in documents) > _MAX_CHARACTERS:
        raise InputError(f"The documents have more than {_MAX_CHARACTERS:,} characters. Leave some out.")
    return documents


def checked_files(kind: str, value: Any) -> Any:
    """A value that `read_files` gave, or the text of one file."""
    if isinstance(value, str):
        return read_files(kind, [("text.txt" if kind == "documents" else "data", value.encode(errors="replace"))])
    try:
        stored = TypeAdapter(_STORED_AS[kind]).validate_python(value)
    except ValidationError:
        raise InputError("Give this as a file, or as the text of one.") from None
    if isinstance(stored, Sheet) and not len(stored.numbers) == len(stored.rows) > 0:
        raise InputError("Give this as a file, or as the text of one.")
    if isinstance(stored, Table | Sheet) and any(len(row) != len(stored.columns) for row in stored.rows):
        raise InputError("Every row of the table needs one cell for each column.")
    return to_jsonable_python(_within_limit(stored) if kind == "documents" else stored)
