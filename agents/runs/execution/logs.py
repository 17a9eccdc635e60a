"""What reaches the operator's log: no CV, no key, and a lasting fault only now and then."""

import logging
import time
import traceback

from ...errors import RedraftError

_QUIET_SECONDS = 600
logger = logging.getLogger("redraft")


class Seldom(logging.Filter):
    """Lets each message through once in ten minutes. With `by_place`, all from one line of code count as one."""

    def __init__(self, *, by_place: bool = False) -> None:
        super().__init__()
        self._by_place = by_place
        self._last: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now, key = time.monotonic(), (record.pathname, record.lineno) if self._by_place else record.getMessage()
        self._last = {seen: at for seen, at in list(self._last.items()) if now - at < _QUIET_SECONDS}
        is_new = key not in self._last
        self._last.setdefault(key, now)
        return is_new


logger.addFilter(Seldom())


def log_failure(what: str, error: BaseException) -> None:
    """An expected fault is one line. Of any other, where it happened but not its message, which may quote a CV."""
    if isinstance(error, RedraftError):
        logger.warning("%s: %s", what, error)
    else:
        logger.error("%s: %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
