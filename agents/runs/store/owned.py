"""One owner's runs. Every query here names the owner, so another's run looks just like no run."""

import re
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import sqlalchemy as sa

from ...engine import Stop
from ...errors import InputError
from ..access import policy
from ..errors import Busy, NotFound
from . import log, schema
from .applications import drop_leftovers
from .database import Database
from .events import Annotation, Entry, Finished, Resumed, RunEvent
from .records import RunSummary, moment, one_line
from .schema import cvs, files, runs, uploads
from .turns import ACTIVE, Lane, turns
from .uploads import Upload

STOPPED = Stop(code="cancelled", reason="You stopped the run.")
_ID = re.compile(r"[0-9a-f]{24}")


class Store:
    def __init__(self, database: Database, owner: str) -> None:
        self.database, self.owner = database, owner
        self._mine = runs.c.owner == owner

    def create(self, timed: Sequence[tuple[float, RunEvent]], attached: Mapping[str, Upload], **row: Any) -> str:
        run_id, now = secrets.token_hex(12), time.time()
        with self.database.write(alone=True) as connection:
            self._require_room(connection, queueing=row["status"] == "queued", adding=True)
            row = {"created": now} | row | {"id": run_id, "owner": self.owner, "updated": now, "queued_at": now}
            words = _search_text(row["title"], row["job"], row["workflow"], row["model"])
            connection.execute(runs.insert().values(row | {"search_text": words}))
            log.append(connection, run_id, timed)
            for key, upload in attached.items():
                link = {"run_id": run_id, "key": one_line(key), "name": one_line(upload.name, 255)}
                connection.execute(uploads.insert().values(link | {"digest": self.keep_file(connection, upload)}))
        return run_id

    def row(self, connection: sa.Connection, run_id: str) -> sa.Row[Any]:
        query = runs.select().where(runs.c.id == run_id, self._mine)
        if not _ID.fullmatch(run_id) or (row := connection.execute(query).first()) is None:
            raise NotFound
        return row

    def read(self, run_id: str, after: int = 0, types: Sequence[str] = ()) -> tuple[sa.Row[Any], list[Entry]]:
        with self.database.read() as connection:
            row = self.row(connection, run_id)
            found = log.entries(connection, run_id, after, types) if row.last_seq > after else []
        if not after and not found:  # deleted between the two queries
            raise NotFound
        return row, found

    def queue_place(self, row: sa.Row[Any]) -> int:
        with self.database.read() as connection:
            line = [turn.run_id for turn in turns(connection, runs.c.lane == row.lane) if turn.worker == row.worker]
        return 1 + line.index(row.id) if row.id in line else 1

    def summaries(self, search: str, limit: int, offset: int) -> list[RunSummary]:
        query = sa.select(*(runs.c[field.name] for field in fields(RunSummary))).where(*self._matching(search))
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(runs.c.created.desc()).limit(limit).offset(offset)).all()
        return [replace(RunSummary(*row), created=moment(row.created)) for row in rows]

    def count(self, search: str) -> int:
        with self.database.read() as connection:
            return _count(connection, *self._matching(search))

    def rename(self, run_id: str, title: str) -> None:
        with self.database.write() as connection:
            row = self.row(connection, run_id)
            words = _search_text(title, row.job, row.workflow, row.model)
            log.append(connection, run_id, [], title=title, search_text=words)

    def annotate(self, run_id: str, event: Annotation) -> None:
        with self.database.write() as connection:
            self.row(connection, run_id)
            log.append(connection, run_id, log.now(event))

    def stop(self, run_id: str) -> None:
        """A run that nothing is executing ends here. Otherwise its executor sees the request and ends it."""
        with self.database.write() as connection:
            self.row(connection, run_id)
            idle = runs.c.status.in_(("queued", "waiting"))
            ending = log.now(Finished(stop=STOPPED))
            if not log.append(connection, run_id, ending, idle, status="finished", stop_reason=STOPPED.reason):
                log.append(connection, run_id, [], ACTIVE, stop_asked=True)

    def resume(self, run_id: str, event: Resumed, lane: Lane, worker: str | None) -> str:
        """Queue the run again, and return its id."""
        with self.database.write(alone=True) as connection:
            row = self.row(connection, run_id)
            if row.status in ("queued", "running"):
                raise InputError("This run is still going. Wait for it to end, or stop it first.")
            self._require_room(connection, queueing=True, adding=False)
            model, attempt = one_line(event.settings.label), int(row.attempt) + 1
            changes: dict[str, Any] = {"status": "queued", "queued_at": time.time(), "attempt": attempt, "lane": lane}
            changes |= {"worker": worker, "stop_asked": False, "passed": False, "stop_reason": "", "model": model}
            changes |= {"search_text": _search_text(row.title, row.job, row.workflow, model)}
            log.append(connection, run_id, log.now(event), **changes)
        return run_id

    def uploads(self, run_id: str, key: str | None = None) -> dict[str, Upload]:
        query = sa.select(uploads.c.key, uploads.c.name, files.c.data).where(
            uploads.c.run_id == run_id, files.c.owner == self.owner, files.c.digest == uploads.c.digest
        )
        with self.database.read() as connection:
            self.row(connection, run_id)
            rows = connection.execute(query if key is None else query.where(uploads.c.key == key))
            return {row.key: Upload(row.name, row.data) for row in rows}

    def keep_file(self, connection: sa.Connection, upload: Upload) -> str:
        digest = upload.digest
        connection.execute(self.database.upsert(files, {"owner": self.owner, "digest": digest, "data": upload.data}))
        return digest

    def delete(self, run_id: str) -> None:
        with self.database.write(alone=True) as connection:
            self.row(connection, run_id)
            connection.execute(runs.delete().where(runs.c.id == run_id))
            drop_unused_files(connection, files.c.owner == self.owner)
            drop_leftovers(connection, self.owner)

    def delete_everything(self) -> list[str]:
        """Returns the ids of the runs that went."""
        with self.database.write(alone=True) as connection:
            gone = list(connection.scalars(runs.delete().where(self._mine).returning(runs.c.id)))
            for table in reversed(schema.metadata.sorted_tables):
                if "owner" in table.c:
                    connection.execute(table.delete().where(table.c.owner == self.owner))
        return gone

    def _matching(self, search: str) -> list[sa.ColumnElement[bool]]:
        words = one_line(search).casefold().split()
        return [self._mine, *(runs.c.search_text.contains(word, autoescape=True) for word in words)]

    def _require_room(self, connection: sa.Connection, queueing: bool, adding: bool) -> None:
        if not policy.is_visitor(self.owner):
            return
        if adding and _count(connection, self._mine) >= (limit := policy.number("VISITOR_RUN_LIMIT")):
            raise Busy(f"You have {limit:g} runs, the most that this site keeps. Delete some under History.")
        if queueing and _count(connection, self._mine, ACTIVE) >= (limit := policy.number("VISITOR_QUEUE_LIMIT")):
            raise Busy(f"You have {limit:g} runs going, the most that this site allows. Wait for one, or stop one.")
        if queueing and _count(connection, runs.c.status == "queued") >= policy.number("QUEUE_LIMIT"):
            raise Busy("This site is busy and its queue is full, so nothing was started. Try again in a few minutes.")


def drop_unused_files(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> None:
    in_runs = sa.select(runs.c.owner, uploads.c.digest).join_from(runs, uploads)
    in_cvs = sa.select(cvs.c.owner, cvs.c.digest).where(cvs.c.digest.is_not(None))
    file = sa.tuple_(files.c.owner, files.c.digest)
    connection.execute(files.delete().where(*conditions, file.not_in(in_runs), file.not_in(in_cvs)))


def _count(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(runs).where(*conditions)) or 0


def _search_text(*parts: str) -> str:
    # Folded here, because SQLite's own folding knows only ASCII.
    return " ".join(parts).casefold()
