"""Daily caps on the operator's model. A call's most possible cost is reserved first, so no race can overshoot."""

import hashlib
import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from ...engine import Usage
from ...errors import ModelError
from ...models.faults import Fault
from ..errors import StorageError
from ..store.database import Database
from ..store.retention import DAY
from ..store.schema import spending
from . import policy

_EVERYONE = "*"
LONGEST_REPLY = 8000
_FRAMING = 1000  # what providers add to a prompt, such as how to use tools
_OR_ELSE = "or go on now with the built-in model or your own key."
_OWN_SPENT = (
    "This step could use up to {:,} tokens, which is more than is left of your free use for today. "
    f"Wait until midnight UTC, {_OR_ELSE}"
)
_SHARED_SPENT = (
    "The free use that all of this site's visitors share is spent for today, however much of yours is left. "
    f"Wait until midnight UTC, {_OR_ELSE}"
)
_HELD = "Other calls under way hold what is left of the free use."
HELD_WAIT = 6.0
_held: Counter[str] = Counter()  # by this process's calls, most of which will come back
_holding = threading.Lock()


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

    def reserve(self, call: dict[str, Any]) -> Callable[[Usage | None], None]:
        """Charge the most that a call which is about to be sent can use. The result settles the charge.

        A call that is cut or stopped keeps its whole charge, because what it used is unknown.
        """
        sent = json.dumps([call.get(part) for part in ("messages", "tools", "response_format")], ensure_ascii=False)
        most = len(sent.encode(errors="replace")) + _FRAMING + call["max_tokens"]  # a byte is one token at most
        day = _today()
        if most > min(self._caps(day).values()):
            raise ModelError(
                f"This step could use up to {most:,} tokens, more than this site gives in a whole day, so waiting will "
                f"not help. Shorten the text, {_OR_ELSE}"
            )
        with self._database.write() as connection:
            for spender, cap in self._caps(day).items():
                connection.execute(self._database.upsert(spending, {"day": day, "spender": spender, "tokens": 0}))
                fits = _charge(day, spender, most).where(spending.c.tokens + most <= int(cap))
                if not connection.execute(fits).rowcount:
                    mine = [spending.c.day == day, spending.c.spender == spender]
                    spent = (connection.scalar(sa.select(spending.c.tokens).where(*mine)) or 0) - _held[spender]
                    if spent + most <= cap:
                        raise Fault(_HELD, "Try again in a few minutes.", tries=30, wait=HELD_WAIT, kind="held")
                    raise ModelError(_SHARED_SPENT if spender == _EVERYONE else _OWN_SPENT.format(most))
            _hold(self._caps(day), most)

        def settle(usage: Usage | None) -> None:
            # The reply is paid for, and matters more than the refund.
            with suppress(StorageError), self._database.write() as connection:
                for spender in self._caps(day):
                    connection.execute(_charge(day, spender, usage.tokens - most if usage else 0))
            _hold(self._caps(day), -most)

        return settle

    def _caps(self, day: int) -> dict[str, float]:
        # The count outlives "Delete everything", so it is kept under a name that changes daily.
        visitor = hashlib.sha256(f"{day}:{self._owner}".encode()).hexdigest()
        return {visitor: policy.number("VISITOR_DAILY_TOKENS"), _EVERYONE: policy.number("DAILY_TOKENS")}


def _hold(spenders: Iterable[str], tokens: int) -> None:
    with _holding:
        for spender in spenders:
            _held[spender] += tokens
            if not _held[spender]:
                del _held[spender]


def _charge(day: int, spender: str, tokens: int) -> sa.Update:
    row = [spending.c.day == day, spending.c.spender == spender]
    return spending.update().where(*row).values(tokens=spending.c.tokens + tokens)


def _today() -> int:
    return int(time.time() // DAY)
