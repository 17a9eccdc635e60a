"""The first tables. A released migration never changes: add another."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(name: str, key: dict[str, Any], required: dict[str, Any], optional: dict[str, Any] | None = None) -> None:
    of_run = "run_id" in key | required
    op.create_table(
        name,
        *(sa.Column(column, kind, primary_key=True, autoincrement=False) for column, kind in key.items()),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *(sa.Column(column, kind) for column, kind in (optional or {}).items()),
        *([sa.ForeignKeyConstraint(["run_id"], ["runs.id"], ondelete="CASCADE")] if of_run else []),
    )


def upgrade() -> None:
    text, real, whole = sa.Text, sa.Double, sa.Integer
    _table(
        "runs",
        {"id": text},
        dict.fromkeys(["owner", "title", "status", "lane", "workflow", "job", "model", "search_text"], text)
        | dict.fromkeys(["created", "updated", "queued_at", "seconds"], real)
        | dict.fromkeys(["last_seq", "attempt", "rounds"], whole)
        | {"stop_asked": sa.Boolean, "passed": sa.Boolean, "stop_reason": text, "tokens": sa.BigInteger},
        {"worker": text, "lease": text, "first_score": real, "best_score": real, "cost": real},
    )
    op.create_index("runs_by_owner", "runs", ["owner", "created"])
    op.create_index("runs_by_status", "runs", ["status", "queued_at"])
    _table("events", {"run_id": text, "seq": whole}, {"at": real, "type": text, "version": whole, "body": text})
    _table("files", {"owner": text, "digest": text}, {"data": sa.LargeBinary})
    _table("uploads", {"run_id": text, "key": text}, {"name": text, "digest": text})
    _table(
        "cvs",
        {"owner": text, "id": text},
        {"family": text, "name": text, "used": real, "body": text},
        {"file_name": text, "digest": text},
    )
    _table("facts", {"owner": text, "family": text, "id": text}, {"created": real, "body": text})
    _table("workflows", {"owner": text, "name": text}, {"used": real, "body": text})
    _table("shares", {"id": text}, {"run_id": text, "created": real, "expires": real, "include": text})
    op.create_index("shares_by_run", "shares", ["run_id"])
    _table("workers", {"id": text}, {"host": text, "pid": whole, "beat": real})
    _table("spending", {"day": whole, "spender": text}, {"tokens": sa.BigInteger})
    _table("admissions", {"id": text}, {"created": real})
