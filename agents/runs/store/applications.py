"""One owner's job applications. Every query here names the owner."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import PurePath
from typing import Any, Literal, get_args

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from ...errors import InputError
from ..access import policy
from ..errors import NotFound
from .database import Database
from .records import moment, one_line
from .schema import application_runs, applications, runs, sent_files
from .uploads import Upload

Stage = Literal["preparing", "sent", "interview", "offer", "closed"]
STAGES: tuple[Stage, ...] = get_args(Stage)
LONGEST_NAME, LONGEST_LINK, LONGEST_NOTES = 200, 2000, 10_000
MOST_FILES = 12
_MOST_FILE_BYTES = 10 * 2**20  # of one application
_MOST_FOR_A_VISITOR, _MOST_VISITOR_BYTES = 500, 100 * 2**20


class Details(BaseModel):
    """What the person can change. It is stored, so add fields only with defaults."""

    model_config = ConfigDict(frozen=True)

    employer: str = Field(default="", max_length=LONGEST_NAME)
    role: str = Field(default="", max_length=LONGEST_NAME)
    link: str = Field(default="", max_length=LONGEST_LINK)
    status: Stage = "preparing"
    deadline: date | None = None
    sent: date | None = None
    interview: date | None = None
    notes: str = Field(default="", max_length=LONGEST_NOTES)

    @property
    def title(self) -> str:
        return " at ".join(filter(None, (self.role, self.employer))) or "A job with no title"

    def is_same_job(self, other: "Details") -> bool:
        named = bool(self.employer and self.role) and self.title.casefold() == other.title.casefold()
        return self.status != "closed" and (named or (bool(self.link) and self.link == other.link))


@dataclass(frozen=True)
class Application:
    """`runs` are (id, when it began), newest first. `files` are the names of those that were sent."""

    id: str
    details: Details
    created: datetime
    runs: tuple[tuple[str, datetime], ...]
    files: tuple[str, ...]


class Applications:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner
        self._mine = applications.c.owner == owner

    def all(self) -> list[Application]:
        """Newest first."""
        return self._found()

    def of_run(self, run_id: str) -> Application | None:
        filed = sa.select(application_runs.c.application).where(application_runs.c.run_id == run_id)
        return next(iter(self._found(applications.c.id.in_(filed))), None)

    def file_run(self, run_id: str, advert: str, details: Details) -> str:
        """Puts a run with the others for its job, and returns their application's id. Details once kept stay."""
        digest = hashlib.sha256("".join(advert.split()).encode(errors="replace")).hexdigest()
        with self._database.write(alone=True) as connection:
            if not connection.scalar(sa.select(runs.c.id).where(runs.c.id == run_id, runs.c.owner == self._owner)):
                raise NotFound
            rows = connection.execute(applications.select().where(self._mine).order_by(applications.c.used.desc()))
            same = next((row for row in rows.all() if row.advert == digest or _details(row).is_same_job(details)), None)
            if same:
                kept = _details(same).model_copy(update={"link": _details(same).link or details.link})
                self._change(connection, same.id, body=kept.model_dump_json())
            found = str(same.id) if same else self._insert(connection, details, digest)
            link = {"run_id": run_id, "owner": self._owner, "application": found}
            connection.execute(self._database.upsert(application_runs, link, "application"))
        return found

    def add(self, details: Details) -> str:
        """One that has no run."""
        with self._database.write(alone=True) as connection:
            count = connection.scalar(sa.select(sa.func.count()).where(self._mine)) or 0
            if policy.is_visitor(self._owner) and count >= _MOST_FOR_A_VISITOR:
                raise InputError(f"This site keeps at most {_MOST_FOR_A_VISITOR} applications each. Delete some first.")
            return self._insert(connection, details, "")

    def update(self, application_id: str, details: Details) -> None:
        with self._database.write() as connection:
            self._change(connection, application_id, body=details.model_dump_json(), edited=True)

    def delete(self, application_id: str) -> None:
        """With its files. Its runs stay."""
        with self._database.write(alone=True) as connection:
            self._change(connection, application_id)
            connection.execute(applications.delete().where(self._mine, applications.c.id == application_id))
            drop_leftovers(connection, self._owner)
        self._database.scrub()

    def files(self, application_id: str) -> list[Upload]:
        with self._database.read() as connection:
            return self._files(connection, application_id)

    def keep_files(self, application_id: str, files: Sequence[Upload]) -> None:
        """Nothing that was sent is overwritten: other content under a known name gets a number."""
        with self._database.write(alone=True) as connection:
            self._change(connection, application_id, edited=True)
            kept = {file.name: file.data for file in self._files(connection, application_id)}
            for file in files:
                if file.data in kept.values():
                    continue
                path = PurePath(one_line(file.name, 200) or "file")
                names = (path.name, *(f"{path.stem}-{number}{path.suffix}" for number in range(2, len(kept) + 2)))
                name = next(name for name in names if name not in kept)
                kept[name] = file.data
                row = {"owner": self._owner, "application": application_id, "name": name, "data": file.data}
                connection.execute(sent_files.insert().values(row))
            if len(kept) > MOST_FILES or sum(map(len, kept.values())) > _MOST_FILE_BYTES:
                limit = f"{MOST_FILES} files and {_MOST_FILE_BYTES // 2**20} MB"
                raise InputError(f"An application keeps up to {limit}. Nothing was added. Remove a file first.")
            size = sa.select(sa.func.sum(sa.func.length(sent_files.c.data))).where(sent_files.c.owner == self._owner)
            if policy.is_visitor(self._owner) and (connection.scalar(size) or 0) > _MOST_VISITOR_BYTES:
                raise InputError(f"This site keeps {_MOST_VISITOR_BYTES // 2**20} MB of sent files each. Remove some.")

    def remove_file(self, application_id: str, name: str) -> None:
        with self._database.write() as connection:
            connection.execute(sent_files.delete().where(*self._sent_with(application_id), sent_files.c.name == name))
        self._database.scrub()

    def _found(self, *conditions: sa.ColumnElement[bool]) -> list[Application]:
        query = applications.select().where(self._mine, *conditions).order_by(applications.c.created.desc())
        filed = sa.select(application_runs.c.application, runs.c.id, runs.c.created).join_from(application_runs, runs)
        filed = filed.where(runs.c.owner == self._owner).order_by(runs.c.created.desc())
        sent = sa.select(sent_files.c.application, sent_files.c.name).where(sent_files.c.owner == self._owner)
        with self._database.read() as connection:
            rows, its_runs, names = (connection.execute(one).all() for one in (query, filed, sent))
        return [
            Application(
                row.id,
                _details(row),
                moment(row.created),
                tuple((run.id, moment(run.created)) for run in its_runs if run.application == row.id),
                tuple(sorted(file.name for file in names if file.application == row.id)),
            )
            for row in rows
        ]

    def _files(self, connection: sa.Connection, application_id: str) -> list[Upload]:
        query = sent_files.select().where(*self._sent_with(application_id)).order_by(sent_files.c.name)
        return [Upload(row.name, row.data) for row in connection.execute(query)]

    def _sent_with(self, application_id: str) -> list[sa.ColumnElement[bool]]:
        return [sent_files.c.owner == self._owner, sent_files.c.application == application_id]

    def _insert(self, connection: sa.Connection, details: Details, advert: str) -> str:
        new_id, now = secrets.token_hex(12), time.time()
        row = {"owner": self._owner, "id": new_id, "created": now, "used": now, "advert": advert, "edited": not advert}
        connection.execute(applications.insert().values(row | {"body": details.model_dump_json()}))
        return new_id

    def _change(self, connection: sa.Connection, application_id: str, **values: Any) -> None:
        change = applications.update().where(self._mine, applications.c.id == application_id)
        if not connection.execute(change.values(used=time.time(), **values)).rowcount:
            raise NotFound("application")


def drop_leftovers(connection: sa.Connection, owner: str | None = None) -> None:
    """An application that the person never touched goes with its last run, and files go with their application."""

    def whose(table: sa.Table) -> sa.ColumnElement[bool]:
        return table.c.owner == owner if owner else sa.true()

    has_runs = applications.c.id.in_(sa.select(application_runs.c.application))
    connection.execute(applications.delete().where(whose(applications), ~applications.c.edited, ~has_runs))
    for table in (application_runs, sent_files):
        connection.execute(table.delete().where(whose(table), table.c.application.not_in(sa.select(applications.c.id))))


def _details(row: sa.Row[Any]) -> Details:
    return Details.model_validate_json(row.body)
