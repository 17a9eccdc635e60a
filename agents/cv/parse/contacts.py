"""Who a CV belongs to, and how to reach them."""

import re
import unicodedata
from collections.abc import Sequence

from ...documents.plain import DOCUMENT_TITLE, NAME_LABEL
from ...documents.sections import section_of
from ..lang.dates import date_ranges, without_dates
from .words import ROLE as ROLE

EMAIL = re.compile(
    r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9][A-Za-z0-9À-ɏ._%+'-]{0,63}@[A-Za-z0-9À-ɏ-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){0,4}\.[A-Za-z]{2,24}"
)
_PHONE = re.compile(r"(?<![\dA-Za-z£$€¥.,/-])\(?\+?\(?\d(?:[ ./‑–-]{0,3}[()]?[ -]?\d){6,14}(?![\d%])")
_PHONE_LABEL = re.compile(r"(?i)(?:\b(?:t[eé]l\w*|tlf|phone|mob\w*|m[oó]vil|cell\w*)|电话|手机|[☎📞])\W{0,3}$")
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
# A registration, licence or passport number: after a label or a register's initials, or letters among six digits.
_NUMBER = re.compile(
    r"(?:(?:\b(?i:pin|no|nr|number|nummer|id|reg|registration|licen[cs]e|passport)\b\.?|#)(?: is)?[ :：#(-]{0,3}"
    r"|\b(?!ISO|IEC|EUR|USD|GBP|INR|RMB|CHF)[A-Z]{3,5}:? (?=\d{6})"
    r"|\b(?=\d{0,3}[A-Z]{1,5}\d{4})(?=(?:[A-Z]{0,6}\d){6}))"
    r"(?!(?:\d\d?/)?(?:19|20)\d\d\b)(?=(?:[A-Z /-]{0,6}\d){5})"
    r"((?:[A-Z]{1,4} )?[A-Z\d][A-Z\d/-]{2,20}(?: \d{3,4}){0,3})(?<![/-])\b"
)
_ACCOUNT = re.compile(
    r"(?i)(?:\b(?:twitter|instagram|tiktok|skype|telegram|wechat|github|linkedin|facebook|discord)(?: id)?|微信号?)"
    r" ?[:：] ?(?!http|www)(@?[a-z][\w.:/-]{2,40})(?=$| ?[|,·•]| {2})"
)
_HANDLE = re.compile(r"(?<![\w.])@[A-Za-z_][\w.]{2,30}")
_RELATIVE = re.compile(r"(?i:^\w+['’]s name) ?[:|] ?(\w[\w. ]{2,40})")
_PARTICLES = frozenset("van von der den de del della da di du la le bin al el ter zu dos y".split())


def phones(text: str) -> list[str]:
    """Numbers that are long enough to dial and are neither dates nor amounts."""
    found = []
    for match in _PHONE.finditer(text):
        number, digits = match[0], len(re.findall(r"\d", match[0]))
        dated = date_ranges(number) or not re.search(r"\d", without_dates(number))
        amount = re.fullmatch(r"[1-9]\d{0,2}(?:[. ]\d{3})+", number)
        announced = _PHONE_LABEL.search(text[max(0, match.start() - 15) : match.start()]) or EMAIL.search(text[:200])
        dialled = not amount and (digits >= 10 or number[0] in "0(")
        if number.startswith(("+", "(+")) or (not dated and (announced or dialled or number == text.strip())):
            found.append(number)
    return found


def is_contact(text: str) -> bool:
    return any(pattern.search(text) for pattern in (EMAIL, _LINK, _SITE, _STREET, _POSTCODE, _ACCOUNT)) or bool(
        _LABEL.match(text) or _HANDLE.match(text) or phones(text)
    )


def is_detail(text: str) -> bool:
    """Whether the line is a labelled personal detail, such as "Nationality: Irish"."""
    return bool(_LABEL.match(text) or NAME_LABEL.match(text))


def find_name(lines: Sequence[str]) -> tuple[int, str] | None:
    """The name and the index of its line: a labelled one, or else the likeliest near the top or the contacts."""
    for index, line in enumerate(lines[:12]):
        if (labelled := NAME_LABEL.match(line)) and (name := _as_name(labelled[1], fewest=1)):
            inverted = " " not in name and re.fullmatch(r"[\w'’-]+, [\w'’ -]+", labelled[1])  # "Okafor, Ada"
            return index, labelled[1] if inverted else name
    top = []
    for index, line in enumerate(lines[:6]):
        if section_of(line) not in (None, "header"):
            break
        if name := _as_name(line):
            top.append((index, name))
        elif index and date_ranges(line):  # the history has begun
            break
    at, address = next(((at, found[0]) for at, line in enumerate(lines) if (found := EMAIL.search(line))), (0, ""))
    reachable = bool(address) or any(map(is_contact, lines[:6]))
    for index, name in top:
        if _in_mailbox(name, address):
            return index, name
    for index, name in top:
        heads_text = (
            index and not reachable and any(line and not section_of(line) for line in lines[index + 1 : index + 2])
        )
        if not heads_text and not _is_title(name, lines[index + 1 :], reachable):
            return index, name
    alone = _as_name(lines[0], fewest=1) if reachable and not top and any(map(is_contact, lines[1:4])) else None
    return (0, alone) if alone and not ROLE.search(alone) else _name_elsewhere(lines, at, address)


def _name_elsewhere(lines: Sequence[str], at: int, address: str) -> tuple[int, str] | None:
    """Away from the top, or run into a job title, a name shows by its label or by the email address on line `at`."""
    for index, line in enumerate(lines):
        if labelled := re.search(r"(?:^|\| |\s)姓\s*名\s*[:：|]?\s*([一-鿿]{2,4})(?![一-鿿])", line):
            return index, labelled[1]
    for index, line in enumerate(lines):
        name = _as_name(" ".join(line.split()[:2])) if len(line) < 60 else None
        if name and _in_mailbox(name, address):
            return index, name
    for index, line in enumerate(lines):
        if re.match(r"(?i)refer", line) and section_of(line):  # referees have names and addresses too
            break
        labelled = NAME_LABEL.match(line)
        name = _as_name(labelled[1] if labelled else line) if labelled or (address and at - 3 <= index < at) else None
        beside = labelled or all(is_contact(other) or ROLE.search(other) for other in lines[index + 1 : at])
        listed = (
            not labelled
            and index
            and (_as_name(lines[index - 1], 1) or section_of(lines[index - 1]) not in (None, "header"))
        )
        if (
            name
            and beside
            and not listed
            and not is_contact(name)
            and not _is_title(name, lines[:index], reachable=False)
        ):
            return index, name
    return None


def _in_mailbox(name: str, address: str) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", text).lower())

    first, last, mailbox = letters(name.split()[0]), letters(name.split()[-1]), letters(address.partition("@")[0])
    return len(last) > 2 and (first + last in mailbox or mailbox.startswith((first[:1] + last, last + first[:1])))


def _is_title(name: str, others: Sequence[str], reachable: bool) -> bool:
    """A job title heads a job further down, or is made of words that the CV also uses in small letters."""
    words = name.lower().split()
    heads = re.compile(rf"(?:^|[,|–] ){re.escape(name)}(?: ?[,|(–-]| at | \w* ?\d|$)", re.IGNORECASE)
    dated = (
        heads.search(line[:200]) and any(date_ranges(near[:200]) for near in others[max(0, index - 1) : index + 3])
        for index, line in enumerate(others)
    )
    common = set(re.findall(r"(?<![\w.@/-])[a-zß-ɏ]{3,}(?![\w@]|\.\w)", "\n".join(others)))
    used = sum(word in common or word + "s" in common for word in words if word not in _PARTICLES | {"will", "may"})
    return bool(ROLE.search(name)) or any(dated) or used >= (len(words) if reachable else len(words) / 3)


def details_in(lines: Sequence[str], contact_lines: Sequence[str]) -> list[str]:
    """Emails, phones, links and personal numbers from anywhere; what employers also have, from contact lines only."""
    anywhere, near = (EMAIL, _LINK, _NUMBER, _ACCOUNT), (_STREET, _POSTCODE, _SITE, _HANDLE, _RELATIVE)
    found = [match for line in lines for pattern in anywhere for match in pattern.findall(line)]
    found += [number for line in lines for number in phones(line)]
    found += [match for line in contact_lines for pattern in near for match in pattern.findall(line)]
    return [match.rstrip(".") for match in found]


def handles_in(text: str) -> list[str]:
    return [handle.rstrip(".") for handle in _HANDLE.findall(text)]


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
    return name if fewest <= len(words) <= 5 and shaped and capitals and not section_of(name) else None
