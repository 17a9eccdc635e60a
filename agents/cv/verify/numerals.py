"""Numbers however they are written: 1,200, 1.200, £2m, twenty-five, sechs, 3万, 百分之二十."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ..lang.words import fold

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SCALES = {
    "k": 10**3, "thousand": 10**3, "tsd": 10**3, "千": 10**3, "万": 10**4, "百万": 10**6, "千万": 10**7, "亿": 10**8,
    "m": 10**6, "mm": 10**6, "mil": 10**6, "b": 10**9,
    "million": 10**6, "millionen": 10**6, "mio": 10**6, "bn": 10**9, "billion": 10**9, "mrd": 10**9,
}  # fmt: skip
_UNITS = {
    "%": "%|％|percent|per cent|prozent", "£": "£|gbp|pounds?", "$": r"\$|usd|dollars?|美元", "€": "€|eur|euros?",
    "¥": "¥|￥|rmb|cny|元",
}  # fmt: skip
_DIGITS = re.compile(
    r"(?<![A-Za-z\d])(?:(?P<whole>[1-9]\d{0,2}(?:(?P<mark>[,.'\u202f\u00a0])\d{3})(?:(?P=mark)\d{3})*)(?!\d)|(?P<plain>\d{1,20}))"
    rf"(?:[.,](?P<part>\d{{1,6}})(?!\d))?(?!(?:st|nd|rd|th)\b)"
    rf"(?:[ -]?(?P<scale>{'|'.join(sorted(_SCALES, key=len)[::-1])})(?![a-z]))?",
    re.IGNORECASE,
)
_VALUES = (*range(1, 20), *range(20, 100, 10), 12, 100, 1000, 10**6, 10**9)
_NAMES = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen hundred thousand million billion",
    "de": "eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf dreizehn vierzehn fuenfzehn sechzehn "
    "siebzehn achtzehn neunzehn zwanzig dreissig vierzig fuenfzig sechzig siebzig achtzig neunzig dutzend hundert "
    "tausend millionen milliarden",
}
_HAN_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_HAN_NUMBER = re.compile(
    r"(?<=百分之)[零一二三四五六七八九十百]+|(?<![初高大周])(?:[二两三四五六七八九十]|一(?=[十百千万亿年人]))[零一二两三四五六七八九十百千万亿]*"
    r"(?=[栋层座部本批轮期届余多人名位个年月天日周次家台项条件张场间辆套笔份级元所门班类种岁小分秒款篇单床吨倍])"
)


class Amount(NamedTuple):
    value: Decimal
    unit: str = ""


def numerals(text: str, language: str) -> list[tuple[int, int, Amount]]:
    """The start, end and amount of each number. A unit is part of the span."""
    found: list[tuple[int, int, Amount]] = []
    for start, end, value in sorted([*_in_digits(text), *_in_words(text, language)]):
        if found and start < found[-1][1]:
            continue
        unit, floor = "", found[-1][1] if found else 0
        for name, forms in _UNITS.items():
            leading = "百分之" if name == "%" else forms
            if after := re.match(rf"(?i)[ -]?(?:{forms})(?![a-z\d])", text[end : end + 12]):
                unit, end = name, end + after.end()
            elif before := re.search(rf"(?i)(?<![a-z])(?:{leading}) ?$", text[max(floor, start - 12) : start]):
                unit, start = name, start - len(before[0])
        found.append((start, end, Amount(value, unit)))
    return found


def _in_digits(text: str) -> Iterator[tuple[int, int, Decimal]]:
    for match in _DIGITS.finditer(text):
        value = Decimal(re.sub(r"\D", "", match["whole"] or match["plain"]) + "." + (match["part"] or "0"))
        scale = (match["scale"] or "").lower()
        is_money = re.search("[£$€] ?$", text[max(0, match.start() - 2) : match.start()])
        if match["scale"] in ("m", "mm", "b", "B") and not is_money:  # metres, or a 403b plan
            yield match.start(), match.start("scale"), value
        else:
            yield match.start(), match.end(), value * _SCALES.get(scale, 1)


def _in_words(text: str, language: str) -> Iterator[tuple[int, int, Decimal]]:
    for match in _HAN_NUMBER.finditer(text):
        yield *match.span(), _total([_HAN_DIGITS.get(sign) or _HAN_SCALES.get(sign, 0) for sign in match[0]], 10)
    if language not in _NAMES:
        return
    names = dict(zip(_NAMES[language].split(), _VALUES, strict=True))
    name = "|".join(sorted(names, key=len, reverse=True)).replace("ue", "(?:ue|ü)").replace("oe", "(?:oe|ö)")
    name = name.replace("ss", "(?:ss|ß)")
    if language == "de":
        pattern = rf"\b(?:ein(?:und)?)?(?:{name})(?:(?:und)?(?:{name}))*(?=\b|köpfig|jährig)"
    else:
        no_idiom = r"(?!one[ -](?:to|on|of|off)\b)(?<!-to-)(?<!-on-)(?<!day-)(?!(?<=every )two weeks)"
        pattern = rf"\b{no_idiom}(?:{name})(?:[ -](?:{name}))*\b"
    for match in re.finditer(pattern, text, re.IGNORECASE):
        parts = [names.get(fold(part), 1) for part in re.findall(f"{name}|^ein", match[0], re.IGNORECASE)]
        yield *match.span(), _total(parts, 100)


def _total(parts: list[int], least_scale: int) -> Decimal:
    """Two, hundred, fifty, thousand: a scale multiplies all the smaller terms before it."""
    terms: list[int] = []
    for part in parts:
        if part >= least_scale or (part == 12 and terms):
            smaller = sum(term for term in terms if term < part)
            terms = [term for term in terms if term >= part] + [(smaller or 1) * part]
        else:
            terms.append(part)
    return Decimal(sum(terms))
