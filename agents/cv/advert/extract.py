"""From an advert to a list that is short enough to read: no repeats, and duties where there is room."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...errors import InputError
from ..lang.language import detect_language
from ..lang.levels import years_in
from ..lang.schooling import levels_in
from ..lang.subjects import subject_of
from ..model import Requirement
from .instructions import without_instructions
from .job import job_title, role_name
from .kinds import Importance, make_requirement
from .pieces import Piece, cleaned, length, pieces
from .roles import roles
from .wording import OPTIONAL, demands, tidied

if TYPE_CHECKING:
    from ...models.small import SmallModels

MAX_CHARACTERS = 40_000
MOST = 24
_TOO_MANY = 100
_TOO_FEW = 3
_LEVEL = re.compile(r"\d+|basic|advanced")
_THIS_ROLE = re.compile(r"(?i)(?:similar|comparable|this|the|related) (?:role|position|post|field)$")


@dataclass(frozen=True)
class _Found:
    requirement: Requirement
    place: int
    worth: float
    stems: frozenset[str]


def extract_requirements(advert: str, models: "SmallModels | None" = None) -> list[Requirement]:
    """What the advert asks for, in its own order, followed by any duties. Empty if none can be found."""
    if len(advert) > MAX_CHARACTERS:
        raise InputError(
            f"The advert has more than {MAX_CHARACTERS:,} characters. Paste only the part that describes this job."
        )
    text = without_instructions(cleaned(advert))[0]
    language, title = detect_language(text), job_title(text)
    found = list(_keywords(text) or _read(pieces(text, language), title, language, models))
    if sum(not one.requirement.duty for one in found) > _TOO_MANY:
        raise InputError(f"The advert lists more than {_TOO_MANY} requirements. Paste only the part for this one job.")
    distinct = _distinct(found)
    kept = sorted(distinct[:MOST], key=lambda one: (one.requirement.duty, one.place))
    chosen = [one.requirement for one in kept]
    provable = sum(one.kind != "trait" and not one.duty for one in chosen)
    if provable < _TOO_FEW:
        chosen = [one.model_copy(update={"importance": "must"}) if one.duty else one for one in chosen]
    if title and not provable:
        chosen.insert(0, make_requirement("", _as_role(role_name(title), language), source=title))
    return [
        one.model_copy(update={"id": f"R{number}", "text": _with_role(one.text, title, language)})
        for number, one in enumerate(chosen, 1)
    ]


def _read(found: list[Piece], title: str, language: str, models: "SmallModels | None") -> Iterator[_Found]:
    if not found:
        return
    read, zones = roles(found, language, models)
    bulleted = sum(piece.marked and row[2:5].sum() > 0.5 for piece, row in zip(found, read, strict=True)) >= 3
    traits = 0
    for place, (piece, chances, zone) in enumerate(zip(found, read, zones, strict=True)):
        _, duty, must, nice, trait, condition = map(float, chances[:6])
        asked, over_must, over_nice = must + nice + trait, zone[2], zone[3]
        if piece.text == title or (not place and title and piece.whole_row and piece.text.startswith(title)):
            continue
        # A bullet under "Requirements" is one, unless it is plainly something else.
        listed = piece.marked and over_must + over_nice > 0.7 and asked + duty + condition > 0.4
        # Where the demands have bullets, a few bare words elsewhere are more likely the page around the advert.
        stray = bulleted and not piece.marked and length(piece.text) <= 4
        if asked > (0.9 if stray else 0.35) or listed:
            parts = demands(piece.text, language)
            for part in parts:
                optional = OPTIONAL.search(part) or over_nice > 0.5 or (len(parts) == 1 and nice > 0.85)
                importance: Importance = "nice" if optional else "must"
                requirement = make_requirement("", tidied(part), importance, piece.text)
                if trait + condition > 2 * (must + nice) and requirement.kind == "skill":
                    requirement = requirement.model_copy(update={"kind": "trait"})
                # A CV can show a duty better than a trait, so only the first few traits come before the duties.
                traits += requirement.kind == "trait"
                worth = (requirement.kind != "trait" or traits <= 3) + min(asked + 0.3, 1) / 2 + requirement.knockout
                yield _found(requirement, place, worth, language)
        elif (duty > 0.5 or (piece.marked and zone[1] > 0.5 and duty > 0.25)) and length(piece.text) > 1:
            text = tidied("; ".join(demands(piece.text, language)))
            requirement = Requirement(id="", text=text, source=piece.text, importance="nice", duty=True)
            yield _found(requirement, place, duty - 0.003 * place, language)  # adverts put the heart of the job first


def _found(requirement: Requirement, place: int, worth: float, language: str) -> _Found:
    stems = frozenset(word.stem for word in subject_of(requirement.text, language).words)
    return _Found(requirement, place, worth, stems)


def _keywords(text: str) -> list[_Found]:
    """An "advert" that is only a list of skills with commas between them."""
    names = [name.strip() for name in re.split("[,，、;]", text.strip().rstrip("."))]
    if len(names) < 3 or not all(name and "\n" not in name and length(name) <= 3 for name in names):
        return []
    return [_found(make_requirement("", name), place, 1, "en") for place, name in enumerate(names)]


def _distinct(found: list[_Found]) -> list[_Found]:
    """The worthiest first, without those that repeat one before them or name nothing."""
    kept: list[_Found] = []
    for one in sorted(found, key=lambda one: -one.worth):
        names_something = one.stems or one.requirement.kind in ("years", "education", "credential")
        if names_something and not any(_repeats(one, other) for other in kept):
            kept.append(one)
    return kept


def _repeats(one: _Found, other: _Found) -> bool:
    mine, theirs = one.requirement, other.requirement
    if mine.duty:
        return len(one.stems & other.stems) > 0.75 * len(one.stems)
    same_level = _LEVEL.findall(mine.text.lower()) == _LEVEL.findall(theirs.text.lower())
    alike = len(one.stems & other.stems) >= 0.85 * len(one.stems | other.stems)
    return alike and same_level and (mine.kind, mine.importance) == (theirs.kind, theirs.importance)


def _with_role(text: str, title: str, language: str) -> str:
    """Away from its advert, "a similar role" says nothing, nor does "three years of relevant experience"."""
    vague = (_THIS_ROLE.search(text) and not levels_in(text)[0]) or (
        years_in(text) and not subject_of(text, language).words
    )
    return f"{text} ({role_name(title)})" if title and vague else text


def _as_role(role: str, language: str) -> str:
    if language == "en":
        return f"Experience as {'an' if role[0].lower() in 'aeio' else 'a'} {role}"
    return {"de": f"Erfahrung als {role}", "zh": f"有{role}工作经验"}.get(language, role)
