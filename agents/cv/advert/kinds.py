"""What sort of thing a requirement asks for."""

from typing import Literal

from ..model import Requirement, RequirementKind
from .cues import HAN, built, cue, telling_words

Importance = Literal["must", "nice"]
_TRAIT_FIRST = r"(?i:(?:the )?(?:ability|able) to )?<trait> (?:and|to|with|effectively) "


def make_requirement(id: str, text: str, importance: Importance = "must", source: str | None = None) -> Requirement:
    """A requirement with its kind worked out, whether it came from an advert or the person typed it."""
    kind = kind_of(text)
    knockout = (
        importance == "must"
        and kind in ("credential", "education")
        and bool(cue("knockout").search(text))
        and not cue("obtainable").search(text)
    )
    return Requirement(id=id, text=text, source=source or text, importance=importance, kind=kind, knockout=knockout)


def kind_of(text: str) -> RequirementKind:
    years, education = cue("years").search(text), cue("education").search(text)
    # "Experience of patient registration" asks for no registration.
    practice = cue("practice").match(text)
    if years and not (education and education.start() < years.start()):
        return "years"
    if education and not practice:
        return "education"
    if _is_language(text):
        return "language"
    if cue("credential").search(text) and not practice:
        return "credential"
    return "trait" if _is_trait(text) else "skill"


def _is_language(text: str) -> bool:
    if not cue("language").search(text):
        return False
    # "Knowledge of German tax law" is about tax.
    return bool(HAN.search(text)) or not telling_words(built("<language>|<language_level>|<trait>").sub(" ", text))


def _is_trait(text: str) -> bool:
    if built("<proof>(?! check)|<language>|经验|熟悉|熟练|掌握|精通|了解").search(text):
        return False
    if cue("disposition").search(text):
        return True
    traits = len(cue("trait").findall(text))
    if HAN.search(text) or built(_TRAIT_FIRST).match(text):
        return traits > 0
    # "Creative writing for radio" names a craft as well as a quality.
    others = len(telling_words(cue("trait").sub(" ", text)))
    return traits > 1 or (traits == 1 and others < 2 + bool(cue("demand").match(text)))
