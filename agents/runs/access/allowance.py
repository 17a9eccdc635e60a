"""Daily caps on the operator's model. A call's most possible cost is reserved first, so no race can overshoot."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from ...engine import Usage
from ...errors import ModelError
from ..errors import StorageError
from ..store.database import Database
from ..store.retention import DAY
from ..store.schema import spending
from . import policy

_EVERYONE = "*"
_LONGEST_REPLY = 8000
_FRAMING = 1000  # what providers add to a prompt, such as how to use tools
_OR_ELSE = "Go on after midnight UTC, or now with the built-in model or your own key."


class Allowance:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner

    def left(self) -> int:
        """Tokens that this visitor may still use today."""
        day = _today()
        query = sa.select(spending.c.spender, spending.c.tokens).where(spending.c.day == day)
        caps = self._caps(day)
        with self._database.read() as connection:
            used = {row.spender: row.tokens for row in connection.execute(query.where(spending.c.spender.in_(caps)))}
        return max(0, min(int(cap) - int(used.get(spender, 0)) for spender, cap in caps.items()))

    def reserve(self, call: dict[str, Any]) -> Callable[[Usage], None]:
        """Bound a call that is about to be sent, and charge the most that it can use. The result settles the charge.

        A call that is cut or stopped is never settled, because what it used is unknown.
        """
        sent = json.dumps([call.get(part) for part in ("messages", "tools", "response_format")], ensure_ascii=False)
        call["max_tokens"] = min(call.get("max_tokens") or _LONGEST_REPLY, _LONGEST_REPLY)
        most = len(sent.encode(errors="replace")) + _FRAMING + call["max_tokens"]  # a byte is one token at most
        day = _today()
        with self._database.write() as connection:
            for spender, cap in self._caps(day).items():
                connection.execute(self._database.upsert(spending, {"day": day, "spender": spender, "tokens": 0}))
                fits = _charge(day, spender, most).where(spending.c.tokens + most <= int(cap))
                if not connection.execute(fits).rowcount:
                    whose = "This site's" if spender == _EVERYONE else "Your"
                    raise ModelError(f"{whose} free use of the model for today does not cover this step. {_OR_ELSE}")

        def settle(usage: Usage) -> None:
            # The reply is paid for, and matters more than the refund.
            with suppress(StorageError), self._database.write() as connection:
                for spender in self._caps(day):
                    connection.execute(_charge(day, spender, usage.tokens - most))

        return settle

    def _caps(self, day: int) -> dict[str, float]:
        # The count outlives "Delete everything", so it is kept under a name that changes daily.
        visitor = hashlib.sha256(f"{day}:{self._owner}".encode()).hexdigest()
        return {visitor: policy.number("VISITOR_DAILY_TOKENS"), _EVERYONE: policy.number("DAILY_TOKENS")}


def _charge(day: int, spender: str, tokens: int) -> sa.Update:
    row = [spending.c.day == day, spending.c.spender == spender]
    return spending.update().where(*row).values(tokens=spending.c.tokens + tokens)


def _today() -> int:
    return int(time.time() // DAY)
