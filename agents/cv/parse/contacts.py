"""Who a CV belongs to, and how to reach them."""

import re
from collections.abc import Sequence

from ...documents.plain import DOCUMENT_TITLE, NAME_LABEL
from ...documents.sections import section_of
from ..lang.dates import date_ranges, without_dates
from .words import ROLE as ROLE

EMAIL = re.compile(
    r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9][A-Za-z0-9À-ɏ._%+'-]{0,63}@[A-Za-z0-9À-ɏ-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){0,4}\.[A-Za-z]{2,24}"
)
_PHONE = re.compile(r"(?<![\dA-Za-z£$€¥.,/-])\(?\+?\(?\d(?:[ ./‑–-]{0,3}[()]?[ -]?\d){6,14}(?![\d%])")
_LINK = re.compile(
    r"(?i)(?:https?://|\bwww\.)[^\s|,;()<>，]+|(?<![\w@.-])(?:[a-z0-9-]{1,40}\.){1,3}(?:com|org|io|me|dev|de|cn|net|uk)/[^\s|,;()<>，]+"
)
_SITE = re.compile(r"(?<![\w@.-])(?:[a-z0-9-]{2,40}\.){1,3}(?:com|org|io|me|dev|de|cn|net|uk)(?![\w@/]|\.\w)")
_STREET = re.compile(
    r"\b(?:(?:Flat|Apt\.?|Unit) \w{1,5},? )?\d{1,5}[a-zA-Z]?,? (?:[A-Z][\w'.-]{0,20} ){1,3}"
    r"(?i:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Close|Way|Court|Ct|Place|"
    r"Crescent|Terrace|Gardens|Grove|Boulevard|Blvd|Square|Row|Hill|Walk|Mews)\b"
    r"|\b[A-ZÄÖÜ][\w-]{1,30} ?(?i:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|ring|damm|ufer) \d{1,4}[a-z]?\b"
    r"|[一-鿿]{2,20}(?:路|街|大道|巷)\d{1,5}号(?:[\d一-鿿-]{0,10}室)?"
)
_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]{2} \d{5}\b|\b\d{5} [A-ZÄÖÜ][a-zäöüß]+")
_LABEL = re.compile(
    r"(?i)(?:e-?mail|phone|tel|telefon|telephone|mobile?|address|adresse|anschrift|linkedin|location|date of birth|"
    r"geburtsdatum|nationality|电话|手机|邮箱|地址|微信)\.?\s*[:：|]"
)
_PARTICLES = frozenset("van von der den de del della da di du la le bin al el ter zu dos y".split())


def phones(text: str) -> list[str]:
    """Numbers that are long enough to dial and are neither dates nor amounts."""
    found = []
    for match in _PHONE.finditer(text):
        number, digits = match[0], len(re.findall(r"\d", match[0]))
        dated = date_ranges(number) or not re.search(r"\d", without_dates(number))
        amount = re.fullmatch(r"[1-9]\d{0,2}(?:[. ]\d{3})+", number)
        if number.startswith(("+", "(+")) or (not dated and not amount and (digits >= 10 or number[0] in "0(")):
            found.append(number)
    return found


def is_contact(text: str) -> bool:
    return any(pattern.search(text) for pattern in (EMAIL, _LINK, _SITE, _STREET, _POSTCODE)) or bool(
        _LABEL.match(text) or phones(text)
    )


def is_detail(text: str) -> bool:
    """Whether the line is a labelled personal detail, such as "Nationality: Irish"."""
    return bool(_LABEL.match(text) or NAME_LABEL.match(text))


def find_name(lines: Sequence[str]) -> tuple[int, str] | None:
    """The name and the index of its line: a labelled one, or else the first thing near the top that looks like one."""
    for index, line in enumerate(lines[:12]):
        if (labelled := NAME_LABEL.match(line)) and (name := _as_name(labelled[1], fewest=1)):
            inverted = " " not in name and re.fullmatch(r"[\w'’-]+, [\w'’ -]+", labelled[1])  # "Okafor, Ada"
            return index, labelled[1] if inverted else name
    for index, line in enumerate(lines[:6]):
        if section_of(line) not in (None, "header"):
            break
        if name := _as_name(line):
            return index, name
        if index and date_ranges(line):  # the history has begun
            break
    alone = _as_name(lines[0], fewest=1) if len(lines) > 1 and any(map(is_contact, lines[1:4])) else None
    return (0, alone) if alone else _name_elsewhere(lines)


def _name_elsewhere(lines: Sequence[str]) -> tuple[int, str] | None:
    """Away from the top, or run into a job title, a name shows by its Chinese label or by the first email address."""
    for index, line in enumerate(lines):
        if labelled := re.search(r"(?:^|\| |\s)姓\s*名\s*[:：|]?\s*([一-鿿]{2,4})(?![一-鿿])", line):
            return index, labelled[1]
    address = next(filter(None, map(EMAIL.search, lines)), None)
    mailbox = re.sub(r"[^a-z]", "", address[0].partition("@")[0].lower()) if address else ""
    for index, line in enumerate(lines):
        name = _as_name(" ".join(line.split()[:2])) if len(line) < 60 else None
        first, _, last = re.sub(r"[^a-z ]", "", (name or "").lower()).partition(" ")
        if name and len(last) > 2 and (first + last in mailbox or mailbox.startswith(first[:1] + last)):
            return index, name
    return None


def details_in(lines: Sequence[str], contact_lines: Sequence[str]) -> list[str]:
    """Emails, phones and links from anywhere; addresses from contact lines only, since employers have them too."""
    found = [
        match.rstrip(".") for line in lines for match in (*EMAIL.findall(line), *phones(line), *_LINK.findall(line))
    ]
    return found + [
        match for line in contact_lines for pattern in (_STREET, _POSTCODE, _SITE) for match in pattern.findall(line)
    ]


def _as_name(line: str, fewest: int = 2) -> str | None:
    line = DOCUMENT_TITLE.sub(
        "", re.sub(r"^\W+|[ \u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+$", "", line[:200])
    ).strip(" -–—:|,的")
    name = re.split(r"\s*[|,，•·(（]|\s[-–—/]\s|\s(?=\S*[@\d:：])", line, maxsplit=1)[0].strip()
    if chinese := re.match(r"[一-鿿](?: ?[一-鿿]){1,3}?(?= [^ ]{2}|$)", name):
        return None if section_of(chinese[0]) or ROLE.search(chinese[0]) else chinese[0]
    words = name.split()
    shaped = all(re.fullmatch(r"[\"“]?[^\W\d_](?:[^\W\d_]|['’.-])*[\"”]?", word) for word in words)
    capitals = all(not word[0].islower() or word in _PARTICLES for word in words) or (
        name.islower() and len(words) == 2
    )
    return (
        name
        if fewest <= len(words) <= 5 and shaped and capitals and not section_of(name) and not ROLE.search(name)
        else None
    )
