"""Everything in Redraft that is not a page. The supported Python API is listed in docs/architecture.md."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import check, review, tailor

__all__ = ["check", "review", "tailor"]

# onnxruntime reads this as it is imported, here or in the child process that reads scans.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    """On first use, so that importing the package stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
