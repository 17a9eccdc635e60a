"""Which words of a source account for each word of a new clause."""

from dataclasses import dataclass

from ..lang.vocabulary import implies
from ..lang.words import is_chinese
from .lexicon import BOUNDS, RANKS
from .reading import Reading, Word

# A stem is too loose for these: "excellent" is not Excel, and "designer" is not designing.
_OWN_FORM = RANKS | {"boast", "interest", "junior"}


@dataclass(frozen=True, eq=False)
class Match:
    """One clause of a new line, set against the one source that must bear it out."""

    new: Reading
    clause: list[Word]
    source: Reading
    links: dict[Word, list[Word]]  # for every word of the new line

    @property
    def unaccounted(self) -> list[Word]:
        return [word for word in self.clause if not self.links[word] and not self._is_free(word)]

    @property
    def lost(self) -> list[Word]:
        used = {old for olds in self.links.values() for old in olds}
        return [old for old in self.source.words if old not in used and not old.grammar]

    @property
    def fit(self) -> tuple[int, int]:
        """Lower is better."""
        return len(self.unaccounted), -sum(bool(self.links[word]) for word in self.clause if word.weighty)

    def _is_free(self, word: Word) -> bool:
        if word.amount or self._shares_out(word) or (self.new.at(word.index - 1).low, word.low) == ("my", "own"):
            return False
        if not word.grammar and self.new.at(word.index - 1).low == "and" and _ends_phrase(self.new, word):
            return False  # "printers and systems"
        if (
            word.past
            and not word.grammar
            and _is_second_verb(self.new, word)
            and not any(old.past for old in self.lost)
        ):
            return False  # "Installed and maintained"
        if (not word.grammar or word.low in ("own", "others")) and self._is_tacked_on(word):
            return False
        if "support" in word.marks and self._props_up_a_verb(word):
            return True
        if "answerable" in word.marks:  # "Responsible for cleaning the office", but not "for the office"
            return not self._replaces_a_verb()
        if word.marks & {"grammar", "filler"} or (word.marks & {*BOUNDS} and near_number(self.new, word)):
            return not word.marks & {"boast"} or word.marks >= {"grammar"}
        if "help" in word.marks:  # claims less than doing it
            return not self._replaces_a_verb()
        # "Carried out inspections" may stand for "Inspected", but "Performed surgery" not for "Booked surgery".
        return "light" in word.marks and not self._replaces_a_verb()

    def _shares_out(self, word: Word) -> bool:
        """ "Worth £12m each" multiplies the amount."""
        return (
            word.low in ("each", "apiece") and bool(self.new.at(word.index - 1).amount) and not self.new.run(word.index)
        )

    def _props_up_a_verb(self, word: Word) -> bool:
        """ "Produced cost forecasts" for "forecast costs": the deed has moved into the object."""
        objects = self.new.run(word.index, over=("a", "an", "the", "up"))
        if not objects or self._replaces_a_verb() or (word.marks & RANKS and not objects[-1].low.endswith("s")):
            return False  # "Ran the testing" is more than "tested"
        olds = self.links[objects[-1]]
        is_verb = any(old.past and self.source.opens_clause(old) for old in olds)
        return is_verb and not any(each.past and {*self.links[each]} & {*olds} for each in self.new.words)

    def _is_tacked_on(self, word: Word) -> bool:
        """Empty words add up to a claim when they make a phrase of their own: ", delivering results"."""
        said = [each for each in self.clause if self.links[each] and not each.grammar]
        if self.new.language != "en" or not said or said[-1].index > word.index or self.lost:
            return False
        return word not in self.new.run(said[-1].index)

    def _replaces_a_verb(self) -> bool:
        drawn_on = {old.clause for word in self.clause for old in self.links[word]}
        verbs = (old for old in self.lost if old.clause in drawn_on and self.source.opens_clause(old))
        return any(old.weighty and "help" not in old.marks for old in verbs if old.phrase == old.text or old.past)


def link(new: Reading, source: Reading) -> dict[Word, list[Word]]:
    links = {word: [old for old in source.words if _is_same(word, old)] for word in new.words}
    # A paraphrase takes a word's place. It cannot be added beside it, as in "installed and configured".
    taken = {old: word.phrase for word, olds in links.items() if not word.grammar for old in olds}
    for word in new.words:
        if links[word] and not _is_a_namesake(word, links):
            # In a name that is spelt out, a word stands for the short form even if it also occurs on its own.
            shorts = (old for old in source.words if old.text[:2].isupper() and old not in links[word])
            links[word] += [old for old in shorts if word.named and old.concepts & word.concepts]
            continue
        for old in source.words:
            beside = taken.get(old, word.phrase) != word.phrase and old.phrase == old.text
            if (word.needs & old.gives and (not beside or _is_broader(word, old))) or any(
                implies(has, wanted) for has in old.concepts for wanted in word.concepts
            ):
                links[word].append(old)
        links[word] = (
            links[word]
            or _article(word, new, source)
            or _within(word, source)
            or _abbreviated(word, new, source)
            or _same_limit(word, source)
        )
        if links[word] and not word.grammar:
            taken.setdefault(next((old for old in links[word] if old not in taken), links[word][0]), word.phrase)
    return links


def _is_a_namesake(verb: Word, links: dict[Word, list[Word]]) -> bool:
    """In "Managed the managing director's diary", the old "managing" is spoken for."""
    exact = {old for word, olds in links.items() for old in olds if old.low == word.low and word is not verb}
    return verb.past and exact >= {*links[verb]}


def near_number(reading: Reading, word: Word) -> bool:
    return any(reading.at(word.index + step).amount for step in (-2, -1, 1, 2, 3))


def _is_broader(word: Word, old: Word) -> bool:
    return bool(word.needs & old.gives - old.needs)


def _is_second_verb(reading: Reading, verb: Word) -> bool:
    before, after = reading.at(verb.index - 1), reading.at(verb.index + 1)
    if after.low in ("it", "them"):
        return before.low == "and"
    if "," in verb.gap and before.past:
        return True
    return (before.low == "and" and reading.at(verb.index - 2).past) or (
        after.low == "and" and reading.at(verb.index + 2).past
    )


def _ends_phrase(reading: Reading, word: Word) -> bool:
    return word.low.endswith(("s", "ware")) and not reading.run(word.index)


def _is_same(word: Word, old: Word) -> bool:
    if word.amount or old.amount:
        return word.amount == old.amount
    if word.base == old.base:
        return True
    if word.marks & _OWN_FORM and not word.marks & old.marks & _OWN_FORM:
        return word.low.startswith(old.base) and word.low.endswith(("ly", "ion", "ment")) and len(old.base) > 5
    is_person = [each.low.endswith(("er", "ers", "or", "ors")) for each in (word, old)]
    return word.stem == old.stem and not (word.named and word.concepts - old.concepts) and is_person[0] == is_person[1]


def _article(word: Word, new: Reading, source: Reading) -> list[Word]:
    """ "Within one day" for "within a day"."""
    noun = new.at(word.index + 1)
    articles = (old for old in source.words if old.low in ("a", "an") and source.at(old.index + 1).low == noun.low)
    return [old for old in articles if word.low == "one" and source.at(old.index - 1).low == new.at(word.index - 1).low]


def _same_limit(word: Word, source: Reading) -> list[Word]:
    """ "Supervised by" for "under the guidance of". Levels and titles are not interchangeable in this way."""
    kinds = word.marks & {"shared", "overseen", "lapsed", "negated"}
    return [old for old in source.words if old.marks & kinds and not old.grammar][:1]


def _abbreviated(word: Word, new: Reading, source: Reading) -> list[Word]:
    """Initials for a name in the source, or a name for its initials."""
    if len(word.text) > 2 and not word.concepts and (spelt := _spelt_out(word, source)):
        return spelt
    for short in source.words:
        kept = [each for each in new.words if each.text == short.text]
        is_ambiguous = all(concept.endswith("?") for concept in short.concepts)
        # The long form either takes the short one's place, or has it in brackets.
        if (all(each.aside for each in kept) if kept else is_ambiguous) and word in _spelt_out(short, new):
            return [short]
    return []


def _spelt_out(short: Word, reading: Reading) -> list[Word]:
    letters = short.text.removesuffix("s")
    if len(letters) < 2 or not letters.isupper() or not letters.isalpha():
        return []
    said = [each for each in reading.words if not each.grammar]
    start = "".join(each.text[0].upper()[0] for each in said).find(letters)
    return said[start : start + len(letters)] if start >= 0 else []


def _within(word: Word, source: Reading) -> list[Word]:
    """The same letters, divided into words differently: Chinese, German compounds, "health care" and "healthcare"."""
    if word.amount or word.grammar:
        return []
    if is_chinese(word.text):
        start = source.text.find(word.text)
        return [old for old in source.words if start >= 0 and old.start < start + len(word.text) and old.end > start]
    for old in source.words:
        follower = source.at(old.index + 1)
        if word.low.rstrip("s") == (old.low + follower.low).rstrip("s"):
            return [old, follower][: 1 + bool(follower.text)]
    if source.language != "de" or word.marks & _OWN_FORM or len(word.base) < 4:
        return []
    if inside := [old for old in source.words if word.base in old.low and len(old.low) > len(word.low) + 2]:
        return inside
    parts = [old for old in source.words if len(old.base) > 2 and not old.grammar and old.base in word.low]
    rest = word.low
    for old in sorted(parts, key=lambda old: -len(old.base)):
        rest = rest.replace(old.base, "")
    return parts if len(rest) <= 2 * len(parts) else []
