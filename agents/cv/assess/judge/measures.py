"""How a requirement's subject compares with each passage and with the whole CV, as numbers for the scorers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....models.fitted import Numbers, arrays, slot
from ...lang.subjects import Subject, Word, subject_of
from ...lang.words import fold, is_chinese
from .names import holds_name, kinds_of, known_in
from .passages import Passage

if TYPE_CHECKING:
    from ....models.small import SmallModels

_UNRELATED, _ALIKE = 0.35, 0.85  # cosines of two words


class Index:
    """A CV's passages, ready to be compared. Without models, words are alike only by their spelling."""

    def __init__(self, passages: Sequence[Passage], models: "SmallModels | None", multilingual: bool) -> None:
        self.passages, self.models, self.multilingual = passages, models, multilingual
        self.reader = "words" if models is None else "multilingual" if multilingual else "english"
        spelling = {word.stem: word.text.lower() for passage in passages for word in passage.words}
        self.stems = list(spelling)
        self.column = {stem: at for at, stem in enumerate(self.stems)}
        held = [[self.column[word.stem] for word in passage.words] + [len(spelling)] for passage in passages]
        self._columns, self._starts = [at for one in held for at in one], np.cumsum([0, *map(len, held)])[:-1]
        self._openings: defaultdict[str, list[int]] = defaultdict(list)
        for at, stem in enumerate(self.stems):
            self._openings[stem[:5]].append(at)
        self.text = "\n".join(passage.text for passage in passages)
        self.word_meanings = self.embed(list(spelling.values()))
        self.meanings = self.embed([passage.text for passage in passages])
        self.kinds = [kinds_of(passage.text) for passage in passages]

    def embed(self, texts: Sequence[str]) -> Numbers:
        if self.models is None:
            return np.zeros((len(texts), 1), np.float32)
        return self.models.embed(texts, multilingual=self.multilingual)

    def expect(self, subjects: Sequence[Subject]) -> None:
        """The models remember their answers, and give many at once far sooner than one by one."""
        self.embed([word.text.lower() for subject in subjects for word in subject.words])
        self.embed([text for subject in subjects for text in (subject.text, *subject.parts)])

    def likeness(self, words: Sequence[Word]) -> tuple[Numbers, Numbers]:
        """Of each word to each of the CV's, from 0 to 1: by spelling, and by spelling or meaning."""
        spelt = np.zeros((len(words), len(self.stems) + 1), np.float32)
        for row, word in zip(spelt, words, strict=True):
            row[self._openings.get(word.stem[:5], [])] = 0.5  # stemmers leave "analyt" beside "analyz"
            if len(word.stem) > 4 and self.passages[0].language == "de":  # compounds hold their parts
                row[[at for at, stem in enumerate(self.stems) if len(stem) > 4 and stem in word.stem]] = 0.5
                row[[at for at, stem in enumerate(self.stems) if word.stem in stem]] = 0.9
            row[self.column.get(word.stem, [])] = 1
        cosines = self.embed([word.text.lower() for word in words]) @ self.word_meanings.T
        meant = np.clip((np.pad(cosines, ((0, 0), (0, 1))) - _UNRELATED) / (_ALIKE - _UNRELATED), 0, 0.95)
        return spelt, np.maximum(spelt, meant).astype(np.float32)

    def by_passage(self, likeness: Numbers) -> Numbers:
        return np.asarray(np.maximum.reduceat(likeness[:, self._columns], self._starts, axis=1))


@dataclass(frozen=True)
class Comparison:
    subject: Subject
    weights: Numbers  # of the subject's words: the rarer, the heavier
    spelt: Numbers  # a row for each word, a column for each passage
    meant: Numbers
    by_kind: Numbers  # of each passage: the share of the subject that it shows under another name
    cosines: Numbers  # of the whole subject with each passage
    part_cosines: Numbers
    part_words: Numbers  # a row for each part: the share of its weight that each word has
    alike: Numbers  # each of the CV's stems, by its likeness to one of the subject's
    names: list[int]  # the words that must be there to the letter


def compare(subject: Subject, index: Index) -> Comparison:
    words = subject.words
    likeness = index.likeness(words)
    spelt, meant = map(index.by_passage, likeness)
    names = [row for row, word in enumerate(words) if word.is_name and _is_exact(word)]
    for row in (row for row, word in enumerate(words) if word.is_name):
        anywhere = holds_name(words[row].text, index.text)
        held = [anywhere and holds_name(words[row].text, passage.text) for passage in index.passages]
        spelt[row] = held if row in names else np.maximum(spelt[row], held)
        meant[row] = spelt[row] if row in names else np.maximum(meant[row], held)
    by_kind = np.zeros_like(spelt)
    for known in known_in(subject.phrase):
        rows = [row for row, word in enumerate(words) if {fold(word.text), word.text[0]} & known.words]
        shown = np.array([known.concept in kinds for kinds in index.kinds])
        if known.is_proper and len(rows) > 1 and subject.language == "en":  # Premiere Pro is no part of Final Cut Pro
            spelt[rows] = meant[rows] = spelt[rows].min(axis=0)
            names += rows
        by_kind[rows] = shown & (spelt[rows] < 1)
    spelt, meant = np.maximum(spelt, by_kind), np.maximum(meant, by_kind)
    weights = arrays("rarity")["of_stem"][[slot(word.stem) for word in words]]
    own = [{word.stem for word in subject_of(part, subject.language).words} for part in subject.parts]
    shares = np.array([[word.stem in stems for word in words] for stems in own] or [[True] * len(words)]) * weights
    cosines = index.embed([subject.text, *(subject.parts or [subject.text])]) @ index.meanings.T
    shares = shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-6)
    named = likeness[1].max(axis=0)
    weights = weights / weights.sum()
    return Comparison(
        subject, weights, spelt, meant, weights @ by_kind, cosines[0], cosines[1:], shares, named, sorted(set(names))
    )


def _is_exact(word: Word) -> bool:
    """A capital alone does not make a long word a name: people write "experience in Accounting"."""
    return len(word.text) < 5 or not word.text.istitle() or arrays("rarity")["ordinary"][slot(word.stem)] < 1


def line_measures(found: Comparison, index: Index) -> Numbers:
    """A row for each passage."""
    form = [
        (p.is_title, p.is_item, p.section == "experience", p.section == "education", np.log1p(len(p.words)) / 3)
        for p in index.passages
    ]
    columns = [
        found.cosines,
        found.cosines - found.cosines.max(),
        found.part_cosines.max(axis=0),
        found.weights @ found.spelt,
        found.weights @ found.meant,
        found.meant.min(axis=0),
        found.by_kind,
        (found.part_words @ found.spelt).max(axis=0),
        (found.part_words @ found.meant).max(axis=0),
    ]
    return np.hstack([np.stack(columns, axis=1), np.array(form)]).astype(np.float32)


def whole_measures(found: Comparison, index: Index, ranked: Sequence[int], chances: Numbers) -> Numbers:
    """`ranked` holds the passages that may count, best first; `chances` is the line scorer's view of every passage."""
    subject, best, near = found.subject, ranked[0], list(ranked[:3])
    odds = np.log(chances[near] + 1e-4) / 4
    spelt, meant = (table[:, ranked].max(axis=1) for table in (found.spelt, found.meant))
    parts = (found.part_words @ found.meant[:, ranked]).max(axis=1)
    part_cosines = found.part_cosines[:, ranked].max(axis=1)
    cosines = np.sort(found.cosines[ranked])[::-1]
    names = spelt[found.names]
    lacking = (1 - meant) * arrays("rarity")["of_stem"][[slot(word.stem) for word in subject.words]] / 8
    either = [parts.max(), parts.min(), parts.mean(), parts[0], part_cosines.max(), part_cosines.min()]
    either += [lacking.max(), (names < 1).any(), len(names) > 0 and (names < 1).all(), (names == 1).any()]
    numbers = [odds[0], odds.mean(), cosines[0], cosines[:5].mean(), cosines[: max(3, len(cosines) // 3)].mean()]
    numbers += [found.weights @ table for table in (spelt, meant, found.spelt[:, best], found.meant[:, best])]
    numbers += [found.weights @ found.meant[:, near].max(axis=1), found.meant[:, best].min(), meant.min(), spelt.min()]
    numbers += [np.log1p(lacking.sum()), np.log(len(spelt)) / 2, np.log(len(parts)), np.log(len(ranked)) / 4]
    numbers += [found.by_kind[near].max(), found.spelt[:, best].min() == 1]
    numbers += [index.passages[best].is_item, index.passages[best].is_title, subject.any_of, is_chinese(subject.text)]
    return np.array([*numbers, *either, *(subject.any_of * value for value in either)], np.float32)
