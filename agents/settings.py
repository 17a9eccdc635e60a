"""Where Redraft keeps things, and which mode it is in. Read on each call, so that tests can change them."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder that holds runs."""
    return _folder(os.environ.get("REDRAFT_HOME") or platformdirs.user_data_dir("redraft"))


def cache() -> Path:
    """The folder for downloaded models. It is apart from the home, so a new home downloads nothing."""
    return _folder(os.environ.get("REDRAFT_CACHE") or platformdirs.user_cache_dir("redraft"))


def is_local() -> bool:
    """Local mode must be asked for, so that a forgotten setting exposes nothing."""
    return os.environ.get("REDRAFT_MODE") == "local"


def _folder(name: str) -> Path:
    path = Path(name).expanduser()
    path.mkdir(parents=True, exist_ok=True, mode=0o700)
    return path
