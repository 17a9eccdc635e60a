"""Degrees and other schooling, as different countries name them, on one scale."""

import re

TRADE = 3  # an apprenticeship
_MASTER = r"(?<!scrum )master"
# Level, its names in any case, its letters as written, and its Chinese names. Highest first: a match is taken out
# before the next is tried, so that "master's degree" is not also a "degree".
_NAMES = (
    (7, r"ph\.? ?d|d\.?phil|doctora(?:te|l)(?: degree)?|doctor of|dr\. (?:rer|med|phil|-ing)",
        r"Promotion(?= in| zum)|EdD|PharmD", "博士(?:研究生)?"),
    (6, rf"{_MASTER}['’]?s(?: degree)?|{_MASTER} (?:degree|of \w+(?= in)|of|in|der)|master(?:studium|abschluss)|"
        r"mastère|maîtrise|máster|maestría|mestrado|laurea magistrale|magíster|bac ?\+ ?5|"
        r"(?:post-?graduate|(?<!under)graduate|advanced) degree|m\.?sc|m\.?eng|m\.?phil|ll\.?m|magister|"
        r"staatsexamen|(?<!-)diplom(?:-\w+)?|dipl\.-?\w*|juris doctor",
        r"M\.?Tech|M\.?Com|MCA|PGD[A-Z]{1,2}|M\.B\.A\.?|M\.F\.A|M\.A\.?|MA(?=,? +[A-Za-z(])|M\.S\.?|MS(?= in|,)|"
        r"MBA|MSN|MPH|MSW|MEd|MRes|MPharm|MChem|MFA(?= in)|JD",
        "硕士(?:研究生)?|研究生"),
    (5, r"(?:bachelor(?:['’]?s)?|baccalaureate(?= degree))(?: degree| of \w+(?= in)|studium|abschluss)?|"
        r"b\.?sc|b\.?eng|ll\.?b|b\.?tech|b\.?com|licenciatura|licenciad[oa]|bacharel\w*|laurea|"
        r"licence (?:en|de|professionnelle)|grado en|licencjat|bac ?\+ ?[34]",
        r"B\.?A\.?|B\.?S\.?(?! ?\d)|BS(?:N|W|E|[EM]E|BA|CS)|BEd|B\.?B\.?[AM]|B\.?F\.?A|BN|BMus|BArch|MBBS|MBChB|BCA|"
        r"B\.E\.?|BE(?= in|,| \()", "本科|学士"),
    (4, r"(?:associate(?:['’]?s)?|AAS?|(?:2|two)[- ]year(?: \w+)?) (?:degree|of(?: applied)? \w+|in)|"
        r"associate['’]?s(?= or| *:)|foundation degree|higher national \w+|bac ?\+ ?2",
        r"HN[CD]|ADN|AAS|BTS|DUT|FdA|FdSc", "大专|专科(?!护|医)"),
    (5, r"(?<!high )(?<!\d )(?:(?:university|college|undergraduate|honours|first|(?:4|four)[- ]year) )*"
        r"degree(?![s ]*of\b)(?:[- ](?:level|educated|qualified))?|university education|"
        r"(?:fach)?(?:hochschul)?studium|(?:fach)?hochschulabschluss", "BHons", "大学学历"),
    (TRADE, r"apprenticeship|time[- ]served|apprentice[- ]trained|(?:berufs)?ausbildung|berufsabschluss|lehre|"
        r"gesellenbrief|gelernter?|umschulung", "EFZ", "中专|技校"),
    (2, r"(?:fach)?abitur|(?:fach)?hochschulreife|matura|baccalauréat|bachillerato",
        r"A[- ][Ll]evels?(?! \d\b)|Highers", "高中"),
    (1, r"(?:(?:4|four)[- ]year )?(?:high school|hs(?= dip))(?: diploma| degree| graduate| education)?|"
        r"secondary (?:school )?education|mittlere reife|"
        r"(?:real|haupt)?schulabschluss", r"GED|GCSEs?", "初中"),
)  # fmt: skip
_LEVELS = [
    (level, re.compile(rf"(?<![A-Za-zäöü])(?:(?i:{words})|{letters})(?![A-Za-zäöü])|{chinese}"))
    for level, words, letters, chinese in _NAMES
]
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


def levels_in(text: str) -> tuple[list[int], str]:
    """The levels of schooling that a text names, and the rest of it."""
    found = []
    for level, pattern in _LEVELS:
        text, count = pattern.subn(_subject_in_title, text)
        found += [level] * count
    return found, text


def _subject_in_title(title: re.Match[str]) -> str:
    return next((f" {subject} " for subject, pattern in _SUBJECTS.items() if re.search(pattern, title[0])), " ")
