"""Which parts of a requirement a passage shows, by words and vocabulary alone."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import product

from ...lang.vocabulary import Term, are_siblings, implies, is_named, kinds_of, names_under
from ...lang.words import fold, is_chinese, is_stop_word, tokens
from .demand import Option
from .parts import Part
from .passages import Passage, without_ge
from .wordlists import Sign, root, wordlists

_WINDOW = 8  # words further apart than this are about different things


_NOT_LEADING = re.compile(r"(?:an|beg|weiter|ein|durch|aus|vor)(?:ge)?(?:leit|fuehr)")
_IN_CHARGE = re.compile(
    r"(?i)\b(?:manag\w+|led|lead\w*|ran|run\w*|head\w*|direct(?:ed|ing)|overs\w+|supervis\w+|mentor\w*|captain\w*|"
    r"coordinat\w+|"
    r"precept\w*|responsib\w+ for|in charge|looked after)\b"
)
_IN_CHARGE_IN_CHINESE = re.compile("带|管理|领导|分管|主管|负责|统筹|下属|组建|指导|督导|经理|总监|[组班店士]长")


class Grade(IntEnum):
    NONE = 0
    SIGN = 1  # an everyday paraphrase
    APART = 2  # the words of one of its names, but not together
    KIND = 3
    SAME = 4


@dataclass(frozen=True)
class Cover:
    part: Part
    grade: Grade = Grade.NONE
    term: Term | None = None
    by_job: bool = False  # shown by the job's title or employer, not by the line


@dataclass(frozen=True, eq=False)
class Match:
    option: Option
    passage: Passage
    covers: tuple[Cover, ...]

    @property
    def lacking(self) -> list[Part]:
        return [cover.part for cover in self.covers if not cover.grade]

    @property
    def grade(self) -> Grade:
        return min(cover.grade for cover in self.covers)

    @property
    def share(self) -> float:
        """How much of what is asked the line itself shows. A verb says less than its object."""
        weights = [0.4 if cover.part.role == "verb" else 1.0 for cover in self.covers]
        shown = (w * (0.5 if c.by_job else 1) for w, c in zip(weights, self.covers, strict=True) if c.grade)
        return sum(shown) / sum(weights)

    @property
    def has_rival(self) -> bool:
        """Whether the line names another kind of a thing that it lacks: TIG welding, where MIG is wanted."""
        wanted = [part.concept for part in self.lacking if part.concept]
        return any(
            are_siblings(concept, term.concept) and is_named(concept) == is_named(term.concept)
            for concept in wanted
            for term in self.passage.terms
        )


def match(option: Option, passage: Passage, *, or_similar: bool = False) -> Match:
    parts = option.parts
    covers = [cover(part, passage.own_part if option.is_a_field else passage) for part in parts]
    if len(parts) == 1 and covers[0].grade and not covers[0].term and not _is_in_the_right_sense(parts[0], passage):
        covers = [Cover(parts[0])]
    if any(part.among("people") for part in parts) and not leads_people(passage):
        covers = [Cover(c.part) if c.part.role == "verb" and c.part.among("leading") else c for c in covers]
    for run, phrase in option.phrases:
        if not all(covers[index].grade for index in run) and cover(phrase, passage).grade:
            for index in run:
                covers[index] = covers[index] if covers[index].grade else Cover(parts[index], Grade.SIGN)
    if or_similar:
        covers = [
            Cover(c.part, Grade.SIGN)
            if not c.grade and any(are_siblings(c.part.concept or "", term.concept) for term in passage.terms)
            else c
            for c in covers
        ]
    if passage.job and any(c.grade and (c.part.role != "verb" or c.part.concept) for c in covers):
        for index, part in enumerate(option.parts):
            is_the_object = index == len(parts) - 1 and (parts[0].role == "verb" or not part.concept)
            describes = part.is_setting or not (is_the_object or part.role == "verb" or part.among("people"))
            if describes and not covers[index].grade:
                covers[index] = Cover(part, min(cover(part, passage.job).grade, Grade.APART), by_job=True)
    return Match(option, passage, tuple(covers))


def _is_in_the_right_sense(part: Part, passage: Passage) -> bool:
    """Alone, "writing" or "planning" must be something that the person did: "a file written in YAML" is not."""
    lists = wordlists(part.language)
    if (
        passage.language != "en"
        or " " in part.text
        or not (lists.has("verbs", part.root) or lists.has("doings", part.root))
    ):
        return True
    if root(part.text, "noun") in passage.places and not passage.is_statement:
        return True
    if part.among("leading"):
        return leads_people(passage)
    fuller = (sign for sign in _signs(part.concept, part.root, "en") + _names(part.concept, "en") if len(sign) > 1)
    return bool(cover(part, passage.deeds).grade) or any(shows(sign, passage) for sign in fuller)


@lru_cache(maxsize=1024)
def leads_people(passage: Passage) -> bool:
    """ "Led six cooks" does; "Led a class for new staff" does not."""
    if any(implies(term.concept, "staff supervision") for term in passage.terms):
        return True
    if passage.language != "en":
        return passage.language != "zh" or bool(_IN_CHARGE_IN_CHINESE.search(passage.text))
    lists = wordlists("en")
    for found in _IN_CHARGE.finditer(passage.text):
        before = passage.text[: found.start()].split()[-1:]
        objects = re.split(
            r"\b(?:for|with|to|from|by|at|in|on|during|(?!nursing|waiting|cleaning)\w+ing)\b",
            passage.text[found.end() :],
        )[0]
        if any(lists.has("people", root(token.text, "noun")) for token in tokens(" ".join([*before, objects]))[:8]):
            return True
    return False


def cover(part: Part, passage: Passage) -> Cover:
    if part.concept:
        for term in sorted(passage.terms, key=lambda term: term.concept != part.concept):
            if term.concept == part.concept:
                return Cover(part, Grade.SAME, term)
            if implies(term.concept, part.concept) and (
                (part.among("people") and not part.among("leading")) or not passage.names_another(term.surface)
            ):
                return Cover(part, Grade.KIND, term)
    if part.role == "name":
        return Cover(part, _name_grade(part, passage))
    if not part.pieces or part.language == "de" or is_chinese(part.text):
        if _places(part.root, passage, whole=part.role == "verb") and " " not in part.text:
            return Cover(part, Grade.SAME)
        if root(part.text, "noun") in passage.places:
            return Cover(part, Grade.SAME)
    if is_about_leading(part) and not leads_people(passage):
        return Cover(part)
    if any(shows(sign, passage) for sign in _names(part.concept, passage.language)):
        return Cover(part, Grade.APART)
    wanted = [piece for piece in part.pieces if piece.role != "empty"]
    if len(wanted) > 1 and (grade := min(cover(piece, passage).grade for piece in wanted)):
        together = shows(tuple((piece.root,) for piece in wanted), passage)
        if together or grade < Grade.SAME or any(piece.concept for piece in wanted):
            return Cover(part, min(grade, Grade.APART))
    if passage.section == "header" or (passage.is_title and part.role == "verb" and not part.among("leading")):
        return Cover(part)
    if any(shows(sign, passage) for sign in _signs(part.concept, part.root, passage.language)):
        return Cover(part, Grade.SIGN)
    return Cover(part)


def is_spelt_out(part: Part, passage: Passage) -> bool:
    """Whether a sign of several words shows it, such as an act and its object. One word may be a coincidence."""
    return any(len(sign) > 1 and shows(sign, passage) for sign in _signs(part.concept, part.root, passage.language))


def overstates(shown: Cover, passage: Passage) -> bool:
    """Whether the advert's verb claims more than the line's: to have built a thing is not to have designed it."""
    if shown.grade > Grade.SIGN:
        return False
    lists = wordlists(passage.language)
    if shown.part.among("shaping"):
        return not any(_places(word, passage) for word in lists.sets.get("shaping", ()))
    if shown.part.role == "verb" and shown.part.among("leading"):
        return not any(_places(word, passage) for word in lists.sets.get("running", ()))
    return False


def is_about_leading(part: Part) -> bool:
    of_people = any(implies(part.concept or "", concept) for concept in ("leadership", "staff supervision"))
    return of_people or (part.among("leading") and part.among("people"))


def _name_grade(part: Part, passage: Passage) -> Grade:
    if part.concept:
        signs = wordlists(passage.language).signs.get(part.concept, ())
        if any(shows(sign, passage) for sign in signs):
            return Grade.SIGN
        # The vocabulary has passed over it here. In a list, even "excel" in lower case is the product.
        if passage.is_work or passage.section == "summary" or len(part.text) < 3:
            return Grade.NONE
        if any(fold(part.text) in fold(term.surface) for term in passage.terms):
            return Grade.NONE
    pattern = r"\W?".join(re.escape(fold(token.text)) for token in tokens(part.text))
    return Grade.SAME if re.search(rf"(?<![a-z\d]){pattern}s?(?![a-z\d+#])", passage.folded) else Grade.NONE


def shows(sign: Sign, passage: Passage) -> bool:
    found = []
    for group in sign:
        places = sorted({place for word in group for place in _places(word, passage)})
        if not places:
            return False
        found.append(places[:4])
    if passage.language == "zh" or len(found) == 1:
        return True
    apart = passage.language != "de"  # there, one compound can hold both words
    return any(max(at) - min(at) <= _WINDOW and (not apart or len(set(at)) == len(at)) for at in product(*found))


def _places(word: str, passage: Passage, *, whole: bool = False) -> list[int]:
    if word == "#":
        return [place for place, other in enumerate(passage.words) if other.isdigit() and len(other) != 4]
    if not word.isascii() and is_chinese(word):
        return [0] if word in passage.folded else []
    if passage.language != "de":
        return passage.places.get(word, [])
    if word not in passage.folded:
        return []
    return [place for place, other in enumerate(passage.words) if _holds(other, word, passage, whole)]


def _holds(word: str, wanted: str, passage: Passage, whole: bool) -> bool:
    """Whether a German word has this root. A short root counts only at either end of the word."""
    folded = fold(word)
    if len(wanted) < 4 or whole:
        return bool(re.fullmatch(rf"(?:ge)?{re.escape(wanted)}(?:e?te?n?|e[mnrs]?|ung(?:en)?|s)?", folded)) or (
            whole and folded.endswith(f"{wanted}ung")
        )
    if wanted.startswith(("leit", "fuehr")) and (passage.names_another(word) or _NOT_LEADING.search(folded)):
        return False
    return (wanted in folded or wanted in without_ge(folded)) and (
        len(wanted) > 4 or folded.removeprefix("ge").startswith(wanted) or root(word, "de").endswith(wanted)
    )


@lru_cache(maxsize=2048)
def _names(concept: str | None, language: str) -> tuple[Sign, ...]:
    """The ordinary names of a concept and its kinds, as words that a line may use in any form and order."""
    signs: list[Sign] = []
    for name in names_under(concept) if concept else ():
        if name.language != language or name.mark or is_named(name.concept) or name.text[:2].isupper():
            continue
        if is_chinese(name.text):
            if len(name.text) == 4:
                signs.append(((name.text[:2],), (name.text[2:],)))
            continue
        words = [token.text for token in tokens(name.text)]
        kept = [word for word in words if not is_stop_word(word, language)]
        # Without its small word, "goods in" is only "goods". A lone noun was already sought as it is written.
        general = language == "de" and wordlists("de").has("verbs", root(words[0], "de"))
        acts = not general if language == "de" else words[0].endswith(("ing", "ion", "ment"))
        if len(kept) > 1 or (kept == words and acts and (language != "de" or len(root(words[0], "de")) > 4)):
            signs.append(tuple((root(word, language),) for word in kept))
    return tuple(signs)


@lru_cache(maxsize=2048)
def _signs(concept: str | None, word_root: str, language: str) -> tuple[Sign, ...]:
    lists = wordlists(language)
    keys = [f"={word_root}", *(kinds_of(concept) if concept else ())]
    reworded = (lists.loosened(name) for name in _names(concept, language) if len(name) > 1)
    return tuple(dict.fromkeys((*(sign for key in keys for sign in lists.signs.get(key, ())), *reworded)))
