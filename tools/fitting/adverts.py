"""What each piece of an advert is. A label is a span of the advert's letters, so it outlives a new cutting."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from agents.cv.advert.job import title_signs
from agents.cv.advert.pieces import Piece, cleaned, length, pieces
from agents.cv.advert.roles import HEADINGS, READ, ROLES, setting, signs
from agents.models.small import SmallModels

from .common import FOLDS, LABELS, corpus, fit, letters, save, tidy_cases

_LETTERS = {role[0]: role for role in ROLES[1:HEADINGS]}
_OVER = {"duty": "over_duty", "must": "over_must", "trait": "over_must", "nice": "over_nice"}


@dataclass(frozen=True)
class Advert:
    pieces: list[Piece]
    roles: list[str]
    fold: int
    language: str = "en"
    real: bool = False


def real_adverts(folder: Path) -> Iterator[Advert]:
    texts = corpus(folder, "adverts")
    for row in (LABELS / "advert_roles.txt").read_text().splitlines():
        number, fold, *spans = row.split()
        text = cleaned(texts[int(number)]["text"])
        whole, found, at = letters(text), pieces(text, "en"), 0
        marks, roles = ["other"] * len(whole), []
        for role, start, end in (re.findall(r"[a-z]|\d+", span) for span in spans):
            marks[int(start) : int(end)] = [_LETTERS[role]] * (int(end) - int(start))
        for piece in found:
            start = max(at, whole.find(letters(piece.text), at))
            at = start + len(letters(piece.text))
            roles.append(Counter(marks[start:at] or ["other"]).most_common(1)[0][0])
        yield Advert(found, _with_headings(found, roles), int(fold), real=True)


def _with_headings(found: list[Piece], roles: list[str]) -> list[str]:
    """An unlabelled piece that looks like a heading is the heading of whatever follows it."""
    roles = list(roles)
    for index in reversed(range(len(found) - 1)):
        text, below = found[index].text, roles[index + 1]
        short = length(text) <= 7 and not re.search(r"[.!\d]|:.", text)
        if roles[index] == "other" and (text.endswith((":", "：")) or short):
            if below in _OVER:
                mixed = below == "nice" and "must" in roles[index + 1 : index + 4]
                roles[index] = "over_must" if mixed else _OVER[below]
            elif text.endswith(":") or re.search(r"(?i)benefits|offer|^about|physical|environment|perks|apply", text):
                roles[index] = below if below in ("over_must", "over_duty") and length(text) < 3 else "over_other"
    return roles


def made_up_adverts(real: list[Advert]) -> Iterator[Advert]:
    """Our own lines and the tidy cases, in several layouts, some with a job board's page around them."""
    chance = random.Random(0)
    written = yaml.safe_load((LABELS / "advert_lines.yaml").read_text(encoding="utf-8"))
    for number, case in enumerate(tidy_cases() * 4):
        language = case.labels["language"]
        own: dict[str, Any] = written[language]
        pool = {role: lines.split(" | ") for role, lines in own.items() if role != "page"}
        if language == "en":
            lender = chance.choice(real)
            for piece, role in zip(lender.pieces, lender.roles, strict=True):
                if role in ("duty", "trait") and lender.fold == case.fold:
                    pool.setdefault(role, []).append(piece.text)

        def some(role: str, most: int, pool: dict[str, list[str]] = pool) -> list[tuple[str, str]]:
            lines = pool.get(role, [])
            return [
                (line, role) for line in chance.sample(lines, min(len(lines), chance.randint((most + 1) // 2, most)))
            ]

        asked = [(label["line"], "must") for label in case.labels["requirements"]]
        chance.shuffle(asked)
        waived = [
            line for line in some("other", 6) if re.search(r"(?i)\bno\b|not\b|n't|nicht|keine|无需|不限", line[0])
        ]
        wanted = asked[2 : chance.randint(4, 12)] + some("must", 3) + some("nice", 1) + some("trait", 2) + waived[:1]
        chance.shuffle(wanted)
        perks = [(line, "other") for line in case.labels["not_requirements"]] + some("other", 4)
        blocks = [("over_duty", some("duty", 5))] * (number % 2) + [("over_must", wanted + some("condition", 1))]
        blocks += [("over_nice", [(line, "nice") for line, _ in asked[:2]])] * (number % 3 == 0)
        blocks += [("over_other", perks)] * (number % 5 > 0)
        found = [(Piece(row, False, True, True), "other") for row in case.job.split("\n\n")[:2] if "\n" not in row]
        marked = chance.random() < 0.7
        for heading, lines in (block for block in blocks if block[1]):
            if chance.random() < 0.9 or heading == "over_nice":
                found += [(Piece(chance.choice(pool[heading]) + chance.choice(["", ":"]), False, True, True), heading)]
            found += [(Piece(line, marked, True, False), role) for line, role in lines]
        if number % 4 < 2:
            above, below = (
                [line for block in chance.sample(own["page"], min(3, len(own["page"]))) for line in block.split(" | ")]
                for _ in range(2)
            )
            plain = Piece("", False, True, False)
            found = [(replace(plain, text=line), "other") for line in [*above, chance.choice(pool["opening"])]] + found
            found += [(replace(plain, text=line), "other") for line in below]
        yield Advert([piece for piece, _ in found], [role for _, role in found], case.fold, language)


def fit_adverts(folder: Path, models: SmallModels) -> None:
    real = list(real_adverts(folder))
    everything = real + list(made_up_adverts(real))
    for reader in ("english", "multilingual", "words"):
        _fit_reader(reader, [a for a in everything if reader != "english" or a.language == "en"], models)


def fit_titles(folder: Path) -> None:
    """Whether a short line names a job: the corpus's titles against the other short lines of its adverts."""
    adverts, cases = corpus(folder, "adverts"), tidy_cases()
    titles = {one["title"] for one in adverts} | {case.job.partition("\n")[0] for case in cases}
    titles |= {re.split(r" [-–|] |, |\(|  ", title)[0] for title in titles}
    rows = {row.strip() for one in adverts for row in cleaned(one["text"]).splitlines() if 0 < length(row) <= 6}
    written = yaml.safe_load((LABELS / "advert_lines.yaml").read_text(encoding="utf-8"))
    rows |= {
        row for own in written.values() for role, lines in own.items() if role != "page" for row in lines.split(" | ")
    }
    rows |= {row for own in written.values() for block in own["page"] for row in block.split(" | ")[:1]}
    nouns = {word for word, count in Counter(t.lower().split()[-1] for t in titles if t.split()).items() if count > 3}
    others = {row for row in rows if not nouns & set(row.lower().split()) or row.endswith(":")} - titles
    for advert in real_adverts(folder):
        labelled = zip(advert.pieces, advert.roles, strict=True)
        others |= {piece.text for piece, role in labelled if role != "other" and length(piece.text) <= 12} - titles
    texts = sorted(titles) + sorted(others)
    weights = [3 if text in titles else 1 for text in texts]
    save("title", **vars(fit([int(t in titles) for t in texts], [title_signs(t) for t in texts], weights=weights)))


def _fit_reader(reader: str, adverts: list[Advert], models: SmallModels) -> None:
    found = [piece for advert in adverts for piece in advert.pieces]
    roles = np.array([ROLES.index(role) for advert in adverts for role in advert.roles])
    folds, real = (np.array([getattr(a, name) for a in adverts for _ in a.pieces]) for name in ("fold", "real"))
    repeats = Counter(piece.text for piece in found)
    weights = np.array([repeats[piece.text] ** -0.5 for piece in found])
    marks = [signs(piece) for piece in found]
    texts = [piece.text[:READ] for piece in found]
    meanings = None if reader == "words" else models.embed(texts, multilingual=reader == "multilingual")

    def first(rows: Any) -> Any:
        numbers = None if meanings is None else meanings[rows]
        return fit(roles[rows], [marks[i] for i in rows], numbers, freedom=5, sign_scale=0.2, weights=weights[rows])

    # The second scorer learns from the first one's answers on adverts that it has not seen.
    alone = np.zeros((len(found), len(ROLES)), np.float32)
    for fold in range(FOLDS):
        rows = np.flatnonzero(folds == fold)
        numbers = None if meanings is None else meanings[rows]
        alone[rows] = first(np.flatnonzero(folds != fold))([marks[i] for i in rows], numbers)
    ends = np.cumsum([len(advert.pieces) for advert in adverts])[:-1]
    numbers = np.vstack([setting(a.pieces, part) for a, part in zip(adverts, np.split(alone, ends), strict=True)])
    said = np.zeros_like(alone)
    for fold in range(FOLDS):
        said[folds == fold] = fit(roles[folds != fold], numbers=numbers[folds != fold])(numbers=numbers[folds == fold])
    listed, kind = said[real, 2:5].sum(axis=1) > 0.4, roles[real]
    tally = {role: f"{listed[kind == i].sum()} of {(kind == i).sum()}" for i, role in enumerate(ROLES[:HEADINGS])}
    both = np.isin(kind, (2, 3))
    tally["importance right"] = f"{((said[real, 3] > said[real, 2]) == (kind == 3))[both].sum()} of {both.sum()}"
    print(f"{reader}, held-out occupations, read as requirements: {json.dumps(tally)}")
    save(f"piece_{reader}", **vars(first(np.arange(len(found)))))
    save(f"advert_{reader}", **vars(fit(roles, numbers=numbers)))
