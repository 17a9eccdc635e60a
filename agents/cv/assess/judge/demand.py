"""How a requirement's parts combine: all of these, or any of those."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ...lang.vocabulary import Fields, find_terms
from ...lang.words import is_stop_word
from .parts import Part, divide, parts_of
from .passages import JOB_TITLE
from .wordlists import wordlists

_EXAMPLES = re.compile(
    r"(?i)[,(（]?\s*(?:\b(?:such as|e\.?g\b\.?|for example|like|ideally|preferably|especially|particularly|wie|"
    r"z\. ?b\.|bspw\.|idealerweise|vorzugsweise|insbesondere)(?!\w)|例如|比如|(?<=[，,(（])如),?|[(（]"
)
_OPEN_ENDED = re.compile(
    r"(?i),?\s*(?:\b(?:or|and/or|oder|bzw\.?) (?:an? |any |eine?[mnr]? )?(?:other |closely )?"
    r"(?:equivalent|similar|related|comparable|relevant|higher|above|vergleichbar\w*|ähnlich\w*|verwandt\w*)\b.*|"
    r"\betc\b\.?|[或及]以上|[或等及]?相关(?=专业)|或同等.*)"
)
_OR = re.compile(r"(?i)\b(?:or|oder|bzw|ou)\b|或|^\W*/\W*$")
_AND = re.compile(r"(?i)\b(?:and|und|sowie)\b|[&及和与]")
_SETTING = re.compile(r"(?i)\b(?:in|within|for|at|as|on|across|im|als|für)\b")


@dataclass(frozen=True)
class Option:
    """Parts that one line must show together."""

    parts: tuple[Part, ...]
    text: str

    @cached_property
    def is_a_field(self) -> bool:
        """Whether it names one line of work and no more, as "finance" and "care home" do."""
        only = self.parts[0]
        involves_others = only.among("people") or only.among("served") or any(p.role == "verb" for p in only.pieces)
        return len(self.parts) == 1 and only.role == "thing" and not (involves_others or JOB_TITLE.search(only.text))

    @cached_property
    def phrases(self) -> list[tuple[range, Part]]:
        """Runs of parts that add up to a known thing: "controlling the stock" is stock control."""
        found = []
        for size in (2, 3):
            for run in (range(start, start + size) for start in range(len(self.parts) - size + 1)):
                language, words = self.parts[0].language, " ".join(self.parts[index].text for index in run)
                lists = wordlists(language)
                concept = lists.phrases.get(lists.phrase_key(words, language))
                plain = (self.parts[i].role != "name" and not lists.is_empty(self.parts[i].text, language) for i in run)
                # "Managing product managers" is not product management.
                if concept and all(plain) and not JOB_TITLE.search(words):
                    found.append((run, Part(words, language, "thing", concept=concept)))
        return found


@dataclass(frozen=True)
class Demand:
    needs: tuple[tuple[Option, ...], ...]  # every need must be met, each by any one of its options
    is_open: bool  # "or similar"
    is_plain: bool  # no choice, example or aside, so that a CV that meets it bears out its every word


def take_apart(phrase: str, language: str, fields: Fields, ignored: re.Pattern[str] | None = None) -> Demand:
    """Words that match `ignored` are judged elsewhere, and are dropped unless they belong to a term."""
    if ignored:
        terms = find_terms(phrase, language, fields=fields)
        phrase = ignored.sub(lambda m: m[0] if any(t.start <= m.start() < t.end for t in terms) else " ", phrase)
    closed = _OPEN_ENDED.sub("", phrase)
    main, *asides = _EXAMPLES.split(closed, maxsplit=1)
    if not main.strip():
        main, asides = closed, []
    needs = _needs(main, language, fields)
    is_plain = closed == phrase and not asides and all(len(need) == 1 for need in needs)
    if ignored:
        needs = [tuple(map(_without_job_title, need)) for need in needs]
    if asides:
        examples = [option for need in _needs(asides[0], language, fields) for option in need]
        named = tuple(
            option for option in examples if any(part.concept or part.role == "name" for part in option.parts)
        )
        needs = [*needs[:-1], needs[-1] + named] if needs else [tuple(examples)]
    return Demand(tuple(filter(None, needs)), closed != phrase, is_plain)


def _without_job_title(option: Option) -> Option:
    """In "NMC registered nurse", the register is what counts."""
    if not any(part.role == "name" for part in option.parts):
        return option
    return replace(option, parts=tuple(p for p in option.parts if p.role == "name" or not JOB_TITLE.search(p.text)))


def word_for_word(phrase: str, language: str) -> Demand:
    """For a requirement made only of everyday words, which then are the demand."""
    words = [Part(w, language, "thing", at) for w, at in divide(phrase, language) if not is_stop_word(w, language)]
    return Demand(((Option(tuple(words), phrase),),) if words else (), is_open=False, is_plain=True)


def _needs(text: str, language: str, fields: Fields) -> list[tuple[Option, ...]]:
    """Cut at "and", "or" and commas. A comma means whichever of the two words ends its list."""
    groups: list[list[Part]] = [[]]
    joints: list[str] = []
    parts = list(parts_of(text, language, fields))
    for index, part in enumerate(parts):
        gap = text[parts[index - 1].start + len(parts[index - 1].text) : part.start] if index else ""
        opened = any(other.role != "empty" or _is_verb(other) for group in groups for other in group)
        if opened and (
            joint := "or" if _OR.search(gap) else "and" if _AND.search(gap) else "," * bool(re.search("[,，、;]", gap))
        ):
            joints.append(joint)
            groups.append([])
        in_setting = bool(_SETTING.search(gap)) or bool(groups[-1] and groups[-1][-1].is_setting)
        groups[-1].append(replace(part, is_setting=in_setting))
    meaning = "or" if re.search("等|至少一|任一|之一", text) else "and"
    for index in reversed(range(len(joints))):
        meaning = joints[index] = meaning if joints[index] == "," else joints[index]
    needs: list[tuple[Option, ...]] = []
    for joint, group in zip(["and", *joints], _shared(groups), strict=True):
        if joint == "and":
            needs.append(())
        needs[-1] += tuple(filter(None, [_option(group, text)]))
    # Beside real demands, a verb that has lost its object says nothing.
    solid = [tuple(o for o in need if not all(p.role == "verb" and not p.concept for p in o.parts)) for need in needs]
    return list(filter(None, solid if any(solid) else needs))


def _option(group: list[Part], text: str) -> Option | None:
    group = [replace(part, role="thing") if _is_the_subject(part, group) else part for part in group]
    wanted = tuple(part for part in group if part.role != "empty")
    if len(wanted) > 1 and wanted[-1].among("categories") and not wanted[-1].pieces:
        wanted = wanted[:-1]
    if not wanted:
        return None
    if all(part.role == "verb" for part in wanted) and group[-1].role == "empty" and group[-1].language == "en":
        wanted += (replace(group[-1], role="thing"),)  # in "managing a department", the last word matters
    return Option(wanted, _words(group, text))


def _is_the_subject(part: Part, group: list[Part]) -> bool:
    """ "Software" adds nothing to "CAD software", but is the point of "selling software" and "software projects"."""
    at = group.index(part)
    if part.role == "empty" and part.among("objects") and [other.role for other in group[at + 1 :]] == ["verb"]:
        return True  # "method development"
    if part.text != "software":
        return False
    is_an_object = at == 1 and group[0].role != "empty" and group[0].text.endswith("ing")
    return is_an_object or any(p.role == "thing" and p.start == part.start + len("software ") for p in group)


def _words(group: list[Part], text: str) -> str:
    words = group[0].text
    for before, part in pairwise(group):
        gap = text[before.start + len(before.text) : part.start]
        words += (
            " " if part.start < before.start or _OR.search(gap) or _AND.search(gap) or "," in gap else gap
        ) + part.text
    return words


def _shared(groups: list[list[Part]]) -> list[list[Part]]:
    """ "Managing budgets or forecasts" shares its verb; "retail or hotel management" shares its last word."""
    if len(groups) < 2:
        return groups
    for index in reversed(range(len(groups) - 1)):
        if all(map(_is_verb, groups[index])) and _is_verb(groups[index + 1][0]):
            groups[index] = groups[index] + groups[index + 1][1:]
    first, last = groups[0], groups[-1]
    head: list[Part] = []
    if len(first) > 1 and (first[-1].is_setting or _is_verb(first[0])):
        head = [part for part in first if not part.is_setting] if first[-1].is_setting else first[:1]
    tail = last[1:] if len(first) - len(head) == 1 and last[0].role != "name" else []
    if tail and not _is_verb(first[0]) and (_is_verb(last[0]) or (first[-1].concept and not tail[-1].among("leading"))):
        tail = []
    return [
        [*(head if group is not first and not _is_verb(group[0]) else []), *group, *(tail if group is not last else [])]
        for group in groups
    ]


def _is_verb(part: Part) -> bool:
    return part.role == "verb" or (part.role == "empty" and part.text.endswith("ing"))
