"""The models, keys and budget that this person has chosen, and how long each is kept."""

import os
from contextlib import suppress
from weakref import WeakValueDictionary

import streamlit as st
from pydantic import BaseModel, Field, SecretStr

from agents import settings
from agents.errors import InputError
from agents.models.choice import BUILT_IN, ModelChoice
from agents.runs.access import policy
from agents.runs.errors import StorageError

from .identity import owner
from .recall import forget_held, hold, recalled

_MOST_RECENT = 5
_FILE = "models.json"
_open_tabs: "WeakValueDictionary[tuple[str | None, int], Preferences]" = WeakValueDictionary()


class Preferences(BaseModel):
    """In local mode these are the computer's, and all but the keys are saved. A visitor's are in memory."""

    writer: ModelChoice = ModelChoice()
    reviewer: ModelChoice | None = None
    recent: list[ModelChoice] = Field(default_factory=list)
    max_tokens: int | None = None
    max_cost: float | None = None
    # By provider and address, so that a key goes only where it was pasted for.
    keys: dict[tuple[str, str | None], SecretStr] = Field(default_factory=dict, exclude=True)

    def key_for(self, choice: ModelChoice) -> str | None:
        key = None if choice.paid_by == "site" else self.keys.get((choice.provider, choice.api_base))
        return key.get_secret_value() if key else None

    def keep_key(self, choice: ModelChoice, key: str) -> None:
        self.keys[choice.provider, choice.api_base] = SecretStr(key)

    def use(self, role: str, choice: ModelChoice | None, key: str | None = None) -> None:
        if choice and key:
            self.keep_key(choice, key)
        if role == "writer" and choice:
            self.writer = choice
        else:
            self.reviewer = choice
        # A run's keys go by the model's name, so one name cannot stand for two addresses.
        if self.writer.name == BUILT_IN or (self.reviewer and self.reviewer.name == self.writer.name):
            self.reviewer = None
        if choice:
            self.recent = list(dict.fromkeys([choice, *self.recent]))[:_MOST_RECENT]
        self.save()

    def save(self) -> None:
        if settings.is_local():
            with suppress(OSError):  # the choice then lasts until the app is closed
                (settings.home() / _FILE).write_text(self.model_dump_json(), encoding="utf-8")
        else:
            hold("models", self.model_dump_json())  # for a reload, without the keys


def preferences() -> Preferences:
    if settings.is_local():
        return _saved(str(settings.home()))
    if "model_preferences" not in st.session_state:
        held = recalled("models")
        st.session_state["model_preferences"] = Preferences.model_validate_json(str(held)) if held else _first_choice()
    visitors: Preferences = st.session_state["model_preferences"]
    _open_tabs[owner(), id(visitors)] = visitors
    return visitors


@st.cache_resource(show_spinner=False)
def _saved(home: str) -> Preferences:
    try:
        saved = Preferences.model_validate_json((settings.home() / _FILE).read_bytes())
    except (OSError, ValueError, InputError):
        saved = Preferences()
    if os.environ.get("REDRAFT_MODEL"):
        saved.writer, saved.reviewer = _first_choice().writer, None
    return saved


def forget_preferences() -> None:
    """The keys, choices and budget, in every tab and on disk."""
    me = owner()
    forget_held()
    for chosen in [preferences(), *(tab for (whose, _), tab in list(_open_tabs.items()) if whose == me)]:
        chosen.keys.clear()
        for name, value in _first_choice():
            setattr(chosen, name, value)
    if settings.is_local():
        try:
            (settings.home() / _FILE).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"{_FILE}, which names your models, could not be deleted: {error.strerror}.") from None


def _first_choice() -> Preferences:
    if settings.is_local() and (name := os.environ.get("REDRAFT_MODEL")):
        return Preferences(writer=ModelChoice(name=name, api_base=os.environ.get("REDRAFT_API_BASE")))
    return Preferences(writer=policy.site_model() or ModelChoice())
