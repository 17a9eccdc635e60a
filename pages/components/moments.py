"""Dates and times as the person's own clock has them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st


def local_time(moment: datetime) -> str:
    try:
        local = moment.astimezone(ZoneInfo(st.context.timezone or ""))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        local = moment - timedelta(minutes=st.context.timezone_offset or 0)
    return f"{local.day} {local:%b %Y, %H:%M}"
