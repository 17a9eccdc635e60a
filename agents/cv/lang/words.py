"""Words as they are compared: folded, stemmed and without stop words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

HAN = "\u3400-\u9fff"
_LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
# C++, C#, .NET and R&D are single words; each Chinese character stands alone.
_TOKEN = re.compile(
    rf"[{HAN}]|(?<![\w.])\.(?i:net)\b|\b[A-Z]{{1,2}}&[A-Z]\b|{_LETTER}+(?:\+\+|(?<=[A-Za-z])(?:#|\+(?!\s?\w\b|\w)))?"
)
_HAN = re.compile(f"[{HAN}]")
_STEMMERS = {
    "da": "danish", "de": "german", "en": "english", "es": "spanish", "fi": "finnish", "fr": "french",
    "it": "italian", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese", "ro": "romanian",
    "ru": "russian", "sv": "swedish", "tr": "turkish", "zh": "english",
}  # fmt: skip


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _table(groups: str) -> dict[str, str]:
    """Map each word of each comma-separated group to the group's first."""
    return {word: group.split()[0] for group in groups.split(",") for word in group.split()}


_ENGLISH_STOP = word_set(
    """a about across after all also am among an and any are as at be been before being between both but by can could
    did do does during each eg etc for from had has have having he her here his how i ie if in including into is it
    its me my of on onto or our over per s she should so such t than that the their them then there these they this
    those through throughout to up upon us very via was we were what when where whether which while whilst who whom
    whose ve will with within would you your"""
)
_STOP = {
    "de": word_set(
        """aber als am an auch auf aus b bei beim bis bist bzw das dass dein deine dem den der des die du durch ein eine
        einem einen einer eines er es etc fuer ggf habe haben hast hat ich ihr ihre ihren ihrer im in inkl ins ist je
        mein meine mit nach oder pro sein seit sich sie sind so sowie ueber um und uns unser unsere unserer vom von vor
        war werden wie wir wird wurde z zu zum zur"""
    ),
    "es": word_set("a al como con de del el en la las los o para por que se su un una y"),
    "fr": word_set("a au aux avec d dans de des du en et l la le les ou par pour que sur tant un une"),
    "it": word_set("a al con da del della di e il in la le o per un una"),
    "nl": word_set("aan als de een en het in met of op te van voor"),
    "pt": word_set("a as com da de do e em na no o os ou para por um uma"),
}
_CHINESE_STOP = re.compile(r"以及|并且|或者|进行|[的了及或等]|(?<!参)与|(?<!合)并|(?<![饱共])和")
_IRREGULAR = _table(
    """lead led, run ran, write wrote written, teach taught, build built, sell sold, give gave given, deal dealt,
    drive drove driven, make made, take took taken, keep kept, hold held, win won, grow grew grown, bring brought,
    buy bought, speak spoke spoken, draw drew drawn, meet met, oversee oversaw overseen, undertake undertook,
    pay paid, lay laid, feed fed, find found, send sent, child children, woman women, analyze analysis analyses,
    diagnose diagnosis diagnoses, supervise supervisor supervisors supervisory, maintain maintenance,
    teach teacher teachers, drive driver drivers, clean cleaner cleaners, weld welder welders, paint painter painters,
    deliver delivery deliveries, reconcile reconciliation reconciliations, resolve resolution, certify certification
    certifications certificate certificates, finance financial, strategy strategic, comply compliance compliant"""
)
# The stemmer would merge each of these with an unrelated word: hospitality with hospital, customs with customer.
_KEPT_APART = _table(
    """accounting accountancy accountant accountants, accountable accountability, marketing marketer, hospitality,
    engineer engineers engineering, customer customers, customs, medication medications, production, productivity,
    animation animations animator, international internationally, internal internally, securities, physics, experiment
    experiments experimental, busy, executive executives, relative relatives, university universities, organic,
    residential, commissioning, responsive, positive, critical, secretary secretaries, community communities,
    programming programmed programmer programmers, policing, filing, excellent excellence, excelled,
    generator generators, equity, currency currencies, conversion conversions, integrity, authority authorities"""
)
_AMERICAN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?<=\w{3})(?<!v)(?<!rt)(?<!rc)(?<!ch)(?<!nd)(?<![ac]m)(?<!pra)([iy])s(e|es|ed|ing|er|ers|ation\w*)$",
            r"\1z\2",
        ),
        (r"(col|behavi|lab|fav|hon|neighb|flav|harb|hum)our", r"\1or"),
        (r"(cent|theat|met|lit|fib)re(s?)$", r"\1er\2"),
        (r"^(lic|def|off)ence", r"\1ense"),
        (r"programme(s?)$", r"program\1"),
        (r"(?<=p)ae(?=d)|(?<=h)ae(?=m)|(?<=an)ae(?=s)|(?<=gyn)ae|^oe(?=[sd])", "e"),
        (r"(model|travel|counsel|label|cancel|fuel)l(?=ing|ed|or|er)", r"\1"),
        (r"^enquir", "inquir"),
        (r"^practis", "practic"),
        (r"(catalog|dialog)ue(s?)$", r"\1\2"),
        (r"^tyre", "tire"),
        (r"^mould", "mold"),
        (r"^adviser", "advisor"),
    )
]
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    return [Token(match.group(), *match.span()) for match in _TOKEN.finditer(text)]


def is_chinese(text: str) -> bool:
    return bool(_HAN.search(text))


def fold(text: str) -> str:
    """Lower case, with ligatures and umlauts spelt out."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)


@lru_cache(maxsize=50_000)
def american(word: str) -> str:
    """One spelling for a folded word's British and American forms."""
    for pattern, replacement in _AMERICAN:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=50_000)
def stem(word: str, language: str = "en") -> str:
    word = fold(word)
    algorithm = _STEMMERS.get(language)
    if algorithm is None or is_chinese(word):
        return word
    if algorithm == "english":
        if word in _KEPT_APART:
            return _KEPT_APART[word]
        word = american(_IRREGULAR.get(word, word))
    elif algorithm == "german":
        word = re.sub(r"(?<=\w{4})ier(?:ung(?:en)?|t(?:e[mnrs]?)?|en?)$", "ier", word)
    # A stemmer keeps state between calls, so threads cannot share one.
    return str(snowballstemmer.stemmer(algorithm).stemWord(word))


def is_stop_word(word: str, language: str) -> bool:
    return word not in ("IT", "US") and fold(word) in _STOP.get(language, _ENGLISH_STOP)


def content_words(text: str, language: str = "en") -> list[str]:
    """Stems in order, without stop words. Chinese has no spaces, so it gives each pair of neighbouring characters."""
    found: list[str] = []
    for piece in re.split(f"([{HAN}]+)", _CHINESE_STOP.sub(" ", text)):
        if is_chinese(piece):
            found += [piece[i : i + 2] for i in range(max(len(piece) - 1, 1))]
        else:
            found += [stem(token.text, language) for token in tokens(piece) if not is_stop_word(token.text, language)]
    return found
