"""Who a browser is, and the operator's optional access code."""

import hashlib
import hmac
import re
import secrets
import threading
import time
from collections import deque

import sqlalchemy as sa

from ...errors import InputError
from ..store.database import database
from ..store.schema import admissions
from . import policy

_TOKEN = re.compile(r"[0-9a-f]{64}")
_WRONG_GUESSES_A_MINUTE = 20  # for the whole process, because a guesser can be as many browsers as it likes
_wrong_at: deque[float] = deque(maxlen=_WRONG_GUESSES_A_MINUTE)
_guessing = threading.Lock()


def new_token() -> str:
    return secrets.token_hex(32)


def owner_of(token: object) -> str | None:
    """The database holds only this hash, so a copy of it lets nobody pose as a visitor."""
    valid = isinstance(token, str) and _TOKEN.fullmatch(token)
    return _hashed(str(token)) if valid else None


def is_admitted(owner: str) -> bool:
    if not policy.access_code():
        return True
    with database().read() as connection:
        return connection.scalar(sa.select(admissions.c.id).where(admissions.c.id == _admission(owner))) is not None


def admit(owner: str, code: str) -> None:
    """Remember that this browser gave the code. Changing the code shuts everyone out again."""
    with _guessing:
        if len(_wrong_at) == _WRONG_GUESSES_A_MINUTE and time.monotonic() - _wrong_at[0] < 60:
            raise InputError("Too many wrong codes have been tried. Wait a minute, then try again.")
        if not hmac.compare_digest(_hashed(code.strip()), _hashed(policy.access_code())):
            _wrong_at.append(time.monotonic())
            raise InputError("That is not the code. Check it with whoever invited you.")
    with database().write() as connection:
        connection.execute(database().upsert(admissions, {"id": _admission(owner), "created": time.time()}))


def _admission(owner: str) -> str:
    return _hashed(f"{owner}:{policy.access_code()}")


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
