"""From an advert's sentence to requirements that each stand on their own."""

import re

from ..lang.levels import years_in
from ..lang.schooling import levels_in
from ..lang.subjects import subject_of
from .pieces import length

_LEAD_IN = re.compile(
    r"(?i)^(?:[^.;:]{0,90}?\b(?:you|candidates?|applicants?|they|holder|individual|(?:ideal|successful)"
    r"(?: \w+){1,3}(?= will))"
    r"(?:['’]ll| will| would)?(?: also| ideally)?"
    r"(?: (?:must|should|needs?(?: to)?|(?:are|is|be) (?:required|expected) to))?(?: also| ideally)?"
    r" (?:have(?! had| \w+ed )|possess|hold|bring|be|are|need)|(?:must|should) (?:have|possess|hold|be)|"
    r"do you have|requires?)"
    r"(?: responsible for)? (?=\w)|^[^.;:]{0,90}?\bresponsible for (?=\w)|"
    r"^(?:required |preferred )?(?:education|experience|skills|qualifications?|requirements|other): *(?=\w)"
)
_CLOSING = re.compile(
    r"(?i)[ ,(-]+(?:(?:is|are|would be|will be) )?(?:also |highly |strongly )?(?:required|essential|a must|"
    r"preferred|desirable|"
    r"desired|an? (?:\w+ )?(?:plus|bonus|advantage)|advantageous)(?:,? but not \w+)?[.)]*$"
)
OPTIONAL = re.compile(
    r"(?i)^(?!.*\([^()]* [^()]*\)\W*$)(?!.*, [^,]{1,25} preferred\W*$).*\b(?:preferred|desirable|desired|"
    r"an? (?:\w+ )?(?:plus|bonus|advantage|asset)|advantageous|beneficial|nice to have|"
    r"wünschenswert|von vorteil)(?:,? but not \w+)?\W*$|^(?:ideally|preferably|idealerweise)\b|优先\W*$"
)
_BEFORE_YEARS = re.compile(
    r"(?i)(?:,? (?:and|plus|with)|,) (?=(?:(?:a )?minimum (?:of )?|at least |"
    r"\w+ of )?[\w+–-]+(?: \(\d+\))?(?: \S+){0,3} (?:years?|yrs)\b)"
)
_THEN_A_PLUS = re.compile(
    r"(\S+ [^,]+ [^,]+), ([A-Z][^,]{1,30} (?:an? (?:plus|advantage)|preferred|desired|desirable)\.?)"
)
_NAMES = re.compile(r"(?i)(.{3,40}\b(?:with|in|of|using) )((?-i:[A-Z])[^,]{0,25}(?:, [^,]{1,20})*),? and ([^,]{1,20})")


def demands(sentence: str, language: str) -> list[str]:
    """Divided where each part is judged by its own rule: at a semicolon, between a degree and years, between tools."""
    clauses = [part.strip() for part in re.split(r"[;；](?![^()]*\))(?! *(?:or|oder)\b)", sentence) if part.strip()]
    if len(clauses) > 3 or any(length(clause) < 2 or not subject_of(clause, language).words for clause in clauses):
        clauses = [sentence]
    return [part for clause in clauses for part in _parts(_LEAD_IN.sub("", clause, count=1), language)]


def _parts(clause: str, language: str) -> list[str]:
    if language == "zh" and (levels_in(clause)[0] or years_in(clause)):
        return re.split(r"，(?=[^，]*(?:经验|持有|熟))", clause)
    if both := _THEN_A_PLUS.fullmatch(clause):
        return [both[1], both[2]]
    first, *rest = _BEFORE_YEARS.split(clause, maxsplit=1)
    if rest and levels_in(first)[0] and not years_in(first) and years_in(rest[0]) and not levels_in(rest[0])[0]:
        return [first, rest[0]]
    if (tools := _NAMES.fullmatch(clause.rstrip("."))) and language == "en" and not years_in(clause):
        names = [*tools[2].split(", "), tools[3]]
        if len(names) <= 4 and all(
            name.strip() and name[0].isupper() and len(name.split()) <= 3 and name.split()[-1][0].isupper()
            for name in names
        ):
            return [tools[1] + name for name in names]
    return [clause]


def tidied(demand: str) -> str:
    """Without the words that say how much it matters, which the list shows."""
    text = " ".join(demand.split()).rstrip(".。;；,，:： ")
    shorter = _CLOSING.sub("", text)
    text = shorter if shorter and shorter.count("(") == shorter.count(")") and " preferabl" not in text else text
    if len(words := text.split()) > 45:
        text = " ".join(words[:45]).rpartition(",")[0] or " ".join(words[:45])
    return text[0].upper() + text[1:] if text.split() and text.split()[0].islower() else text
