"""Choose the models that write and review, give their keys, try them, and set a budget."""

import asyncio

import streamlit as st

from agents import settings
from agents.engine import Message, Request
from agents.errors import InputError, ModelError, RedraftError
from agents.models.choice import BUILT_IN, LOCAL, ModelChoice, connect, found_key
from agents.models.download import amount
from agents.models.local.catalog import FALLBACK, RECOMMENDED
from agents.models.local.model import FALLING_BACK
from agents.models.providers import OLLAMA, PROVIDERS, key_variable, ollama_models, stored_address
from agents.runs import policy
from pages.components.identity import my_runs
from pages.components.model_choice import about, label, lacks_key, preferences, site_model
from pages.components.text import literal, show_error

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
LOCAL_MODELS = {
    LOCAL: (
        f"{RECOMMENDED.title} (recommended)",
        f"A {amount(RECOMMENDED.download_size)} download; needs about 5 GB of memory. Not yet tested with Redraft. "
        "If it cannot be had, the next one is used and you are told.",
    ),
    FALLBACK.name: (
        FALLBACK.title,
        f"A {amount(FALLBACK.download_size)} download, {amount(FALLBACK.converted_size)} once prepared; "
        "needs about 3 GB of memory. Tested, but a weak writer.",
    ),
    "file": ("Another model", "Any GGUF file, on this computer or on Hugging Face."),
}


def page() -> None:
    st.title("Models", anchor=False)
    st.caption("Redraft works with no key. A language model writes better, and the other workflows need one.")
    choosing, summary = st.columns([3, 2], gap="large")
    with choosing:
        for tab, role in zip(st.tabs(["Writer", "Reviewer"]), ("writer", "reviewer"), strict=True):
            with tab:
                _choose(role)
    with summary:
        _in_use()
        _budget()


def _choose(role: str) -> None:
    chosen = preferences()
    if role == "reviewer" and chosen.writer.name == BUILT_IN:
        st.info("Choose a language model as the writer first. A different one can then review its work.")
        return
    current = chosen.writer if role == "writer" else chosen.reviewer
    hidden = {SAME if role == "writer" else BUILT_IN}
    hidden |= {SITE} if settings.is_local() else {LOCAL, OLLAMA, ADDRESS} | (set() if site_model() else {SITE})
    kinds = [kind for kind in KINDS if kind not in hidden]
    st.session_state.setdefault(f"{role}-kind", _kind_of(current) if _kind_of(current) in kinds else kinds[0])
    question = "Who writes?" if role == "writer" else "Who reviews?"
    kind = st.selectbox(question, kinds, format_func=KINDS.__getitem__, key=f"{role}-kind")
    try:
        choice, key = _details(kind, current if _kind_of(current) == kind else None, f"{role}-{kind}")
        if choice and choice.name != BUILT_IN:
            st.caption(literal(choice.destination))
        _actions(role, kind, choice, key)
    except RedraftError as error:
        show_error(error)


def _kind_of(choice: ModelChoice | None) -> str:
    if choice is None:
        return SAME
    if choice == site_model():
        return SITE
    return ADDRESS if choice.api_base and choice.provider != OLLAMA else choice.provider


def _details(kind: str, current: ModelChoice | None, name: str) -> tuple[ModelChoice | None, str]:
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
    choice = ModelChoice(name=f"{kind}/{str(model).strip()}")
    key = _key_field(choice, name)
    st.caption(f"[Get a key from {provider.title}]({provider.keys_page}). They charge you for what each run uses.")
    return choice, key


def _server(current: ModelChoice | None, name: str) -> tuple[ModelChoice | None, str]:
    st.session_state.setdefault(f"{name}-address", current.api_base if current else "")
    st.session_state.setdefault(f"{name}-model", current.model if current else "")
    address = st.text_input("Address", key=f"{name}-address", placeholder="http://localhost:1234/v1").strip()
    model = st.text_input("Model", key=f"{name}-model", placeholder="The name that the server gives it").strip()
    key = _key_field(current if current and current.api_base == address else None, name)
    return ModelChoice(name=f"openai/{model}", api_base=address) if address and model else None, key


def _ollama(current: ModelChoice | None, name: str) -> ModelChoice | None:
    usual = stored_address(OLLAMA) or ""
    st.session_state.setdefault(f"{name}-address", current.address if current else usual)
    address = ModelChoice(api_base=st.text_input("Address", key=f"{name}-address")).api_base or usual
    installed = ollama_models(address)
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


def _key_field(choice: ModelChoice | None, name: str) -> str:
    if choice and preferences().key_for(choice):
        hint = "Using the key that you pasted"
    elif choice and found_key(choice):
        hint = f"Using {key_variable(choice.provider)} from this computer"
    else:
        hint = "Paste your key" if choice and choice.needs_key else "Only if the server asks for one"
    lasts = "until Redraft is closed" if settings.is_local() else "for this tab and its runs"
    kept = f"Kept in memory {lasts}. It is never saved."
    key = st.text_input("Key", type="password", key=f"{name}-key", placeholder=hint, help=kept, autocomplete="off")
    return key.strip()


def _actions(role: str, kind: str, choice: ModelChoice | None, pasted: str) -> None:
    with st.container(horizontal=True):
        use = st.button("Set up and use" if kind == LOCAL else "Use this model", type="primary", key=f"{role}-use")
        test = kind not in (SAME, BUILT_IN, SITE, LOCAL) and st.button("Test the connection", key=f"{role}-test")
    if not (use or test):
        return
    chosen = preferences()
    if choice is None and kind != SAME:
        raise InputError("Fill in the fields above first.")
    if choice and kind not in (BUILT_IN, SITE):
        key = pasted or chosen.key_for(choice)
        policy.is_on_the_operator(my_runs().owner, choice, key)  # raises for what a visitor may not choose
        if role == "reviewer" and choice.name == chosen.writer.name and choice != chosen.writer:
            raise InputError("The writer's model has the same name. One name cannot be used at two addresses.")
        connect(choice, key)  # raises if the key is missing
        if test or kind == LOCAL:
            st.success(literal(asyncio.run(_try(choice, key))), icon=":material/check_circle:")
    if use:
        chosen.use(role, choice, pasted)
        st.success("Saved. Your next run will use it.", icon=":material/check_circle:")


class _Notices:
    """Only remembers: Streamlit interrupts a script by raising from a drawing call, which a callback would swallow."""

    latest: tuple[str, float | None] = ("Asking the model", None)
    warning = ""

    def text(self, delta: str) -> None: ...

    def restart(self) -> None: ...

    def notice(self, text: str, progress: float | None = None) -> None:
        self.latest = ("Asking the model", None) if progress == 1 else (text, progress)
        if text.startswith(FALLING_BACK):
            self.warning = text


async def _try(choice: ModelChoice, key: str | None) -> str:
    model, notices, warning, status = connect(choice, key), _Notices(), st.empty(), st.empty()
    assert model
    request = Request((Message("user", "Reply with one word: ready"),), max_tokens=200, temperature=0)
    call = asyncio.create_task(model.complete(request, notices))
    while not call.done():
        text, share = notices.latest
        status.progress(min(share or 0.0, 1.0), literal(text))
        await asyncio.wait([call], timeout=0.3)
        if notices.warning:
            warning.warning(literal(notices.warning), icon=":material/warning:")
    status.empty()
    usage = call.result().usage
    cost = "unknown" if usage.cost is None else "nothing" if not usage.cost else f"${usage.cost:.6f}"
    return f"It works: {model.name.rsplit('/', 1)[-1]} answered. Tokens used: {usage.tokens}. Cost: {cost}."


def _in_use() -> None:
    chosen = preferences()
    with st.container(border=True, key="in-use"):
        st.subheader("In use", anchor=False)
        roles = {"Writes": chosen.writer, "Reviews": chosen.reviewer} if chosen.reviewer else {}
        for does, choice in (roles or {"Writes and reviews": chosen.writer}).items():
            st.markdown(f"**{does}:** {literal(label(choice))}")
            st.caption(literal(choice.destination))
            if lacks_key(choice):
                st.warning("Its key is needed again, as keys are never saved.", icon=":material/key:")
        if chosen.keys:
            st.button("Forget my keys", on_click=_forget_keys)


def _forget_keys() -> None:
    preferences().keys.clear()
    for name in st.session_state:
        if str(name).startswith(("writer-", "reviewer-")) and str(name).endswith("-key"):
            st.session_state[name] = ""


def _budget() -> None:
    chosen = preferences()

    def changed() -> None:
        chosen.max_cost, chosen.max_tokens = st.session_state["budget-cost"], st.session_state["budget-tokens"]
        chosen.save()

    st.session_state["budget-cost"], st.session_state["budget-tokens"] = chosen.max_cost, chosen.max_tokens
    with st.container(border=True):
        st.subheader("Budget for each run", anchor=False)
        st.caption("A run that reaches either limit stops after the step it is on, and keeps its best version.")
        st.number_input(
            "Most cost, in US dollars",
            min_value=0.01,
            value=None,
            step=0.05,
            key="budget-cost",
            placeholder="No limit",
            on_change=changed,
            help="This cannot stop a model whose price is unknown. Limit its tokens instead.",
        )
        st.number_input(
            "Most tokens",
            min_value=1,
            value=None,
            step=1000,
            key="budget-tokens",
            placeholder="No limit",
            on_change=changed,
            help="Models count what they read and write in tokens. One is about three quarters of a word.",
        )
