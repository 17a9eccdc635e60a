"""What a requirement is about, once the words that only frame a demand are taken away."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .levels import AMOUNT, GRADE, without_years
from .words import HAN, Token, fold, is_chinese, is_stop_word, stem, tokens, word_set

_FRAME = word_set(
    """ability abilities able experience experienced exp knowledge knowledgeable skill skills skilled understanding
    understand understands familiar familiarity proficient proficiency expertise expert background track record history
    exposure awareness competent competence competency capable comfortable confident command mastery aptitude hands
    strong excellent good great solid sound proven demonstrated demonstrable demonstrate demonstrates outstanding
    exceptional superb advanced intermediate basic extensive previous previously prior relevant related recent thorough
    deep depth working work worked practical significant substantial considerable some highly effective effectively
    successful successfully professional valid current active full minimum min least year years level plus bonus
    advantage advantageous asset beneficial helpful desirable desired preferred prefer preferably ideally ideal required
    requires require essential must need needs needed necessary mandatory nice possess possession hold holds use using
    utilize utilizing candidate candidates applicant applicants similar equivalent comparable other various variety
    field fields role roles position area areas environment environments setting settings industry sector more but not
    like especially particularly specifically e g ie common well high general overall progressive uk eu
    erfahrung erfahrungen berufserfahrung kenntnisse kenntnis grundkenntnisse praxis umgang sicherer sichere sicher gute
    guter gutes sehr fundierte mindestens jahre mehrjaehrige erste abgeschlossene abgeschlossenes gueltiger gueltige
    wuenschenswert vorteil idealerweise bereich vergleichbar vergleichbare einschlaegige faehigkeit verfuegen"""
)
_CHINESE_FRAME = re.compile(
    "工作经验|经验|经历|熟练(?:使用|掌握|操作|运用)?|熟悉|掌握|精通|了解|具[备有]|持有|(?<![性功技智产])能够?(?!源)|使用|^有|^会|(?<=[导做责与])过|[及或]?以上|者?优先|相关|良好的?|能力|独立"
)
_GERMAN_FRAME = re.compile(r"(?<=\w{2})-?(?i:s?erfahrung|kenntnisse)\b")
_PREFERENCE = re.compile(
    r"(?i)[,(–—-]? ?\b(?:preferably|ideally|idealerweise)\b.*|\([^()]*\b(?:preferred|a plus|advantage)\b[^()]*\)"
    r"|,[^,]{1,25} preferred\W*$"
)
_EXAMPLES = r"such as|e\.g\.?|i\.e\.?|for example|like|z\. ?B\.|wie|如|\("
_BETWEEN = re.compile(
    rf"(?i)[,;:/&)，、；（）]|(?<!\w)(?:and|or|und|oder|sowie|including|{_EXAMPLES})(?!\w)|[(和与及或]"
)
_OPEN = re.compile(r"(?i)\b(?:such as|e\.g|like|etc|similar|equivalent|other|vergleichbar\w*|z\. ?B)\b|[如等]")
_ANY_OF = re.compile(r"(?i)\b(?:or|oder|some of)\b|或|\w/\w")
CREDENTIAL = re.compile(
    r"(?i)\b(?:certif(?:icates?|ications?|ied)|licen[cs](?:es?|ed|ure)|(?:qualif|accredit)(?:ied|ed|i?c?ations?)|"
    r"registered|registration|credentials?|diplomas?|membership|chartered|clearance|"
    r"(?:cards?|tickets?|pin|check)(?=\s*(?:$|[.,(]|or\b|and\b)))\b|"
    r"zertifi(?:kat|zierung|ziert)\w*|schein\b|nachweis\b|lizenz|zulassung|approbation|weiterbildung|"
    r"资格证?书?|证书|认证|职称|执照|(?<![保验凭签论单])证(?![券据明件])"
)
EXPERIENCE = re.compile(r"(?i)experience|track record|background|erfahrung|praxis|经验|经历")


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    is_name: bool = False  # of a product, a standard or a body


@dataclass(frozen=True)
class Subject:
    phrase: str  # with its framing words
    text: str
    parts: tuple[str, ...]  # between commas, "and" and "or"
    any_of: bool
    is_open: bool  # "or similar"
    language: str
    words: tuple[Word, ...]


def words_of(text: str, language: str) -> list[Word]:
    """Without the small words. Chinese has no spaces, so it gives each pair of neighbouring characters."""
    found: list[Word] = []
    plain = [token for token in tokens(text) if not is_chinese(token.text)]
    titled = language == "de" or sum(token.text.istitle() for token in plain) > max(2, 0.6 * len(plain))
    for token in plain:
        if not is_stop_word(token.text, language):
            found.append(Word(token.text, stem(token.text, language), _is_name(token, text, titled)))
    for run in re.findall(f"[{HAN}]+", re.sub("[的了和与及或等]", " ", text)):
        found += [Word(run[at : at + 2], run[at : at + 2]) for at in range(max(len(run) - 1, 1))]
    return found


def _is_name(token: Token, text: str, titled: bool) -> bool:
    word = token.text
    if re.search(r".[A-Z]|[A-Za-z][\d+#]", word) and not (text.isupper() and len(text) > 12):
        return True
    opens = not re.search(r"[^\s.:]\s*$", text[max(0, token.start - 3) : token.start])
    return word[0].isupper() and not opens and not titled


@lru_cache(maxsize=2048)
def subject_of(requirement: str, language: str) -> Subject:
    text = _PREFERENCE.sub(lambda found: "" if found.start() > 12 else found[0], requirement[:600])
    text = AMOUNT.sub(" ", GRADE.sub(" ", without_years(text)))
    text = _GERMAN_FRAME.sub("", _CHINESE_FRAME.sub(" ", text))
    words = [word for word in words_of(text, language) if _tells(word.text, language)]
    parts = tuple(dict.fromkeys(filter(None, (_trimmed(part, language) for part in _BETWEEN.split(text)))))
    any_of, is_open = (bool(pattern.search(text)) for pattern in (_ANY_OF, _OPEN))
    return Subject(
        text, _trimmed(text, language), parts, any_of or is_open, is_open, language, tuple(dict.fromkeys(words))
    )


def _tells(word: str, language: str) -> bool:
    return fold(word) not in _FRAME and not is_stop_word(word, language) and not (word.isdigit() and len(word) < 3)


def _trimmed(text: str, language: str) -> str:
    telling = [token for token in tokens(text) if _tells(token.text, language)]
    return " ".join(text[telling[0].start : telling[-1].end].split()) if telling else ""
