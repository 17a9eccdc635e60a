"""Cut a paragraph into sentences and list items, also where its line breaks are lost."""

import re
from itertools import pairwise

from .cues import HAN, built, cue

FINITE = re.compile(r"\b(?:is|are|was|will|has|offers|provides|receives?|ist|sind|wird|bietet)\b")
_BULLET = re.compile(r"\s*[•●▪■◦►➢➤✓✔★◆]\s*|(?:^|\s)--\s*(?=[A-Z])")
_DASH = re.compile(r"(?:^|\s)[-–*·]\s+(?=[A-ZÄÖÜ\d£$€一-鿿])")
_NUMBER = re.compile(
    r"(?:^|(?<=[\s;；。:：]))(?!\(\d+\) (?:[a-z]|Years))"  # but not "four (4) years"
    r"(?:[(（]?\d{1,2}(?:[、)）．]|\.(?=\s+[A-ZÄÖÜ]|\s*[一-鿿]|\d+年|[A-Z]))|[①-⑳])\s*"
)
_END = re.compile(r"(?<=[.!?])\s+(?=[\"“(]?[A-ZÄÖÜ\d]|must )|(?<=[。！？])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|incl|approx|min|max|no|vs|st|sr|jr|mr|mrs|dr|inc|ltd|ca|bzw|ggf|inkl|mind|exam|mgrs?|dept|ph\.d|z)"
    r"|\b\w\.\w|\bz\. b)\.+$",
    re.IGNORECASE,
)
_CAPITAL = re.compile(r"(?<=[^\s,/&:(-]) +(?=[A-ZÄÖÜ\d])|(?<=:)  (?=[A-Z])")
_NAME = re.compile(r"\w+ [A-Z]")
_AFTER_A_NAME = (
    r"<quality> [a-z]|Ab(?:le|ility) |Must |At least|Minimum |Right to |\w+(?:nce|ge|ing|ity) (?:of|with|in|\w+ing) "
)


def items(text: str) -> list[tuple[str, bool]]:
    """The text cut at the list markers within it; each part says whether a marker led it."""
    markers = [_BULLET.pattern]
    markers += [marker.pattern for marker in (_NUMBER, _DASH) if len(marker.findall(text)) > 1 or marker.match(text)]
    parts = re.split("|".join(markers), text)
    return [(part.strip(), index > 0) for index, part in enumerate(parts) if part.strip()]


def sentences(text: str) -> list[str]:
    found: list[str] = []
    for part in _END.split(text):
        if found and _ABBREVIATION.search(found[-1][-12:]):
            found[-1] += f" {part}"
        elif part.strip():
            found.append(part.strip())
    return found


def run_ons(sentence: str, language: str, in_list: bool) -> list[str]:
    """Items that follow one another with nothing between them but a capital letter."""
    if HAN.search(sentence):
        return [sentence]
    language = "de" if language == "de" else "en"
    sure, likely = [], []
    for gap in _CAPITAL.finditer(sentence):
        before = sentence[max(0, gap.start() - 40) : gap.start()].split()[-1]
        after = sentence[gap.end() : gap.end() + 80]
        describes = cue("quality").fullmatch(before) and not cue("quality").match(after)
        if describes or cue("joiner", language).fullmatch(before) or _in_brackets(sentence, gap.start()):
            continue
        if (
            len(gap[0]) > 1
            or (in_list and before.endswith(")") and not cue("closing").match(after))
            or _starts_item(before, after, language)
        ):
            sure.append(gap.end())
        elif language == "en" and before.islower() and _may_start_item(before, after):
            likely.append(gap.end())
    # A capital is usually a name. It marks an item only among other items, and commas mean that it is prose.
    listing = len(sure) > 1 or (in_list and len(sure + likely) > max(1, sentence.count(",")))
    cuts = [0, *sorted(sure + likely if listing else sure), len(sentence)]
    return [sentence[start:end].strip() for start, end in pairwise(cuts)]


def _in_brackets(text: str, position: int) -> bool:
    near = text[max(0, position - 120) : position]
    return near.rfind("(") > near.rfind(")")


def _starts_item(before: str, after: str, language: str) -> bool:
    if after[0].isdigit():
        return bool(re.match(r"\d+\+ years", after) or (before.islower() and re.match(r"\d+% [a-z]", after)))
    if after[:2].isupper():
        return False
    if built("<boilerplate>|<sure_start>").match(after):
        return True
    if not cue("item_start", language).match(after):
        return False
    # "Senior Support Worker" and "the Design team" are names, not instructions.
    if language == "en" and not cue("demand").match(after):
        return not _NAME.match(after) and (not before.istitle() or bool(built(r"<verb> (?:an?|the) ").match(after)))
    if language == "en" and not before.islower() and before[-1].isalpha():  # "High School Diploma or equivalent"
        return bool(built(_AFTER_A_NAME).match(after))
    return True


def _may_start_item(before: str, after: str) -> bool:
    return bool(
        re.match(r"[A-Z][a-z]+,? [a-z]|An? [a-z]", after)
        and not cue("language").match(after)
        and not built(r"<verb>|<verbing>").fullmatch(before)
    )
