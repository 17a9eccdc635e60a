"""The kinds of model, and the fields that each one needs."""

from typing import Literal

import streamlit as st

from agents import settings
from agents.errors import ModelError
from agents.models import ollama
from agents.models.choice import BUILT_IN, LOCAL, ModelChoice
from agents.models.download import amount
from agents.models.local.catalog import FALLBACK, RECOMMENDED
from agents.models.providers import OLLAMA, PROVIDERS, stored_address
from agents.runs.access.policy import site_model

from ..model_choice import about, key_field
from ..text import literal

SAME, SITE, ADDRESS = "same", "site", "address"
KINDS = {
    SAME: "The same as the writer",
    BUILT_IN: "Built-in (no key)",
    SITE: "This site's model (no key)",
    LOCAL: "Local language model (no key)",
    **{name: provider.title for name, provider in PROVIDERS.items()},
    OLLAMA: "Ollama",
    ADDRESS: "Another OpenAI-compatible server",
}
_NO_BETTER = "For a CV it is slower than Built-in, and has not been shown to do better."
LOCAL_MODELS = {
    LOCAL: (
        f"{RECOMMENDED.title} (recommended)",
        f"A {amount(RECOMMENDED.download_size)} download; needs about 5 GB of memory. Not yet tested with Redraft. "
        f"If it cannot be had, the next one is used and you are told. {_NO_BETTER}",
    ),
    FALLBACK.name: (
        FALLBACK.title,
        f"A {amount(FALLBACK.download_size)} download, {amount(FALLBACK.converted_size)} once prepared; "
        f"needs about 3 GB of memory. Tested, but a weak writer. {_NO_BETTER}",
    ),
    "file": ("Another model", "Any GGUF file, on this computer or on Hugging Face."),
}


def kind_of(choice: ModelChoice | None) -> str:
    if choice is None:
        return SAME
    if choice.paid_by == "site":
        return SITE
    return ADDRESS if choice.has_typed_address and choice.provider != OLLAMA else choice.provider


def details(kind: str, current: ModelChoice | None, name: str) -> tuple[ModelChoice | None, str]:
    """The fields of one kind of model, and the choice and key that they make, once they are filled in."""
    if kind in PROVIDERS:
        return _provider(kind, current, name)
    if kind == ADDRESS:
        return _server(current, name)
    if kind == OLLAMA:
        return _ollama(current, name), ""
    choice = {BUILT_IN: ModelChoice(), SITE: site_model()}.get(kind) if kind != LOCAL else _local(current, name)
    if choice:
        st.write(literal(about(choice)))
    return choice, ""


def _provider(kind: str, current: ModelChoice | None, name: str) -> tuple[ModelChoice, str]:
    provider = PROVIDERS[kind]
    st.session_state.setdefault(f"{name}-model", current.model if current else provider.models[0])
    models = dict.fromkeys([*provider.models, st.session_state[f"{name}-model"]])
    hint = "Pick one, or type the name of any other."
    model = st.selectbox("Model", models, accept_new_options=True, key=f"{name}-model", help=hint)
    address, addresses = None, list(provider.regions)
    if addresses:
        index = addresses.index(current.api_base) if current and current.api_base in addresses else 0
        question, regions = "Where was your key made?", provider.regions
        address = st.selectbox(
            question, [it or "" for it in addresses], index, lambda it: regions[it or None], f"{name}-region"
        )
    paid_by: Literal["visitor"] | None = None if settings.is_local() else "visitor"
    choice = ModelChoice(name=f"{kind}/{str(model).strip()}", api_base=address, paid_by=paid_by)
    key = key_field(choice, name)
    st.caption(f"[Get a key from {provider.title}]({provider.keys_page}). They charge you for what each run uses.")
    return choice, key


def _server(current: ModelChoice | None, name: str) -> tuple[ModelChoice | None, str]:
    st.session_state.setdefault(f"{name}-address", current.api_base if current else "")
    st.session_state.setdefault(f"{name}-model", current.model if current else "")
    address = st.text_input("Address", key=f"{name}-address", placeholder="http://localhost:1234/v1").strip()
    model = st.text_input("Model", key=f"{name}-model", placeholder="The name that the server gives it").strip()
    key = key_field(current if current and current.api_base == address else None, name)
    return ModelChoice(name=f"openai/{model}", api_base=address) if address and model else None, key


def _ollama(current: ModelChoice | None, name: str) -> ModelChoice | None:
    usual = stored_address(OLLAMA) or ""
    st.session_state.setdefault(f"{name}-address", current.address if current else usual)
    address = ModelChoice(api_base=st.text_input("Address", key=f"{name}-address")).api_base or usual
    installed = ollama.installed(address)
    if not installed:
        raise ModelError("Ollama has no models yet. Download one in Ollama, then come back.")
    if st.session_state.get(f"{name}-model") not in installed:
        st.session_state[f"{name}-model"] = current.model if current and current.model in installed else installed[0]
    model = st.selectbox("Installed model", installed, key=f"{name}-model")
    return ModelChoice(name=f"{OLLAMA}/{model}", api_base=address)


def _local(current: ModelChoice | None, name: str) -> ModelChoice | None:
    own_file = current.model if current and current.name not in LOCAL_MODELS else ""
    st.session_state.setdefault(f"{name}-model", "file" if own_file else current.name if current else LOCAL)
    st.session_state.setdefault(f"{name}-file", own_file)
    picked = st.radio(
        "Model",
        LOCAL_MODELS,
        format_func=lambda option: LOCAL_MODELS[option][0],
        captions=[caption for _, caption in LOCAL_MODELS.values()],
        key=f"{name}-model",
    )
    if picked != "file":
        return ModelChoice(name=picked)
    file = st.text_input("File, folder or Hugging Face link", key=f"{name}-file").strip()
    return ModelChoice(name=f"{LOCAL}/{file}") if file else None
