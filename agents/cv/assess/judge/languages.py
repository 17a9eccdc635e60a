"""Spoken languages, by their levels."""

import re
from collections.abc import Iterator

from ...lang.tongues import FLUENT, WORKING, WRITTEN_IN, is_about_language, languages_in, spoken_level, spoken_levels
from ...model import Cv, Verdict
from .ask import Ask
from .ruling import Ruling, best

_SPEAKS = re.compile(r"(?i)speak|spoke|fluen|native|language|lingual|sprach|spreche|fließend|流利|[四六八]级")


def judge_language(ask: Ask, cv: Cv) -> Ruling | None:
    text = ask.requirement.text
    if not is_about_language(text, ask.subject.language):
        return None
    levels = dict(spoken_levels(text))
    needed = {name: min(levels.get(name) or spoken_level(text) or WORKING, 6) for name in languages_in(text)}
    rulings = [_judge_one(name, level, cv) for name, level in needed.items()]
    weakest, strongest = min(rulings, key=lambda ruling: ruling.rank), max(rulings, key=lambda ruling: ruling.rank)
    if re.search(r"(?i)\b(?:or|oder)\b|或|/", text):
        return strongest
    return (
        Ruling("partial", weakest.reason, strongest.evidence)
        if strongest.evidence and not weakest.evidence
        else weakest
    )


def _judge_one(name: str, needed: int, cv: Cv) -> Ruling:
    stated = [(line, level) for line, spoken, level in _spoken(cv) if spoken == name]
    if levelled := [(line, level) for line, level in stated if level]:
        return best(
            [
                Ruling("met", f"Your {name} is at the level asked for.", (line,), certain=True)
                if level >= needed
                else Ruling("partial", f"Your {name} is below the level asked for.", (line,))
                for line, level in levelled
            ]
        )
    verdict: Verdict = "met" if needed <= FLUENT else "partial"
    if stated:
        return Ruling(verdict, f"You list {name}, but give no level.", (stated[0][0],))
    if WRITTEN_IN.get(cv.language) == name and cv.lines:
        longest = max(cv.lines, key=lambda line: len(line.text))
        return Ruling(verdict, f"Your CV is written in {name}, though it does not state your level.", (longest.id,))
    return Ruling("missing", f"Your CV does not mention {name}.")


def _spoken(cv: Cv) -> Iterator[tuple[str, str, int | None]]:
    for line in cv.lines:
        items = re.split("[,，、;；:：]", line.text) if languages_in(line.text) else []
        listed = any(is_about_language(item, cv.language) for item in items) and line.section != "education"
        if items and (listed or line.section == "languages" or _SPEAKS.search(line.text)):
            yield from ((line.id, name, level) for name, level in spoken_levels(line.text))
