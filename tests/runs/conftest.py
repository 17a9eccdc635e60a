"""Both databases, and models that cost no network."""

import os

import pytest

from agents.runs.execution import executor, worker
from agents.runs.store.database import database
from tests.runs.cluster import Cluster, postgres_programs


@pytest.fixture(scope="session")
def cluster():
    if not (programs := postgres_programs()):
        assert os.environ.get("CI") != "true", "PostgreSQL must be installed in CI"
        pytest.skip("PostgreSQL is not installed")
    server = Cluster(programs)
    yield server
    server.remove()


@pytest.fixture
def postgres(cluster, monkeypatch):
    monkeypatch.setenv("REDRAFT_DATABASE_URL", cluster.empty_database())
    opened = database()
    yield opened
    opened.engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else database()


@pytest.fixture(autouse=True)
def hosted(monkeypatch):
    monkeypatch.delenv("REDRAFT_MODE", raising=False)


@pytest.fixture
def use_model(monkeypatch):
    """Makes every choice but the built-in one reach this model."""

    def use(model):
        monkeypatch.setattr(executor, "connect", lambda choice, *_, **__: None if choice.name == "built-in" else model)
        return model

    return use


@pytest.fixture
def start_worker():
    worker.stop()  # a test of a page may have left one, on another home

    def start():
        started = worker.start()
        assert started.ready.wait(60)
        return started

    yield start
    worker.stop()
