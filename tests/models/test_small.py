"""The real built-in models."""

import numpy as np
import pytest

from agents.errors import ModelError
from agents.models import encoders, small


@pytest.fixture
def models(fetched):
    return fetched(small.load)


def test_entailment_columns_and_order(models):
    long = "She ran the night shift on a busy ward for six years, and she trained each of the new nurses there."
    rows = models.entail(
        [
            (long, "She trained nurses."),
            ("He is a chef.", "He is a chef who owns two dogs."),
            ("I have no licence.", "I have a licence."),
        ]
    )
    assert rows.argmax(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(rows.sum(axis=1), 1, atol=1e-5)


def test_embeddings_are_unit_rows_that_rank_by_meaning(models):
    rows = models.embed(["cooked meals", "prepared food in a kitchen", "audited accounts", "", "\ud800", "word " * 999])
    np.testing.assert_allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-5)
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.2
    assert (models.embed([]).shape, models.entail([]).shape) == ((0, 384), (0, 3))


def test_other_languages_meet_english(fetched):
    models = fetched(lambda: small.load(multilingual=True))
    rows = models.embed(["nurse", "Krankenschwester", "护士", "Lastwagen"], multilingual=True)
    assert (rows[1:] @ rows[0] > 0.8).tolist() == [True, True, False]


def test_a_text_is_run_once_and_memory_is_bounded(models, monkeypatch):
    monkeypatch.setattr(encoders, "_REMEMBERED", 3)
    ran = []
    encoder = encoders.Encoder(encoders.ENGLISH, 384, lambda tokens, mask: ran.extend(mask) or tokens[:, 0])
    first = encoder(["a", "b c d e f", "a"])
    np.testing.assert_array_equal(encoder(["b c d e f", "a"]), first[1:])
    assert len(ran) == 2
    assert len(encoder(["w", "x", "y", "z"])) == 4
    np.testing.assert_allclose(encoder(["a"])[0], first[0], atol=1e-4)  # forgotten, and the same without padding
    assert len(ran) == 7


def test_without_onnxruntime_nothing_is_downloaded_and_the_reason_is_given(monkeypatch):
    monkeypatch.setattr(small, "_can_run", lambda: False)
    with pytest.raises(ModelError, match=r"onnxruntime.*Python 3\.13"):
        small.load()
