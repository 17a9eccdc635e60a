"""Which model a person chose, and the one way to reach it."""

import os
import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, field_validator

from .. import settings
from ..errors import InputError, ModelError
from .gateway import Gateway
from .ollama import OllamaModel
from .providers import OLLAMA, PROVIDERS, SMALL_BILLIONS, key_variable, stored_address, stored_key
from .proxies import is_loopback
from .wire import Endpoint

BUILT_IN = "built-in"
LOCAL = "local"

_PARAMETERS = re.compile(r"(?<![\dx.])(\d+(?:\.\d+)?)([bm])(?![a-z])")


class MissingKey(ModelError):
    """The model needs a key, and none was given."""


class ModelChoice(BaseModel):
    """`built-in`, `local`, `local/MODEL`, or a LiteLLM name. It is stored with runs, so it never holds a key.

    On a hosted site, `paid_by` tells the site's model from the same model on a visitor's own key.
    """

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, hide_input_in_errors=True)

    name: str = BUILT_IN
    api_base: str | None = None
    paid_by: Literal["site", "visitor"] | None = None

    @field_validator("api_base")
    @classmethod
    def _plain_address(cls, address: str | None) -> str | None:
        if not address:
            return None
        try:
            parts = urlsplit(address)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("The model's address should look like https://example.com/v1.")
        if parts.username or parts.password or parts.query:
            raise InputError("Leave keys and passwords out of the model's address, and give the key separately.")
        return address.rstrip("/").removesuffix("/chat/completions")

    @property
    def provider(self) -> str:
        """`built-in`, `local`, or LiteLLM's name for the provider; empty where the model's name does not tell."""
        prefix, slash, _ = self.name.partition("/")
        if slash or self.name in (BUILT_IN, LOCAL):
            return OLLAMA if prefix == "ollama" else prefix
        if self.api_base:
            return "anthropic" if self.name.startswith("claude") else "openai"
        return next((key for key, known in PROVIDERS.items() if self.name.startswith(known.bare_names)), "")

    @property
    def model(self) -> str:
        """The provider's own name for the model."""
        return self.name.split("/", 1)[-1]

    @property
    def address(self) -> str | None:
        return self.api_base or stored_address(self.provider)

    @property
    def is_remote(self) -> bool:
        """Whether text may leave this computer. An unknown server on loopback counts, as it may be a relay."""
        if self.provider == OLLAMA:
            return not is_loopback(self.address) or self.name.endswith("cloud")
        return self.provider not in (BUILT_IN, LOCAL)

    @property
    def region(self) -> str | None:
        return PROVIDERS[self.provider].regions.get(self.address) if self.provider in PROVIDERS else None

    @property
    def has_typed_address(self) -> bool:
        """Whether its address is other than one of the provider's own."""
        return bool(self.api_base and not self.region)

    @property
    def needs_key(self) -> bool:
        return self.provider in PROVIDERS and not self.has_typed_address

    @property
    def recipient(self) -> str:
        if self.provider == OLLAMA and is_loopback(self.address):
            return "Ollama's cloud" if self.is_remote else "Ollama"
        if self.region:
            return f"{PROVIDERS[self.provider].title} in {self.region}"
        if is_loopback(self.address) and not settings.is_local():
            return "this site's own model server"
        if self.address:
            return f"the server at {urlsplit(self.address).hostname}"
        return PROVIDERS[self.provider].title if self.provider in PROVIDERS else self.provider or self.name

    @property
    def destination(self) -> str:
        if self.is_remote:
            return f"Your text is sent to {self.recipient}, with a CV's name and contact details hidden."
        return f"Your text stays on {'this computer' if settings.is_local() else 'this server'}."


def named_model(name: str | None, api_base: str | None) -> ModelChoice:
    """The address in the settings belongs to the model in the settings, and to no other."""
    usual = os.environ.get("REDRAFT_MODEL", "").strip()
    name = name or usual or BUILT_IN
    address = api_base or (os.environ.get("REDRAFT_API_BASE") if name == usual else None)
    choice = ModelChoice(name=name, api_base=address)
    if choice.provider == LOCAL:
        from .local.catalog import on_disk

        try:
            on_disk(choice.name)  # so that a wrong path is found before the run
        except ModelError as error:
            raise InputError(str(error)) from None
    return choice


def host_key(choice: ModelChoice) -> str | None:
    """This computer's own key for the choice's provider. Pass it to `connect` only for a choice its owner made."""
    return stored_key(choice.provider)


def found_key(choice: ModelChoice) -> str | None:
    """The key that is used when none is given: never for a visitor, and never for an address that was typed in."""
    return host_key(choice) if settings.is_local() and not choice.has_typed_address else None


def connect(choice: ModelChoice, key: str | None = None, *, private: Sequence[str] = ()) -> Gateway | None:
    """The model, or None for `built-in`. A remote one sees placeholders for `private`. Nothing is loaded yet."""
    if choice.api_base and choice.provider in (BUILT_IN, LOCAL):
        raise InputError(f"'{choice.name}' takes no address. Name the server's own model, as openai/NAME.")
    if choice.name == BUILT_IN:
        return None
    if choice.provider == LOCAL:
        from .local.model import LocalModel

        return LocalModel(choice.name, small=_is_small(choice))
    if not choice.provider or not choice.model:
        raise InputError(f"'{choice.name}' is not a known model. Use built-in, local, or provider/model.")
    endpoint = Endpoint(
        provider=choice.provider,
        model=choice.model,
        recipient=choice.recipient,
        address=choice.address if choice.provider == OLLAMA else choice.api_base,
        key=_usable_key(choice, key),
        free=not choice.is_remote,
    )
    model = OllamaModel if choice.provider == OLLAMA else Gateway
    return model(choice.name, endpoint, private if choice.is_remote else (), small=_is_small(choice))


def _usable_key(choice: ModelChoice, given: str | None) -> str | None:
    key = (given or "").strip().strip("\"'") or found_key(choice)
    if key:
        # LiteLLM reads the last two as the names of secrets on this computer.
        if not re.fullmatch(r"[!-~]+", key) or key.startswith(("os.environ/", "oidc/")):
            raise MissingKey("That does not look like a key. Copy it again, with nothing before or after it.")
        return key
    if choice.has_typed_address or choice.provider == OLLAMA:
        return "none"  # given no key at all, LiteLLM would send this computer's
    if settings.is_local() and not choice.needs_key:
        return None  # such as Bedrock, whose credentials LiteLLM finds by itself
    other_way = f", or set {key_variable(choice.provider)}" if settings.is_local() else ""
    raise MissingKey(f"{choice.name} needs a key. Paste one on the Models page{other_way}.")


def _is_small(choice: ModelChoice) -> bool:
    """By the size in its name, such as 1.7b. One run at home is otherwise taken to be small; Ollama is asked."""
    size = _PARAMETERS.search(choice.name.rsplit("/", 1)[-1].lower())
    if size and size[2] == "b":
        return float(size[1]) < SMALL_BILLIONS
    return not choice.is_remote or bool(size and float(size[1]) > 50)  # "1m" is a context length
