"""Small linear scorers, fitted by tools/fitting. Their weights are plain arrays in weights/."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights")
SLOTS = 1 << 16

Numbers = NDArray[np.float32]


def slot(sign: str) -> int:
    return crc32(sign.encode(errors="replace")) % SLOTS


def slots(signs: Iterable[str]) -> list[int]:
    """Signs are hashed, so the weights hold none of the text that they were fitted on."""
    return sorted({slot(sign) for sign in signs})


@dataclass(frozen=True)
class Scorer:
    """Logistic regression over signs (such as words), numbers (such as an embedding), or both."""

    for_signs: Numbers  # a row for each slot, a column for each class
    for_numbers: Numbers
    bias: Numbers

    def __call__(self, signs: Sequence[Iterable[str]] = (), numbers: Numbers | None = None) -> Numbers:
        """For each case, the probability of each class."""
        total = self.bias[None]
        if signs:
            total = total + np.array([self.for_signs[slots(case)].sum(axis=0) for case in signs])
        if numbers is not None:
            total = total + numbers @ self.for_numbers
        odds = np.exp(total - total.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


@cache
def arrays(name: str) -> dict[str, Numbers]:
    with np.load(WEIGHTS / f"{name}.npz", allow_pickle=False) as stored:
        return {key: stored[key].astype(np.float32) for key in stored.files}


def scorer(name: str) -> Scorer:
    return Scorer(**arrays(name))
