"""From an advert to a list that is short enough to read: no repeats, and duties only where demands are few."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ..lang.language import detect_language
from ..lang.vocabulary import find_terms
from ..model import Requirement
from .cues import HAN, cue, length, telling_words
from .duties import tasks
from .instructions import without_instructions
from .kinds import Importance, make_requirement
from .layout import Passage, passages
from .repair import repaired
from .role import job_title, role_name, role_requirement
from .wording import demands

MAX_CHARACTERS = 40_000
_USUAL_MOST = 30  # only an advert's own bullets may take the list past this
_MOST = 100
_ENOUGH = 10  # duties fill the list up to this many things that a CV can show
_TOO_FEW = 3
_ONE_SENTENCE = 30  # words


@dataclass(frozen=True)
class _Found:
    requirement: Requirement
    bullet: bool
    whole: bool  # the only requirement from its passage
    words: frozenset[str]


def extract_requirements(advert: str) -> list[Requirement]:
    """What the advert asks for, in its own order, followed by any duties. Empty if none can be found."""
    if len(advert) > MAX_CHARACTERS:
        raise InputError(
            f"The advert has more than {MAX_CHARACTERS:,} characters. Paste only the part that describes this job."
        )
    text = without_instructions(repaired(advert))[0]
    language, title = detect_language(text), job_title(text)
    asked: list[_Found] = []
    work: list[Passage] = []
    for passage in _keywords(text) or passages(text, language):
        if passage.text == text.strip().partition("\n")[0].strip() and title and passage.text.startswith(title):
            continue
        parts = demands(passage)
        for wording, importance in parts:
            requirement = make_requirement("", wording, importance, passage.text)
            asked.append(_Found(requirement, passage.form == "bullet", len(parts) == 1, _key(wording)))
        if not parts:
            work.append(passage)
    if len(asked) > 2 * _MOST or len(chosen := _capped(_distinct(asked))) > _MOST:
        raise InputError(f"The advert lists more than {_MOST} requirements. Paste only the part for this one job.")
    provable = sum(requirement.kind != "trait" for requirement in chosen)
    duties = _duties(work, chosen, title, _ENOUGH - provable, essential=provable < _TOO_FEW)
    if provable < _TOO_FEW and not any(found.bullet or _names_background(found.requirement) for found in asked):
        if title:
            source = next((passage.text for passage in work if title in passage.text), title)
            chosen.insert(0, make_requirement("", role_requirement(title, language), source=source))
        elif not chosen + duties and len(work) == 1 and length(work[0].text) <= _ONE_SENTENCE:
            chosen = [make_requirement("", work[0].text)] if telling_words(work[0].text) else []
    return [
        found.model_copy(update={"id": f"R{number}", "text": _with_role(found.text, title, text)})
        for number, found in enumerate(chosen + duties, 1)
    ]


def _names_background(requirement: Requirement) -> bool:
    return requirement.kind in ("years", "education") or bool(cue("practice").search(requirement.text))


def _with_role(text: str, title: str, advert: str) -> str:
    """Away from its advert, "a similar role" says nothing."""
    if text.endswith(("speciality", "specialty")) and (field := re.match(r".{,80}\(([a-z ]+)\)", advert.strip())):
        title = field[1]
    return f"{text} ({role_name(title)})" if title and cue("this_role").search(text) else text


def _keywords(text: str) -> list[Passage]:
    """An "advert" that is only a list of skills with commas between them."""
    names = [name.strip() for name in re.split("[,，、;]", text.strip().rstrip("."))]
    listed = len(names) > 2 and all(name and "\n" not in name and length(name) <= 3 for name in names)
    return [Passage(name, "must", "bullet") for name in names] if listed and not cue("seeking").search(text) else []


def _key(text: str) -> frozenset[str]:
    words = telling_words(text) or text.lower().split()
    return frozenset(word.removesuffix("s") for word in words if word not in ("minimum", "minimal", "least"))


def _repeats(one: _Found, other: _Found) -> bool:
    if one.bullet and other.bullet:
        # "Basic Excel" and "Advanced Excel" have the same telling words.
        return one.requirement.text.casefold() == other.requirement.text.casefold()
    if not one.bullet and one.requirement.knockout and other.requirement.knockout:
        mine, theirs = ({term.concept for term in find_terms(found.requirement.text)} for found in (one, other))
        if mine and mine <= theirs:
            return True  # "Registered Nurse" and "RGN"
    if HAN.search(one.requirement.text) or one.requirement.kind != other.requirement.kind:
        return one.words == other.words
    shared = one.words & other.words
    if any(word.isdigit() for word in one.words ^ other.words):
        return False
    within = shared == one.words and not one.bullet and len(shared) >= max(2, len(other.words) / 2)
    return within or len(shared) >= 0.75 * len(one.words | other.words)


def _distinct(asked: list[_Found]) -> list[_Found]:
    """Of two that say the same, keep the one that has a bullet to itself, then the must-have."""
    kept: list[_Found] = []
    for found in sorted(
        asked, key=lambda f: (not (f.bullet and f.whole), f.requirement.importance != "must", -len(f.words))
    ):
        if not any(_repeats(found, other) for other in kept):
            kept.append(found)
    return sorted(kept, key=asked.index)


def _capped(asked: list[_Found]) -> list[Requirement]:
    def worth(found: _Found) -> tuple[bool, ...]:
        requirement = found.requirement
        return found.bullet, requirement.knockout, requirement.kind != "trait", requirement.importance == "must"

    best = sorted(asked, key=worth, reverse=True)[:_USUAL_MOST]
    return [found.requirement for found in asked if found.bullet or found in best]


def _duties(work: list[Passage], asked: list[Requirement], title: str, room: int, essential: bool) -> list[Requirement]:
    """The duties that say most about this job and add something new, in the advert's order."""
    seen = [_key(title), *(_key(requirement.text) for requirement in asked)]
    found: list[tuple[float, Requirement]] = []
    for passage, text in ((source, task) for source in work for task in tasks(source)):
        words = _key(text)
        if not any(len(words & other) > 0.75 * len(words) for other in seen):
            seen.append(words)
            # Adverts put the heart of the job first.
            worth = _telling(text, title) - 0.015 * len(found)
            importance: Importance = "must" if essential else "nice"
            found.append((worth, Requirement(id="", text=text, source=passage.text, importance=importance, duty=True)))
    best = sorted(found, key=lambda entry: -entry[0])[: max(room, 0)]
    return [entry[1] for entry in found if entry in best]


def _telling(task: str, title: str) -> float:
    """Bland words could belong to any job; a known skill or the job's own subject could not."""
    words, own = _key(task), set(telling_words(cue("bland").sub(" ", task)))
    known = any(not cue("bland").fullmatch(term.surface) for term in find_terms(task, detect_language(task)))
    subject = {word[:5] for word in own} & {word[:5] for word in telling_words(cue("job_noun").sub(" ", title))}
    return len(own) / max(len(words), 4) + 0.4 * known + 0.2 * bool(subject)
