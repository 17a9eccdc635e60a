import zlib

import numpy as np

from agents.engine import run
from agents.workflows.build import prepare
from agents.workflows.catalog import load
from agents.workflows.inputs import sample_inputs
from tests.scripted import Scripted


async def run_spec(spec, inputs, *replies, delay=0.0):
    """The result and the model. Every reply must be asked for, and no other."""
    model, prepared = Scripted(*replies, delay=delay), prepare(spec, inputs)
    result = await run(prepared.node, prepared.inputs, model=model, output=prepared.output)
    assert result.error is None, result.error.__cause__
    model.assert_used_up()
    return result, model


async def run_sample(name, *replies, delay=0.0, **inputs):
    return await run_spec(load(name), sample_inputs(load(name)) | inputs, *replies, delay=delay)


def asked(model, call):
    return model.requests[call].messages[-1].content


class TopicEmbeddings:
    """Texts that share a word from one of the topics point the same way. Any other points its own way."""

    def __init__(self, *topics):
        self.topics = [topic.split() for topic in topics]

    def embed(self, texts, *, multilingual=False):
        rows = np.zeros((len(texts), 10_000))
        for row, text in zip(rows, texts, strict=True):
            shared = [n for n, words in enumerate(self.topics) if any(word in text.lower() for word in words)]
            row[shared or [100 + zlib.crc32(text.encode()) % 9900]] = 1
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)
