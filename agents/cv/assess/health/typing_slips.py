"""Spacing, punctuation, capitals, doubled words and template text: what a careful typist would catch."""

import re
from collections.abc import Iterator

from ...changes import is_editable
from ...describe import shortened
from ...lang.words import is_stop_word
from ...model import Cv, Line
from .english import WORD, can_be, in_trade, is_ordinary, is_word, takes_hyphen, use, verb
from .fault import Fault, jobs, prose
from .sentences import ends_with_abbreviation, is_title, sentences

_ANY_LANGUAGE = (
    (r"(?<=[\w)%]) (?=,(?: |[^\W\d])|\.(?: |$))", ""),
    (r"(?<=\() (?=\w)|(?<=\w) (?=\))", ""),
    (r"(?<=[a-zäöüß)\d]{2}),(?=[^\W\d_]{2})(?!\S*[@=_])", ", "),
    (r",(?: ?,)+", ","),
    (r"(?<=\w[:,;!?])\.$|(?<=\w{3}\.) ?\.(?= |$)", ""),
    (r"^[.,] ?(?=[A-Z][a-z]{3})| ?[•●▪]$", ""),
)
_ENGLISH = (
    (r"(?<=[\w)]) (?=[;:](?: |$))|(?<=\d) (?=%)", ""),
    (r"(?<=[a-z]{3})[;:](?=[A-Za-z][a-z]{3,}(?: |$))", r"\g<0> "),
    (r"(?<=[a-z]{3})\((?= ?[A-Za-z]+[ ,][\w ]|[A-Z][a-z]{3})|(?<=\d)\((?=[a-z]{4})", " ("),
    (r"(?<=[a-z]{3}) -(?=[a-z]{3})|(?<=[a-z]{3})- (?=[a-z]+(?:ed|ing)\b)(?<=\w- )", "-"),
)
_DOUBLED = re.compile(r"(?<![\w'’/&.-])([^\W\d_]{1,20}:?)( \1)(?![\w'’/&-]|\.\w)", re.IGNORECASE)
_ARTICLE = re.compile(
    r"(?<=[a-z] )(?:a(?= (?!eu|on[ec])[aeio][a-z]{3}| (?:8|11|18|8\d)%)|an(?= [b-df-gj-np-tv-z][a-z]{3}))"
)
_BLANK = re.compile(r"\[ ?[A-Za-z][A-Za-z ,/'-]{2,40}\](?!\()|\{\{?[A-Za-z _]{3,30}\}\}?|\bX{2,}(?:,X+)*\b|\bX(?=%)")
_FILLER = re.compile(
    r"(?i)\blorem ipsum\b|\b(?:click|tap|type|insert|enter|add)\b[\w ]{0,30} here\b|^your \w+(?: here)?$"
)
_FIELD_NAME = re.compile(r"(?i)\b(?:company|employer|school) name\b(?!:)|\bcity ?, state\b|^job title$")


def punctuation(cv: Cv) -> Iterator[Fault]:
    for line in prose(cv):
        for pattern, mend in (*_ANY_LANGUAGE, *(_ENGLISH if cv.language == "en" else ())):
            for match in re.finditer(pattern, line.text):
                yield _spacing(line, match.span(), match.expand(mend))
        for match in re.finditer(r"(?<![\w./@-])([a-z]{3,20})\.([A-Z][a-z]{3,20})(?=,? [a-z])", line.text):
            if cv.language == "en" and is_ordinary(match[1]) and is_ordinary(match[2]):
                yield _spacing(line, (match.end(1), match.start(2)), ". ")


def _spacing(line: Line, span: tuple[int, int], mend: str) -> Fault:
    advice = "A space or a punctuation mark is out of place."
    return Fault("punctuation", line, advice, 1, span, mend, "Tidies spaces and punctuation.")


def full_stops(cv: Cv) -> Iterator[Fault]:
    """Whichever way most duties end, all should."""
    duties = [line for job in jobs(cv) for line in job if line.kind == "bullet" and " " in line.text]
    with_stop = [line for line in duties if line.text.endswith(".")]
    without = [line for line in duties if re.search(r"[\w)%+]$", line.text[-1])]
    advice, why = "Some points end with a full stop and some do not.", "Ends this point like your others."
    for line in prose(cv):
        if (
            line.section == "summary"
            and line.kind == "text"
            and line.text[-1].islower()
            and len(sentences(line.text)) > 1
        ):
            yield Fault(
                "full_stops",
                line,
                "A full stop is missing.",
                1,
                (len(line.text), len(line.text)),
                ".",
                "Adds a missing full stop.",
            )
    if with_stop and 2 * len(with_stop) >= len(without):  # the pieces of a run-on have lost theirs
        for line in without:
            labels = is_title(line.text.rpartition(". ")[2]) or re.search(r"\w[./]\w", line.text.split()[-1])
            if not labels:
                yield Fault("full_stops", line, advice, 1, (len(line.text), len(line.text)), ".", why)
    else:
        for line in with_stop:
            if len(sentences(line.text)) == 1 and not ends_with_abbreviation(line.text):
                yield Fault("full_stops", line, advice, 1, (len(line.text) - 1, len(line.text)), "", why)


def doubled_words(cv: Cv) -> Iterator[Fault]:
    """Other languages double small words rightly ("die die"), and names double anything ("Walla Walla")."""
    for line in (line for line in cv.lines if line.kind not in ("name", "contact")):
        for match in _DOUBLED.finditer(line.text):
            word, again = match[1], match[2].strip()
            if cv.language == "en":  # "had had", "logged in in time"
                slip = use(word).documents > 20 and word not in ("had", "that", "in", "on")
            else:
                slip = len(word) > 4
            if word.endswith(":") or (slip and again.islower() and is_editable(line)):
                advice, why = f"“{word}” is typed twice.", f"Takes out the second “{again}”."
                yield Fault(
                    "doubled_word", line, advice, 2, match.span(), word, why, word == again or not match.start()
                )


def small_words(cv: Cv) -> Iterator[Fault]:
    for line in prose(cv):
        for match in _ARTICLE.finditer(line.text):
            following = re.split(r"[^\w%]", line.text[match.end() + 1 :][:40])[0]
            if following.endswith("%") or (
                any(can_be(following, part) for part in ("noun", "adj", "adv")) and not is_stop_word(following, "en")
            ):
                mend = "an" if match[0] == "a" else "a"
                advice = f"“{match[0]} {following}” should be “{mend} {following}”."
                yield Fault("grammar", line, advice, 1, match.span(), mend, advice, mend == "an")  # or "and"
        for match in re.finditer(r"(?<![\w-])([A-Za-z]{2,20})(?= ([A-Za-z]{3,20})(?![\w-]))", line.text):
            describes = match[1].lower() in ("self", "multi", "cross", "non") or match[2].endswith(("ed", "driven"))
            if describes and takes_hyphen(match[1], match[2]):
                advice = f"“{match[1]}-{match[2]}” takes a hyphen."
                yield Fault("punctuation", line, advice, 1, (match.end(), match.end() + 1), "-", advice)
        for match in re.finditer(r"(?i)\b(?:more|less|fewer|rather) (then)(?= \W?\d)", line.text):
            advice = "“then” should be “than”."
            yield Fault("spelling", line, advice, 2, match.span(1), "than", advice)
        for match in re.finditer(r"(?i)\b((?:over|more than) \d[\d,]{0,9})\+", line.text):
            advice = f"“{match[0]}” says “more” twice."
            yield Fault("grammar", line, advice, 1, match.span(), match[1], advice)


def capitals(cv: Cv) -> Iterator[Fault]:
    for line in prose(cv):
        previous = ""
        for match in WORD.finditer(line.text):
            word, seen = match[0], use(match[0])
            proper = (
                len(word) > 1
                and seen.capital > 5
                and seen.is_name
                and not re.search(r"[./]", line.text[match.start() - 1 : match.end() + 1][:-1])
            )
            if word == "i" and verb(line.text[match.end() :][:20].strip().partition(" ")[0]):
                mend = "I"
            elif proper and not is_ordinary(word) and seen.small * 10 <= seen.capital:
                inner = not seen.form.isupper() and not seen.form.istitle()
                mend = seen.form if word.islower() or (inner and word.istitle()) else word
            elif proper and word.islower() and previous in ("using", "microsoft", "in"):
                alone = previous == "microsoft" or not re.match(r" (?!and|to|for)[a-z]", line.text[match.end() :][:5])
                mend = seen.form if not can_be(word, "noun") or (alone and previous != "in") else word
            elif previous == "microsoft" and word.islower() and in_trade(previous, word) > 15 and seen.capital > 20:
                mend = seen.form
            else:
                mend = word
            if mend != word:
                yield Fault(
                    "capitals",
                    line,
                    f"“{word}” is written “{mend}”.",
                    1,
                    match.span(),
                    mend,
                    f"Writes “{mend}” with its capitals.",
                )
            previous = word.lower()


def template_text(cv: Cv) -> Iterator[Fault]:
    advice, why = (
        "was left over from a template. Fill it in or take it out.",
        "Takes out template text that was never filled in.",
    )
    editable, asked = {line.id for line in prose(cv)}, False
    for line in cv.lines:
        for start, end in sentences(line.text):
            text = line.text[start:end]
            blanks = [match for match in _BLANK.finditer(text) if _is_blank(match, line.id in editable, cv.language)]
            if not (found := next(iter(blanks), None) or _FILLER.search(text)):
                continue
            said = f"“{shortened(found[0], 60)}” {advice}"
            amount = re.search(rf" by \W?{re.escape(found[0])} ?%(?=\.?$)", text) if len(blanks) == 1 else None
            if line.id not in editable:
                yield Fault("template_text", line, said, 3, ask=True)
            elif amount and len(text.split()) > 6:
                yield Fault("template_text", line, said, 3, (start + amount.start(), start + amount.end()), "", why)
            else:
                yield Fault("template_text", line, said, 3, (start, end), "", why)
        if field := _FIELD_NAME.search(line.text):
            if field[0] == line.text and not any(
                other.entry == line.entry for other in cv.lines if other is not line and line.entry
            ):
                yield Fault("template_text", line, f"“{field[0]}” {advice}", 2, None, "", why)
            elif not asked and line.kind == "entry":
                asked = True
                question = f"“{field[0]}” stands where a real name belongs. What should it say?"
                yield Fault("template_text", line, question, 2, field.span(), ask=True)


def _is_blank(match: re.Match[str], in_prose: bool, language: str) -> bool:
    """Brackets also hold asides, which a sentence can do without. A blank is something that it needs."""
    before, after = match.string[: match.start()][-40:], match.string[match.end() :][:4]
    if match[0][0] == "X":
        return (
            before.endswith(("$", "£", "€")) or after.lstrip().startswith("%") or (len(match[0]) == 4 and not in_prose)
        )
    words = WORD.findall(match[0])
    if language == "en" and not all(is_word(word) and not use(word).form.isupper() for word in words):
        return False
    last = (before.split() or [""])[-1].lower()
    needed = last.endswith(("$", "£", "€")) or is_stop_word(last, language) or after.lstrip().startswith("%")
    acting = (
        language == "en"
        and verb(last)
        and (last == before.strip().lower() or (bool(re.match(r" \w", after)) and not can_be(last, "noun")))
    )
    return bool(needed or acting or {"your", "name", "insert", "number", "title", "date"} & set(map(str.lower, words)))
