"""Owners take turns: each has one run in the queue at a time, and those with nothing going are served first."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from .schema import runs

# Any worker may take a shared run, which works on its CPU, or a remote one, which only waits on a provider.
# A keyed one needs the process that holds its key, and a foreground one its starter.
Lane = Literal["shared", "remote", "keyed", "foreground"]
ACTIVE = runs.c.status.in_(("queued", "running"))
_MOST_ON_PROVIDERS = 4  # of one owner's runs at once, as more would only meet the provider's rate limit


@dataclass(frozen=True)
class Turn:
    """A queued run. Of its owner's runs in its lane, `going` are executing and `ahead` are queued before it."""

    run_id: str
    attempt: int
    lane: Lane
    worker: str | None
    going: int
    ahead: int

    @property
    def is_due(self) -> bool:
        return not self.ahead and (self.lane == "shared" or self.going < _MOST_ON_PROVIDERS)


def turns(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Turn]:
    """In about the order in which they will start."""
    columns = (runs.c[name] for name in ("id", "attempt", "lane", "worker", "owner", "status"))
    rows = connection.execute(sa.select(*columns).where(ACTIVE, *conditions).order_by(runs.c.queued_at)).all()
    going = Counter((row.owner, row.lane) for row in rows if row.status == "running")
    ahead: Counter[object] = Counter()
    found = []
    for row in rows:
        if row.status == "queued":
            line = row.owner, row.lane, row.worker
            found.append(Turn(row.id, row.attempt, row.lane, row.worker, going[row.owner, row.lane], ahead[line]))
            ahead[line] += 1
    return sorted(found, key=lambda turn: turn.ahead + bool(turn.going))
