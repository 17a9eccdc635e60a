"""Read-only links to a run. Only a token's hash is stored, so a link can be shown once and never again."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ...errors import InputError
from ..errors import NotFound
from ..store.database import Database
from ..store.owned import Store
from ..store.records import moment, one_line
from ..store.retention import DAY
from ..store.schema import runs, shares

LONGEST_DAYS = 365
_MOST_PER_RUN = 20


@dataclass(frozen=True)
class Share:
    """`include` names what the owner chose to show beyond scores and verdicts. `id` is no use as a link."""

    id: str
    created: datetime
    expires: datetime
    include: frozenset[str]


class DeadLink(NotFound):
    def __str__(self) -> str:
        return "This link no longer works. It may have expired or been withdrawn. Ask its sender for a new one."


def create(store: Store, run_id: str, days: float, include: Iterable[str]) -> str:
    if not 0 < days <= LONGEST_DAYS:
        raise InputError(f"A link can last for up to {LONGEST_DAYS} days.")
    token, now = secrets.token_urlsafe(24), time.time()
    row = {"id": _hashed(token), "run_id": run_id, "created": now, "expires": now + days * DAY}
    with store.database.write(alone=True) as connection:
        if len(_live(store, connection, run_id)) >= _MOST_PER_RUN:
            raise InputError(f"A run can have {_MOST_PER_RUN} links at a time. Withdraw one first.")
        connection.execute(shares.insert().values(row | {"include": json.dumps(sorted(set(include)))}))
    return token


def of_run(store: Store, run_id: str) -> list[Share]:
    with store.database.read() as connection:
        return _live(store, connection, run_id)


def revoke(store: Store, share_id: str) -> None:
    mine = shares.c.run_id.in_(sa.select(runs.c.id).where(runs.c.owner == store.owner))
    with store.database.write() as connection:
        if not connection.execute(shares.delete().where(shares.c.id == one_line(share_id), mine)).rowcount:
            raise NotFound("link")


def find(database: Database, token: str) -> tuple[str, str, Share]:
    """The owner, the run's id and the share."""
    query = sa.select(shares, runs.c.owner).join_from(shares, runs)
    with database.read() as connection:
        row = connection.execute(query.where(shares.c.id == _hashed(token), shares.c.expires > time.time())).first()
    if row is None:
        raise DeadLink
    return row.owner, row.run_id, _share(row)


def _live(store: Store, connection: sa.Connection, run_id: str) -> list[Share]:
    store.row(connection, run_id)
    query = shares.select().where(shares.c.run_id == run_id, shares.c.expires > time.time())
    return [_share(row) for row in connection.execute(query.order_by(shares.c.created.desc()))]


def _share(row: sa.Row[tuple[object, ...]]) -> Share:
    return Share(row.id, moment(row.created), moment(row.expires), frozenset(json.loads(row.include)))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
