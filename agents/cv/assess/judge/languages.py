"""Spoken languages and their levels."""

import re
from collections.abc import Iterator

from ...lang.words import is_stop_word
from .passages import Evidence, Passage
from .question import Question
from .ruling import NOTHING, Ruling, best, held_back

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
_WRITTEN_IN = {"en": "English", "de": "German", "zh": "Chinese", "fr": "French", "es": "Spanish", "it": "Italian"}
_CEFR = ("a1", "a2", "b1", "b2", "c1", "c2")
_BASIC, _WORKING, _FLUENT, _NATIVE = 2, 4, 5, 7
_LEVELS = [
    (level, re.compile(pattern, re.IGNORECASE))
    for level, pattern in (
        (
            _FLUENT,
            r"near[- ]native|native[- ]level|full professional|专业?八级|专八|tem-?8|\bn1\b|(?:ielts|雅思)\D{0,3}[7-9]",
        ),
        (_WORKING, r"upper[- ]intermediate|六级|cet[- ]?6|专业?四级|专四|\bn2\b|(?:ielts|雅思)\D{0,3}6"),
        (3, r"intermediate|conversational|limited working|mittelstufe|四级|cet[- ]?4|\bn3\b|日常|一般"),
        (
            _BASIC,
            r"basic|beginner|elementary|\bsome\b|a little|a few|phrases|holiday|tourist|survival|rusty|notions|limited|"
            r"school|gcse|learning|grundk\w+|grundlagen|schulk\w+|anfänger|etwas|基础|入门|简单|初级|略懂",
        ),
        (_NATIVE, r"native|mother tongue|first language|bilingual|muttersprach\w+|母语"),
        (
            _FLUENT,
            r"fluen\w+|advanced|excellent|proficient|verhandlungssicher\w*|fließend\w*|sehr gut\w*|perfekt\w*|流利|"
            r"精通",
        ),
        (_WORKING, r"good|strong|professional(?:ly)?|business|working|confident|\bgut\w*|sicher\w*|熟练|良好|工作语言"),
    )
]
_ABOUT_LANGUAGE = re.compile(
    r"(?i)[abc][12]|speak\w*|spoken|written|writ\w+|read\w*|verbal\w*|oral\w*|communicat\w+|languages?|skills?|level|"
    r"command|effective\w*|converse|understand\w*|both|competen\w+|grasp|"
    r"proficiency|ability|able|knowledge|standard|least|minimum|higher|above|equivalent|cefr|must|very|high|clear\w*|"
    r"essential|required|desirable|preferred|advantage|plus|ideally|second|wort|schrift|\w*kenntnisse|niveau|"
    r"mindestens|"
    r"sprache|sprechen|sprichst|beherrsch\w+|vorteil|wünschenswert|\d+|"
    r"通过|大学|以上|听说读写|听|说|读|写|口语|书面|能力|水平|沟通|交流|具备|具有|能够?|可|作为|使用|证书|优先|者|"
    r"[及或的和分]"
)
_ANY_LANGUAGE = re.compile(
    r"(?i)(?:speak(?:ing)? )?(?:an? |eine )?(?:foreign|second|additional|other|another|weitere) (?:fremd)?"
    r"(?:languages?|sprachen?)|fremdsprachen?(?:kenntnisse)?|第二外语|外语"
)


def judge_language(question: Question, evidence: Evidence) -> Ruling | None:
    text = question.requirement.text
    wanted = list(dict.fromkeys(_LANGUAGE[name.lower()] for name in _MENTION.findall(text)))
    if not wanted and _ANY_LANGUAGE.fullmatch(question.phrase):
        return _judge_any(evidence)
    if not wanted or not _is_only_about_language(text, question.language):
        return None
    levels = dict(_levels(text))
    rulings = [_judge_one(name, min(levels.get(name) or _level(text) or _WORKING, 6), evidence) for name in wanted]
    if len(wanted) > 1 and re.search(r"(?i)\b(?:or|oder)\b|或|/", text):
        found = best(rulings)
        return Ruling(found.verdict, found.reason, found.evidence)
    weakest = min(rulings, key=lambda ruling: ruling.rank)
    return (
        weakest
        if weakest.verdict != "missing" or best(rulings).verdict == "missing"
        else Ruling("partial", weakest.reason, best(rulings).evidence)
    )


def speaks_below(question: Question, answer: str) -> bool:
    """Whether an answer gives a lower level than a language requirement asks for."""
    text = question.requirement.text
    stated = _level(answer)
    return bool(_MENTION.search(text) and stated and stated < min(_level(text) or _WORKING, 6))


def _is_only_about_language(text: str, language: str) -> bool:
    """ "Fluent French" is; "French cuisine" and "A degree in English" are not."""
    rest = _MENTION.sub(" ", text)
    for _, pattern in _LEVELS:
        rest = pattern.sub(" ", rest)
    words = (word for word in re.findall(r"\w+", rest) if not is_stop_word(word, language))
    return all(_ABOUT_LANGUAGE.fullmatch(w) or (not w.isascii() and not _ABOUT_LANGUAGE.sub("", w)) for w in words)


def _judge_any(evidence: Evidence) -> Ruling:
    others = dict.fromkeys(name for _, name, _ in _spoken(evidence) if name != _WRITTEN_IN.get(evidence.cv.language))
    found = best([_judge_one(name, _WORKING, evidence) for name in others])
    return Ruling(found.verdict, found.reason, found.evidence)


def _judge_one(name: str, needed: int, evidence: Evidence) -> Ruling:
    stated = [(passage, level) for passage, spoken, level in _spoken(evidence) if spoken == name]
    rulings = []
    for passage, level in stated:
        if passage.qualifier == "negated":
            rulings.append(held_back("negated", passage.id))
        elif level is None and needed > _BASIC and _has_a_remark(name, passage.text):
            rulings.append(Ruling("partial", f"Your {name} may be below the level asked for.", (passage.id,)))
        elif level is None:
            rulings.append(
                Ruling("met" if needed <= _FLUENT else "partial", f"You list {name}, but give no level.", (passage.id,))
            )
        elif level >= needed:
            rulings.append(Ruling("met", f"Your {name} is at the level asked for.", (passage.id,), certain=True))
        else:
            rulings.append(Ruling("partial", f"Your {name} is below the level asked for.", (passage.id,)))
    if any(level for _, level in stated):
        rulings = [ruling for ruling, (_, level) in zip(rulings, stated, strict=True) if level]
    if not stated and _WRITTEN_IN.get(evidence.cv.language) == name and evidence.passages:
        longest = max(evidence.passages, key=lambda passage: (not passage.is_fact, len(passage.text)))
        reason = f"Your CV is written in {name}, though it does not state your level."
        return Ruling("met" if needed <= _FLUENT else "partial", reason, (longest.id,))
    return best(rulings) if rulings else Ruling(NOTHING.verdict, f"Your CV does not mention {name}.")


def _has_a_remark(name: str, text: str) -> bool:
    """People who bracket a level in their own words are rarely saying that they are fluent."""
    named = (found for found in _MENTION.finditer(text) if _LANGUAGE[found[1].lower()] == name)
    return any(text[found.end() :].lstrip().startswith(("(", "（")) for found in named)


def _spoken(evidence: Evidence) -> Iterator[tuple[Passage, str, int | None]]:
    by_line = {line.id: dict(_levels(line.text)) for line in evidence.cv.lines if _MENTION.search(line.text)}
    for passage in evidence.passages:
        if not _MENTION.search(passage.text):
            continue
        speaks = re.search(
            r"(?i)speak|spoke|fluen|native|language|bilingual|sprach|spreche|fließend|流利|[四六八]级", passage.text
        )
        if (
            speaks
            or passage.section == "languages"
            or _is_only_about_language(passage.text.split(":")[-1], passage.language)
        ):
            for name, level in _levels(passage.text):
                yield passage, name, level or by_line.get(passage.id, {}).get(name)


def _levels(text: str) -> Iterator[tuple[str, int | None]]:
    """Each language with its level: "fluent in A, B and C" shares one, and so does "A and B (fluent)"."""
    for sentence in re.split(r"[;；。|]|\.\s", text):
        pieces = re.split(r"(?i)(?:[,，、]|\b(?:and|und|with|sowie)\b)(?![^(（]{0,120}[)）])", sentence)
        carried = None
        for index, piece in enumerate(pieces):
            mentions = list(_MENTION.finditer(piece))
            if not mentions:
                continue
            following = pieces[index + 1] if index + 1 < len(pieces) else ""
            trailing = None if _MENTION.search(following) else _level(following)
            leads = _level(piece[: mentions[0].start()])
            for mention, after in zip(mentions, [*mentions[1:], None], strict=True):
                own = _level(piece[mention.start() : after.start() if after else None]) if not leads else None
                yield _LANGUAGE[mention[1].lower()], own or _level(piece) or trailing or carried
            carried = leads or (None if _level(piece) else carried)


def _level(text: str) -> int | None:
    if code := re.search(r"(?i)(?<![a-z])[abc][12](?!\d)", text):
        return _CEFR.index(code[0].lower()) + 1
    return next((level for level, pattern in _LEVELS if pattern.search(text)), None)
