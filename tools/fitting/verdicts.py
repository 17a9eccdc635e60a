"""Whether a CV shows a requirement. A label names the requirement by a hash, and its evidence by a span of letters."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import yaml

from agents.cv.advert.kinds import make_requirement
from agents.cv.advert.pieces import cleaned, pieces
from agents.cv.assess.judge import by_level
from agents.cv.assess.judge.ask import Ask, read
from agents.cv.assess.judge.measures import Index, compare, line_measures
from agents.cv.assess.judge.mentions import masked, mention_signs
from agents.cv.assess.judge.passages import Passage, gather
from agents.cv.assess.judge.showing import DOUBT, measures, question, shortlist, with_entailment
from agents.cv.lang.subjects import subject_of, words_of
from agents.cv.model import Cv, Requirement
from agents.cv.parse.structure import parse_cv
from agents.models.fitted import SLOTS, Numbers, Scorer, slot
from agents.models.small import SmallModels

from .common import FOLDS, LABELS, corpus, fit, letters, save, tidy_cases

READERS = ("english", "multilingual", "words")
FALSELY_MET = 0.08  # the share of missing requirements that may score above the threshold


@dataclass(frozen=True)
class Label:
    requirement: Requirement
    verdict: str  # met, missing or doubtful
    evidence: str = ""  # the letters of the best line


@dataclass(frozen=True)
class Pairing:
    cv: Cv
    labels: list[Label]
    fold: int
    real: bool


def digest(text: str) -> str:
    return f"{crc32(letters(text).encode()):08x}"


def pairings(folder: Path) -> Iterator[Pairing]:
    cvs, adverts = corpus(folder, "cvs"), corpus(folder, "adverts")
    for row in (LABELS / "verdicts.txt").read_text().splitlines():
        number, fold, asked_in, *marks = row.split()
        text = cvs[int(number)]["text"]
        asked = {
            digest(p.text): p.text for n in asked_in.split(",") for p in pieces(cleaned(adverts[int(n)]["text"]), "en")
        }
        labels = []
        for key, verdict, *span in (mark.split(":") for mark in marks):
            if key in asked:
                evidence = letters(text)[int(span[0]) : int(span[1])] if span else ""
                requirement = make_requirement(key, asked[key]).model_copy(update={"duty": verdict.isupper()})
                labels.append(
                    Label(requirement, {"y": "met", "n": "missing", "d": "doubtful"}[verdict.lower()], evidence)
                )
        yield Pairing(parse_cv(text), labels, int(fold), real=True)
    for case in tidy_cases():
        labels = [Label(make_requirement("", one["line"]), one["verdict"]) for one in case.labels["requirements"]]
        yield Pairing(parse_cv(case.cv), labels, case.fold, real=False)


def fit_rarity(folder: Path) -> None:
    """How few texts hold each stem, and whether it is an ordinary word: one that is often written in lower case."""
    texts = [one["text"] for name in ("adverts", "cvs") for one in corpus(folder, name)]
    held, lower = np.zeros(SLOTS), np.zeros(SLOTS)
    for text in texts:
        words = words_of(text, "en")
        held[list({slot(word.stem) for word in words})] += 1
        lower[list({slot(word.stem) for word in words if word.text.islower()})] += 1
    rarity = np.log((len(texts) + 1) / (held + 3)).clip(1, None).round(1)
    save(
        "rarity", of_stem=rarity.astype(np.float32), ordinary=((lower >= 2) & (lower >= 0.15 * held)).astype(np.float32)
    )


def fit_verdicts(folder: Path, models: SmallModels) -> None:
    fit_rarity(folder)
    everything, thresholds = list(pairings(folder)), {}
    for reader in READERS:
        cases = []
        english, others = (
            [one for one in everything if (one.cv.language == "en") == wanted] for wanted in (True, False)
        )
        # The multilingual scorers see little English, so that German and Chinese have a say.
        sample = [one for one in english if one.real][::10] + [one for one in english if not one.real][::2]
        for pairing in {"english": english, "multilingual": sample + others, "words": english[::2] + others}[reader]:
            index = Index(gather(pairing.cv), None if reader == "words" else models, reader == "multilingual")
            for label in pairing.labels:
                ask = read(label.requirement, pairing.cv.language)
                if ask.subject.words and not by_level(ask, pairing.cv, index):
                    cases.append((pairing, label, ask, index))
        shown = _fit_lines(reader, cases)
        _fit_mentions(reader, shown, None if reader == "words" else models)
        thresholds[reader] = _fit_shown(reader, cases, models)
    save("thresholds", **thresholds)


Cases = Sequence[tuple[Pairing, Label, Ask, Index]]


def _fit_lines(reader: str, cases: Cases) -> list[str]:
    """Cited lines against every line of the CVs that lack the thing. Returns the cited lines, with their gaps."""
    rows, classes, shown = [], [], []
    for pairing, label, ask, index in cases:
        found = compare(ask.subject, index)
        numbers = line_measures(found, index)
        if label.verdict == "missing" and not _has_bar(ask):
            rows.append(numbers)
            classes += [0] * len(numbers)
        elif label.verdict == "met":
            cited = {line.id for line in pairing.cv.lines if _overlap(letters(line.text), label.evidence)}
            if columns := [at for at, passage in enumerate(index.passages) if passage.id in cited or not pairing.real]:
                top = max(columns, key=lambda at: numbers[at, 0] + numbers[at, 4])
                rows.append(numbers[top : top + 1])
                classes.append(1)
                shown.append(masked(found, index, top))
    weights = [4 if one else 1 for one in classes]
    save(f"line_{reader}", **vars(fit(classes, numbers=np.vstack(rows), freedom=3, weights=weights)))
    return [text for text in shown if text]


def _overlap(one: str, other: str) -> bool:
    return bool(one and other) and (other in one or (one in other and len(one) > 12))


def _fit_mentions(reader: str, shown: list[str], models: SmallModels | None) -> None:
    chance, classes = random.Random(0), dict.fromkeys(shown, 0)
    for language, written in yaml.safe_load((LABELS / "mentions.yaml").read_text(encoding="utf-8")).items():
        pool = {name: lines.split(" | ") for name, lines in written.items()}
        frames = [(frame, int(name == "others")) for name in ("own", "others") for frame in pool[name]]
        for frame, only_mentions in frames * (6 if language == "en" else 0 if reader == "english" else 3):
            skill = chance.choice(pool["skills"])
            line = frame.format(skill) + chance.choice(pool["tails"]).rstrip(" |") + "."
            index = Index([Passage("", line, language, "experience")], models, reader == "multilingual")
            if text := masked(compare(subject_of(chance.choice(pool["ask"]).format(skill), language), index), index, 0):
                classes[text] = only_mentions
    texts = list(classes)
    meanings = models.embed(texts, multilingual=reader == "multilingual") if models else None
    fitted = fit(list(classes.values()), [mention_signs(text) for text in texts], meanings, freedom=10, sign_scale=0.25)
    save(f"mention_{reader}", **vars(fitted))


def _fit_shown(reader: str, cases: Cases, models: SmallModels) -> Numbers:
    """A requirement that may fail on a number alone says nothing of its subject, so it is left out."""
    cases = [
        case for case in cases if case[1].verdict == "met" or (case[1].verdict == "missing" and not _has_bar(case[2]))
    ]
    listed = [(pairing, label, shortlist(ask, index), index) for pairing, label, ask, index in cases]
    listed = [case for case in listed if case[2].ranked]
    numbers = np.array([measures(found, index) for _, _, found, index in listed])
    met = np.array([label.verdict == "met" for _, label, _, _ in listed])
    folds = np.array([pairing.fold for pairing, _, _, _ in listed])
    groups = np.array([("real" if p.real else "tidy") + "-" + p.cv.language for p, _, _, _ in listed])
    foreign = np.array([pairing.cv.language != "en" for pairing, _, _, _ in listed])
    chances = _fit_and_try(f"shown_{reader}", numbers, met, folds, 1 + 2 * foreign)
    if reader == "english":
        band = np.flatnonzero((chances > DOUBT[0]) & (chances < DOUBT[1]))
        answers = models.entail([question(*listed[at][2:]) for at in band])
        numbers = with_entailment(numbers[band], answers, [len(listed[at][2].ranked) for at in band])
        chances[band] = _fit_and_try("shown_entailed", numbers, met[band], folds[band], np.ones(len(band)))
    threshold = np.quantile(chances[~met & (foreign if reader == "multilingual" else True)], 1 - FALSELY_MET)
    tally = Counter(zip(groups, met, chances > threshold, strict=True))
    for group in sorted(set(groups)):
        found, missed, false, true = (tally[group, a, b] for a in (True, False) for b in (True, False))
        print(
            f"{reader}, {group}, held out: {found} of {found + missed} met found, {false} of {false + true} falsely met"
        )
    return np.array([0.4 * threshold, threshold], np.float32)


def _has_bar(ask: Ask) -> bool:
    return bool(ask.years or ask.grade or ask.amount)


def _fit_and_try(name: str, numbers: Numbers, met: Any, folds: Any, weights: Any) -> Numbers:
    """Saves the scorer, and returns each case's chance as given by a scorer that has not seen its occupation."""

    def fitted(rows: Any) -> Scorer:
        return fit(met[rows].astype(int), numbers=numbers[rows], freedom=1, weights=weights[rows])

    chances = np.zeros(len(met), np.float32)
    for fold in range(FOLDS):
        chances[folds == fold] = fitted(folds != fold)(numbers=numbers[folds == fold])[:, 1]
    save(name, **vars(fitted(folds >= 0)))
    return chances
