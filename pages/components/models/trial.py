"""One small call to a model, with its progress shown."""

import asyncio

import streamlit as st

from agents.engine import Message, Request
from agents.models.choice import ModelChoice, connect

from ..text import literal


class _Notices:
    """Only remembers: Streamlit interrupts a script by raising from a drawing call, which a callback would swallow."""

    latest: tuple[str, float | None] = ("Asking the model", None)

    def text(self, delta: str) -> None: ...

    def restart(self) -> None: ...

    def notice(self, text: str, progress: float | None = None) -> None:
        self.latest = ("Asking the model", None) if progress == 1 else (text, progress)


async def try_model(choice: ModelChoice, key: str | None) -> str:
    model, notices, warning, status = connect(choice, key), _Notices(), st.empty(), st.empty()
    assert model
    request = Request((Message("user", "Reply with one word: ready"),), max_tokens=200, temperature=0)
    call = asyncio.create_task(model.complete(request, notices))
    while not call.done():
        text, share = notices.latest
        status.progress(min(share or 0.0, 1.0), literal(text))
        await asyncio.wait([call], timeout=0.3)
        if passed_over := getattr(model, "fell_back", ""):
            warning.warning(literal(passed_over), icon=":material/warning:")
    status.empty()
    usage = call.result().usage
    cost = "unknown" if usage.cost is None else "nothing" if not usage.cost else f"${usage.cost:.6f}"
    return f"It works: {model.name.rsplit('/', 1)[-1]} answered. Tokens used: {usage.tokens}. Cost: {cost}."
