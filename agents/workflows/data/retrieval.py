"""Hybrid search over passages: BM25 for the exact words, embeddings for the meaning."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from ...cv.lang.language import detect_language
from ...cv.lang.words import HAN, content_words

if TYPE_CHECKING:
    from ...models.small import SmallModels

_PASSAGE_SIZE = 800  # in Latin characters: about what the embedding models read
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k1 and b
# A passage fits if it is this near in meaning, or has this share of the question's words, weighted by rarity.
_LEAST_COSINE, _LEAST_COVERAGE = 0.25, 0.2
_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。！？；])")
_HAN = re.compile(f"[{HAN}]")

Scores = NDArray[np.float64]


class Passage(BaseModel):
    name: str  # of its document
    text: str


def split_passages(documents: Iterable[Passage]) -> list[Passage]:
    """Short paragraphs stay together, a heading starts a passage, and a long paragraph is cut between sentences."""
    passages = []
    for document in documents:
        text, after_heading = "", False
        for joint, piece in _pieces(document.text):
            heading = joint == "\n" and _size(piece) < 60 and not re.search(r"^- |[.!?,;:。！？\d]$", piece)
            starts_section = heading and not after_heading and _size(text) > _PASSAGE_SIZE / 6
            if text and (starts_section or (_size(text + piece) > _PASSAGE_SIZE and not after_heading)):
                passages.append(Passage(name=document.name, text=text.strip()))
                text = ""
            text += joint + piece
            after_heading = heading and _size(text) < _PASSAGE_SIZE / 4
        if text:
            passages.append(Passage(name=document.name, text=text.strip()))
    return passages


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    for line in filter(None, map(str.strip, text.splitlines())):
        joint = "\n"
        for sentence in [line] if _size(line) <= _PASSAGE_SIZE else filter(None, _SENTENCE.split(line)):
            step = _PASSAGE_SIZE * len(sentence) // _size(sentence)
            for start in range(0, len(sentence), step):
                yield joint, sentence[start : start + step]
                joint = ""
            joint = "" if sentence.endswith(tuple("。！？；")) else " "


def _size(text: str) -> int:
    return len(text) + len(_HAN.findall(text))


def language_of(passages: Sequence[Passage]) -> str:
    """Judged on passages from all through the documents."""
    return detect_language(" ".join(passage.text[:300] for passage in passages[:: len(passages) // 50 + 1]))


class Index:
    """Without `models`, it searches by words alone."""

    def __init__(self, passages: Sequence[Passage], models: "SmallModels | None", multilingual: bool = False) -> None:
        self._passages, self._models, self._multilingual = passages, models, multilingual
        self._language = language_of(passages)
        counts = [Counter(self._words(passage.text)) for passage in passages]
        lengths = np.array([count.total() for count in counts], float)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1))
        self._postings: dict[str, dict[int, int]] = defaultdict(dict)
        for index, count in enumerate(counts):
            for word, times in count.items():
                self._postings[word][index] = times
        texts = [passage.text for passage in passages]
        self._vectors = models.embed(texts, multilingual=multilingual) if models else None

    def search(self, question: str, rewritten: str = "", count: int = 4) -> list[Passage]:
        """The best passages, or none if nothing fits. A rewritten query counts half, so a poor one does little harm."""
        scores, fits = self._scores(question)
        if rewritten.strip():
            more, also_fits = self._scores(rewritten)
            scores, fits = scores + more / 2, fits or also_fits
        best = np.argsort(-scores, kind="stable")[:count]
        return [self._passages[index] for index in best if fits and scores[index] > 0]

    def _scores(self, query: str) -> tuple[Scores, bool]:
        words, coverage = self._bm25(query)
        scores, fits = words / (words.max() or 1), coverage >= _LEAST_COVERAGE
        if self._models is None or self._vectors is None:
            return scores, fits
        cosines = self._vectors @ self._models.embed([query], multilingual=self._multilingual)[0]
        # The best match by words counts less when it has few of them: one shared word must not outweigh the meaning.
        return scores * math.sqrt(coverage) + cosines, fits or bool(cosines.max() >= _LEAST_COSINE)

    def _bm25(self, query: str) -> tuple[Scores, float]:
        total = len(self._passages)
        scores, covered, possible = np.zeros(total), np.zeros(total), 0.0
        for word in dict.fromkeys(self._words(query)):
            found = self._postings.get(word, {})
            seen = max(len(found), 1)
            rarity = math.log(1 + (total - seen + 0.5) / (seen + 0.5))
            where, times = np.array(list(found), int), np.array(list(found.values()), float)
            scores[where] += rarity * times * (_SATURATION + 1) / (times + self._damping[where])
            covered[where] += rarity
            possible += rarity
        return scores, float(covered.max() / (possible or 1))

    def _words(self, text: str) -> list[str]:
        # Chinese words are found as pairs of characters, and many are a single one.
        return content_words(text, self._language) + _HAN.findall(text)
