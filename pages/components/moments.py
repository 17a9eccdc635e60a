"""Times as the person's own clock has them, and lengths of time."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st


def local_time(moment: datetime) -> str:
    local = _local(moment)
    return f"{local.day} {local:%b %Y, %H:%M}"


def today() -> date:
    return _local(datetime.now(UTC)).date()


def _local(moment: datetime) -> datetime:
    try:
        return moment.astimezone(ZoneInfo(st.context.timezone or ""))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return moment - timedelta(minutes=st.context.timezone_offset or 0)


def clock(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 60 else f"{seconds // 60:.0f} min {int(seconds % 60)} s"
