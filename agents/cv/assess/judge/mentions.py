"""The parts of a line that name a kind of work without saying that the person did it."""

import re

_UNDERGONE = (
    r"\b(?:passed|underwent|cleared|received|attended|completed|was given|went through) "
    r"(?:(?!and )[\w-]+ ){0,4}?(?:(?<=security )check|(?<=background )check|vetting|clearance|training|course|"
    r"coaching|induction|briefing)s?\b(?! (?:needs|records?|plans?|materials?))(?: (?:in|on) (?:(?!and )[\w-]+ ?)+)?",
    r"\b\w*(?:schulung|seminar|kurs|fortbildung|unterweisung)\w* (?:(?!und )[\w-]+ ){0,5}"
    r"(?:besucht|absolviert|erhalten|teilgenommen)",
    r"\b(?:besuchte?|absolvierte|erhielt) (?:(?!und )[\w-]+ ){0,3}\w*(?:schulung|seminar|kurs|fortbildung)[^,]*",
    r"(?:参加|接受)(?:(?![并及和])\w){0,12}?(?:培训|考核|课程|讲座|体检)",
)
_LEFT_TO_OTHERS = (
    r"(?<=^worked )alongside (?:[\w-]+ ){1,3}during .*",
    r"^asked (?:[\w-]+ ){1,4}to (?:(?!and )[\w-]+ ?)+",
    r"^(?:read|received) (?:(?!and )[\w-]+ ){0,3}(?:report|newsletter|minutes)s?\b(?: from (?:(?!and )[\w-]+ ?)+)?",
    r"(?:使用|阅读|查看|收到)\w{1,6}部门?(?:提供)?的\w+",
    r"(?:按照|根据)\w{0,6}?计划",
)
_ONLY_A_DESTINATION = (
    r"^(?:passed|forwarded) (?:(?!and )[\w-]+ ){1,4}to (?:(?!and )[\w-]+ ?)+",
    r"^(?:took|drove) (?:[\w-]+ ){1,3}to (?:[\w-]+ ){1,3}for .*",
    r"\b(?:an|in|für|aus|zu[rm]?) (?:d(?:ie|as|e[mnr]) )?\w+ (?=gebracht|geholt|geschickt|verteilt|übergeben)",
    r"[向给]\w{1,5}?(?:部门?(?=提交|申请|索取|咨询)|打电话)",
)
_MENTION = re.compile("|".join((*_UNDERGONE, *_LEFT_TO_OTHERS, *_ONLY_A_DESTINATION)), re.IGNORECASE)


def without_mentions(text: str) -> str:
    return _MENTION.sub(" ", text)
