import os
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_environment(tmp_path, monkeypatch):
    """No test touches real runs, or finds a real key with which to reach a provider."""
    for name in list(os.environ):
        is_setting = name.startswith("REDRAFT_") and name not in ("REDRAFT_CACHE", "REDRAFT_TEST_BROWSER")
        if name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL")) or is_setting:
            monkeypatch.delenv(name)
    monkeypatch.setenv("REDRAFT_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a later test's child process would then run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
