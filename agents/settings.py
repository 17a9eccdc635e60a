"""Where Redraft keeps things, and which mode it is in. Read on each call, so that tests can change them."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder that holds runs."""
    path = Path(os.path.expanduser(os.environ.get("REDRAFT_HOME") or platformdirs.user_data_dir("redraft")))
    path.mkdir(parents=True, exist_ok=True, mode=0o700)
    return path


def cache() -> Path:
    """The folder for models, made by the first download. It is apart from the home, so a new home downloads nothing."""
    return Path(os.path.expanduser(os.environ.get("REDRAFT_CACHE") or platformdirs.user_cache_dir("redraft")))


def is_local() -> bool:
    """Local mode must be asked for, so that a forgotten setting exposes nothing."""
    return os.environ.get("REDRAFT_MODE") == "local"
