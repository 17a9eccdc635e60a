"""A run's append-only list of events. Callers have already settled whose run it is."""

import json
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ..views.view import RunView
from .events import FORMAT, Created, Entry, Resumed, RunEvent, decode, encode
from .records import RunSettings, one_line
from .schema import events, runs

# Built once, with the changes as parameters: building it anew costs more than executing it.
_ADVANCE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run"))
    .values(last_seq=runs.c.last_seq + sa.bindparam("added"))
    .returning(runs.c.last_seq)
)
_INSERT = events.insert()


def append(
    connection: sa.Connection,
    run_id: str,
    timed: Sequence[tuple[float, RunEvent]],
    *conditions: sa.ColumnElement[bool],
    secrets: Sequence[str] = (),
    **changes: Any,
) -> bool:
    """Add events and change the run's row, if that row meets the conditions. Its lock puts writers in order."""
    values = {"run": run_id, "added": len(timed), "updated": time.time(), **changes}
    last = connection.scalar(_ADVANCE.where(*conditions), values)
    if last is None:
        return False
    rows = [
        {"run_id": run_id, "seq": seq, "at": at, "type": event.type, "version": FORMAT}
        | {"body": without(secrets, encode(event))}
        for seq, (at, event) in enumerate(timed, last - len(timed) + 1)
    ]
    if rows:
        connection.execute(_INSERT, rows)
    return True


def now(event: RunEvent) -> list[tuple[float, RunEvent]]:
    return [(time.time(), event)]


def without(secrets: Sequence[str], text: str) -> str:
    """Providers quote a key in their complaints about it."""
    for secret in secrets:
        text = text.replace(secret, "[key]")
    return text


def entries(connection: sa.Connection, run_id: str, after: int = 0, types: Sequence[str] = ()) -> list[Entry]:
    query = events.select().where(events.c.run_id == run_id, events.c.seq > after).order_by(events.c.seq)
    rows = connection.execute(query.where(events.c.type.in_(types)) if types else query).all()
    return [Entry(row.seq, row.at, decode(json.loads(row.body), row.version)) for row in rows]


def definition(history: Sequence[Entry]) -> tuple[Created, dict[str, Any], RunSettings]:
    """How the run began, and its current inputs and settings."""
    created = history[0].event
    assert isinstance(created, Created)
    inputs, settings = dict(created.inputs), created.settings
    for entry in history:
        if isinstance(entry.event, Resumed):
            inputs, settings = inputs | entry.event.inputs, entry.event.settings
    return created, inputs, settings


def summary(view: RunView) -> dict[str, Any]:
    """The columns that lists show."""
    scores = [entry.review.score for entry in view.reviews]
    latest = scores[view.leg_start :] or scores
    return {
        "first_score": scores[0] if scores else None,
        "best_score": max((score for score in latest if score is not None), default=None),
        "rounds": max(0, len(scores) - 1),
        "passed": bool(view.stop and view.stop.passed),
        "stop_reason": one_line(view.stop.reason, 500) if view.stop else "",
        "seconds": view.seconds,
        "tokens": view.usage.tokens,
        "cost": view.usage.cost,
    }
