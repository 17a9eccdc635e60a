import asyncio
import os

import pytest

from agents.engine import Message, ModelError, Request
from agents.models import gateway
from agents.models.wire import Endpoint, describe


class Listener:
    """A Stream that keeps what it is told."""

    def __init__(self):
        self.shown, self.deltas, self.notices, self.shares, self.restarts = "", [], [], [], 0

    def text(self, delta):
        self.shown += delta
        self.deltas.append(delta)

    def restart(self):
        self.shown = ""
        self.restarts += 1

    def notice(self, text, progress=None):
        self.notices.append(text)
        self.shares.append(progress)


@pytest.fixture
def heard(imported):
    return Listener()


@pytest.fixture
def ask(heard):
    async def asking(model, text="Hello", **options):
        return await model.complete(Request((Message("user", text),), **options), heard)

    return asking


@pytest.fixture(params=["openai", "anthropic"])
def wire(request):
    return request.param


@pytest.fixture(scope="session")
def imported():
    """Keeps the notice of LiteLLM's import out of whichever test comes first."""
    asyncio.run(describe(Endpoint("openai", "any", "nobody"), lambda *_: None))


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_WAIT", 0.001)


@pytest.fixture(scope="session")
def fetched():
    """Calls a function that may download a model. Where it cannot, the test skips, except in CI."""

    def fetching(obtain):
        try:
            return obtain()
        except ModelError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))

    return fetching
