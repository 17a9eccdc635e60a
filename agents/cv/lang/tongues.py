"""Spoken languages, and their levels on one scale."""

import re
from collections.abc import Iterator

from .subjects import subject_of

_NAMES = """
English englisch 英语 英文 cet ielts toefl 雅思 托福, German deutsch 德语, French französisch 法语, Spanish spanisch
西班牙语, Italian italienisch 意大利语, Portuguese portugiesisch 葡萄牙语, Dutch niederländisch 荷兰语, Polish
polnisch 波兰语, Russian russisch 俄语, Turkish türkisch 土耳其语, Arabic arabisch 阿拉伯语, Japanese japanisch 日语
jlpt, Korean koreanisch 韩语, Chinese mandarin chinesisch 中文 汉语 普通话 hsk, Cantonese kantonesisch 粤语, Swedish
schwedisch 瑞典语, Danish dänisch, Norwegian norwegisch, Finnish finnisch, Greek griechisch, Czech tschechisch,
Slovak slowakisch, Hungarian ungarisch, Romanian rumänisch, Bulgarian bulgarisch, Croatian kroatisch, Serbian
serbisch, Ukrainian ukrainisch, Lithuanian litauisch, Hindi 印地语, Urdu, Punjabi, Bengali, Gujarati, Tamil, Persian
farsi persisch, Hebrew hebräisch, Vietnamese vietnamesisch 越南语, Thai 泰语, Indonesian indonesisch, Malay, Tagalog
filipino, Swahili, Somali, Yoruba, Welsh, Irish, Catalan, Afrikaans
"""
_LANGUAGE = {name.lower(): row.split()[0] for row in _NAMES.split(",") for name in row.split()}
_MENTION = re.compile(rf"(?i)(?<![a-zäöü])({'|'.join(_LANGUAGE)})(?:e[mnrs]?|kenntnisse\w*)?(?![a-zäöü])")
WRITTEN_IN = {"en": "English", "de": "German", "zh": "Chinese", "fr": "French", "es": "Spanish", "it": "Italian"}
_CEFR = ("a1", "a2", "b1", "b2", "c1", "c2")
BASIC, WORKING, FLUENT, NATIVE = 2, 4, 5, 7
_LEVELS = [
    (level, re.compile(pattern, re.IGNORECASE))
    for level, pattern in (
        (
            FLUENT,
            r"near[- ]native|native[- ]level|full professional|专业?八级|专八|tem-?8|\bn1\b|(?:ielts|雅思)\D{0,3}[7-9]",
        ),
        (WORKING, r"upper[- ]intermediate|六级|cet[- ]?6|专业?四级|专四|\bn2\b|(?:ielts|雅思)\D{0,3}6"),
        (3, r"intermediate|conversational|limited working|mittelstufe|四级|cet[- ]?4|\bn3\b|日常|一般"),
        (
            BASIC,
            r"basic|beginner|elementary|\bsome\b|a little|a few|phrases|holiday|tourist|survival|rusty|notions|limited|"
            r"school|gcse|learning|grundk\w+|grundlagen|schulk\w+|anfänger|etwas|基础|入门|简单|初级|略懂",
        ),
        (NATIVE, r"native|mother tongue|first language|bilingual|muttersprach\w+|母语"),
        (
            FLUENT,
            r"fluen\w+|advanced|excellent|proficient|verhandlungssicher\w*|fließend\w*|sehr gut\w*|perfekt\w*|流利|"
            r"精通",
        ),
        (WORKING, r"good|strong|professional(?:ly)?|business|working|confident|\bgut\w*|sicher\w*|熟练|良好|工作语言"),
    )
]
_ABOUT_LANGUAGE = re.compile(
    r"(?i)[abc][12]|\d+|speak\w*|spoken|writ\w+|read\w*|verbal\w*|oral\w*|communicat\w+|languages?|converse|cefr|"
    r"higher|above|clear\w*|second|preference|wort|schrift|niveau|sprache|sprech\w+|"
    r"通过|大学|[听说读写]|口语|书面|水平|沟通|交流|作为|使用|证书|[可分]"
)


def languages_in(text: str) -> list[str]:
    return list(dict.fromkeys(_LANGUAGE[name.lower()] for name in _MENTION.findall(text)))


def is_about_language(text: str, language: str) -> bool:
    """ "Fluent French" is; "French cuisine" and "A degree in English" are not."""
    rest = _MENTION.sub(" ", text)
    if rest == text:
        return False
    for _, pattern in _LEVELS:
        rest = pattern.sub(" ", rest)
    rest = " ".join(word for word in re.findall(r"\w+", rest) if not _ABOUT_LANGUAGE.fullmatch(word))
    return not subject_of(_ABOUT_LANGUAGE.sub("", rest) if language == "zh" else rest, language).words


def spoken_levels(text: str) -> Iterator[tuple[str, int | None]]:
    """Each language with its level: "fluent in A, B and C" shares one, and so does "A and B (fluent)"."""
    for sentence in re.split(r"[;；。|]|\.\s", text):
        pieces = re.split(r"(?i)(?:[,，、]|\b(?:and|und|with|sowie)\b)(?![^(（]{0,120}[)）])", sentence)
        carried = None
        for index, piece in enumerate(pieces):
            mentions = list(_MENTION.finditer(piece))
            if not mentions:
                continue
            following = pieces[index + 1] if index + 1 < len(pieces) else ""
            trailing = None if _MENTION.search(following) else spoken_level(following)
            leads = spoken_level(piece[: mentions[0].start()])
            for mention, after in zip(mentions, [*mentions[1:], None], strict=True):
                own = spoken_level(piece[mention.start() : after.start() if after else None]) if not leads else None
                yield _LANGUAGE[mention[1].lower()], own or spoken_level(piece) or trailing or carried
            carried = leads or (None if spoken_level(piece) else carried)


def spoken_level(text: str) -> int | None:
    if code := re.search(r"(?i)(?<![a-z])[abc][12](?!\d)", text):
        return _CEFR.index(code[0].lower()) + 1
    return next((level for level, pattern in _LEVELS if pattern.search(text)), None)
