"""Times as the person's own clock has them, and lengths of time."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st


def local_time(moment: datetime) -> str:
    try:
        local = moment.astimezone(ZoneInfo(st.context.timezone or ""))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        local = moment - timedelta(minutes=st.context.timezone_offset or 0)
    return f"{local.day} {local:%b %Y, %H:%M}"


def clock(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 60 else f"{seconds // 60:.0f} min {int(seconds % 60)} s"
