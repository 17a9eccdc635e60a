"""Take from a demand the words that add nothing to it, so that it reads at a glance."""

import re

from .cues import HAN, built, cue, length, masked, telling_words

EDGES = " .,;:!?*-–。，；：、！"
_LONG = 14  # words
_LABELLED = re.compile(r"(.{5,60}?)(?:-- ?| [-–] |: )([a-z].*)")
_REPHRASED = (
    (r"(?i)^(?:come|coming) from (?:either )?", "A background in "),
    (r"(?i)^((?:ability|able) to):", r"\1"),
    (r"^(A background in .* or )from ", r"\1"),
    (r"(?i)^from (?=an? .* background$)", ""),
    (r"(?i)^worked (?=(?:in|within|with|as|on|for|at) )", "Experience working "),
    (r"(?i)^(?:their|your|his/her) (?=own )", ""),
    (r"(?i)^(?:(?:an? )?car drivers?(?:/owners?)?|drivers)$", "Car driver with a driving licence"),
)


def without_padding(text: str) -> str:
    """Without office formulas such as "from an accredited college"."""
    text = built(r"^<padding_before>,? |(?:,? |, and )<padding>|,? \((?=[^()]*<aside>)[^()]*\)").sub("", text)
    return re.sub(r"(?<=of )experience, of (?=.{0,40} experience)", "", text).strip(EDGES)


def trimmed(text: str) -> str:
    if text.isupper() and length(text) > 3 and re.search("[A-Z]{9}", text):  # shouted, and no list of acronyms
        text = text.lower()
    text = _without_label(_without_preference(text))
    for phrase, plain in _REPHRASED:
        text = re.sub(phrase, plain, text)
    if length(text) > _LONG and not HAN.search(text):
        tails = built(r",? <reason_tail> ").finditer(masked(text))
        text = next((text[: tail.start()] for tail in tails if len(telling_words(text[: tail.start()])) > 1), text)
    return capitalised(text)


def _without_preference(text: str) -> str:
    """Any degree meets "a degree, ideally in law"."""
    shorter = built(r" ?\((?:<preference>) [^()]*\)|,? (?:<preference>) .*").sub("", text)
    return shorter if telling_words(shorter) else text


def _without_label(text: str) -> str:
    """Of "Budgeting: you keep costs down" the name is enough; of "Tax knowledge - knowledge of VAT", the rest."""
    labelled = _LABELLED.fullmatch(text)
    if not labelled or length(labelled[1]) > 4:
        return text
    if labelled[2].startswith("you ") and not built("<proof>|<years>").search(labelled[2]):
        return labelled[1]
    repeated = set(telling_words(labelled[1])) <= set(telling_words(labelled[2]))
    return labelled[2] if repeated and cue("demand").match(labelled[2]) else text


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
