"""The job that an advert is for, and whether a text is an advert at all."""

import re
from itertools import takewhile

from .cues import HAN, built, cue, length
from .headings import ANY_HEADING, heading_zone
from .instructions import without_instructions
from .repair import MARKER, repaired

_OPENING = 6000  # characters that are enough to tell
_TITLE_WORDS = 10
_SENIOR_YEARS = 7
_PRAISE = (
    r"^(?:(?:<quality>|<trait>|(?i:experienced|(?:part|full)[- ]time|talented|skilled|dynamic|new|and|erfahrene\w?)) )+"
)
_AROUND_A_TITLE = re.compile(
    r"(?i)\(?\b[mwfd](?:/[mwfdx]){1,2}\b\)?| (?:wanted|needed|required|gesucht)\W*$| jobs?\b(?! coach).*| [£$€]\d.*"
)
_YEARS_ASKED = re.compile(
    r"(?i)(?<![\d–-])(\d{1,2})\+? ?(?:years|jahre|年以上)[^.\n]{0,40}(?:experience|erfahrung|经验)"
)
_DATE_RANGE = re.compile(
    r"(?i)(?:19|20)\d\d\S{0,6} ?(?:[-–—~至]|to|bis) ?(?:\S{1,10} ?)?(?:(?:19|20)\d\d|present|now|heute|今)"
)


def job_title(advert: str) -> str:
    """The title as the advert gives it, or "" if it gives none."""
    text = without_instructions(repaired(advert[:_OPENING]))[0]
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    first = next((row for row in rows if not heading_zone(row)), "")
    if labelled := built(r"(?m)^\W*<title_label> ?[:：] *([^\n.。]{2,80})").search(text):
        return _tidied(labelled[1])
    if text.strip().startswith(first) and _is_title(first):
        # A page copied from a job board starts with the company and the place.
        top = takewhile(_may_precede_title, rows[:8])
        return _tidied(next((row for row in top if cue("job_noun").search(row)), first))
    if run_on := built(rf"((?:[A-ZÄÖÜ(]\S* ){{1,6}}?)(?=[A-Z])(?:(?:We|Our|Wir) |{ANY_HEADING})").match(text.strip()):
        return _tidied(run_on[1])
    return _tidied(_sought(text) or (first if _is_title(first) and cue("job_noun").search(first) else ""))


def _is_title(row: str) -> bool:
    sentence = built(r"(?i:^(?:we|wir|our|about|join) |^我们|[!?。:：]$|\w{4}\.$)|<seeking> ?\w").search(row)
    recruiter = re.match("招聘(?:专员|经理|主管|顾问|助理)|(?i:(?:recruiting|hiring) (?!an? ))", row)
    return length(row) <= _TITLE_WORDS and not MARKER.match(row) and bool(recruiter or not sentence)


def _may_precede_title(row: str) -> bool:
    zone = heading_zone(row)
    return zone in ("duty", "about") if zone else _is_title(row) and not cue("demand").match(row)


def _sought(text: str) -> str:
    for found in built(r"(?:<seeking>) ?([^\n.,;:!?。，；：！]{2,120})").finditer(text):
        phrase = found[1]
        if HAN.match(phrase):
            return re.sub(r"^[一两\d]+[名位个]|[一两\d]+[名位]$|若干名?$", "", phrase)[:20]
        if article := re.search(r"(?i)(?:^|\b(?=ein))(?:an?|eine?n?(?:/n)?|two|three|\d+) ", phrase):
            phrase = phrase[article.end() :]
        phrase = built(r" <role_end> ").split(phrase)[0]
        phrase = built(_PRAISE).sub("", phrase)
        if length(phrase) <= 6 and not re.match(r"(?i)(?:some\w+|you|to|people|dich|sie|zur|für|ab)\b", phrase):
            return phrase
    wanted = re.match(r"(?i)\s*((?:[\w-]+ ){1,4})(?:wanted|needed|required|gesucht)\b", text)
    return wanted[1] if wanted else ""


def _tidied(title: str) -> str:
    head = title.split("  ")[0]  # job boards leave a gap where a dash stood before the place or the pay
    title = head if cue("job_noun").search(head) else title
    return " ".join(_AROUND_A_TITLE.sub("", title).split()).strip(" -–|,.")


def role_name(title: str) -> str:
    """The title without its terms of employment and its place."""
    role, *rest = re.split(r" [-–|] |, |[(（]", built(r" ?<terms>").sub("", title).strip(" -–"))
    if rest and cue("job_noun").fullmatch(role) and " - " in title.replace("–", "-"):
        return f"{rest[0]} {role}"  # "Teacher - Maths"
    return role.strip() or title


def role_requirement(title: str, language: str) -> str:
    """The role itself as something to look for in a CV."""
    role = role_name(title)
    if language == "en":
        return f"Experience as {'an' if role[0].lower() in 'aeio' else 'a'} {role}"
    return {"de": f"Erfahrung als {role}", "zh": f"有{role}工作经验"}.get(language, role)


def is_senior(advert: str) -> bool:
    title = job_title(advert)
    if cue("junior").search(title) and not re.match(r"(?i)senior|sr\b", title):
        return False
    asked = _YEARS_ASKED.findall(advert)
    return bool(cue("senior").search(title)) or any(_SENIOR_YEARS <= int(years) < 20 for years in asked)


def looks_swapped(cv_text: str, advert_text: str) -> bool:
    """Whether the CV reads as an advert and the advert as a CV."""
    as_cv, as_advert = _advert_likeness(cv_text), _advert_likeness(advert_text)
    return as_advert < 0 <= as_cv and as_cv - as_advert >= 3


def _advert_likeness(text: str) -> int:
    text = text[:_OPENING]
    advert = len({sign.lower() for sign in cue("advert_sign").findall(text)})
    cv = len({sign.lower() for sign in cue("cv_sign").findall(text)})
    return advert - cv - 2 * min(len(_DATE_RANGE.findall(text)), 4) - 2 * ("@" in text[:300])
