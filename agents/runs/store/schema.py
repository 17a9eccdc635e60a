"""The tables as the newest migration leaves them. Times are seconds since 1970."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0004"
metadata = MetaData()


def _required(name: str, kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _run_id(primary_key: bool) -> Column[str]:
    return Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=primary_key, nullable=False)


runs = Table(
    "runs",
    metadata,
    _key("id"),
    _required("owner", Text),
    _required("title", Text),
    _required("created", Double),
    _required("updated", Double),
    _required("last_seq", Integer, 0),
    # Who executes it. Only the holder of the lease may report its work.
    _required("status", Text),
    _required("attempt", Integer, 0),
    _required("queued_at", Double),
    _required("lane", Text),
    Column("worker", Text),
    Column("lease", Text),
    _required("stop_asked", Boolean, False),
    # A copy of what its events add up to, so that a list reads no events.
    _required("workflow", Text),
    _required("job", Text),
    _required("model", Text),
    _required("search_text", Text),
    Column("first_score", Double),
    Column("best_score", Double),
    _required("rounds", Integer, 0),
    _required("passed", Boolean, False),
    _required("stop_reason", Text, ""),
    _required("seconds", Double, 0),
    _required("tokens", BigInteger, 0),
    Column("cost", Double),
    Index("runs_by_owner", "owner", "created"),
    Index("runs_by_status", "status", "queued_at"),
)
events = Table(
    "events",
    metadata,
    _run_id(primary_key=True),
    _key("seq", Integer),
    _required("at", Double),
    _required("type", Text),
    _required("version", Integer),
    _required("body", Text),
)
files = Table("files", metadata, _key("owner"), _key("digest"), _required("data", LargeBinary))
uploads = Table(
    "uploads", metadata, _run_id(primary_key=True), _key("key"), _required("name", Text), _required("digest", Text)
)
cvs = Table(
    "cvs",
    metadata,
    _key("owner"),
    _key("id"),
    _required("family", Text),  # shared by corrections of one CV
    _required("name", Text),
    _required("used", Double),
    Column("file_name", Text),
    Column("digest", Text),
    _required("body", Text),
)
facts = Table(
    "facts", metadata, _key("owner"), _key("family"), _key("id"), _required("created", Double), _required("body", Text)
)
corrections = Table(
    "corrections",
    metadata,
    _key("owner"),
    _key("family"),
    _key("id"),
    _required("created", Double),
    _required("body", Text),
)
workflows = Table(
    "workflows", metadata, _key("owner"), _key("name"), _required("used", Double), _required("body", Text)
)
drafts = Table("drafts", metadata, _key("owner"), _key("id"), _required("used", Double), _required("body", Text))
applications = Table(
    "applications",
    metadata,
    _key("owner"),
    _key("id"),
    _required("created", Double),
    _required("used", Double),
    _required("advert", Text),  # the hash of its text, by which further runs find it
    _required("edited", Boolean),
    _required("body", Text),
)
application_runs = Table(
    "application_runs", metadata, _run_id(primary_key=True), _required("owner", Text), _required("application", Text)
)
sent_files = Table(
    "sent_files", metadata, _key("owner"), _key("application"), _key("name"), _required("data", LargeBinary)
)
shares = Table(
    "shares",
    metadata,
    _key("id"),  # the hash of the token
    _run_id(primary_key=False),
    _required("created", Double),
    _required("expires", Double),
    _required("include", Text),
    Index("shares_by_run", "run_id"),
)
workers = Table(
    "workers", metadata, _key("id"), _required("host", Text), _required("pid", Integer), _required("beat", Double)
)
spending = Table("spending", metadata, _key("day", Integer), _key("spender"), _required("tokens", BigInteger))
admissions = Table("admissions", metadata, _key("id"), _required("created", Double))
