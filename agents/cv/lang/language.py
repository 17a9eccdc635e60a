"""Which language a CV or an advert is written in."""

import re
from collections import Counter

# CVs have few full sentences, so the usual words of their headings count along with the small words.
_COMMON = {
    "en": "the and of to for with on at by from is are you we our your will have as that experience skills education "
    "work team years in a an required must knowledge",
    "de": "und der die das den dem des von mit für bei zur zum im ein eine einer einem sie wir ist sind auf aus oder "
    "als bis sowie ihre du in an berufserfahrung ausbildung kenntnisse erfahrung heute deutsch englisch gmbh jahre",
    "fr": "le la les des du de et en pour avec dans une un au aux sur vous nous est expérience compétences formation",
    "es": "el la los las del de y en para con una un por que se experiencia habilidades formación años",
    "it": "il la le gli di del della dei delle e per con una un che nel esperienza competenze istruzione in",
    "pt": "o os do da dos das de e em para com uma um que na experiência formação anos",
    "nl": "de het een en van voor met bij op je wij zijn naar werkervaring opleiding vaardigheden in",
    "sv": "och att av för med på som är ett en till vi erfarenhet utbildning",
    "pl": "w z na do oraz dla się jest od doświadczenie wykształcenie umiejętności",
    "tr": "ve bir ile için bu olarak deneyim eğitim",
}
_WORDS = {code: frozenset(words.split()) for code, words in _COMMON.items()}
_SCRIPTS = {"ja": "ぁ-ヿ", "ko": "가-힣", "zh": "一-鿿", "ru": "Ѐ-ӿ", "ar": "؀-ۿ", "el": "Ͱ-Ͽ", "he": "א-ת"}


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or "other". Latin text that gives no clue, such as a list of tools, counts as English."""
    sample = re.sub(r"\S*(?:@|://)\S*", " ", " ".join(word[:200] for word in text[:20_000].lower().split()))
    latin = re.findall(r"[a-zß-ɏ]+", sample)
    letters = {code: len(re.findall(f"[{span}]", sample)) for code, span in _SCRIPTS.items()}
    if letters["ja"] * 10 > letters["zh"]:
        letters["ja"] += letters.pop("zh")
    script = max(letters, key=letters.__getitem__)
    if letters[script] > len(latin) * (1 if script in ("zh", "ja", "ko") else 5):
        return script
    if sum(map(str.isalpha, sample)) - letters[script] > 2 * sum(map(len, latin)):
        return "other"
    counts = Counter(latin)
    scores = {code: sum(counts[word] for word in words) for code, words in _WORDS.items()}
    scores["de"] += sum(bool(re.search(r"ß|...(?:ung|ungen|keit|kenntnisse|schein|schaft)$", word)) for word in latin)
    scores["en"] += sum(len(word) > 5 and word.endswith(("ed", "ing")) for word in latin)
    best = max(scores, key=scores.__getitem__)
    if len(latin) > 40 and scores[best] < len(latin) * 0.04 and sum(not w.isascii() for w in latin) > len(latin) / 10:
        return "other"
    return best if scores[best] >= (1 if best == "de" else 2) else "en"
