"""An uploaded database, queried as a copy in memory. SQLite's authorizer keeps it read-only, not a list of words."""

import base64
import re
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from pydantic import BaseModel

from ...engine import ToolError
from ...errors import InputError
from .cells import Cell, Order
from .sheets import distinct_names
from .tables import Table, read_tables

MAX_ROWS = 500
MAX_SECONDS = 5.0
_MAX_BYTES = 50_000_000
_MAX_VALUE_BYTES = 1_000_000
_MAX_COLUMNS = 200  # of a result, as each can hold the longest value at once
_MAX_CELL_CHARACTERS = 1000
_HEADER = b"SQLite format 3\0"
_READING = frozenset({sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE})
_REFUSAL = "The database is read-only. Use one SELECT statement."


class Database(BaseModel):
    name: str
    sqlite: str  # compressed, in base64
    notes: list[str] = []
    left_out: list[str] = []  # as in a Table


class Rows(BaseModel):
    sql: str
    columns: list[str]
    rows: list[list[Cell]]
    more: bool  # whether rows past the limit were left out


class Layout(BaseModel):
    columns: dict[str, str]  # name -> type
    links: list[tuple[str, str, str]]  # (column, other table, its column)


def read_database(files: Sequence[tuple[str, bytes]], order: Order | None = None) -> Database:
    """One SQLite file, or any number of CSV and XLSX files with a table for each file or sheet."""
    name, tables = ", ".join(filename for filename, _ in files), []
    if any(data.startswith(_HEADER) for _, data in files):
        if len(files) > 1:
            raise InputError("Give one SQLite file by itself, or any number of CSV and XLSX files.")
        image = files[0][1]
    else:
        tables = [table for filename, data in files for table in read_tables(data, filename, order)]
        image = _image(tables)
    database = Database(
        name=name,
        sqlite=base64.b64encode(zlib.compress(image)).decode(),
        notes=[note for table in tables for note in table.notes],
        left_out=[note for table in tables for note in table.left_out],
    )
    try:
        if not layouts(database):
            raise InputError(f"{name} has no tables.")
    except ToolError as error:
        raise InputError(f"{name} could not be opened as a database: {error}") from None
    return database


def _image(tables: Sequence[Table]) -> bytes:
    with closing(sqlite3.connect(":memory:")) as connection:
        for name, table in zip(distinct_names(_plain(table.name) for table in tables), tables, strict=True):
            types = [_column_type([row[index] for row in table.rows]) for index in range(len(table.columns))]
            names = distinct_names(map(_plain, table.columns))
            columns = ", ".join(f"{quoted(column)} {kind}" for column, kind in zip(names, types, strict=True))
            connection.execute(f"CREATE TABLE {quoted(name)} ({columns})")
            connection.executemany(f"INSERT INTO {quoted(name)} VALUES ({', '.join('?' * len(names))})", table.rows)
        connection.commit()
        return connection.serialize()


def _plain(name: str) -> str:
    """A name that needs no quotes, which small models forget."""
    word = re.sub(r"\W+", "_", name).strip("_") or "unnamed"
    return f"_{word}" if word[0].isdigit() or word.lower().startswith("sqlite_") else word


def _column_type(cells: Sequence[Cell]) -> str:
    if any(isinstance(cell, str) for cell in cells):
        return "TEXT COLLATE NOCASE"  # people do not type a name's capitals as the table has them
    return "REAL" if any(isinstance(cell, float) for cell in cells) else "INTEGER"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def _opened(database: Database, seconds: float) -> Iterator[sqlite3.Connection]:
    try:
        image = zlib.decompressobj().decompress(base64.b64decode(database.sqlite), _MAX_BYTES + 1)
    except (ValueError, zlib.error):
        image = b""
    if not image.startswith(_HEADER) or len(image) > _MAX_BYTES:
        raise InputError(f"{database.name} is not a SQLite database of up to {_MAX_BYTES // 1_000_000} MB.")
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        deadline = time.monotonic() + seconds
        try:
            # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
            connection.deserialize(image[:18] + b"\1\1" + image[20:])
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE_BYTES)
            connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
            connection.setlimit(sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 500)  # one match cannot be interrupted
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 200)
            yield connection
        except (sqlite3.Error, ValueError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
                raise ToolError(f"The query was ended after {seconds:g} seconds. Write a simpler one.") from None
            raise ToolError(str(error)) from None


def query(database: Database, sql: str, *, max_rows: int = MAX_ROWS, seconds: float = MAX_SECONDS) -> Rows:
    """Raises ToolError for anything but one SELECT that ends in time."""
    refused = False

    def authorize(action: int, *_: str | None) -> int:
        nonlocal refused
        refused |= action not in _READING
        return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY

    with _opened(database, seconds) as connection:
        connection.execute("SELECT 1 FROM sqlite_master").close()  # reads the tables first, which may be wider
        connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, _MAX_COLUMNS)
        connection.set_authorizer(authorize)
        try:
            cursor = connection.execute(sql)
        except sqlite3.Error:
            if refused:
                raise ToolError(_REFUSAL) from None
            raise
        if cursor.description is None:
            raise ToolError(_REFUSAL)
        rows = [[_shown(cell) for cell in row] for _, row in zip(range(max_rows + 1), cursor, strict=False)]
        columns = distinct_names(column[0] for column in cursor.description)
    return Rows(sql=sql.strip(), columns=columns, rows=rows[:max_rows], more=len(rows) > max_rows)


def _shown(cell: Cell | bytes) -> Cell:
    if isinstance(cell, bytes):
        return f"({len(cell):,} bytes)"
    if isinstance(cell, float) and abs(cell) == float("inf"):
        return None
    return f"{cell[:_MAX_CELL_CHARACTERS]}…" if isinstance(cell, str) and len(cell) > _MAX_CELL_CHARACTERS else cell


def layouts(database: Database) -> dict[str, Layout]:
    """Each table and view that can be read."""
    found = {}
    with _opened(database, MAX_SECONDS) as connection:
        listing = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
        for (name,) in connection.execute(listing).fetchall():
            try:
                columns = connection.execute("SELECT name, type FROM pragma_table_info(?)", [name]).fetchall()
            except sqlite3.OperationalError:  # a broken view, or a table that needs an extension
                continue
            keys = 'SELECT "from", "table", coalesce("to", \'rowid\') FROM pragma_foreign_key_list(?)'
            found[name] = Layout(columns=dict(columns), links=connection.execute(keys, [name]).fetchall())
    return found
