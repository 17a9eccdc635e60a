"""The connection to SQLite or PostgreSQL, and everything in which the two differ."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ... import settings
from ...errors import InputError
from ..errors import StorageError
from . import schema

_FULL = "The disk is full, so nothing more can be saved. What was saved is intact. Free some space to go on."
_LOST = "The database cannot be reached. What was saved is intact. Try again in a moment."
_SHUT = "The file that holds the runs cannot be written. Check the permissions of its folder, or set REDRAFT_HOME."
_GONE = "The file that holds the runs has been moved or deleted. Put it back, or restart Redraft to begin afresh."
_DAMAGED = "The file that holds the runs is damaged. Restore redraft.db from a backup, or move it away to begin afresh."
_NEWER = "The database was written by a newer version of Redraft, and has been left as it is. Update Redraft."
_LOCK_ID = 7_263_310  # any number that other users of the same PostgreSQL database are unlikely to lock
_opening = threading.Lock()


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self._writer = threading.Lock() if self.file else nullcontext()  # kinder than SQLite's sleep and retry
        options = {"timeout": 30, "isolation_level": None} if self.file else {"connect_timeout": 5}
        self.engine = sa.create_engine(
            url, connect_args=options, pool_pre_ping=not self.file, max_overflow=10, hide_parameters=True
        )
        if self.file:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
        self._ready = False
        self._migrate()
        self._ready = True

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        if self._ready and self.file and not self.file.exists():
            raise StorageError(_GONE)
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            # The driver's own message is dropped: it can hold an address, a user name or someone's text.
            raise StorageError(_explained(getattr(error, "orig", None))) from None
        except sa.exc.DatabaseError as error:
            if type(error.orig) is sqlite3.DatabaseError:
                raise StorageError(_DAMAGED) from None
            raise

    @contextmanager
    def write(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """One transaction. Those that are `alone` take turns, so they can count rows and then act on the count."""
        with self._writer, self.read() as connection, connection.begin():
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_ID)))
            yield connection

    def upsert(self, table: sa.Table, row: dict[str, Any], *changing: str) -> sa.Insert:
        """Insert the row. If its key exists, update only the `changing` columns."""
        insert = (sqlite.insert(table) if self.file else postgresql.insert(table)).values(row)
        if not changing:
            return insert.on_conflict_do_nothing()
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_={key: row[key] for key in changing})

    def scrub(self) -> None:
        """Leave no copy of deleted rows. SQLite zeroes freed pages, but its log holds old ones until it is emptied."""
        with self._writer, self.read() as connection:
            if self.file:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            else:
                names = ", ".join(schema.metadata.tables)
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(f"VACUUM {names}")

    def _migrate(self) -> None:
        with self.read() as connection:
            if sa.inspect(connection).has_table("alembic_version"):
                found = connection.scalar(sa.text("SELECT version_num FROM alembic_version")) or ""
                if found > schema.REVISION:
                    raise StorageError(_NEWER)
                if found == schema.REVISION:
                    return
        from alembic import command, config

        options = config.Config()
        options.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with self.write(alone=True) as connection:
            options.attributes["connection"] = connection
            command.upgrade(options, "head")


def database() -> Database:
    """The database that the settings name, opened and migrated once."""
    with _opening:
        return _open(_url())


_open = lru_cache(maxsize=4)(Database)


def _url() -> sa.URL:
    if not (address := os.environ.get("REDRAFT_DATABASE_URL", "").strip()):
        try:
            return sa.URL.create("sqlite", database=str(settings.home().resolve() / "redraft.db"))
        except OSError as error:
            raise StorageError(f"The folder for runs cannot be made ({error.strerror}). Set REDRAFT_HOME.") from None
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("REDRAFT_DATABASE_URL must look like postgresql://user:password@host/name, or be left unset.")
    return url.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    _use_wal(connection)
    for pragma in ("synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _use_wal(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock as for others, so processes that meet a new file together must retry."""
    for tries_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)


def _explained(error: object) -> str:
    code = getattr(error, "sqlite_errorcode", 0)
    full = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
    if code in full or getattr(error, "sqlstate", None) == "53100":
        return _FULL
    return _SHUT if code & 0xFF in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY) else _LOST
