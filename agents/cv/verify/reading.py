"""A line as the guard reads it: words that know their meaning, their part in the claim and their clause."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from ..lang.vocabulary import find_terms, is_named
from ..lang.words import HAN, fold, is_chinese, is_stop_word, stem, tokens
from .lexicon import BOUNDS, PREFIXES, Lexicon, lexicon
from .numerals import Amount, numerals

ARTICLES = ("a", "an", "the", "of", "their", "our", "my", "der", "die", "des", "von", "eines", "einer", "了", "的")
_LONGEST_PHRASE = 6
# A phrase that ends in one of these may have words in between: "brought waste down", "under a solicitor's supervision".
_PARTICLES = tuple(
    "down up out away supervision guidance direction approval review absence date colleagues team crew".split()
)
_SEPARABLE = (*PREFIXES, "instand")
_UNCHANGED_PAST = ("cut", "set", "put", "read", "hit", "let", "split", "shut", "forecast", "reset", "broadcast")
# Inside a term such as "Basic Life Support" or "machine learning", these words are only parts of the name.
_LOST_IN_A_TERM = {"basic", "help", "watch", "shared", "informal", "negated", "occasional", "filler"}


class Fault(NamedTuple):
    status: Literal["unproved", "unfounded"]
    reason: str
    kind: str = ""  # for callers that treat some faults apart: "wording", "cut", "order", "number", a limit


@dataclass(eq=False)
class Word:
    text: str
    start: int
    end: int
    amount: Amount | None = None
    index: int = 0
    gap: str = ""  # what stands between it and the word before
    low: str = ""
    base: str = ""
    stem: str = ""
    marks: set[str] = field(default_factory=set)
    gives: set[int] = field(default_factory=set)  # the rows of paraphrases that it proves
    needs: set[int] = field(default_factory=set)  # the rows that prove it
    concepts: set[str] = field(default_factory=set)
    phrase: str = ""  # the longest known phrase that it is part of, for messages
    named: bool = False
    past: bool = False
    aside: bool = False  # in brackets
    clause: int = 0

    @property
    def grammar(self) -> bool:
        return "grammar" in self.marks

    @property
    def weighty(self) -> bool:
        """Whether it claims anything by itself."""
        return not self.marks & {"grammar", "filler", "light"}


@dataclass(frozen=True, eq=False)
class Reading:
    text: str
    language: str
    words: tuple[Word, ...]

    @property
    def clauses(self) -> list[list[Word]]:
        return [self.clause(number) for number in dict.fromkeys(word.clause for word in self.words)]

    def clause(self, number: int) -> list[Word]:
        return [word for word in self.words if word.clause == number]

    def at(self, index: int) -> Word:
        """An empty word beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else Word("", 0, 0, gap=".", marks={"grammar"})

    def run(self, index: int, step: int = 1, over: Container[str] = ()) -> list[Word]:
        """The words next to this one, up to punctuation or a word of grammar that is not in `over`."""
        found: list[Word] = []
        while 0 <= index + step < len(self.words):
            word = self.words[index + step]
            parted = re.search(r"[^\s\-‐‑'’£$€%+&/]", self.words[max(index, index + step)].gap)
            ends = word.grammar and word.low not in over and word.gap != "-"  # "hands-on" goes on
            if parted or ends or word.clause != self.words[index].clause:
                break
            found += [] if word.grammar else [word]
            index += step
        return found

    def opens_clause(self, word: Word) -> bool:
        """Whether it comes first, or is a further verb as in "Hired and trained"."""
        earlier = [other for other in self.clause(word.clause) if other.index < word.index]
        said = [other for other in earlier if not other.grammar and not other.low.endswith("ly")]
        joined = "," in word.gap or self.at(word.index - 1).low in ("and", "then")
        return not said or (joined and all(other.past for other in said))

    def quote(self, words: list[Word]) -> str:
        return self.text[words[0].start : words[-1].end]


@lru_cache(maxsize=4096)
def read(text: str, language: str) -> Reading:
    words = _words(text, language)
    depth = 0
    for index, word in enumerate(words):
        word.index, word.gap = index, text[words[index - 1].end if index else 0 : word.start]
        depth = max(0, depth + len(re.findall(r"[(（]", word.gap)) - len(re.findall(r"[)）]", word.gap)))
        word.aside, word.low, word.stem, word.phrase = depth > 0, fold(word.text), stem(word.text, language), word.text
    if language == "de":
        _join_separable_verbs(words)
    for own in ("en", "zh") if language == "zh" else (language,):
        _look_up(text, words, lexicon(own))
    _find_names(text, words, language)
    reading = Reading(text, language, tuple(words))
    _number_clauses(reading)
    return reading


def phrases(words: list[Word]) -> list[list[Word]]:
    """Neighbouring words, together."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and runs[-1][-1].index + 1 == word.index and not word.gap.strip(" -"):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _words(text: str, language: str) -> list[Word]:
    words = [Word(text[start:end], start, end, amount) for start, end, amount in numerals(text, language)]
    rest = text
    for word in words:
        rest = rest[: word.start] + " " * len(word.text) + rest[word.end :]
    if language == "zh":
        for run in re.finditer(f"[{HAN}]+", rest):
            words += _chinese_words(run[0], run.start())
        rest = re.sub(f"[{HAN}]", " ", rest)
    for token in tokens(rest):
        start = token.start
        for part in _compound(token.text) if language == "de" else [token.text]:
            words.append(Word(part, start, start + len(part)))
            start += len(part)
    return sorted(words, key=lambda word: word.start)


def _chinese_words(run: str, offset: int) -> list[Word]:
    """The longest known words from left to right, and single characters between them."""
    words, start = [], 0
    while start < len(run):
        sizes = range(min(_LONGEST_PHRASE, len(run) - start), 1, -1)
        size = next((n for n in sizes if (run[start : start + n],) in lexicon("zh").known), 1)
        words.append(Word(run[start : start + size], offset + start, offset + start + size))
        start += size
    return words


def _compound(word: str) -> list[str]:
    """Split "Kundenberatung" and "Wartungsarbeiten" at a known part, so that "Beratung von Kunden" matches."""
    german = lexicon("de")
    if (german.base(word),) in german.known or (fold(word),) in german.known:
        return [word]
    if word.islower() or (
        re.search("(?:er|e|[^s])te$", word) and not word.endswith(("kte", "äte", "hte", "nte", "ate", "ote"))
    ):
        return [word]
    for cut in range(3, len(word) - 3):
        if (german.base(word[cut:]),) in german.known and (cut > 4 or (german.base(word[:cut]),) in german.known):
            return [*_compound(word[:cut]), word[cut:]]
    for cut in range(len(word) - 5, 4, -1):
        if (german.base(word[:cut]),) in german.known:
            return [word[:cut], word[cut:]]
    return [word]


def _join_separable_verbs(words: list[Word]) -> None:
    """Read "Wirkte an der Inventur mit" as "mitwirken"."""
    german, verb = lexicon("de"), None
    for word, follower in zip(words, [*words[1:], None], strict=False):
        opens = not word.index or "," in word.gap or words[word.index - 1].low in ("und", "sowie", "ich")
        is_past = word.low in german.forms or (word.low.endswith("te") and (not word.index or word.text.islower()))
        if opens and is_past and (not follower or follower.gap):
            verb, word.past = word, True
        elif verb and word.text in _SEPARABLE and (not follower or follower.gap.strip() or follower.low == "und"):
            verb.base = german.base(word.low + german.forms.get(verb.low, verb.low))
            word.marks.add("grammar")


def _look_up(text: str, words: list[Word], known: Lexicon) -> None:
    for word in words:
        word.base = word.base or known.base(word.text)
        word.past |= known.language == "en" and _is_past(word.low, known)
        if not known.known and is_stop_word(word.text, known.language):
            word.marks.add("grammar")
    present = {word.base for word in words}
    idioms: set[Word] = set()
    for span in sorted(_spans(words, known), key=len, reverse=True):
        bases = tuple(word.base for word in span)
        marks = known.exact.get(tuple(word.low for word in span), set()) | known.inflected.get(bases, set())
        rows = [row for row in known.rows.get(bases, ()) if not (row.is_noun and span[0].past)]
        # A row's condition is asked of the line that gives the proof.
        rows = [row if row.applies(present) else row._replace(gives=False) for row in rows]
        if idioms >= {*span} and marks & {*BOUNDS}:  # "up to date" sets no bound
            continue
        if len(span) == 1 and span[0] in idioms:
            marks, rows = marks & {"grammar", "period", "filler", "change"}, []
        elif len(span) > 1 and (rows or marks & {"filler", "light", "grammar", "help"}):
            # "Took part" is not taking, and "leading to" is not leading.
            idioms.update(span if marks or ("grammar" in known.exact.get((span[-1].low,), ())) else ())
        for word in span:
            word.marks |= marks
            word.gives |= {row.number + 10_000 * is_chinese(word.text) for row in rows if row.gives}
            word.needs |= {row.number + 10_000 * is_chinese(word.text) for row in rows if row.needs}
            if (marks - {"opener"} or rows) and word.phrase == word.text:
                word.phrase = text[span[0].start : span[-1].end]


def _is_past(low: str, known: Lexicon) -> bool:
    irregular = low in known.forms and not low.endswith(("s", "ing", "en"))
    return irregular or low in _UNCHANGED_PAST or bool(re.fullmatch(r"\w{2,}(?:[^e]|re)ed", low))


def _spans(words: list[Word], known: Lexicon) -> list[list[Word]]:
    spans = []
    for first, word in enumerate(words):
        for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
            if last > first and re.search(r"[,;:()，；、]", words[last].gap):
                break
            spans.append(words[first : last + 1])
            if last > first + 1 and words[last].low in _PARTICLES and word.low not in (*_PARTICLES, "to"):
                follower = words[last + 1].low if last + 1 < len(words) else ""
                taken = (words[last - 1].base, words[last].base) in known.rows  # "wrote scripts to back up"
                spans += [] if taken or (words[last].low, follower) == ("up", "to") else [[word, words[last]]]
    return spans


def _find_names(text: str, words: list[Word], language: str) -> None:
    for word in words:
        if word.text in ("IT", "US") or (word.index and re.fullmatch("[A-HJ-Z]", word.text) and "." not in word.gap):
            word.marks.clear()  # "grade A" has no article
        capital = language != "de" and word.index and word.text[0].isupper() and not re.search(r"[.:!?]", word.gap)
        word.named = not (word.grammar or word.amount) and bool(capital or re.search(r".[A-Z]|[a-zA-Z]\d", word.text))
    for term in find_terms(text, language, nested=True):
        inside = [word for word in words if word.start < term.end and word.end > term.start]
        for word in inside:
            word.concepts.add(term.concept)
            word.named |= is_named(term.concept) and not word.grammar
            word.phrase = max(word.phrase, term.surface, key=len)
            if len(inside) > 1:
                word.marks -= _LOST_IN_A_TERM
            elif is_named(term.concept):
                word.marks -= {"grammar", "filler", "light"}


def _number_clauses(reading: Reading) -> None:
    clause: list[Word] = []
    number = 0
    for word in reading.words:
        if not word.aside and any(not other.grammar for other in clause) and _starts_clause(reading, word, clause):
            number, clause = number + 1, []
        word.clause = number
        clause.append(word)


def _opens_a_duty(reading: Reading, word: Word) -> bool:
    """ "... sowie Pflege der Kundendaten" """
    return reading.at(word.index - 1).low == "sowie" and reading.at(word.index + 1).low in ("der", "des", "von")


def _starts_clause(reading: Reading, word: Word, clause: list[Word]) -> bool:
    last = clause[-1]
    if re.search("[;；。，]", word.gap) or (re.search(r"[.!?]\s", word.gap) and len(last.text) > 3 and not word.amount):
        return True
    if reading.language == "zh":
        return word.text in ("并", "并且", "同时")
    if word.grammar or not (last.low in ("and", "then", "und", "sowie", "i") or "," in word.gap):
        return False
    said = [other for other in clause if not other.grammar]
    acts = word.marks & {"help", "lead", "create", "decide", "change", "light"}
    if reading.language == "de":
        return (
            len(said) > 1
            and bool(acts or word.past or word.low.endswith("ung") or _opens_a_duty(reading, word))
            and reading.at(word.index + 1).text != ""
        )
    # "Helped plan and run events" is one clause, and so is "Hired and trained staff".
    if said[-1].past or len(said) == 1 or ("adjective" in word.marks and not reading.at(word.index + 1).grammar):
        return False
    adverb = word.low.endswith("ly") and reading.at(word.index + 1).past
    return word.past or adverb or bool(acts and not said[0].past and "help" not in said[0].marks)
