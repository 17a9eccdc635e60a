"""A named tool, employer, degree or licence in a new line must be in its sources. Names are known by their shape."""

import re
from collections.abc import Iterator

from ..lang.dates import without_dates
from ..lang.words import fold, is_chinese, is_stop_word
from ..model import Line
from .basis import Basis
from .words import Wordstock, sentences, words_of

_LABEL = re.compile(r"^[^:：,;.]{2,40}[:：]\s*(?=\S)")


def name_faults(line: Line, basis: Basis) -> Iterator[str]:
    stock = Wordstock([old.text for old in basis.open_to(line)], basis.language)
    for sentence in sentences(without_label(line.text)):
        words = words_of(sentence)
        absent = set(stock.lacks(words))
        undated = set(words_of(without_dates(sentence)))
        in_prose = _is_prose(words, line, basis.language)
        for place in sorted(absent):
            word = words[place]
            is_a_month = fold(word) not in undated and word.istitle()
            if is_a_month or (line.section == "summary" and re.search(rf"{re.escape(word)}['’]s", sentence)):
                continue
            if _has_a_names_shape(word, sentence) or (in_prose and _is_proper(place, words, absent, sentence, basis)):
                if basis.stock.lacks([word]):
                    yield f"Your CV does not mention {word}."
                else:
                    yield f"Your CV mentions {word}, but not under this job."


def without_label(text: str) -> str:
    """The "Software:" before a list."""
    return _LABEL.sub("", text)


def _has_a_names_shape(word: str, sentence: str) -> bool:
    """SAP, QuickBooks, C++, S3, or any Latin word among Chinese ones."""
    if not word[0].isalpha() or is_chinese(word) or len(word) < 2:
        return False
    if is_chinese(sentence):
        return True
    is_shouted = word.isupper() and (len(word) > 6 or sentence.isupper())
    return (not is_shouted and not word[1:].islower()) or word[-1] in "+#"


def _is_prose(words: tuple[str, ...], line: Line, language: str) -> bool:
    """Only there does a capital mark a name. German gives one to every noun, and a summary may name whom it is for."""
    plain = [word for word in words if word.islower() and not is_stop_word(word, language)]
    return language != "de" and line.section not in ("header", "summary") and len(plain) >= (1 if line.entry else 2)


def _is_proper(place: int, words: tuple[str, ...], absent: set[int], sentence: str, basis: Basis) -> bool:
    word = words[place]
    if not word.istitle() or len(word) < 3 or word.lower() in basis.stock.written:
        return False
    run = [place]  # of capitalised words: the CV's "Excel" bears out "Microsoft Excel"
    for step in (-1, 1):
        at = place + step
        while 0 < at < len(words) and words[at][0].isupper() and " ".join(words[min(at, at - step) :][:2]) in sentence:
            run.append(at)
            at += step
    before = words[min(run) - 1] if min(run) else ""
    # After any other word it may open the next duty of a run-on.
    is_an_object = is_stop_word(before, basis.language) or before.endswith(("ed", "sing"))
    return is_an_object and f"{before} {words[min(run)]}" in sentence and absent.issuperset(run)
