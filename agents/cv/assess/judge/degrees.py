"""Degrees and other schooling. Code compares the level, and the subject is compared by its words and its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from ...lang.dates import date_ranges
from ...lang.schooling import TRADE, levels_in
from ...lang.subjects import EXPERIENCE, subject_of
from ...model import Cv
from .ask import Ask
from .measures import Index, compare
from .passages import Passage
from .qualifiers import find_qualifier
from .ruling import Ruling, best, held_back

_SCHOOL = re.compile(
    r"(?:University|School|College|Institute) of [^,;(]*|(?:[A-Z][\w&'-]* ){1,2}(?<!High )(?:University|College|"
    r"School)\b(?: of [^,;(]*)?|(?:Universität|Hochschule) [^,;(]*|[\u3400-\u9fff]+(?:大学|学院)"
)
_SPARE = re.compile(
    r"(?i)\b(?:educated|(?:regionally )?accredited|subjects?|majors?|disciplines?|completed?|grades? \w(?:/\w)?|hons|"
    r"honours|college|university|institution|curriculum|qualifications?|diplomas?|higher|fachrichtung|abschluss)\b|"
    r"\b2[:.][12]\b|学历|学位|全日制|统招|毕业|专业"
)
_OTHER_ROUTE = re.compile(
    r"(?i),? (?:and/)?(?:or|oder) (?:an? )?(?:(?!\bor\b).){0,40}?(?:experience|years|erfahrung).*"
)
_FAMILY = re.compile(
    r"(?i)related|relevant|similar|equivalent|other|\ban? \w+ (?:subject|discipline|field)|vergleichbar|相关"
)
_SAME, _RELATED = 0.62, 0.42  # cosines of two subjects


def judge_degree(ask: Ask, cv: Cv, index: Index) -> Ruling | None:
    text = _OTHER_ROUTE.sub("", ask.requirement.text)
    levels, rest = levels_in(text)
    is_major = bool(re.search(r"专业(?:毕业|背景|优先)?$", text))
    if (
        not (levels or is_major)
        or ask.requirement.duty
        or (EXPERIENCE.search(text) and ask.requirement.kind != "education")
    ):
        return None
    needed = min(levels, default=4)
    subject = subject_of(_SPARE.sub(" ", rest) if needed > 2 or "GCSE" in text else "", ask.subject.language)
    courses = list(_courses(cv))
    fits = [1.0] * len(courses)
    if subject.words and courses:
        found = compare(subject, Index([course for course, _ in courses], index.models, index.multilingual))
        spelt = (found.part_words @ found.spelt).max(axis=0)
        fits = [max(float(a), float(b) * 0.9) for a, b in zip(found.part_cosines.max(axis=0), spelt**2, strict=True)]
    rulings = [Ruling("missing", "Your CV does not show this qualification.", weight=1)]
    for (course, level), fit in zip(courses, fits, strict=True):
        cited, in_subject = (course.id,), fit >= (_RELATED if _FAMILY.search(text) else _SAME)
        # A degree is no apprenticeship.
        if level < needed or (needed == TRADE < level and not subject.words and "中专" not in text):
            if in_subject and level > 2:
                rulings.append(Ruling("partial", "Your qualification is not at the level asked for.", cited))
        elif not in_subject:
            reason = "You have a qualification at this level, but it may not be in this subject."
            rulings.append(Ruling("partial", reason, cited, unsure=fit > 0.3, weight=1 + fit))
        elif course.qualifier:
            rulings.append(held_back(course.qualifier, course.id))
        elif re.search("2[:.]1", text) and not re.search(r"(?i)2[:.]1|upper second|first|1st", course.text):
            rulings.append(Ruling("partial", "Your CV does not show the grade asked for.", cited, weight=3))
        else:
            rulings.append(Ruling("met", "Your education meets this.", cited, certain=fit > 0.85, weight=fit))
    found_best = best(rulings)
    if found_best.verdict != "met" and text != ask.requirement.text:
        return replace(found_best, reason=f"{found_best.reason} Your experience may count instead.", unsure=True)
    return found_best


def _courses(cv: Cv) -> Iterator[tuple[Passage, int]]:
    """Each qualification, as the words of its subject, with its level."""
    titles = {entry.id: entry.title for entry in cv.entries}
    for line in cv.lines:
        if line.kind in ("heading", "name", "contact") or line.section in ("projects", "interests"):
            continue
        pieces = re.split(r"[;；]", line.text)
        for piece in pieces:
            levels = levels_in(piece)[0]
            if line.section == "experience" and line.kind == "entry":
                levels = [TRADE] if re.search(r"(?i)\bapprentice|auszubildende|ausbildung", piece) else []
            elif line.section == "experience":
                continue
            elif line.section == "education" and re.search(r"IHK|HWK|(?i:kauf(?:mann|frau)|geselle|staatlich)", piece):
                levels = levels or [TRADE]
            if not levels:
                continue
            head = cv.entry_title(line.entry) if line.kind == "entry" else ""
            whole = head if len(pieces) == 1 and len(levels_in(head)[0]) == len(levels) else piece
            held = find_qualifier(whole, cv.language)
            going_on = any(period.ongoing or period.end > date.today() for period in date_ranges(whole))
            named = titles.get(line.entry or "", "") if whole is head else ""
            rest = levels_in(
                named if levels_in(named)[0] and levels_in(named)[1].strip(" :,.") else _SCHOOL.sub(" ", whole)
            )[1]
            text = " ".join(re.sub(r"[\d:–,()]+|\b(?:City|State|GPA)\b", " ", rest).split()[:12]) or piece
            text += " 2:1" * bool(re.search(r"(?i)2[:.]1|upper second|first|1st", whole))
            unfinished = going_on or (held and held[0] == "learning")
            course = Passage(line.id, text, cv.language, "education", qualifier="learning" if unfinished else None)
            yield course, max(levels)
