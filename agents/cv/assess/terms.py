"""The words of a requirement that a CV can truly, and grammatically, use for itself."""

import re
from functools import lru_cache

from ..advert import starts_with_verb
from ..lang.language import detect_language
from ..lang.vocabulary import find_terms, implies, is_named, names_under
from ..lang.words import content_words, gerund, is_chinese
from ..model import Cv, Support, Wording
from .judge import core_phrase

_MOST_WORDS = 6
_MOST_CHINESE_CHARACTERS = 12
ALTERNATIVES = re.compile(r"\s+(?:and/)?(?:or|oder|bzw\.)\s+|或者?")
# Words that belong to an advert's voice, or open a clause: a phrase with one is no name of a skill.
_NOT_A_NAME = re.compile(
    r"[,;:()?!*，；：（）]|\b(?:you|your|we|our|(?-i:us)|will|must|should|would|can|is|are|be|has|have|that|which|who|when|"
    r"where|this|these|their|such|similar|equivalent|related|relevant|other|etc|required|all|any|ability|experience|"
    r"literate|highest|utmost|proper|best|possible|savvy|minded|oriented|qualified|sie|ihre?|du|deine?|wir|unsere?|ist|sind|zu|"
    r"vergleichbare\w*)\b|公司|相关|等",
    re.IGNORECASE,
)
_LEADS_TO_A_NAME = re.compile(
    r"(?i)\b(?:of|in|with|using|at|on|within|experience|in the|(?:with|using) an?|mit|im|de[rm]|von)\s+$"
)
DOING = re.compile(
    r"(?:ing|ion|(?<!equip)(?<!environ)ment|[ae]nce|sis|ogy|cy|entry|ery|care|control|work|design|research|support"
    r"|service|sales)$"
)
ACTIVITY = re.compile(rf"ing\b|s$|ry$|{DOING.pattern}")
GERMAN_FRAME = "Erfahrung mit "
_NEEDS_ITS_NOUN = re.compile(r"(?:al|ic|ive|ary|sector|industry|cent(?:re|er))$|^\w+-\w+(?<!ing)$")
_HAVING = re.compile(
    r"(?i)^(?:[\w-]+ ){0,3}?(?:knowledge|experience|understanding|background) (?:of|in|with|within) "
    r"|^experience (?=\w+ \w+ing )"
)
_PRAISE = re.compile(
    r"(?:advanced|expert|basic|intermediate|complex|large|high(?![ -](?:voltage|rise))|senior|successful"
    r"|(?!daily|weekly|monthly|family|early|assembly|supply)[a-z]+ly)\b",
    re.IGNORECASE,
)


def advert_phrase(support: Support, cv: Cv) -> str | None:
    """A short name, in the advert's words, for a skill or credential that is met. None if there is no such name."""
    if support.verdict != "met" or support.requirement.kind not in ("skill", "credential"):
        return None
    evidence = " ".join(line.text for line in map(cv.line, support.evidence) if line)
    return _phrase(support, evidence, cv.language)


@lru_cache(maxsize=2_000)
def _phrase(support: Support, evidence: str, language: str) -> str | None:
    text = support.requirement.text
    if is_chinese(text) != (language == "zh") or detect_language(support.requirement.source) not in (language, "other"):
        shared = [term.surface for term in find_terms(text, language) if term.surface in evidence]
        if not _reads_alike(text, evidence, language):
            return shared[0] if shared else None  # nothing is translated
    core = _HAVING.sub("", core_phrase(text, language))
    if re.search(r"\bas an? $", text.partition(core)[0]):
        return None  # a role is for a job's title to show
    whole = _as_activity(core, support, language) or _with_its_noun(core, text, language)
    if whole and not ALTERNATIVES.search(core):
        return whole if is_short(core) else None
    core = re.sub("^(?:进行|使用|从事)", "", core)
    known = [wording.advert_term for wording in support.wordings]
    standalone = [term for term in known if _stands_alone(term, language)]
    if len(options := ALTERNATIVES.split(core)) > 1:
        # Only the alternative that the CV shows may be claimed.
        said = set(content_words(" ".join([evidence, *known]), language))
        parts = [part.strip() for option in options for part in option.split(",")]
        shown = [part for part in parts if (words := set(content_words(part, language))) and words <= said]
        candidates = [*shown, *standalone]
    else:
        candidates = [*([core] if _names_a_skill(core, text, support.requirement.duty, language) else []), *standalone]
    candidates += _shared_terms(core, evidence, language)
    return next((in_running_case(name, text, language) for name in candidates if is_short(name)), None)


def _with_its_noun(core: str, text: str, language: str) -> str | None:
    """Some words are no name alone: "analytical", "public sector", or a German plural in the dative."""
    if f"{core} skills" in text and " " not in core and not is_product(core):
        return f"{core.lower()} skills"
    bare = text.lower().endswith((f"{core.lower()} experience", f"{core.lower()} background")) and not is_label(core)
    if bare and (_NEEDS_ITS_NOUN.search(core) or not (" " in core or ACTIVITY.search(core))):
        return f"{in_running_case(core, text, language) if ' ' in core else core.lower()} experience"
    dative = text.endswith(f" mit {core}") and re.search(r"(?<!ung)(?<!ion)(?<!wes)e[lr]?n$", core)
    return GERMAN_FRAME + core if language == "de" and dative else None


def _as_activity(core: str, support: Support, language: str) -> str | None:
    """A task or an ability, "compile reports", as something done: "compiling reports"."""
    verb, _, rest = core.partition(" ")
    able = re.search(rf"(?i)\b(?:ability|able) to {re.escape(core)}", support.requirement.text)
    is_task = able or (support.requirement.duty and starts_with_verb(core))
    if language != "en" or not is_task or not rest or not is_short(core):
        return None
    # A second verb would need the same change, and cannot be told from a noun.
    if re.search(r"\b(?:and|or)\b|^(?:\w+ly|be|have|demonstrate|show|work|use|act) ", core.lower()):
        return None
    return f"{gerund(verb.lower())} {rest}"


def _stands_alone(term: str, language: str) -> bool:
    """One everyday English word out of a longer requirement may be an adjective, as in "intravenous"."""
    return language != "en" or " " in term or is_label(term) or bool(re.search("(?:ing|ion|ment|[^us]s)$", term))


def _shared_terms(asked: str, evidence: str, language: str) -> list[str]:
    """Names of work inside a long requirement that the evidence has too. One everyday word names too little."""
    have = [term.concept for term in find_terms(evidence, language)]
    found = (term for term in find_terms(asked, language) if any(implies(mine, term.concept) for mine in have))
    return [t.surface for t in found if is_named(t.concept) or (" " in t.surface and ACTIVITY.search(t.surface))]


def _reads_alike(text: str, evidence: str, language: str) -> bool:
    """A short requirement's language is easily misjudged; shared everyday words settle it."""
    everyday = " ".join(word for word in text.split() if word.islower())
    return bool(set(content_words(everyday, language)) & set(content_words(evidence, language)))


def _names_a_skill(core: str, text: str, duty: bool, language: str) -> bool:
    lead, _, tail = text.partition(core)
    if is_chinese(core) or any(term.surface == core for term in find_terms(core, language)):
        return True
    if _PRAISE.match(core):
        return False
    if language == "de":  # after a preposition, an adjective would be in the wrong case
        return core[0].isupper() and (bool(lead) or " " not in core)
    if re.search(r"\bto\s+$", lead):
        return False
    is_gerund = core.split()[0].endswith("ing")
    is_bare_name = not lead and re.fullmatch(r"(?:(?!the |an? )[\w-]+ ){1,2}\w+(?:ion|ment|ing)", core)
    return is_gerund or (not duty and bool(_LEADS_TO_A_NAME.search(lead) or tail.strip(" .") or is_bare_name))


def is_short(name: str) -> bool:
    if not name or _NOT_A_NAME.search(name):
        return False
    return len(name) <= _MOST_CHINESE_CHARACTERS if is_chinese(name) else len(name.split()) <= _MOST_WORDS


def in_running_case(name: str, text: str, language: str) -> str:
    """Drop a capital that only opened the advert's line, and give "crm" its own."""
    name = _with_capitals(name, language)
    first, *rest = name.split()
    named = any(term.start == 0 and is_named(term.concept) for term in find_terms(name, language))
    if language == "en" and text.startswith(name) and first[1:].islower() and not named:
        plain = first.endswith("ing") or bool(find_terms(name, language)) or any(word.islower() for word in rest)
        titled = all(word.istitle() for word in rest) if first.endswith("ing") else any(map(str.istitle, rest))
        return name[0].lower() + name[1:] if plain and not (rest and titled) else name
    return name


def _with_capitals(name: str, language: str) -> str:
    known = (one.text for term in find_terms(name, language) for one in names_under(term.concept))
    letters = {word.lower() for text in known for word in text.split() if word.isupper() and len(word) > 2}
    return " ".join(word.upper() if word in letters else word for word in name.split(" "))


def is_label(term: str) -> bool:
    """An abbreviation or a product's name, as opposed to an everyday word."""
    return not is_chinese(term) and (sum(map(str.isupper, term)) > 1 or is_product(term))


def is_product(term: str) -> bool:
    return term[:1].isupper() and any(
        is_named(found.concept) and found.surface == term for found in find_terms(term, "en")
    )


def product_of(support: Support, phrase: str) -> str | None:
    """The CV's product that is one of what the phrase names: Docker for containers."""
    products = (w.cv_term for w in support.wordings if not w.same and is_product(w.cv_term) and not is_product(phrase))
    return next((product for product in products if product.casefold() not in phrase.casefold()), None)


def pairings(support: Support, language: str) -> list[Wording]:
    """Two names for one thing, where a reader may know only one of them. Everyday synonyms need no gloss."""
    pairs = (w for w in support.wordings if w.same and (is_label(w.cv_term) or is_label(w.advert_term)))
    text = support.requirement.text
    return [w.model_copy(update={"advert_term": in_running_case(w.advert_term, text, language)}) for w in pairs]
