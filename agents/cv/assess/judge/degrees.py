"""Degrees and other schooling: the level, the subject, and whether it was finished."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import takewhile

from ...lang.dates import date_ranges, has_date
from ...lang.vocabulary import are_siblings, implies
from .demand import Demand, Option, take_apart
from .levels import years_in
from .matching import Grade, match
from .passages import Evidence, Passage
from .qualifiers import find_qualifier
from .question import Question
from .ruling import Ruling, best, held_back

_TRADE = 3  # an apprenticeship
_MASTER = r"(?<!scrum )master"
# Level, its names in any case, its letters as written, and its Chinese names. Highest first: a match is taken out
# before the next is tried, so that "master's degree" is not also a "degree".
_NAMES = (
    (7, r"ph\.? ?d|d\.?phil|doctora(?:te|l)(?: degree)?|doctor of|dr\. (?:rer|med|phil|-ing)",
        r"Promotion(?= in| zum)|EdD|PharmD", "博士(?:研究生)?"),
    (6, rf"{_MASTER}['’]?s(?: degree)?|{_MASTER} (?:degree|of \w+(?= in)|of|in|der)|master(?:studium|abschluss)|"
        r"(?:post-?graduate|(?<!under)graduate|advanced) degree|m\.?sc|m\.?eng|m\.?phil|ll\.?m|magister|"
        r"staatsexamen|(?<!-)diplom(?:-\w+)?|dipl\.-?\w*|juris doctor",
        r"M\.A\.?|MA(?=,? +[A-Za-z(])|M\.S\.?|MS(?= in|,)|MBA|MSN|MPH|MSW|MEd|MRes|MPharm|MChem|MFA(?= in)|JD",
        "硕士(?:研究生)?|研究生"),
    (5, r"(?:bachelor(?:['’]?s)?|baccalaureate(?= degree))(?: degree| of \w+(?= in)|studium|abschluss)?|"
        r"b\.?sc|b\.?eng|ll\.?b|b\.?tech|b\.?com",
        r"B\.?A\.?|B\.?S\.?(?! ?\d)|BSN|BEd|BBA|BFA|BN|BMus|BArch|MBBS|MBChB", "本科|学士"),
    (4, r"associate(?:['’]?s)? (?:degree|of \w+)|foundation degree|higher national \w+",
        r"HN[CD]|ADN|AAS|FdA|FdSc", "大专|专科(?!护|医)"),
    (5, r"(?<!high )(?<!\d )(?:(?:university|college|undergraduate|honours|first|(?:4|four)[- ]year) )*"
        r"degree(?![s ]*of\b)(?:[- ](?:level|educated|qualified))?|university education|"
        r"(?:fach)?(?:hochschul)?studium|(?:fach)?hochschulabschluss", "BHons", "大学学历"),
    (_TRADE, r"apprenticeship|time[- ]served|apprentice[- ]trained|(?:berufs)?ausbildung|berufsabschluss|lehre|"
        r"gesellenbrief|gelernter?|umschulung", "EFZ", "中专|技校"),
    (2, r"(?:fach)?abitur|(?:fach)?hochschulreife|matura", r"A[- ][Ll]evels?(?! \d\b)|Highers", "高中"),
    (1, r"high school(?: diploma| graduate| education)?|secondary (?:school )?education|mittlere reife|"
        r"(?:real|haupt)?schulabschluss", r"GED|GCSEs?", "初中"),
)  # fmt: skip
_LEVELS = [
    (level, re.compile(rf"(?<![A-Za-zäöü])(?:(?i:{words})|{letters})(?![A-Za-zäöü])|{chinese}"))
    for level, words, letters, chinese in _NAMES
]
_PLACE = re.compile(
    r"(?:University|School|College|Institute) of [^,;(]*|(?:[A-Z][\w&'-]* )+(?<!High )(?:University|College|"
    r"School)\b(?: of [^,;(]*)?|"
    r"(?:Universität|Hochschule) [^,;(]*|[\u3400-\u9fff]+(?:大学|学院)"
)
_SPARE = re.compile(
    r"(?i)\b(?:educat\w+|minimum|accredited|subjects?|majors?|completed?|time[- ]served|grades? \w(?:/\w)?|hons|"
    r"honours|"
    r"qualifications?|diplomas?|fachrichtung|schwerpunkt|abschluss)\b|\b2[:.][12]\b|学历|学位|全日制|统招|毕业|专业"
)
_SUBJECTS = {
    "business administration": r"[MB]BA",
    "engineering": r"Eng|-Ing",
    "law": r"LL|JD|Juris|Laws",
    "nursing": r"[BM]S?N|ADN|Nursing",
    "education": r"[BM]Ed|EdD",
    "social work": "MSW",
    "pharmacy": "Pharm",
    "chemistry": "Chem",
    "music": "Mus",
}
_FAMILIES = ("computing", "business subjects", "science", "engineering", "healthcare", "social sciences")
_RELATED = {
    "quantitative": "mathematics, statistics, economics, physics, engineering or computer science",
    "numerate": "mathematics, statistics, economics, physics, engineering, accounting or computer science",
    "stem": "mathematics, statistics, science, engineering or computer science",
    "technical": "engineering, computer science or information technology",
    "scientific": "science",
    "creative": "design, art, illustration, graphics, photography, film or media",
}


def levels_in(text: str) -> tuple[list[int], str]:
    """The levels of schooling that a text names, and the rest of it."""
    found = []
    for level, pattern in _LEVELS:
        text, count = pattern.subn(_subject_in_title, text)
        found += [level] * count
    return found, text


def _subject_in_title(title: re.Match[str]) -> str:
    return next((f" {subject} " for subject, pattern in _SUBJECTS.items() if re.search(pattern, title[0])), " ")


def judge_degree(question: Question, evidence: Evidence) -> Ruling | None:
    text = _without_routes_by_experience(question.requirement.text)
    levels, rest = levels_in(text)
    is_major = bool(re.search(r"专业(?:毕业|背景|优先)?$", text))
    practised = re.search(r"(?i)\b(?:teach\w*|experience (?:of|in|with)|erfahrung (?:in|mit))\b|经验|教学", text)
    if not (levels or is_major) or (practised and not re.search(r"(?i)degree|studium|abgeschlossen|学历", text)):
        return None
    needed = min(levels, default=4)
    rest = re.sub(
        r"(?i)\b(?:" + "|".join(_RELATED) + r")\b", lambda word: _RELATED[word[0].lower()], _SPARE.sub(" ", rest)
    )
    rest = re.sub("计算机(?!科学)", "计算机科学", rest)
    subject = take_apart(rest.strip(), question.language, evidence.fields)
    if re.search(r"(?i)\b(?:an?|any) (?:[\w-]+ ){1,2}(?:subject|discipline|field)\b|-related\b|相关专业|类专业", text):
        subject = replace(subject, is_open=True, is_plain=False)  # a family of subjects
    rulings = [_judge_course(question, needed, subject, course, level) for course, level in _courses(evidence)]
    found = best(rulings)
    if found.verdict == "missing":
        return Ruling("missing", "Your CV does not show this qualification.")
    return found


def _without_routes_by_experience(text: str) -> str:
    """Of "a degree, or an HND with three years' experience", the first is what a course alone can meet."""
    first, *others = re.split(r"(?i),? (?:or|oder) ", text)
    if not levels_in(first)[0] or years_in(first):
        return text
    return " or ".join([first, *takewhile(lambda route: not years_in(route), others)])


def _judge_course(question: Question, needed: int, subject: Demand, course: Passage, level: int) -> Ruling:
    text, cited = question.requirement.text, (course.id,)
    grades = [max(_subject_grade(option, course, subject) for option in need) for need in _options(subject)]
    in_subject = all(grades)
    # A degree is no apprenticeship, and proves no single school subject.
    high_enough = level >= needed and (needed != _TRADE or level == _TRADE or bool(grades) or "中专" in text)
    if course.qualifier == "negated" or not (high_enough or (in_subject and level > 2)):
        return Ruling("missing", "")
    if not high_enough:
        return Ruling("partial", "Your qualification is below the level asked for.", cited)
    if not in_subject:
        return Ruling("partial", "You have a qualification at this level, but not in this subject.", cited, weight=1)
    if course.qualifier == "learning":
        return held_back("learning", course.id)
    if re.search(r"(?i)2[:.]1|upper second", text) and not re.search(r"(?i)2[:.]1|upper second|first|1st", course.text):
        return Ruling("partial", "You have the degree, but your CV does not show the grade asked for.", cited, weight=2)
    exact = subject.is_plain and level == needed and all(grade >= Grade.KIND for grade in grades)
    return Ruling("met", "Your education meets this.", cited, certain=exact)


def _options(subject: Demand) -> list[list[Option]]:
    """In a list of subjects any one will do, unless "and" joins them."""
    needs = [list(need) for need in subject.needs]
    return [[option for need in needs for option in need]] if subject.is_open and needs else needs


def _subject_grade(option: Option, course: Passage, subject: Demand) -> Grade:
    found = match(option, course)
    if found.grade or not subject.is_open:
        return found.grade
    wanted = [part.concept for part in option.parts if part.concept]
    related = found.share >= 0.5 or any(are_siblings(one, term.concept) for one in wanted for term in course.terms)
    related |= any(
        implies(one, family) and implies(t.concept, family)
        for family in _FAMILIES
        for one in wanted
        for t in course.terms
    )
    return Grade.SIGN if related else Grade.NONE


def _courses(evidence: Evidence) -> Iterator[tuple[Passage, int]]:
    lines = {line.id: line for line in evidence.cv.lines}
    for passage in evidence.passages:
        apprenticed = passage.is_title and re.search(r"(?i)\bapprentice\b|auszubildende", passage.text)
        levels, _ = levels_in(passage.text)
        if passage.language == "de" and passage.section == "education" and not levels:
            levels = (
                [_TRADE]
                if re.search(r"(?i)IHK|HWK|kauf(?:mann|frau)|fachkraft|geselle|examen|staatlich", passage.text)
                else []
            )
        if not (levels or apprenticed) or (
            passage.section in ("experience", "projects", "header") and not passage.is_title
        ):
            continue
        line = lines.get(passage.id)
        own = whole = line.text if line else passage.text
        if (
            sum(bool(levels_in(piece)[0]) for piece in re.split(r"[;；,，]", whole)) > 1
            and len(set(levels_in(whole)[0])) > 1
        ):
            own = whole = passage.text
        elif passage.is_title and passage.job and len(levels_in(passage.job.text)[0]) <= len(levels_in(whole)[0]):
            whole = passage.job.text
        if passage.section == "experience" and max(levels, default=_TRADE) != _TRADE:
            continue
        unfinished = any(period.ongoing or period.end > date.today() for period in date_ranges(whole))
        found = find_qualifier(own if has_date(own) else whole, passage.language)
        qualifier = "learning" if unfinished or (found and found[0] == "learning") else passage.qualifier
        yield (
            replace(passage, text=levels_in(_PLACE.sub(" ", whole))[1], job=None, qualifier=qualifier),
            max(levels, default=_TRADE),
        )
