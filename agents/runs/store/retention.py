"""Removes what visitors have not used for the operator's number of days."""

import time

import sqlalchemy as sa

from ..access import policy
from .applications import drop_leftovers
from .database import Database
from .owned import drop_unused_files
from .records import LOCAL_OWNER
from .schema import admissions, applications, corrections, cvs, drafts, facts, runs, shares, spending, workflows
from .turns import ACTIVE

DAY = 86_400
_ADMISSION_DAYS = 30


def expire(database: Database) -> None:
    now, removed = time.time(), 0
    with database.write(alone=True) as connection:
        connection.execute(shares.delete().where(shares.c.expires < now))
        connection.execute(spending.delete().where(spending.c.day < int(now // DAY) - 1))
        connection.execute(admissions.delete().where(admissions.c.created < now - _ADMISSION_DAYS * DAY))
        if (days := policy.retention_days()) is None:
            return
        before, families = now - days * DAY, sa.select(cvs.c.owner, cvs.c.family)
        for table, old in (
            (runs, sa.and_(runs.c.updated < before, sa.not_(ACTIVE))),
            (cvs, cvs.c.used < before),
            (workflows, workflows.c.used < before),
            (drafts, drafts.c.used < before),
            (applications, applications.c.used < before),
            *((table, sa.tuple_(table.c.owner, table.c.family).not_in(families)) for table in (facts, corrections)),
        ):
            removed += connection.execute(table.delete().where(old, table.c.owner != LOCAL_OWNER)).rowcount
        if removed:
            drop_unused_files(connection)
            drop_leftovers(connection)
    if removed:
        database.scrub()
