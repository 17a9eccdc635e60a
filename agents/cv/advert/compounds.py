"""Split "A and B" into parts that each stand alone. When in doubt, the whole is kept."""

import re
from itertools import pairwise

from .cues import HAN, built, cue, length, masked, telling_words
from .kinds import kind_of

_ITEM_WORDS = 4
_LONG = 16  # words
_NAMED = ("credential", "education", "language", "years")
_PREPOSITION = re.compile(r"\b(?:in|of|for|to|with|within|at|on|from|as|across|that|which|im|mit|von|für|zur)\b")
_OWN_VERB = re.compile(
    r"(?:(?:will )?(?:have|be)|having|possess|hold|demonstrate|must|can"
    r"|you(?:['’]\w+)?|ha(?:ben|st)|(?:verfüg|besitz)\w+) "
)
_CHINESE_PAUSE = re.compile(r"[，,；;。]|、(?=熟|具|有|能|了解|掌握|精通)")
_ABILITIES = (
    r"(?P<head>.{0,20}?(?i:ability|able|how) to )"
    r"(?P<first>(?:\S+ ){2,}\S+?),? and (?P<second><verb> (?!<joiner>)\w+ \w.*)"
)
_COMMON_ENDING = re.compile(r"(?:ment|al|ing|ion|ic|ive|ary)$")


def clauses(text: str) -> list[str]:
    """Cut where a new demand begins: "A degree and strong Excel skills"."""
    if HAN.search(text):
        return _chinese_clauses(text)
    mask = masked(text)
    parts, start = [], 0
    for joint in built(r",? <clause_join> (?:also )?|,? with (?=(?:a )?(?:minimum|at least)|experience )|, ").finditer(
        mask
    ):
        left, right = text[start : joint.start()], text[joint.end() :]
        if "with " in joint[0] and not cue("clause_join").search(joint[0]) and kind_of(left) not in _NAMED:
            continue  # "a nurse with experience of theatres" is one demand
        new = _OWN_VERB.match(right) or (
            _begins_demand(left, right) and not _offers_choice(mask[start:], joint.end() - start)
        )
        if new and _stands_alone(left) and telling_words(right):
            parts.append(left)
            start = joint.end()
    return [*parts, text[start:]]


def _stands_alone(text: str) -> bool:
    last = "".join(text.split()[-1:])
    unfinished = last.endswith("-") or cue("quality").fullmatch(last) or cue("joiner", "en").fullmatch(last)
    return bool(telling_words(text)) and not unfinished


def _begins_demand(left: str, right: str) -> bool:
    first = built(r",| <and> ").split(right)[0]
    if cue("example").search(masked(left)) and not (kind_of(left) == "years" and kind_of(first) in _NAMED):
        return False
    if cue("demand").match(right):
        # In "payroll knowledge and experience" the second noun shares the first one's subject.
        return bool(telling_words(first))
    return kind_of(left) in _NAMED and kind_of(first) in _NAMED and bool(re.match(r"an? |eine?n? ", right))


def _offers_choice(mask: str, position: int) -> bool:
    """In "a degree, experience in sales or a diploma" the comma separates alternatives."""
    return (
        mask[:position].endswith(", ")
        and not cue("years").search(mask[:position])
        and bool(built(r"(?:(?! <and> ).)* <or> (?:an? |<demand>|equivalent)").match(mask, position))
    )


def _chinese_clauses(text: str) -> list[str]:
    mask = masked(text)
    edges = [-1, *(mark.start() for mark in _CHINESE_PAUSE.finditer(mask)), len(text)]
    spans: list[tuple[int, int]] = []
    waiting = None
    for before, end in pairwise(edges):
        clause = text[before + 1 : end].strip()
        start = before + 1 if waiting is None else waiting
        waiting = None
        trait = kind_of(clause) == "trait"
        alone = trait or built("(?:<opening>)?<demand>|.*<complete>$").match(clause)
        last = text[slice(*spans[-1])] if spans else ""
        if not clause:
            continue
        if last and clause.isascii() and last[-1].isascii():  # "了解Redis，Kafka" is one list
            spans[-1] = (spans[-1][0], end)
        elif not alone and len(clause) <= 4 and end < len(text):  # "财务，会计等相关专业" is one list
            waiting = start
        elif last and (
            clause.startswith("或") or (trait and kind_of(last) == "trait") or (not alone and len(clause) < 8)
        ):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return [text[start:end].strip() for start, end in spans]


def distributed(text: str) -> list[str]:
    """Repeat the shared words for each item of a list: "Experience with Python and SQL"."""
    parts = _chinese_list(text) if HAN.search(text) else _spelled_out(text)
    # Traits weigh little, so a row for each would only lengthen the list.
    return [text] if all(kind_of(part) == "trait" for part in parts) else parts


def _spelled_out(text: str) -> list[str]:
    if german := re.fullmatch(r"(.*?)(\w+)- und (\w+?)(kenntnisse)((?: in Wort und Schrift)?)", text):
        head, first, second, noun, tail = german.groups()
        return [f"{head}{name}{noun}{tail}" for name in (first, second)]
    if length(text) > _LONG and (abilities := built(_ABILITIES).fullmatch(text)):
        return [abilities["head"] + abilities[part] for part in ("first", "second")]
    if built("<or>|<example>").search(masked(text)) or kind_of(text) == "education":
        return [text]
    if (opening := cue("list_head").match(text)) and (names := _objects(text[opening.end() :].strip())):
        return [f"{opening[0].removesuffix(' both')} {name}" for name in names]
    if activities := re.fullmatch(r"(.*[Ee]xperience(?: of| in)?) (\w+ing [^,]+?),? and (\w+ing [^,]+)", text):
        head, first, second = activities.groups()
        if built("<verbing> ").match(second) and " and " not in first + second and not _PREPOSITION.search(second):
            return [f"{head} {first}", f"{head} {second}"]
    if shared := built(r"((?:<quality> )*)(.+) (<list_tail>)").fullmatch(text):
        names = _listed(shared[2])
        if len(names) > 1 and not _shares_last_word(names) and not cue("years").search(text):
            noun = shared[3].removesuffix("s") if shared[3].startswith("cert") else shared[3]
            return [f"{shared[1]}{name} {noun}" for name in names]
    elif len(names := _listed(text)) > 2 and all(name != name.lower() for name in names) and kind_of(text) == "skill":
        return names  # "Jira, Trello and Slack"
    return [text]


def _listed(text: str) -> list[str]:
    """The items of a plain list of short phrases, or none."""
    mask = masked(text)
    joints = list(built(r",? <and> |, ").finditer(mask))
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    spans = list(zip(starts, ends, strict=True))
    plain = all(
        0 < len(mask[start:end].split()) <= _ITEM_WORDS and not _PREPOSITION.search(mask[start:end])
        for start, end in spans
    )
    names = [text[start:end] for start, end in spans]
    return names if plain and all(telling_words(name) for name in names) else []


def _is_name(word: str) -> bool:
    return not word.islower() and not _COMMON_ENDING.search(word)


def _shares_last_word(names: list[str]) -> bool:
    """As in "manual and automated testing", where "manual" means nothing alone."""
    return " " not in names[-2] and " " in names[-1] and not _is_name(names[-2]) and not cue("trait").search(names[-2])


def _objects(text: str) -> list[str]:
    names = _listed(text)
    if len(names) < 2 or _shares_last_word(names) or any(cue("generic").fullmatch(name) for name in names):
        return []
    *earlier, last = names
    if len(names) == 2 and " " in earlier[0] and " " not in last and last.islower():  # "data analysis and reporting"
        return []
    shared_noun = cue("generic").fullmatch(last.split()[-1]) and not cue("generic").search(earlier[-1])
    if shared_noun and " " in earlier[-1]:  # "public accounting and audit practices"
        return []
    first_word, _, noun = last.partition(" ")
    all_names = all(" " not in name and _is_name(name) for name in [*earlier, first_word])
    if all_names and noun.islower() and noun[0].isalpha():
        return [*(f"{name} {noun}" for name in earlier), last]  # "UK and EU employment law"
    return names


def _chinese_list(text: str) -> list[str]:
    """Only lists of product names are split, since Chinese nouns so often share a last word."""
    opening = cue("list_head", "zh").match(text)
    names = re.split(r"\s*(?:[、，,]|和|以及|及|与)\s*", text[opening.end() :].strip()) if opening else []
    if opening and len(names) > 1 and all(name and name.isascii() for name in names):
        return [opening[0] + name for name in names]
    return [text]
