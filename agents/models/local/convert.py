"""Turns a Llama-like model's safetensors into the 8-bit GGUF file that llama.cpp reads, a few rows at a time."""

import json
import os
from pathlib import Path
from typing import Any, BinaryIO

import gguf
import numpy as np
from numpy.typing import NDArray

from ..download import Progress

DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")

_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe", "granite": "refact"}
_Q8 = gguf.GGMLQuantizationType.Q8_0
_ROWS_AT_ONCE = 2048  # whole attention heads


def convert(folder: Path, target: Path, text: str, progress: Progress) -> None:
    """`target` appears only once it is whole."""
    config, tokenizer, chat = (json.loads((folder / name).read_bytes()) for name in DESCRIPTIONS)
    if (template := folder / "chat_template.jinja").exists():  # SmolLM3 would think aloud for minutes
        chat["chat_template"] = "{%- set enable_thinking = false -%}" + template.read_text(encoding="utf-8")
    part = target.with_suffix(".part")
    writer = gguf.GGUFWriter(part, config["model_type"])
    try:
        _describe(writer, config)
        _add_vocabulary(writer, config, tokenizer, chat)
        _add_tensors(writer, sorted(folder.glob("*.safetensors")), config, text, progress)
        writer.close()
        with part.open("r+b") as written:
            os.fsync(written.fileno())
        part.replace(target)
    finally:
        writer.close()
        part.unlink(missing_ok=True)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_vocabulary(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], chat: dict[str, Any]
) -> None:
    numbers = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])


def _add_tensors(
    writer: gguf.GGUFWriter, shards: list[Path], config: dict[str, Any], text: str, progress: Progress
) -> None:
    index = {name: entry for shard in shards for name, entry in _index(shard).items()}
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, entry in index.items():
        theirs = str(names.get_name(name, try_suffixes=[".weight"]))
        if len(entry["shape"]) == 1:
            writer.add_tensor_info(theirs, entry["shape"], np.dtype(np.float32), 4 * entry["shape"][0])
        else:
            rows, width = gguf.quant_shape_to_byte_shape(entry["shape"], _Q8)
            writer.add_tensor_info(theirs, (rows, width), np.dtype(np.uint8), rows * width, _Q8)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for done, (name, entry) in enumerate(index.items()):
        if done % 4 == 0:
            progress(text, done / len(index))
        with entry["shard"].open("rb") as source:
            source.seek(entry["start"])
            writer.write_tensor_data(_tensor(source, name, entry["shape"], head_size))
    progress(text, 1.0)


def _index(shard: Path) -> dict[str, dict[str, Any]]:
    with shard.open("rb") as source:
        length = int.from_bytes(source.read(8), "little")
        entries = json.loads(source.read(length))
    entries.pop("__metadata__", None)
    return {
        name: {"shape": entry["shape"], "shard": shard, "start": 8 + length + entry["data_offsets"][0]}
        for name, entry in entries.items()
    }


def _tensor(source: BinaryIO, name: str, shape: list[int], head_size: int) -> NDArray[Any]:
    if len(shape) == 1:
        return _floats(source, shape[0])
    parts = []
    for start in range(0, shape[0], _ROWS_AT_ONCE):
        rows = _floats(source, min(_ROWS_AT_ONCE, shape[0] - start) * shape[1]).reshape(-1, shape[1])
        if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp rotates neighbours, not halves of a head
            rows = rows.reshape(-1, 2, head_size // 2, shape[1]).swapaxes(1, 2).reshape(rows.shape)
        parts.append(gguf.quantize(rows, _Q8))
    return np.concatenate(parts)


def _floats(source: BinaryIO, count: int) -> NDArray[np.float32]:
    """A bfloat16 is the upper half of a float32."""
    return (np.frombuffer(source.read(2 * count), "<u2").astype(np.uint32) << 16).view(np.float32)
