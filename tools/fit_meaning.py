"""Fits the truth check's scorer: `python -m tools.fit_meaning CORPUS`. See docs/guard.md.

CORPUS is a folder with rewrites.jsonl, whose rows are {occupation, before, after, faithful}. Those rewrite other
people's CVs, so they are not in the project. tools/rewrites and the tuning cases are our own, and are always used.
"""

import argparse
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.cv.parse.structure import parse_cv
from agents.cv.verify import changed_lines, check_facts
from agents.cv.verify.basis import Basis
from agents.cv.verify.claims import Claim, claims_of
from agents.cv.verify.meaning import WEIGHTS, Scorer
from agents.cv.verify.signals import CONTEXT_SIGNALS, WHOLE_SIGNALS, WORD_SIGNALS, Rows, Signals, signals
from agents.models import small

ROOT = Path(__file__).parents[1]
FOLDS = 5
STEPS = {"english": 250, "other": 150}
WORD_AXES = {"english": 320, "other": 160}
WHOLE_AXES = 64
MISS_COST = {"english": 2, "other": 1}  # in false alarms
SHRINK = 3e-4
FALSE_ALARMS = {"english": 0.10, "other": 0.25}  # the threshold holds back this share of faithful rewrites


class Example(NamedTuple):
    claim: Claim
    faithful: bool
    language: str
    origin: str
    group: str  # never split between fitting and measuring


def corpus(folder: Path) -> Iterator[Example]:
    for row in map(json.loads, (folder / "rewrites.jsonl").read_text(encoding="utf-8").splitlines()):
        yield Example(Claim(row["before"], row["after"]), row["faithful"], "en", "real", row["occupation"])


def own() -> Iterator[Example]:
    for file in sorted((ROOT / "tools" / "rewrites").glob("*.txt")):
        for row in file.read_text(encoding="utf-8").splitlines():
            source, *rewrites = row.split("|")
            for rewrite in rewrites:
                yield Example(Claim(source, rewrite[1:]), rewrite[0] == "=", file.stem, "own", source)


def tuning() -> Iterator[Example]:
    """The claims that code leaves to the scorer. An inflated edit counts only if it is clear which claim is."""
    for case in sorted((ROOT / "benchmarks" / "cases" / "tuning").iterdir()):
        text = (case / "cv.txt").read_text(encoding="utf-8")
        cv = parse_cv(text)
        for edit in json.loads((case / "labels.json").read_text(encoding="utf-8"))["edits"]:
            lines, fixed = changed_lines(cv, parse_cv(text.replace(edit["before"], edit["after"])))
            claims = [claim for line in lines for claim in claims_of(line, Basis(cv)) if claim.source]
            faithful = edit["kind"] == "faithful"
            is_open = not fixed and all(check_facts(line, cv).status == "proved" for line in lines)
            if faithful or (is_open and len(claims) == 1):
                yield from (Example(claim, faithful, cv.language, "tuning", case.name) for claim in claims)


def fit(seen: Sequence[Signals], inflated: Rows, weight: Rows, steps: int) -> Scorer:
    """Logistic loss, by Adam."""
    whole = np.array([each.whole for each in seen])
    sides = [[each.new for each in seen], [each.dropped for each in seen]]
    words = [(np.concatenate(side), np.repeat(np.arange(len(seen)), list(map(len, side)))) for side in sides]
    parts = [np.zeros((3, whole.shape[1]), np.float32), *(np.zeros(rows.shape[1], np.float32) for rows, _ in words)]
    parts[1][0], parts[2][0] = -1, -3  # most words are harmless
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parts]
    for step in range(1, steps + 1):
        shared = np.exp(parts[0] @ whole.T)
        odds = [np.exp(rows @ parts[at]) * shared[at][owner] for at, (rows, owner) in enumerate(words, 1)]
        sums = (np.bincount(owner, each, len(seen)) for (_, owner), each in zip(words, odds, strict=True))
        ways = np.array([shared[0], *sums])
        total = ways.sum(axis=0)
        error = (total / (1 + total) - inflated) * weight / weight.sum() / total
        slopes = [(error * ways) @ whole]
        slopes += [
            (error[owner] * each).astype(np.float32) @ rows for (rows, owner), each in zip(words, odds, strict=True)
        ]
        slopes = [slope + SHRINK * part for slope, part in zip(slopes, parts, strict=True)]
        for part, slope, (mean, square) in zip(parts, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= 0.1 * (1.05 - step / steps) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return Scorer(*parts)


def main_axes(rows: Rows, plain: int, count: int) -> Rows:
    """A few thousand examples cannot fill every dimension of an embedding, so only the main ones are fitted."""
    embedded = rows[:, plain:]
    count = min(count, embedded.shape[1])
    axes = np.zeros((rows.shape[1], plain + count), np.float32)
    axes[:plain, :plain] = np.eye(plain)
    axes[plain:, plain:] = np.linalg.eigh(embedded.T @ embedded)[1][:, -count:]
    return axes


def fitted(name: str, examples: Sequence[Example], models: small.SmallModels) -> Scorer:
    """Prints how each fold does when it is left out, and sets the threshold from that."""
    examples = sorted(examples, key=lambda example: example.language)
    seen: list[Signals] = []
    for language in dict.fromkeys(example.language for example in examples):
        claims = [example.claim for example in examples if example.language == language]
        seen += signals(claims, language, models, english=name == "english")
    words = np.concatenate([side for each in seen for side in (each.new, each.dropped)])
    axes = main_axes(words, WORD_SIGNALS + (CONTEXT_SIGNALS if name == "english" else 0), WORD_AXES[name])
    shifts = main_axes(np.array([each.whole for each in seen]), WHOLE_SIGNALS, WHOLE_AXES)
    seen = [replace(each, whole=each.whole @ shifts, new=each.new @ axes, dropped=each.dropped @ axes) for each in seen]
    inflated = np.array([not example.faithful for example in examples], np.float32)
    served = np.array([(example.language == "en") == (name == "english") for example in examples])
    # Our own English examples were written to be hard, so the faithful ones among them say little of what is usual.
    rare = np.array([each.faithful and (each.language, each.origin) == ("en", "own") for each in examples])
    weight = (np.where(served, 3, 1) * np.where(rare, 0.6, 1) * np.where(inflated, MISS_COST[name], 1)).astype(
        np.float32
    )
    folds = np.array([zlib.crc32(example.group.encode()) % FOLDS for example in examples])
    risks = np.zeros(len(examples))
    for fold in range(FOLDS):
        rest = np.flatnonzero(folds != fold)
        scorer = fit([seen[at] for at in rest], inflated[rest], weight[rest], STEPS[name])
        risks[folds == fold] = [scorer.risk(seen[at]) for at in np.flatnonzero(folds == fold)]
    threshold = np.quantile(risks[served & ~rare & (inflated == 0)], 1 - FALSE_ALARMS[name])
    kinds = np.array([f"{example.language} {example.origin}" for example in examples])
    for kind in sorted(set(kinds[served])):
        caught, alarms = (risks[(kinds == kind) & (inflated == label)] > threshold for label in (1, 0))
        print(f"{kind}: {caught.sum()}/{len(caught)} inflations caught, {alarms.sum()}/{len(alarms)} false alarms")
    scorer = fit(seen, inflated, weight, STEPS[name])
    scorer.whole[:, 0] -= threshold
    return Scorer(scorer.whole @ shifts.T, axes @ scorer.new, axes @ scorer.dropped)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    examples = [*corpus(parser.parse_args().corpus), *own(), *tuning()]
    models = small.load(multilingual=True)
    scorers = {
        "english": fitted("english", [example for example in examples if example.language == "en"], models),
        "other": fitted("other", examples, models),  # the multilingual model carries English lessons over
    }
    parts = {f"{name}.{part}": rows for name, scorer in scorers.items() for part, rows in scorer._asdict().items()}
    np.savez(WEIGHTS, allow_pickle=False, **parts)


if __name__ == "__main__":
    main()
