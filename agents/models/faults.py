"""What can go wrong with a call to a model: each fault in plain words, and how often it is worth another try."""

import re
import time
from email.utils import parsedate_to_datetime

from ..engine.errors import UnusableReply
from ..errors import ModelError
from .wire import Endpoint

_LONGEST_WAIT = 120
# Providers have no shared code for these, and LiteLLM recognises only some of their wordings.
_OVERFLOW = re.compile(r"context.{0,12}(size|length|window)|prompt is too long|input length|too many tokens", re.I)
_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit balance|arrearage", re.I)
_BAD_KEY = re.compile(r"api.key.(not.valid|invalid)", re.I)
_UNREACHED = re.compile(r"connection error|connecterror|cannot connect|connection refused", re.I)


class Fault(ModelError):
    """`tries` is how many calls may end this way before giving up; `wait` is the provider's own Retry-After."""

    def __init__(self, what: str, advice: str, *, tries: int = 1, wait: float | None = None) -> None:
        self.what, self.tries, self.wait = what[0].upper() + what[1:], tries, wait
        super().__init__(f"{self.what} {advice}")


class Unusable(Fault, UnusableReply):
    """The model was reached, but this request got nothing of use from it."""


class TooLong(Unusable):
    """The text does not fit the model's context. A caller that can split its work may catch this."""

    def __init__(self) -> None:
        super().__init__(
            "The text is too long for this model.", "Nothing was cut: shorten it, or choose a model that reads more."
        )


class Truncated(Unusable):
    def __init__(self, tries: int) -> None:
        super().__init__(
            "The model's reply was cut off at its length limit.", "Try a shorter text or another model.", tries=tries
        )


class Rejected(Fault):
    """The provider did not accept the request as it was put. A plainer one may do."""


def refused() -> Fault:
    return Unusable("The model declined to answer.", "Check the text, or choose another model.")


def empty() -> Fault:
    return Unusable("The model's reply was empty.", "Try again, or choose another model.", tries=2)


def cut(endpoint: Endpoint) -> Fault:
    return Fault(f"The reply from {endpoint.recipient} broke off.", "Check the connection and try again.", tries=3)


def stalled(endpoint: Endpoint, seconds: float) -> Fault:
    what = f"{endpoint.recipient} timed out: it sent nothing for {seconds:g} seconds."
    return Fault(what, "Try again, or choose another model.", tries=2)


def explain(error: Exception, endpoint: Endpoint) -> Fault:
    """LiteLLM's error, in words that hold no key."""
    kind, text, who = type(error).__name__, str(error), endpoint.recipient
    status = getattr(error, "status_code", None)
    if status == 402 or _NO_CREDIT.search(text):
        return Fault(f"The account with {who} has no credit left.", "Add credit, or choose another model.")
    if status == 401 or _BAD_KEY.search(text):
        return Fault(f"{who} did not accept the key.", "Check it on the Models page.")
    if status == 429:
        return _busy(f"{who} is limiting requests.", error)
    if kind == "ContextWindowExceededError" or status == 413 or _OVERFLOW.search(text):
        return TooLong()
    if kind == "ContentPolicyViolationError":
        return refused()
    if status == 403:
        return Fault(f"{who} does not allow this key to use {endpoint.model}.", "Check the key and the model's name.")
    if status == 404:
        return Fault(f"{who} has no model called {endpoint.model}.", "Check its name and the address.")
    if kind == "MidStreamFallbackError":
        return cut(endpoint)
    if kind in ("APIConnectionError", "Timeout") or _UNREACHED.search(text):
        return Fault(f"{who} could not be reached.", "Check the connection and the address.", tries=2)
    if isinstance(status, int) and status >= 500:
        return _busy(f"{who} is having trouble (error {status}).", error)
    if status is None:
        return Fault(f"The reply from {who} could not be understood ({kind}).", "Check the address and the model.")
    return Rejected(f"{who} did not accept the request: {_reason(text, endpoint.key)}", "Check the model's name.")


def turned_away(error: Exception) -> bool:
    """Whether the call ended before its stream began, and so cost nothing."""
    return type(error).__name__ not in ("MidStreamFallbackError", "Timeout") and hasattr(error, "status_code")


def _busy(what: str, error: Exception) -> Fault:
    wait = _retry_after(error)
    if wait and wait > _LONGEST_WAIT:
        return Fault(what, f"It asks for a wait of {wait / 60:.0f} minutes. Go on then, or choose another model.")
    return Fault(what, "Try again in a few minutes, or choose another model.", tries=5, wait=wait)


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    value = next((str(value) for name, value in headers.items() if name.lower() == "retry-after"), "")
    try:
        seconds = float(value) if value[:1].isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return None
    return max(0.0, seconds)


def _reason(text: str, key: str | None) -> str:
    """The provider's own sentence, less the key and anything that could be one, whole or starred out."""
    text = text.replace(key, "…") if key else text
    quoted = re.search(r"""["']message["']: ?(["'])(.+?)(?<!\\)\1""", text)
    sentence = quoted[2] if quoted else text.partition("Exception - ")[2] or text.partition(": ")[2] or text
    sentence = re.sub(r"\S*(?:[\w-]{24}|\*{3})\S*", "…", sentence.strip().partition("\n")[0])
    return sentence[:200].rstrip(". ") + "."
