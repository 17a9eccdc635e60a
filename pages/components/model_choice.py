"""A compact way to choose the models, and give their keys, from any page."""

import os
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from agents import settings
from agents.errors import ModelError
from agents.models.choice import BUILT_IN, LOCAL, ModelChoice, found_key
from agents.models.providers import OLLAMA, key_variable
from agents.runs.access import policy
from agents.runs.service import RunSettings

from .identity import my_runs
from .navigation import link
from .preferences import preferences
from .text import literal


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
        return destination(self.writer, self.reviewer)


def destination(*choices: ModelChoice | None) -> str:
    return literal(" ".join(dict.fromkeys(policy.as_sent(choice).destination for choice in choices if choice)))


def chosen_models() -> ChosenModels:
    return _with_keys(preferences().writer, preferences().reviewer)


def keys_for(run: RunSettings) -> dict[str, str]:
    """For a run's own models, whatever has been chosen since."""
    return _with_keys(_as_offered(run.writer), run.reviewer and _as_offered(run.reviewer)).keys


def _with_keys(writer: ModelChoice, reviewer: ModelChoice | None) -> ChosenModels:
    chosen = preferences()
    keys = {choice.name: key for choice in (writer, reviewer) if choice and (key := chosen.key_for(choice))}
    return ChosenModels(writer, reviewer, keys, chosen.max_tokens, chosen.max_cost)


def model_picker(key: str, needs_llm: bool = False) -> ChosenModels:
    """It may show a button or ask for a key, so it cannot be inside a form."""
    chosen = preferences()
    current, widget = chosen.writer.model_dump_json(), f"{key}-model"
    if widget not in st.session_state or st.session_state.get(f"{widget}-shown") != current:
        st.session_state[widget] = current  # it was changed on another page
    picked = _select(widget)
    st.session_state[f"{widget}-shown"] = picked.model_dump_json()
    if picked != chosen.writer:
        chosen.use("writer", picked)

    if needs_llm and chosen.writer.name == BUILT_IN:
        st.info("This needs a language model, as the built-in one writes no prose.", icon=":material/info:")
        if keyless := _keyless():
            offer = "Use the free local model" if settings.is_local() else "Use this site's model"
            st.button(offer, key=f"{key}-keyless", on_click=chosen.use, args=("writer", keyless))
            st.caption(literal(about(keyless)))
    else:
        st.caption(literal(about(chosen.writer)))
    _reviewer_and_keys(key, chosen.writer, chosen.reviewer, lacks_key)
    return chosen_models()


def run_models_picker(key: str, run: RunSettings) -> ChosenModels:
    """Begins at a run's own models, so that going on never changes them unasked."""
    own = _as_offered(run.writer)
    writer = _select(f"{key}-model", own)
    reviewer = _as_offered(run.reviewer) if run.reviewer and writer == own else None
    st.caption(literal(about(writer)))
    _reviewer_and_keys(key, writer, reviewer, _takes_key)  # the key in hand may be what failed
    return _with_keys(writer, reviewer)


def run_key_fields(key: str, run: RunSettings) -> dict[str, str]:
    """The keys for a run's own models. It asks for any that is no longer in memory."""
    writer, reviewer = _as_offered(run.writer), run.reviewer and _as_offered(run.reviewer)
    if any(choice and lacks_key(choice) for choice in (writer, reviewer)):
        _reviewer_and_keys(key, writer, reviewer, lacks_key)
    return keys_for(run)


def _as_offered(choice: ModelChoice) -> ModelChoice:
    """Older and imported runs do not say who pays."""
    if settings.is_local() or choice.name == BUILT_IN or choice.paid_by:
        return choice
    site = policy.site_model()
    return site if site and site.name == choice.name else choice.model_copy(update={"paid_by": "visitor"})


def _keyless() -> ModelChoice | None:
    return ModelChoice(name=LOCAL) if settings.is_local() else policy.site_model()


def _select(widget: str, first: ModelChoice | None = None) -> ModelChoice:
    chosen = preferences()
    options = filter(None, (first, ModelChoice(), _keyless(), chosen.writer, *chosen.recent))
    labels = {choice.model_dump_json(): label(choice) for choice in options}
    return ModelChoice.model_validate_json(st.selectbox("Model", labels, format_func=labels.__getitem__, key=widget))


def _reviewer_and_keys(
    key: str, writer: ModelChoice, reviewer: ModelChoice | None, ask: Callable[[ModelChoice], bool]
) -> None:
    if reviewer:
        st.caption(f"Reviews are by {literal(label(reviewer))}. {destination(reviewer)}")
    for choice in {(it.provider, it.api_base): it for it in (writer, reviewer) if it and ask(it)}.values():
        # The field is the recipient's own, so that what is typed for one is never taken for another's.
        widget = f"{key}-{choice.provider}-{choice.api_base}"
        if pasted := key_field(choice, widget, f"Your key for {literal(choice.recipient)}"):
            preferences().keep_key(choice, pasted)
    link("models", "More models, keys and budgets →")


def key_field(choice: ModelChoice | None, name: str, title: str = "Key") -> str:
    if choice and preferences().key_for(choice):
        hint = "Using the key that you pasted"
    elif choice and found_key(choice):
        hint = f"Using {key_variable(choice.provider)} from this computer"
    else:
        hint = "Paste your key" if choice and choice.needs_key else "Only if the server asks for one"
    lasts = "until Redraft is closed" if settings.is_local() else "for this tab and its runs"
    kept = f"Kept in memory {lasts}. It is never saved."
    key = st.text_input(title, type="password", key=f"{name}-key", placeholder=hint, help=kept, autocomplete="off")
    return key.strip()


def _takes_key(choice: ModelChoice) -> bool:
    return choice.paid_by != "site" and choice.provider not in (BUILT_IN, LOCAL, OLLAMA)


def lacks_key(choice: ModelChoice) -> bool:
    return _takes_key(choice) and choice.needs_key and not (preferences().key_for(choice) or found_key(choice))


def label(choice: ModelChoice) -> str:
    if choice.paid_by == "site":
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
    if choice.paid_by == "site":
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
