"""The models that this person has chosen, and a compact way to change them from any page."""

import os
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st
from pydantic import BaseModel, Field, SecretStr

from agents import settings
from agents.errors import InputError, ModelError
from agents.models.choice import BUILT_IN, LOCAL, ModelChoice, found_key
from agents.runs.access import policy
from agents.runs.service import RunSettings

from .identity import my_runs
from .navigation import link
from .text import literal

_MOST_RECENT = 5


@dataclass(frozen=True, repr=False)
class ChosenModels:
    writer: ModelChoice
    reviewer: ModelChoice | None
    keys: dict[str, str]
    max_tokens: int | None
    max_cost: float | None

    def settings(self, seconds: float | None = None) -> RunSettings:
        return RunSettings(
            writer=self.writer,
            reviewer=self.reviewer,
            seconds=seconds,
            max_tokens=self.max_tokens,
            max_cost=self.max_cost,
        )

    @property
    def destination(self) -> str:
        """Where the person's text is sent, as Markdown."""
        chosen = filter(None, (self.writer, self.reviewer))
        return literal(" ".join(dict.fromkeys(choice.destination for choice in chosen)))


class Preferences(BaseModel):
    """In local mode these are the computer's, and all but the keys are saved. A visitor's last as long as the tab."""

    writer: ModelChoice = ModelChoice()
    reviewer: ModelChoice | None = None
    recent: list[ModelChoice] = Field(default_factory=list)
    max_tokens: int | None = None
    max_cost: float | None = None
    # By provider and address, so that a key goes only where it was pasted for.
    keys: dict[tuple[str, str | None], SecretStr] = Field(default_factory=dict, exclude=True)

    def key_for(self, choice: ModelChoice) -> str | None:
        key = self.keys.get((choice.provider, choice.api_base))
        return key.get_secret_value() if key else None

    def use(self, role: str, choice: ModelChoice | None, key: str | None = None) -> None:
        if choice and key:
            self.keys[choice.provider, choice.api_base] = SecretStr(key)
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
                (settings.home() / "models.json").write_text(self.model_dump_json(), encoding="utf-8")


def preferences() -> Preferences:
    if settings.is_local():
        return _saved(str(settings.home()))
    visitors: Preferences = st.session_state.setdefault("model_preferences", Preferences())
    return visitors


@st.cache_resource(show_spinner=False)
def _saved(home: str) -> Preferences:
    try:
        saved = Preferences.model_validate_json((settings.home() / "models.json").read_bytes())
    except (OSError, ValueError, InputError):
        saved = Preferences()
    if name := os.environ.get("REDRAFT_MODEL"):
        saved.writer, saved.reviewer = ModelChoice(name=name, api_base=os.environ.get("REDRAFT_API_BASE")), None
    return saved


def chosen_models() -> ChosenModels:
    chosen = preferences()
    keys = {
        choice.name: key for choice in (chosen.writer, chosen.reviewer) if choice and (key := chosen.key_for(choice))
    }
    return ChosenModels(chosen.writer, chosen.reviewer, keys, chosen.max_tokens, chosen.max_cost)


def model_picker(key: str, needs_llm: bool = False) -> ChosenModels:
    """With `needs_llm` it may show a button, so it cannot then be inside a form."""
    chosen = preferences()
    keyless = ModelChoice(name=LOCAL) if settings.is_local() else site_model()
    options = list(dict.fromkeys([ModelChoice(), *([keyless] if keyless else []), chosen.writer, *chosen.recent]))
    labels = {choice.model_dump_json(): label(choice) for choice in options}
    current, widget = chosen.writer.model_dump_json(), f"{key}-model"
    if widget not in st.session_state or st.session_state.get(f"{widget}-shown") != current:
        st.session_state[widget] = current  # it was changed on another page
    picked = st.selectbox("Model", labels, format_func=labels.__getitem__, key=widget)
    st.session_state[f"{widget}-shown"] = picked
    if picked != current:
        chosen.use("writer", ModelChoice.model_validate_json(picked))

    if needs_llm and chosen.writer.name == BUILT_IN:
        st.info("This needs a language model, as the built-in one writes no prose.", icon=":material/info:")
        if keyless:
            offer = "Use the free local model" if settings.is_local() else "Use this site's model"
            st.button(offer, key=f"{key}-keyless", on_click=chosen.use, args=("writer", keyless))
            st.caption(literal(about(keyless)))
    else:
        st.caption(literal(about(chosen.writer)))
    if chosen.reviewer:
        st.caption(literal(f"Reviews are by {label(chosen.reviewer)}. {chosen.reviewer.destination}"))
    for choice in filter(None, (chosen.writer, chosen.reviewer)):
        if lacks_key(choice):
            st.warning(literal(f"{choice.name} needs a key. Paste one on the Models page."), icon=":material/key:")
    link("models", "More models, keys and budgets →")
    return chosen_models()


def site_model() -> ModelChoice | None:
    """The operator's model, without its address: the service fills that in, and visitors need not know it."""
    offered = policy.operator_model()
    return ModelChoice(name=offered.name) if offered else None


def lacks_key(choice: ModelChoice) -> bool:
    return choice.needs_key and choice != site_model() and not (preferences().key_for(choice) or found_key(choice))


def label(choice: ModelChoice) -> str:
    if choice == site_model():
        return "This site's model (no key)"
    if choice.name == BUILT_IN:
        return "Built-in (no key)"
    if choice.name == LOCAL:
        return "Local language model (no key)"
    if choice.provider == LOCAL:
        return f"{choice.name.replace(os.sep, '/').rsplit('/', 1)[-1]} (on this computer)"
    return f"{choice.model} ({choice.recipient})"


def about(choice: ModelChoice) -> str:
    """What choosing it means."""
    if choice.name == BUILT_IN:
        return "Fast and free. It builds changes from your CV's own words, and writes no prose of its own."
    if choice == site_model() and not preferences().key_for(choice):
        return f"Paid for by this site. You have {my_runs().tokens_left() or 0:,} tokens left today."
    if choice.provider == LOCAL:
        return _about_local(choice)
    return "The provider charges for each run." if choice.needs_key else "It runs wherever you have set it up."


def _about_local(choice: ModelChoice) -> str:
    from agents.models.local import catalog

    try:
        title = catalog.on_disk(choice.name)
    except ModelError as error:
        return str(error)
    ready = f"{title} is on this computer." if title else "The first use downloads it, which can take several GB."
    return f"Free and private, but slow: a run takes minutes. {ready}"
