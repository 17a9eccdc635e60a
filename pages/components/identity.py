"""Whose runs these are. Locally there is one owner; on a hosted site each browser is its own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agents import settings
from agents.errors import InputError, RedraftError
from agents.runs.access import owners as access
from agents.runs.execution import worker
from agents.runs.service import LOCAL_OWNER, Runs

from .reporting import show_error

_COOKIE = "redraft_visitor"
_COOKIE_SECONDS = 365 * 86_400
_OWNER, _ADMITTED = "identity.owner", "identity.admitted"
_FROM_BROWSER_STORAGE = """
export default function ({ setStateValue }) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    let token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    try {
        const kept = localStorage.getItem("redraft_visitor");
        if (/^[0-9a-f]{64}$/.test(kept)) token = kept;
        else localStorage.setItem("redraft_visitor", token);
    } catch {
        // Storage is blocked, so this visitor lasts as long as the tab.
    }
    setStateValue("token", token);
}
"""


def my_runs() -> Runs:
    me = owner()
    if me is None or not _is_admitted(me):
        raise InputError("This browser has not been let in yet. Open the start page first.")
    return Runs(me)


def admit() -> bool:
    """Whether the page may be shown. If not, this has shown what is needed, or is waiting for the browser."""
    _begin_work()  # for hosts that run no lifespan
    if (me := owner() or _ask_browser()) is None:
        return False
    if _is_admitted(me):
        return True
    _, middle, _ = st.columns([1, 2, 1])
    with middle, st.form("access"):
        st.subheader("Enter the access code", anchor=False)
        code = st.text_input("Access code", type="password", help="Whoever invited you to this site has it.")
        if st.form_submit_button("Continue", type="primary"):
            try:
                access.admit(me, code)
            except InputError as error:
                show_error(error)
            else:
                st.rerun()
    return False


class VisitorCookie:
    """Gives each browser a random HttpOnly cookie with the page itself, and never with a file that could be cached."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("set-cookie", _cookie(HTTPConnection(scope)))
                    headers["cache-control"] = "no-store"
            await send(message)

        hosted_request = scope["type"] == "http" and not settings.is_local()
        await self._app(scope, receive, send_with_cookie if hosted_request else send)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """Runs that a restart cut short go on without waiting for a visitor."""
    with suppress(RedraftError):  # the first page tries again, and shows the reason
        _begin_work()
    try:
        yield
    finally:
        await asyncio.to_thread(worker.stop)


def _cookie(request: HTTPConnection) -> str:
    token = request.cookies.get(_COOKIE)
    token = token if access.owner_of(token) else access.new_token()
    secure = request.url.scheme == "https" or request.headers.get("x-forwarded-proto", "").startswith("https")
    return f"{_COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{'; Secure' * secure}"


def owner() -> str | None:
    if settings.is_local():
        return LOCAL_OWNER
    return st.session_state.get(_OWNER) or access.owner_of(st.context.cookies.get(_COOKIE))


def _ask_browser() -> str | None:
    """For hosts that run no middleware or drop its cookie. The answer comes with the next run of the page."""
    storage = st.components.v2.component("redraft_visitor", js=_FROM_BROWSER_STORAGE)
    if me := access.owner_of(storage(key="identity.storage", on_token_change=lambda: None).get("token")):
        st.session_state[_OWNER] = me
        st.rerun()
    return None


def _is_admitted(me: str) -> bool:
    if not st.session_state.get(_ADMITTED):
        st.session_state[_ADMITTED] = access.is_admitted(me)
    return bool(st.session_state[_ADMITTED])


@cache
def _begin_work() -> None:
    worker.start()
