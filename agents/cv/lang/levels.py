"""Numbers that set a bar: years, grades and amounts."""

import re

_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
        "一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(words.split(), 1)
} | {"a": 1, "einem": 1, "两": 2, "半": 0.5, "fifteen": 15, "twenty": 20, "several": 3, "mehrere": 3}
_NUMBER = rf"(?<![\d.,a-zäöü])(?:\d\d?(?:[.,]\d)?|{'|'.join(sorted(_WORDS, key=len, reverse=True))})"
_YEARS = re.compile(
    rf"(?i)(?:at least |a? ?minimum (?:of )?|over |more than |mindestens |mind\. |"
    rf"至少)?(?P<number>{_NUMBER})(?: \(\d+\))?"
    rf"(?:\s*(?:[-–~至到]|to|bis)\s*{_NUMBER})?\s*(?:\+|or more|plus)?[\s-]*"
    r"(?:(?:years?|yrs?)\b(?![- ]olds?| of age| ago| degree| college| end)['’]?|"
    r"(?:jahren?|ans|años|anos|anni|jaar)\b|jährige[nr]?|"
    r"年(?![级度制龄底末])|"
    r"(?P<months>months?\b(?![- ]end)['’]?|monaten?\b|个月))(?:[及或]?以上| or more)?"
    r"|(?P<several>mehrjährig\w*|多年)|(?P<many>langjährig\w*)"
)
GRADE = re.compile(
    r"(?i)\b(?:level|stufe|(?<=NVQ)|(?<=SVQ)) ?(\d)\b(?: or (?:above|higher))?|"
    r"([初中高])级(?=[\u3400-\u9fff]*(?:职称|证|师|工))(?!会计|生命)"
)
_VALUE = r"[£$€¥]?\d+(?:[.,]\d+)*\s?(?:(?:k|m|bn|million|billion|mio|millionen)\b|[万亿千])?"
AMOUNT = re.compile(
    rf"(?i)(?:(?:of )?(?:at least|over|more than|above|in excess of|minimum(?: of)?|mindestens|über|mehr als) |超过|"
    rf"至少){_VALUE}"
    rf"|(?<![\w+]){_VALUE}(?:\+| or more|(?= ?(?:wpm|words per minute)))|{_VALUE}[人名元]?以上"
)
_SCALES = {"k": 1e3, "千": 1e3, "万": 1e4, "m": 1e6, "亿": 1e8, "b": 1e9}


def years_in(text: str) -> float | None:
    """The least length of time that the text names. "A year" counts only beside "experience" or "for"."""
    for found in _YEARS.finditer(text):
        if not found["number"]:
            return 2 if found["several"] else 5
        number = found["number"].lower()
        if number == "a" and not re.search(r"(?i)(?:least|for|over) a |a year(?:['’]s| of)", text):
            continue
        value = _WORDS.get(number) or float(number.replace(",", "."))
        return value / 12 if found["months"] else value
    return None


def without_years(text: str) -> str:
    return _YEARS.sub(" ", text)


def grade_in(text: str) -> int | None:
    return max((int(digit) if digit else " 初中高".index(rank) for digit, rank in GRADE.findall(text)), default=None)


def amounts(text: str) -> list[float]:
    """Every quantity, in figures or in words, but no calendar year or percentage."""
    values = [float(_WORDS[word]) for word in re.findall(r"[a-zü]{3,}", text.lower()) if word in _WORDS]
    for found in re.finditer(rf"(?i){_VALUE}(?![\d%])", text):
        digits, scale = re.findall(r"([\d.,]+)\s?(\D?)", found[0])[0]
        plain = re.sub(r"[.,](?=\d{3}(?!\d))", "", digits).replace(",", ".")
        if plain.count(".") <= 1 and not re.fullmatch(r"(?:19|20)\d\d\s?", found[0]):
            values.append(float(plain) * _SCALES.get(scale.lower(), 1))
    return values
