"""Typos and wrong words in English. An unknown word is left alone unless a common one explains it as a slip."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from string import ascii_lowercase

from ...changes import is_editable
from ...lang.words import american, is_stop_word
from ...model import Cv, Line
from .english import WORD, can_be, common_words, frequency, go_together, in_trade, is_ordinary, is_word, use, verb
from .fault import Fault

_PREFIX = re.compile(r"^(?:re|un|de|co|pre|non|sub|mis|up|e|multi|inter|over|cross|micro|post|anti)(?=[a-z]{4})")
_SUFFIX = re.compile(r"(?<=[a-z]{4})(?:s|ers?|ors?|ees?|ed|ing|able|al|less|ness|ship)$")
_VOWELS = "aeiouy"
_MOST_LOOKUPS = 3000  # of rare words, each of which takes some hundreds of guesses


def spelling(cv: Cv, advert: str) -> list[Fault]:
    """A slip that is sure in one place is sure wherever it is suspected."""
    found = list(_suspects(cv, advert))
    proved = {(fault.flaw.quote, fault.mend): fault for fault in found if fault.sure}
    alike = ((fault, proved.get((fault.flaw.quote, fault.mend))) for fault in found)
    return [
        replace(same, line=one.line, span=one.span) if same and is_editable(one.line) else one for one, same in alike
    ]


def _suspects(cv: Cv, advert: str) -> Iterator[Fault]:
    own = Counter(word.lower() for word in WORD.findall(cv.text))
    names = {*WORD.findall(advert.lower()), *WORD.findall((cv.name or "").lower())}
    left = _MOST_LOOKUPS
    for line in cv.lines:
        if line.kind in ("name", "contact"):
            continue
        words = list(WORD.finditer(line.text))
        if _is_foreign(words):
            continue
        for index, match in enumerate(words):
            word = match[0]
            rare = len(word) > 2 and word[1:].islower() and use(word).documents < 6 and word.lower() not in names
            if not rare or line.text[match.start() - 1 : match.start()] in (".", "_") or (left := left - 1) < 0:
                continue
            before, after = (_beside(line.text, words, index, step) for step in (-1, 1))
            if found := _judged(line, match, before, after, own[word.lower()]):
                yield found


def _is_foreign(words: list[re.Match[str]]) -> bool:
    small = [word[0] for word in words if word[0].islower()]
    return sum(not is_word(word) for word in small) > 2 + len(small) / 5


def _beside(text: str, words: list[re.Match[str]], index: int, step: int) -> str:
    if not 0 <= index + step < len(words):
        return ""
    first, second = sorted((index, index + step))
    return words[index + step][0] if text[words[first].end() : words[second].start()] in (" ", "-") else ""


def _judged(line: Line, match: re.Match[str], before: str, after: str, times: int) -> Fault | None:
    word, (start, end) = match[0].lower(), match.span()
    opens = bool(re.search(r"(?:^|\. )$", line.text[max(0, start - 2) : start]))
    named = match[0].istitle() and not (opens and is_editable(line) and (after or not start))
    if not is_word(word) and len(before) == 1 and use(before + word).documents > 5:
        start, mend, sure = start - 2, before + word, True
    else:
        found = _real_word(word, before, after) if _is_known(word) else _non_word(word, before, after, named, times)
        if not found:
            return None
        mend, sure = found[0].capitalize() if match[0].istitle() else found[0], found[1] and is_editable(line)
    typed = line.text[start:end]
    advice = f"“{typed}” should be “{mend}”." if sure else f"Did you mean “{mend}” where it says “{typed}”?"
    why = f"Corrects “{typed}” to “{mend}”." if sure else advice
    return Fault("spelling", line, advice, 2 if sure else 1, (start, end), mend, why, sure)


def _is_known(word: str) -> bool:
    """Almost any noun takes -ise or -ize."""
    root = re.sub(r"(?<=[a-z]{5})i[sz](?:e[sd]?|ing)$", "", word)
    return is_word(word) or is_word(american(word)) or (root != word and (is_word(root) or is_word(root + "y")))


def _non_word(word: str, before: str, after: str, named: bool, times: int) -> tuple[str, bool] | None:
    """The correction, and whether it is sure."""
    if len(word) < 4:  # usually an abbreviation
        swapped = word[0] + word[2] + word[1]
        return (swapped, True) if not named and swapped in ("the", "and") and _fit(before, swapped, after) else None
    scored = sorted(
        (likely * (use(other).documents + frequency(other) / 2e6) * 8 ** _fit(before, other, after), other, likely)
        for other, likely in _slips(word).items()
        if use(other).documents or (likely >= 1 and len(word) > 5 and frequency(other) > 5e6 / likely**7)
    )
    if not scored or (scored[-1][2] < 1 and _unglued(word)):
        return None if named else _unglued(word) or _two_slips(word, before, after)
    score, best, likely = scored.pop()
    fit, seen = bool(_fit(before, best, after, specific=True)), use(best).documents
    common = seen >= 8 or frequency(best) > 5e6
    rivals = [(weight, odds) for weight, other, odds in scored if likely < 2 or other != best[:-1]]
    clear = all(score > (10 if fit or odds < likely else 50) * weight for weight, odds in rivals)
    inflected = _same_root(word, best) and not (likely > 2 and len(best) > len(word))
    if _is_derived(word) and (inflected or not common or likely * (len(word) - 5) < 3 + 3 * (seen < 40)):
        return None
    if any(min(map(frequency, halves)) > 1e7 and all(map(is_ordinary, halves)) for halves in _halves(word, 3)):
        return None  # a compound, such as "yearend"
    if named:  # a brand is often one letter from a word
        if likely < 1 or seen < 8 or len(word) < 6 or (not fit and (times > 2 or len(word) < 8 or likely == 1)):
            return None
        return best, clear and (fit or (likely > 1 and len(word) > 8 and times == 1))
    if likely < 1:
        return (best, False) if common and (fit or (len(word) > 8 and seen > 25)) and times < 3 else None
    if len(word) < 6:
        return (best, clear) if common and _fit(before, best, after) and times < 3 else None
    return best, clear and (common or fit or likely > 2)


def _two_slips(word: str, before: str, after: str) -> tuple[str, bool] | None:
    close = get_close_matches(word, common_words(word[:2]), 1, 0.86) if len(word) > 7 and not _is_derived(word) else []
    return (close[0], _fit(before, close[0], after, specific=True) > 0) if close and close[0] not in word else None


def _real_word(word: str, before: str, after: str) -> tuple[str, bool] | None:
    """A rare word that fits neither neighbour, one slip from a very common word that does."""
    if len(word) < 5 or _fit(before, word, after, specific=True) or (before == "of" and go_together(before, word)):
        return None
    for other, likely in _slips(word).items():
        if likely < 1 or use(other).documents < 40 + 10 * use(word).documents or _same_root(word, other):
            continue
        if frequency(other) < 100 * frequency(word) or (is_stop_word(other, "en") and before in ("a", "the")):
            continue
        usual = any(in_trade(*pair) for pair in _pairs(before, other, after, specific=True))
        if usual or (_fit(before, other, after, specific=True) and after not in ("", "and", "or")):
            return other, usual and use(other).documents > 100
    return None


def _same_root(word: str, other: str) -> bool:
    return other[:-2] in (word[:-1], word[:-2], word[:-3])


def _pairs(before: str, word: str, after: str, *, specific: bool) -> list[tuple[str, str]]:
    """Almost any word can stand beside "the" or "and", so those are no specific evidence."""
    pairs = {(before, word): before, (word, after): after}
    return [pair for pair, other in pairs.items() if other and not (specific and is_stop_word(other, "en"))]


def _fit(before: str, word: str, after: str, *, specific: bool = False) -> int:
    return sum(go_together(*pair) for pair in _pairs(before, word, after, specific=specific))


@lru_cache(maxsize=4096)
def _slips(word: str) -> dict[str, float]:
    """The words that are one keystroke away, each with how readily people make that slip."""
    guesses: list[tuple[str, float]] = []
    for at in range(1, len(word) + 1):
        head, here, tail = word[:at], word[at : at + 1], word[at + 1 :]
        guesses += [
            (head + tail[:1] + here + tail[1:], 3),
            (head + tail, 3 if here == head[-1] else 1 if tail else 0.2),
        ]
        for letter in ascii_lowercase:
            alike = here and tail and any(here in group and letter in group for group in (_VOWELS, "cs"))
            guesses.append((head + letter + here + tail, 3 if letter == head[-1] else 1.5 if here else 0.5))
            guesses.append((head + letter + tail, 1 if alike else 0.2))
    for vowels in re.finditer(r"(?=([aeiou])([^aeiou]{1,3})([aeiou]))", word):  # costumer
        guesses.append((word[: vowels.start()] + vowels[3] + vowels[2] + vowels[1] + word[vowels.end(3) :], 1))
    known = (
        (other, likely) for other, likely in guesses if other != word and (frequency(other) or use(other).documents > 5)
    )
    return dict(sorted(known, key=lambda pair: pair[1]))


def _is_derived(word: str) -> bool:
    """Trades coin words freely: reflash, palletizer, upskilling."""
    root, bare = _SUFFIX.sub("", word), _PREFIX.sub("", word)
    if (bare != word and is_ordinary(bare)) or any(
        min(use(one).documents, use(other).documents) for one, other in _halves(word, 4)
    ):
        return True
    if word.endswith(("ed", "ing")) and any(verb(root + end) for end in ("", "e")):
        return False  # its proper forms are known
    return root != word and any(is_word(root + end) for end in ("", "e"))


def _halves(word: str, shortest: int) -> list[tuple[str, str]]:
    return [(word[:at], word[at:]) for at in range(shortest, len(word) - shortest + 1)]


def _unglued(word: str) -> tuple[str, bool] | None:
    for first, second in _halves(word, 2):
        if min(use(first).documents, use(second).documents) < 15 or _PREFIX.sub("", word) == second:
            continue
        small = {first, second} & {"the", "and", "of", "to", "for", "with", "as", "all", "in"}
        if small and (
            in_trade(first, second) > 5 or (len(word) > 7 and (first in ("the", "and") or go_together(first, second)))
        ):
            return f"{first} {second}", first != "in"
        if min(len(first), len(second)) > 5:
            joins = second.endswith(("ed", "en")) or (verb(second) and not can_be(second, "noun"))
            return f"{first}{'-' if joins else ' '}{second}", True
    return None
