"""What the operator allows. Settings are read on each call; docs/hosting.md lists them."""

import math
import os
import re

from ... import settings
from ...errors import InputError
from ...models.choice import BUILT_IN, ModelChoice, host_key
from ...models.providers import PROVIDERS
from ..store.records import LOCAL_OWNER

VISITOR_RUN_BYTES = 30 * 1024 * 1024
_DEFAULTS = {
    "CONCURRENCY": 4,
    "REMOTE_CONCURRENCY": 100,
    "QUEUE_LIMIT": 100,
    "VISITOR_QUEUE_LIMIT": 10,
    "VISITOR_RUN_LIMIT": 200,
    "VISITOR_RUN_SECONDS": 1800,
    "VISITOR_DAILY_TOKENS": 100_000,
    "DAILY_TOKENS": 1_000_000,
    "RETENTION_DAYS": 7,
    "WORKER_TIMEOUT": 20,
}
_PLAIN_NAME = re.compile(r"(?!.*\.\.)(?:\w[\w.-]{0,60}/){0,2}\w[\w.:-]{0,100}", re.ASCII)


def number(name: str) -> float:
    text = os.environ.get(f"REDRAFT_{name}", "").strip()
    try:
        value = float(text or _DEFAULTS[name])
    except ValueError:
        value = -1
    if not 0 <= value < math.inf:
        raise InputError(f"REDRAFT_{name} must be a number, 0 or more.")
    return value


def check_settings() -> None:
    for name in _DEFAULTS:
        number(name)
    operator_model()


def is_visitor(owner: str) -> bool:
    return owner != LOCAL_OWNER and not settings.is_local()


def retention_days() -> float | None:
    """How long a visitor's things are kept after their last use. The local owner's are kept until deleted."""
    return None if settings.is_local() else number("RETENTION_DAYS") or None


def access_code() -> str:
    return os.environ.get("REDRAFT_ACCESS_CODE", "").strip()


def operator_model() -> ModelChoice | None:
    """The model that visitors may use at the operator's cost."""
    name = os.environ.get("REDRAFT_OPERATOR_MODEL", "").strip()
    if settings.is_local() or name in ("", BUILT_IN):
        return None
    return ModelChoice(name=name, api_base=os.environ.get("REDRAFT_OPERATOR_API_BASE", "").strip())


def site_model() -> ModelChoice | None:
    """The operator's model as a visitor chooses it, without its address."""
    offered = operator_model()
    return ModelChoice(name=offered.name, paid_by="site") if offered else None


def as_sent(choice: ModelChoice) -> ModelChoice:
    """Where a choice's calls really go."""
    offered = operator_model()
    return offered if offered and choice.name == offered.name and choice.paid_by != "visitor" else choice


def is_on_the_operator(owner: str, choice: ModelChoice, key: str | None) -> bool:
    """Whether the operator pays for this choice. Raises for one that this owner may not make."""
    if not is_visitor(owner) or choice.name == BUILT_IN:
        return False
    offered = operator_model()
    is_offered = offered and choice.name == offered.name and choice.api_base in (None, offered.api_base)
    if choice.paid_by == "site" and not is_offered:
        raise InputError(f"This site no longer offers {choice.name}. Choose another model.")
    if offered and is_offered and choice.paid_by != "visitor":
        # Older and imported runs do not say who pays.
        return choice.paid_by == "site" or not (key and offered.needs_key)
    if choice.has_typed_address:
        raise InputError("This site does not let visitors set a model's address. Run Redraft yourself to do that.")
    # Other providers use this server's own credentials, or take an address or a path as part of the model's name.
    if choice.provider not in PROVIDERS or not _PLAIN_NAME.fullmatch(choice.name):
        titles = ", ".join(provider.title for provider in PROVIDERS.values())
        raise InputError(f"This site does not offer that model. Use the built-in one, or your own key for {titles}.")
    return False


def operator_key(choice: ModelChoice) -> str | None:
    return os.environ.get("REDRAFT_OPERATOR_API_KEY") or (None if choice.has_typed_address else host_key(choice))
