"""Take a requirement apart into the things that a line must show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ..vocabulary import Fields, Term, find_terms, is_named
from ..words import HAN, fold, is_chinese, is_stop_word, tokens
from .wordlists import root, wordlists

Role = Literal["name", "thing", "verb", "empty"]

_EXAMPLES = re.compile(
    r"(?i)[,(（]?\s*(?:\b(?:such as|e\.?g\b\.?|for example|like|ideally|preferably|especially|particularly|wie|"
    r"z\. ?b\.|bspw\.|idealerweise|vorzugsweise|insbesondere)(?!\w)|例如|比如|(?<=[，,(（])如),?|[(（]"
)
_OPEN_ENDED = re.compile(
    r"(?i),?\s*(?:\b(?:or|and/or|oder|bzw\.?) (?:an? |any |eine?[mnr]? )?(?:other |closely )?"
    r"(?:equivalent|similar|related|comparable|relevant|higher|above|vergleichbar\w*|ähnlich\w*|verwandt\w*)\b.*|"
    r"\betc\b\.?|[或及]以上|[或等及]?相关(?=专业)|或同等.*)"
)
_OR = re.compile(r"(?i)\b(?:or|oder|bzw|ou)\b|或|/")
_AND = re.compile(r"(?i)\b(?:and|und|sowie)\b|[&及和与]")
_SETTING = re.compile(r"(?i)\b(?:in|within|for|at|as|on|across|im|als|für)\b")
_ORDINARY = re.compile(r"(?:ing|ion|ment|ity|[cr]y|al|ship|ics?|ogy|phy|[ae]nce|ive|ure|ness|ed)s?$")
_LABELLED = re.compile(
    r"(?i)\b(?:year|grade|band|tier|stage|phase|type|part|series|class|category|klasse) (?:\d+|[A-D])\b"
)


@dataclass(frozen=True)
class Part:
    text: str
    language: str
    role: Role
    start: int = 0
    concept: str | None = None
    pieces: tuple["Part", ...] = ()  # its own words, which a line may show apart
    is_setting: bool = False  # where the work was done, which a job's title or employer can show

    @property
    def root(self) -> str:
        return root(self.text, self.language)

    def among(self, name: str) -> bool:
        """Whether it, or one of its words, is in that set of the word lists."""
        return wordlists(self.language).has(name, self.root) or any(piece.among(name) for piece in self.pieces)


@dataclass(frozen=True)
class Option:
    """Parts that one line must show together."""

    parts: tuple[Part, ...]
    text: str

    @cached_property
    def phrases(self) -> list[tuple[range, Part]]:
        """Runs of parts that add up to a known thing: "controlling the stock" is stock control."""
        found = []
        for size in (2, 3):
            for run in (range(start, start + size) for start in range(len(self.parts) - size + 1)):
                language, words = self.parts[0].language, " ".join(self.parts[index].text for index in run)
                lists = wordlists(language)
                concept = lists.phrases.get(lists.phrase_key(words, language))
                if concept and all(self.parts[index].role != "name" for index in run):
                    found.append((run, Part(words, language, "thing", concept=concept)))
        return found


@dataclass(frozen=True)
class Demand:
    needs: tuple[tuple[Option, ...], ...]  # every need must be met, each by any one of its options
    is_open: bool  # "or similar"
    is_plain: bool  # no choice, example or aside, so that a CV that meets it bears out its every word


def take_apart(phrase: str, language: str, fields: Fields, ignored: re.Pattern[str] | None = None) -> Demand:
    """Words that match `ignored` are judged elsewhere, and are dropped unless they belong to a term."""
    if ignored:
        terms = find_terms(phrase, language, fields=fields)
        phrase = ignored.sub(lambda m: m[0] if any(t.start <= m.start() < t.end for t in terms) else " ", phrase)
    closed = _OPEN_ENDED.sub("", phrase)
    main, *asides = _EXAMPLES.split(closed, maxsplit=1)
    if not main.strip():
        main, asides = closed, []
    groups, is_choice = _options(main, language, fields)
    needs = [tuple(groups)] if is_choice else [(option,) for option in groups]
    if asides:
        examples, _ = _options(asides[0], language, fields)
        named = tuple(
            option for option in examples if any(part.concept or part.role == "name" for part in option.parts)
        )
        needs = [*needs[:-1], needs[-1] + named] if needs else [tuple(examples)]
    return Demand(tuple(filter(None, needs)), closed != phrase, closed == phrase and not asides and not is_choice)


def word_for_word(phrase: str, language: str) -> Demand:
    """For a requirement made only of everyday words, which then are the demand."""
    words = [Part(w, language, "thing", at) for w, at in _divide(phrase, language) if not is_stop_word(w, language)]
    return Demand(((Option(tuple(words), phrase),),) if words else (), is_open=False, is_plain=True)


def _options(text: str, language: str, fields: Fields) -> tuple[list[Option], bool]:
    """Cut at "and", "or" and commas, and give each piece the words that they share."""
    parts = list(_parts(text, language, fields))
    groups: list[list[Part]] = [[]]
    is_choice = False
    for before, part in zip([None, *parts], parts, strict=False):
        gap = text[before.start + len(before.text) : part.start] if before else ""
        if _OR.search(gap) or _AND.search(gap) or re.search("[,，、;]", gap):
            is_choice |= bool(_OR.search(gap))
            groups.append([])
        in_setting = bool(_SETTING.search(gap)) or bool(groups[-1] and groups[-1][-1].is_setting)
        groups[-1].append(replace(part, is_setting=in_setting))
    is_choice |= len(groups) > 1 and bool(re.search("等|至少一|任一|之一", text))
    options = []
    for group in _shared(groups, text):
        wanted = tuple(part for part in group if part.role != "empty")
        if wanted and all(part.role == "verb" for part in wanted) and group[-1].role == "empty" and language == "en":
            wanted += (replace(group[-1], role="thing"),)  # in "managing a department", the last word matters
        if wanted:
            options.append(Option(wanted, _words(group, text)))
    return options, is_choice and len(options) > 1


def _words(group: list[Part], text: str) -> str:
    words = group[0].text
    for before, part in zip(group, group[1:], strict=False):
        gap = text[before.start + len(before.text) : part.start]
        words += (" " if _OR.search(gap) or _AND.search(gap) or "," in gap else gap) + part.text
    return words


def _shared(groups: list[list[Part]], text: str) -> list[list[Part]]:
    """ "Managing budgets or forecasts" shares its verb; "retail or hotel management" shares its last word."""
    if len(groups) < 2:
        return groups
    first, last = groups[0], groups[-1]
    head: list[Part] = []
    if len(first) > 1 and (first[-1].is_setting or _is_verb(first[0])):
        head = [part for part in first if not part.is_setting] if first[-1].is_setting else first[:1]
    tail = last[1:] if len(first) - len(head) == 1 and last[0].role != "name" else []
    if tail and not _is_verb(first[0]) and (_is_verb(last[0]) or (first[-1].concept and not tail[-1].among("leading"))):
        tail = []
    return [
        [*(head if group is not first and not _is_verb(group[0]) else []), *group, *(tail if group is not last else [])]
        for group in groups
    ]


def _is_verb(part: Part) -> bool:
    return part.role == "verb" or (part.role == "empty" and part.text.endswith("ing"))


def _parts(text: str, language: str, fields: Fields, whole: str | None = None) -> Iterator[Part]:
    terms = find_terms(text, language, fields=fields) if whole is None else _inner_terms(text, language, fields)
    spans = [Term("", match[0], *match.span()) for match in _LABELLED.finditer(text)]
    terms = [term for term in terms if not wordlists(language).is_empty(term.surface, language)]
    spans += [term for term in terms if not any(s.start < term.end and term.start < s.end for s in spans)]
    reached = 0
    for term in sorted(spans, key=lambda term: term.start):
        yield from _plain_words(text, reached, term.start, language, fields)
        reached = term.end
        if not term.concept or is_named(term.concept) or (term.concept.endswith("?") and term.surface.isupper()):
            yield Part(term.surface, language, "name", term.start, term.concept or None)
            continue
        divisible = len(tokens(term.surface)) > (3 if is_chinese(term.surface) else 1)
        pieces = (
            tuple(_parts(term.surface, language, fields, term.concept))
            if divisible
            else _compound(term.surface, language)
        )
        if sum(piece.role != "empty" for piece in pieces) < 2:
            pieces = ()  # "accounting software" is not shown by "accounting" alone
        acts = language == "en" and not divisible and _opens_a_deed(text, term.start, term.end)
        yield Part(term.surface, language, "verb" if acts else "thing", term.start, term.concept, pieces)
    yield from _plain_words(text, reached, len(text), language, fields)


def _inner_terms(text: str, language: str, fields: Fields) -> list[Term]:
    inner: list[Term] = []
    for term in find_terms(text, language, nested=True, fields=fields):
        if term.surface != text and (not inner or term.start >= inner[-1].end):
            inner.append(term)
    return inner


def _opens_a_deed(text: str, start: int, end: int) -> bool:
    """Whether an "-ing" word is a verb, with an object after it."""
    opens = re.search(r"(?i)(?:^|,|\b(?:and|or|of|in))\s*$", text[:start])
    following = re.match(r",? (\w+)", text[end:])
    if not (opens and following and text[start:end].lower().endswith("ing")):
        return False
    return not wordlists("en").is_empty(following[1], "en") or following.end() < len(text[end:])


def _plain_words(text: str, start: int, end: int, language: str, fields: Fields) -> Iterator[Part]:
    lists = wordlists(language)
    titled = sum(word[0].isupper() for word in text.split()) > max(2, len(text.split()) * 0.6)
    for word, at in _divide(text[start:end], language):
        at += start
        key = root(word, language)
        if is_stop_word(word, language) or word in "的了及和与或等并对在":
            continue
        capital = word[0].isupper() and language != "de" and not titled and (at > 0 or not lists.known & {key})
        role: Role = "thing"
        if lists.is_empty(word, language):
            role = "empty"
        elif (
            re.search(r"\d|\w[A-Z]", word)
            or (capital and (at > 0 or (text == word and not _ORDINARY.search(word))))
            or (language == "zh" and word.isascii())
        ):
            role = "name"
        elif lists.has("verbs", key) or (language == "en" and _opens_a_deed(text, at, at + len(word))):
            role = "verb"
        pieces = _compound(word, language) if role == "thing" else ()
        yield Part(
            word, language, "empty" if pieces and all(p.role == "empty" for p in pieces) else role, at, None, pieces
        )


def _divide(text: str, language: str) -> Iterator[tuple[str, int]]:
    """Words and where they start. Chinese is cut at the words that the lists know, and otherwise in twos."""
    known = wordlists("zh").known if is_chinese(text) else set()
    for run in re.finditer(f"[{HAN}]+|[^{HAN}]+", text):
        if not is_chinese(run[0]):
            yield from ((token.text, run.start() + token.start) for token in tokens(run[0]))
            continue
        at = unknown = 0
        while at <= len(run[0]):
            word = next((w for n in (5, 4, 3, 2, 1) if (w := run[0][at : at + n]) in known), "")
            if word or at == len(run[0]):
                for piece in re.finditer(r".{3}$|.{2}|^.$", run[0][unknown:at]):
                    yield piece[0], run.start() + unknown + piece.start()
                if word:
                    yield word, run.start() + at
                unknown = at + len(word)
            at += len(word) or 1


def _compound(word: str, language: str) -> tuple[Part, ...]:
    """A German compound's two halves, where at least one is a known word."""
    if language != "de" or not 8 <= len(word) <= 50:
        return ()
    lists = wordlists("de")
    cuts = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 3)]
    left, right = max(cuts, key=lambda halves: sum(len(half) + 9 for half in halves if root(half, "de") in lists.known))
    if not {root(left, "de"), root(right, "de")} & lists.known or fold(right).startswith(
        ("ung", "ier", "isch", "lich")
    ):
        return ()
    halves = []
    for half in (left, right):
        terms = [t for t in find_terms(half, "de") or find_terms(half.removesuffix("s"), "de") if t.start == 0]
        key = root(half, "de")
        role: Role = "empty" if lists.has("empty", key) else "verb" if lists.has("verbs", key) else "thing"
        inner = () if key in lists.known else _compound(half, "de")
        halves.append(Part(half, "de", role, 0, terms[0].concept if terms else None, inner))
    return tuple(halves)
