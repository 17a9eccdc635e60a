"""The built-in models: sentence embeddings and entailment, on the processor and without PyTorch."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterable
from importlib.util import find_spec

import numpy as np

from ..errors import ModelError
from .download import Progress
from .encoders import ENGLISH, ENTAILMENT, MULTILINGUAL, Encoder, Rows, Source

_RETRY_SECONDS = 300
_failures: dict[Source, tuple[float, str]] = {}


class SmallModels:
    """Each model is opened when first used, and remembers its recent answers. Safe to share between threads."""

    def __init__(self) -> None:
        self._english = Encoder(ENGLISH, 384, _unit_mean)
        self._multilingual = Encoder(MULTILINGUAL, 384, _unit_mean)
        self._entailment = Encoder(ENTAILMENT, 3, _probabilities)

    def embed(self, texts: Iterable[str], *, multilingual: bool = False) -> Rows:
        """A unit row for each text, so that a dot product is a cosine."""
        if multilingual:
            _download(MULTILINGUAL, None)
        return (self._multilingual if multilingual else self._english)(list(texts))

    def entail(self, pairs: Iterable[tuple[str, str]]) -> Rows:
        """P(entailment, neutral, contradiction) for each English (premise, hypothesis)."""
        return self._entailment([(premise, hypothesis) for premise, hypothesis in pairs])

    def open(self) -> None:
        """Open the English models now rather than on first use."""
        self._english.open()
        self._entailment.open()


def load(progress: Progress | None = None, *, multilingual: bool = False) -> SmallModels:
    """This process's models, downloaded if need be. Raises ModelError where they cannot be had."""
    for source in (ENGLISH, ENTAILMENT, *([MULTILINGUAL] if multilingual else [])):
        _download(source, progress)
    return _models


def downloaded() -> bool:
    return ENGLISH.downloaded and ENTAILMENT.downloaded


def warm_up() -> None:
    """Open the models in the background. A first download is left to a run, which can show its progress."""

    def work() -> None:
        with contextlib.suppress(ModelError):  # the run that needs them reports it
            _models.open()

    if downloaded() and _can_run():
        threading.Thread(target=work, name="warm-up").start()


def _download(source: Source, progress: Progress | None) -> None:
    if not _can_run():
        raise ModelError(
            "The built-in models need the package onnxruntime, which is not made for this Python on this computer. "
            "To use them, delete the folder .venv and start Redraft with Python 3.13."
        )
    if source.downloaded:
        return
    if source in _failures and time.monotonic() - _failures[source][0] < _RETRY_SECONDS:
        raise ModelError(_failures[source][1])
    try:
        source.download(progress or (lambda text, share: None))
    except ModelError as error:
        _failures[source] = time.monotonic(), str(error)
        raise


def _can_run() -> bool:
    return "onnxruntime" in sys.modules or find_spec("onnxruntime") is not None


def _unit_mean(tokens: Rows, mask: Rows) -> Rows:
    total = (tokens * mask[:, :, None]).sum(axis=1)
    return np.asarray(total / np.linalg.norm(total, axis=1, keepdims=True), np.float32)


def _probabilities(logits: Rows, mask: Rows) -> Rows:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))[:, [1, 2, 0]]  # the model puts contradiction first
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


_models = SmallModels()
