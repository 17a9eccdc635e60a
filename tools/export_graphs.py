"""Writes agents/models/graphs/*.onnx, and checks each against the same model in PyTorch.

A graph holds no weights. It points into the publisher's own model.safetensors, which onnxruntime maps into memory,
so it fits only the revision named here and in agents/models/encoders.py. In an environment of its own:

    pip install -r tools/requirements.txt
    python tools/export_graphs.py
"""

import json
import math
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

GRAPHS = Path(__file__).parent.parent / "agents" / "models" / "graphs"
HEADS = 12
LAYERS = 12
WEIGHTS = "model.safetensors"


class Graph:
    """Builds an ONNX graph. Values are names; anything else given to `op` becomes a constant."""

    def __init__(self, weights: Path, prefix: str, width: int, epsilon: float) -> None:
        with weights.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self._index, self._start = json.loads(file.read(length)), 8 + length
        self._prefix, self.width, self._epsilon = prefix, width, epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"v{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def _constant(self, value: Any) -> str:
        array, name = np.asarray(value), f"c{len(self._tensors)}"
        self._tensors[name] = numpy_helper.from_array(array.astype("f4") if array.dtype.kind == "f" else array, name)
        return name

    def weight(self, name: str) -> str:
        entry = self._index.get(self._prefix + name) or self._index[name]
        begin, end = entry["data_offsets"]
        tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=entry["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS, "offset": self._start + begin, "length": end - begin}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._tensors[name] = tensor
        return name

    def linear(self, rows: str, name: str) -> str:
        return self.op("Gemm", rows, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def norm(self, rows: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.LayerNorm.weight"), self.weight(f"{name}.LayerNorm.bias")
        return self.op("LayerNormalization", rows, scale, bias, epsilon=self._epsilon)

    def rows(self, value: str) -> str:
        return self.op("Reshape", value, [-1, self.width])

    def heads(self, rows: str, batch: Any) -> str:
        """[batch * tokens, width] to [batch, heads, tokens, width / heads]."""
        shape = self.op("Concat", batch, [-1, HEADS, self.width // HEADS], axis=0)
        return self.op("Transpose", self.op("Reshape", rows, shape), perm=[0, 2, 1, 3])

    def flip(self, value: str) -> str:
        return self.op("Transpose", value, perm=[0, 1, 3, 2])

    def rest_of_layer(self, name: str, rows: str, scores: str, values: str, terms: int) -> str:
        padding = self.op("Unsqueeze", self.op("Mul", self.op("Sub", "mask", 1.0), 1e9), [1, 2])
        scaled = self.op("Div", scores, math.sqrt(terms * self.width / HEADS))
        attended = self.op("MatMul", self.op("Softmax", self.op("Add", scaled, padding)), values)
        mixed = self.rows(self.op("Transpose", attended, perm=[0, 2, 1, 3]))
        mixed = self.linear(mixed, f"{name}.attention.output.dense")
        rows = self.norm(self.op("Add", mixed, rows), f"{name}.attention.output")
        wide = self.op("Gelu", self.linear(rows, f"{name}.intermediate.dense"))
        return self.norm(self.op("Add", self.linear(wide, f"{name}.output.dense"), rows), f"{name}.output")

    def model(self, output: str) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "tokens"]),
            helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["batch", "tokens"]),
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._tensors.values())
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


def bert(weights: Path) -> onnx.ModelProto:
    """Gives a vector for each token."""
    g = Graph(weights, "", 384, 1e-12)
    batch, tokens = g.op("Shape", "ids", end=1), g.op("Shape", "ids", start=1)
    words = g.op("Gather", g.weight("embeddings.word_embeddings.weight"), "ids")
    places = g.op("Slice", g.weight("embeddings.position_embeddings.weight"), [0], tokens)
    kind = g.op("Gather", g.weight("embeddings.token_type_embeddings.weight"), 0)
    rows = g.norm(g.rows(g.op("Add", g.op("Add", words, kind), places)), "embeddings")
    for number in range(LAYERS):
        name = f"encoder.layer.{number}"
        query, key, value = (
            g.heads(g.linear(rows, f"{name}.attention.self.{part}"), batch) for part in ("query", "key", "value")
        )
        rows = g.rest_of_layer(name, rows, g.op("MatMul", query, g.flip(key)), value, terms=1)
    return g.model(g.op("Reshape", rows, g.op("Concat", batch, tokens, [g.width], axis=0)))


def deberta(weights: Path) -> onnx.ModelProto:
    """Gives logits. It skips what cannot affect them: distances that do not occur, and most of the last layer."""
    g = Graph(weights, "deberta.", 768, 1e-7)
    batch, tokens = g.op("Shape", "ids", end=1), g.op("Shape", "ids", start=1)
    count = g.op("Squeeze", tokens)
    occurring = g.op("Slice", _buckets(), g.op("Sub", 512, tokens), g.op("Add", 511, tokens))
    distances = g.norm(g.op("Gather", g.weight("encoder.rel_embeddings.weight"), occurring), "encoder")
    places = g.op("Range", 0, count, 1)
    apart = g.op("Add", g.op("Sub", g.op("Unsqueeze", places, [1]), places), g.op("Sub", count, 1))
    apart = g.op("Expand", apart, g.op("Concat", batch, [HEADS], tokens, tokens, axis=0))
    rows = g.norm(g.rows(g.op("Gather", g.weight("embeddings.word_embeddings.weight"), "ids")), "embeddings")
    for number in range(LAYERS):
        name = f"encoder.layer.{number}"
        as_query, as_key, as_value = (f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        key, value = g.heads(g.linear(rows, as_key), batch), g.heads(g.linear(rows, as_value), batch)
        if number == LAYERS - 1:  # only the first token is classified
            rows = g.op("Gather", g.op("Reshape", rows, g.op("Concat", batch, [-1, g.width], axis=0)), 0, axis=1)
            apart = g.op("Slice", apart, [0], [1], [2])
        query = g.heads(g.linear(rows, as_query), batch)
        word_to_place = g.op("MatMul", query, g.flip(g.heads(g.linear(distances, as_key), [1])))
        place_to_word = g.op("MatMul", g.heads(g.linear(distances, as_query), [1]), g.flip(key))
        scores = g.op(
            "Sum",
            g.op("MatMul", query, g.flip(key)),
            g.op("GatherElements", word_to_place, apart, axis=3),
            g.op("GatherElements", place_to_word, apart, axis=2),
        )
        rows = g.rest_of_layer(name, rows, scores, value, terms=3)
    return g.model(g.linear(g.op("Gelu", g.linear(rows, "pooler.dense")), "classifier"))


def _buckets() -> np.ndarray:
    """DeBERTa's row of relative embeddings for each distance from -511 to 511: exact to 128, then logarithmic."""
    distance = np.arange(-511, 512)
    far = np.ceil(np.log(np.maximum(abs(distance), 128) / 128) / np.log(511 / 128) * 127) + 128
    return np.clip(np.where(abs(distance) <= 128, distance, far * np.sign(distance)) + 256, 0, 511).astype(np.int64)


def export(name: str, build: Callable[[Path], onnx.ModelProto], repo: str, revision: str, reference: Any) -> None:
    import onnxruntime
    import torch
    from huggingface_hub import hf_hub_download

    with tempfile.TemporaryDirectory() as scratch:
        for file in (WEIGHTS, "config.json"):
            hf_hub_download(repo, file, revision=revision, local_dir=scratch)
        graph = Path(scratch, f"{name}.onnx")
        graph.write_bytes(build(Path(scratch, WEIGHTS)).SerializeToString())
        session, original = onnxruntime.InferenceSession(graph), reference.from_pretrained(scratch).eval()
        for tokens in (9, 300):
            ids = np.random.default_rng(0).integers(5, 30_000, (2, tokens))
            mask = np.ones_like(ids)
            mask[1, tokens // 2 :] = 0
            ours = session.run(None, {"ids": ids, "mask": mask.astype("f4")})[0]
            with torch.no_grad():
                theirs = original(torch.tensor(ids), attention_mask=torch.tensor(mask))[0].numpy()
            np.testing.assert_allclose(ours, theirs, atol=1e-3)
            print(f"{name}, {tokens} tokens: largest difference {abs(ours - theirs).max():.1e}")
        shutil.copy(graph, GRAPHS)


if __name__ == "__main__":
    from transformers import AutoModel, AutoModelForSequenceClassification

    export(
        "entailment",
        deberta,
        "cross-encoder/nli-deberta-v3-base",
        "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
        AutoModelForSequenceClassification,
    )
    export(
        "multilingual",
        bert,
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        AutoModel,
    )
