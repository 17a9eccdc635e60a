"""The three small models: where each comes from, and how one is run on onnxruntime."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelError
from .download import HubFile, Progress, fetch

Rows = NDArray[np.float32]
Text = str | tuple[str, str]

_REMEMBERED = 20_000
_BATCH_TOKENS = 768


@dataclass(frozen=True)
class Source:
    """With a `graph` (see tools/export_graphs.py), `weights` is the safetensors file that the graph points into."""

    title: str
    repo: str
    revision: str
    weights: str
    graph: str | None
    max_tokens: int

    @property
    def files(self) -> tuple[HubFile, HubFile]:
        return HubFile(self.repo, self.weights, self.revision), HubFile(self.repo, "tokenizer.json", self.revision)

    @property
    def downloaded(self) -> bool:
        return all(file.path.exists() for file in self.files)

    def download(self, progress: Progress) -> None:
        weights, tokenizer = self.files
        fetch(tokenizer, f"the word list of {self.title}", progress)
        fetch(weights, self.title, progress)


ENGLISH = Source(
    "the model that finds related lines",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model.onnx",
    graph=None,
    max_tokens=256,
)
MULTILINGUAL = Source(
    "the model for other languages",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    weights="model.safetensors",
    graph="multilingual.onnx",
    max_tokens=256,
)
ENTAILMENT = Source(
    "the model that checks claims",
    "cross-encoder/nli-deberta-v3-base",
    "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    weights="model.safetensors",
    graph="entailment.onnx",
    max_tokens=512,
)


class Encoder:
    """One downloaded model, opened on first use. `finish` turns its output and the token mask into a row per text."""

    def __init__(self, source: Source, width: int, finish: Callable[[Rows, Rows], Rows]) -> None:
        self._source, self._width, self._finish = source, width, finish
        self._lock = threading.RLock()
        self._known: OrderedDict[Text, Rows] = OrderedDict()
        self._session: Any = None
        self._tokenizer: Any = None

    def open(self) -> None:
        with self._lock:
            if self._session is None:
                self._session, self._tokenizer = _open(self._source)

    def __call__(self, texts: Sequence[Text]) -> Rows:
        with self._lock:
            found = {text: self._known[text] for text in texts if text in self._known}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        if new:
            self.open()
            for batch in _batches({text: self._tokenizer.encode(*_encodable(text)).ids for text in new}):
                with self._lock:  # for one batch, so that a long run does not hold up the others
                    found.update(zip(batch, self._run(list(batch.values())), strict=True))
        with self._lock:
            for text, row in found.items():
                self._known[text] = row
                self._known.move_to_end(text)
            while len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return np.array([found[text] for text in texts], np.float32).reshape(len(texts), self._width)

    def _run(self, batch: list[list[int]]) -> Rows:
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros(ids.shape, np.float32)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        feed = (
            {"ids": ids, "mask": mask}
            if self._source.graph
            else {"input_ids": ids, "attention_mask": mask.astype(np.int64), "token_type_ids": np.zeros_like(ids)}
        )
        return self._finish(self._session.run(None, feed)[0], mask)


def _encodable(text: Text) -> tuple[str, ...]:
    """Badly made PDFs yield lone surrogates, which the tokenizer refuses."""
    return tuple(part.encode(errors="replace").decode() for part in ((text,) if isinstance(text, str) else text))


def _batches(tokens: dict[Text, list[int]]) -> Iterator[dict[Text, list[int]]]:
    """Texts of like length go together, as padding costs as much as words."""
    batch: dict[Text, list[int]] = {}
    for text, ids in sorted(tokens.items(), key=lambda item: len(item[1])):
        if batch and (len(batch) + 1) * len(ids) > _BATCH_TOKENS:
            yield batch
            batch = {}
        batch[text] = ids
    yield batch


def _open(source: Source) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    weights, words = (file.path for file in source.files)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights.parent))
    model = (Path(__file__).with_name("graphs") / source.graph).read_bytes() if source.graph else str(weights)
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(words))
    except Exception as error:  # neither library has a narrower root for its errors
        raise ModelError(
            f"Could not open {source.title}. Delete the folder {weights.parent}, and it will be downloaded again."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(source.max_tokens)
    return session, tokenizer
