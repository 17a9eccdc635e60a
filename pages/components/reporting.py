"""Errors shown where they arise. The shell does not see those of a dialog or a callback."""

from collections.abc import Iterator
from contextlib import contextmanager

from agents.errors import RedraftError

from .text import show_error


@contextmanager
def errors_shown() -> Iterator[None]:
    try:
        yield
    except RedraftError as error:
        show_error(error)
