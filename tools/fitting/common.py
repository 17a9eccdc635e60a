"""What the fitting of every scorer needs: the corpus, and logistic regression over signs and numbers."""

import gzip
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from agents.models.fitted import SLOTS, WEIGHTS, Numbers, Scorer, arrays, slot, slots

LABELS = Path(__file__).with_name("labels")
FOLDS = 4  # each occupation lies in one


@dataclass(frozen=True)
class Case:
    name: str
    cv: str
    job: str
    labels: dict[str, Any]
    fold: int


def tidy_cases() -> list[Case]:
    """The tuning half of the benchmark's cases, less five that are kept as a check."""
    kept_back = ("accountant-zh", "chef", "developer", "logistics-de", "nurse")
    found = []
    for folder in sorted((Path(__file__).parents[2] / "benchmarks" / "cases" / "tuning").iterdir()):
        cv, job, labels = ((folder / name).read_text(encoding="utf-8") for name in ("cv.txt", "job.txt", "labels.json"))
        if folder.name not in kept_back:
            found.append(Case(folder.name, cv, job, json.loads(labels), slot(folder.name[:3]) % FOLDS))
    return found


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text.lower())


def corpus(folder: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as rows:
        return [json.loads(row) for row in rows]


def fit(
    classes: Sequence[int],
    signs: Sequence[Iterable[str]] = (),
    numbers: Numbers | None = None,
    *,
    freedom: float = 1,
    sign_scale: float = 1,
    weights: Sequence[float] | None = None,
) -> Scorer:
    """`freedom` is the inverse of the penalty on large weights. A small `sign_scale` holds the signs back further."""
    blocks = [] if numbers is None else [sparse.csr_matrix(numbers)]
    width = 0 if numbers is None else numbers.shape[1]
    used = np.zeros(0, int)
    if signs:
        rows = [slots(case) for case in signs]
        columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
        used = np.flatnonzero(np.bincount(columns) > 1)
        blocks.append(sparse.csr_matrix((np.full(len(columns), sign_scale), columns, starts))[:, used])
    model = LogisticRegression(C=freedom, max_iter=300, tol=3e-4)
    model.fit(sparse.hstack(blocks).tocsr() if signs else numbers, classes, sample_weight=weights)
    slopes, bias = model.coef_.T, model.intercept_
    if len(bias) == 1:
        slopes, bias = np.hstack([0 * slopes, slopes]), np.array([0, bias[0]])
    for_signs = np.zeros((SLOTS if signs else 0, len(bias)), np.float32)
    for_signs[used] = slopes[width:] * sign_scale
    return Scorer(for_signs, slopes[:width].astype(np.float32), bias.astype(np.float32))


def save(name: str, **parts: Numbers) -> None:
    """Large arrays are kept to three decimal places, which lets them compress."""
    small: dict[str, Any] = {k: v.round(3).astype(np.float16) if v.size > 5000 else v for k, v in parts.items()}
    np.savez_compressed(WEIGHTS / f"{name}.npz", **small)
    arrays.cache_clear()
