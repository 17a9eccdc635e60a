"""What a provider really said. LiteLLM wraps it in errors whose class and status differ by provider, or mislead."""

import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

_UNREACHED = {"ConnectError", "ConnectTimeout", "ProxyError", "ClientConnectorError", "ConnectionRefusedError"}


@dataclass(frozen=True)
class Complaint:
    """`text` holds every wrapper's message and body, and may hold the key. `answered` is for an HTTP error."""

    kinds: tuple[str, ...]
    status: int | None
    text: str
    answered: bool
    wait: float | None

    @classmethod
    def of(cls, error: BaseException) -> "Complaint":
        chain: list[Any] = []
        link: BaseException | None = error
        while link and link not in chain:
            chain.append(link)
            link = getattr(link, "original_exception", None) or link.__cause__ or link.__context__
        response = next((link.response for link in chain if type(link).__name__.endswith("HTTPStatusError")), None)
        statuses = (getattr(link, "status_code", None) for link in (response, *chain))
        text = "\n".join(f"{link}\n{getattr(link, 'body', None) or ''}" for link in chain)
        return cls(
            kinds=tuple(type(link).__name__ for link in chain),
            status=next((status for status in statuses if isinstance(status, int)), None),
            text=text,
            answered=response is not None,
            wait=_wait("" if response is None else response.headers.get("retry-after", ""), text),
        )

    @property
    def unreached(self) -> bool:
        return not self.answered and not _UNREACHED.isdisjoint(self.kinds)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def sentence(self, key: str | None) -> str:
        """The provider's own, less the key and anything that could be one, whole or starred out."""
        text = self.text.replace(key, "…") if key and key != "none" else self.text
        quoted = re.search(r"""["'](?:message|error)["']: ?(["'])(?!message)(.+?)(?<!\\)\1""", text)
        sentence = quoted[2] if quoted else text.partition("Exception - ")[2] or text.partition(": ")[2] or text
        sentence = re.sub(r"\S*(?:[\w-]{24}|\*{3})\S*", "…", sentence.strip().partition("\n")[0])
        return sentence[:200].rstrip(". ") + "."


def _wait(retry_after: str, text: str) -> float | None:
    if delay := re.search(r"retryDelay\W{1,8}(\d+(?:\.\d+)?)s", text):  # Gemini sends no header
        return float(delay[1])
    try:
        if retry_after[:1].isdigit():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except ValueError:
        return None
