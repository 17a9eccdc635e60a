"""The job that an advert is for, who offers it, and whether a text is an advert at all. No model is loaded."""

import re
from collections import Counter
from functools import lru_cache

from ...models.fitted import scorer
from ..lang.language import detect_language
from ..lang.levels import years_in
from ..lang.words import is_chinese
from .instructions import without_instructions
from .pieces import Piece, cleaned, length, pieces
from .roles import HEADINGS, roles, word_signs

_OPENING = 6000  # characters that are enough to tell
_LABELLED = re.compile(
    r"(?im)^\W*(?:(?:job|position) title|title|position|role|vacancy|stelle|"
    r"(?:职位|岗位)名称|招聘(?:职位|岗位)) ?[:：] *(.{2,80})$"
)
_SOUGHT = re.compile(
    r"(?i:looking (?:for|to \w+)|seek(?:ing|s)|hiring|recruiting(?: for)?|needs?|(?:role|vacancy|"
    r"opportunity) (?:for|as)|"
    r"\bas|suchen(?: wir)?|sucht) (?:(?i:an?|eine?n?(?:/n)?) )(?P<latin>[^\n.,;:!?]{3,90})|"
    r"(?:招聘|诚聘|诚招|急招)(?:[一两\d]+[名位])?(?P<han>[^\n。，；：！一两\d]{2,12})"
)
_AFTER_A_TITLE = re.compile(r" (?:to|who|with|for|at|in|on|that|from|based|you|is|will|für|mit|zur|ab)\b.*")
_AROUND_A_TITLE = re.compile(
    r"(?i)\(?\b[mwfd](?:/[mwfdx]){1,2}\b\)?| (?:wanted|needed|required|gesucht)\b.*| jobs?\b(?! coach).*|"
    r" [£$€]\d.*|  .*"
)
_TERMS = re.compile(r"(?i)\b(?:locum|temporary|permanent|interim|freelance|(?:part|full)[- ]time|fixed[- ]term)\b")
_NAME = r"((?:[A-Z][\w&'’.-]*)(?: (?:&|of|[A-Z][\w&'’.-]*)){0,4})"
_EMPLOYER = re.compile(
    rf"(?m)^(?:Company|Employer|Organi[sz]ation|Unternehmen): *{_NAME}|^(?:About|Über) {_NAME}:?$|\b(?:At|"
    rf"Bei) {_NAME}, (?:we|you|our)"
    rf"|\b[Jj]oin {_NAME}|{_NAME},? (?:Inc\.? )?(?:is (?:an? |seeking|looking|hiring|recruiting|proud)|seeks|sucht)"
    rf"|{_NAME[:-1]} (?:Ltd|Limited|LLC|GmbH|AG|plc))\b|([一-鿿]{{2,14}}有限公司)"
)
_NO_NAME = re.compile(
    r"(?i)(?:the |our |this )?(?:company|client|role|position|job|team|us|uns|you|we|it|this|there|experience)\b"
)
_SENIOR = re.compile(
    r"(?i)\b(?:senior|sr|lead(?! generat)|principal|head|director|chief|vp|vice president|manager|supervisor|leader|"
    r"partner|architect|c[eftoi]o)\b|(?<!an)(?<!beg)leiter|leitung|direktor|geschäftsführer|高级|资深|首席|总监|主管|主任|(?<!产品)经理"
)
_JUNIOR = re.compile(
    r"(?i)\b(?:junior|jr|trainee|intern|graduate|apprentice|assistant(?! (?:director|vice))|"
    r"(?:account|case|community|product|project|success) manager)\b|assisten[tz]|praktik|助理|实习|初级"
)
_ADVERT_SIGN = re.compile(
    r"(?i)\b(?:we|you|your|our|apply|candidates?|requirements|benefits|required|preferred|salary|must|at least|"
    r"ability to|experience (?:with|of)|wir|ihre?|deine?|mindestens)\b|任职|职责|优先|以上|福利|我们"
)
_DATE_RANGE = re.compile(
    r"(?i)(?:19|20)\d\d\S{0,6} ?(?:[-–—~至]|to|bis) ?(?:\S{1,10} ?)?(?:(?:19|20)\d\d|present|now|current|heute|今)"
)


def job_title(advert: str) -> str:
    """The title as the advert gives it, or "" if it gives none."""
    return _title_in(advert[:_OPENING].strip())


@lru_cache(maxsize=32)  # starting a run asks four times
def _title_in(opening: str) -> str:
    text = without_instructions(cleaned(opening))[0]
    language = detect_language(text)
    found = pieces(text, language)
    if labelled := next(filter(None, (_LABELLED.match(piece.text) for piece in found)), None):
        return _tidied(labelled[1])
    top = [piece.text for piece in found[:30] if piece.whole_row and _may_be_title(piece)]
    if top and top[0] == found[0].text and _opens_plainly(found, language):
        return _tidied(top[0])
    sought = [_AFTER_A_TITLE.sub("", match["latin"] or match["han"]) for match in _SOUGHT.finditer(text)]
    sought = [re.sub(r"^(?:[a-z][\w-]* )+(?=[A-Z])", "", phrase) for phrase in sought if length(phrase) <= 8]
    named = [*top[:3], *(name for name in sought if name[0].isupper()), *top[3:], *sought]
    return _tidied(next((name for name in named if _is_title(name) > 0.6), ""))


def _may_be_title(piece: Piece) -> bool:
    return length(piece.text) <= 10 and not piece.marked and not re.search(r"[!?。:：]$|\w{4}\.$", piece.text)


def _opens_plainly(found: list[Piece], language: str) -> bool:
    """Whether the first line stands alone, and is neither a heading nor part of a menu."""
    alone = len(found) == 1 or found[1].after_blank or found[1].marked
    heading = roles(found[:30], language, None)[0][0, HEADINGS:].sum() > 0.6
    return alone and not heading and (language != "en" or _is_title(found[0].text) > 0.06)


def _is_title(text: str) -> float:
    return 1 if is_chinese(text) and len(text) > 2 else float(scorer("title")([title_signs(text)])[0, 1])


def title_signs(text: str) -> list[str]:
    return [*word_signs(text), *(f"-{word[-3:]}" for word in text.lower().split()), f"#{min(length(text), 7)}"]


def _tidied(title: str) -> str:
    return " ".join(_AROUND_A_TITLE.sub("", title).split()).strip(" -–|,.")


def role_name(title: str) -> str:
    """The title without its terms of employment and its place."""
    return re.split(r" [-–|] |, |[(（]", _TERMS.sub("", title).strip(" -–"))[0].strip() or title


def employer(advert: str) -> str:
    """The name that the advert most often speaks under, or "" if it gives none."""
    if stated := re.search(r"(?m)^Employer: (.{2,80})$", advert[:_OPENING]):  # as read from a page's JobPosting data
        return stated[1].strip()
    text, title = cleaned(advert[: 2 * _OPENING]), job_title(advert)
    names = [
        next(filter(None, match.groups())).split(". ")[0].removesuffix("'s").rstrip(".")
        for match in _EMPLOYER.finditer(text)
    ]
    names = [name for name in names if len(name) > 2 and not _NO_NAME.match(name) and not (title and title in name)]
    return next((name for name, _ in Counter(names).most_common() if is_chinese(name) or _is_title(name) < 0.8), "")


def is_senior(advert: str) -> bool:
    title = job_title(advert)
    if _JUNIOR.search(title) and not re.match(r"(?i)senior|sr\b", title):
        return False
    asked = re.findall(r"(?i)[\d–-]+\+? ?(?:years|jahre|年以上)(?=[^.\n]{0,40}(?:experience|erfahrung|经验))", advert)
    return bool(_SENIOR.search(title)) or any(7 <= (years_in(phrase) or 0) < 20 for phrase in asked)


def looks_swapped(cv_text: str, advert_text: str) -> bool:
    """Whether the CV reads as an advert and the advert as a CV."""
    as_cv, as_advert = _advert_likeness(cv_text[:_OPENING]), _advert_likeness(advert_text[:_OPENING])
    return as_advert < 0 <= as_cv and as_cv - as_advert >= 3


def _advert_likeness(text: str) -> int:
    signs = len({sign.lower() for sign in _ADVERT_SIGN.findall(text)})
    return signs - 2 * min(len(_DATE_RANGE.findall(text)), 4) - 2 * ("@" in text[:300])
