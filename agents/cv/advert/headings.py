"""What a heading, or a list without one, says about the text under it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from ..lang.vocabulary import find_terms
from .cues import HAN, built, cue
from .repair import MARKER

# "perk" is all that is not about the applicant: pay, legal text, how to apply. "about" is the default.
Zone = Literal["must", "nice", "duty", "perk", "about"]
_ZONES: tuple[Zone, ...] = ("nice", "must", "duty", "perk", "about")
ANY_HEADING = "(?:<nice_heading>|<must_heading>|<duty_heading>|<perk_heading>|<about_heading>|<label>)"
_INLINE_HEADING = rf"(?=[A-ZÄÖÜ一-鿿])({ANY_HEADING})(?:\s*[:：】]|\??(?=\s+[-–•*\dA-ZÄÖÜ£$€一-鿿]|\d[、.]))"
_PLAINLY_A_HEADING = re.compile(
    "Requirements|Responsibilities|Qualifications|Benefits|Perks|Essential|Desirable|[A-Z]+"
)


def heading_zone(text: str) -> Zone | None:
    words = re.sub(r"^(?:[一二三四五六]、|\W+)|(?:\(.*\))?\W*$", "", text) if len(text) < 90 else ""
    return next((zone for zone in _ZONES if cue(f"{zone}_heading").fullmatch(words)), None)


def hinted(text: str) -> Zone | None:
    hints: tuple[Zone, ...] = ("nice", "duty", "must", "perk")
    return next((zone for zone in hints if cue(f"{zone}_hint").search(text)), None)


def _looks_like(text: str) -> Zone | None:
    if built("<perk>|<boilerplate>").search(text) and not cue("proof").search(text):
        return "perk"
    if built("<verb>|<verbing>").match(text) and not built("<proof>|skills").search(text):
        return "duty"
    return "must" if cue("demand").match(text) or built("<proof>|<trait>|<credential>|skills").search(text) else None


def list_zone(texts: list[str], heading: str, current: Zone, marked: bool) -> Zone:
    """A known heading decides. Otherwise the items do, and a list that gives no clue is taken as requirements."""
    named = heading_zone(heading)
    votes = Counter(zone for text in texts if (zone := _looks_like(text)))
    demands = sum(bool(cue("demand").match(text)) and _looks_like(text) == "must" for text in texts)
    proofs = sum(bool(built("<proof>|<years>").search(text)) and not cue("perk").search(text) for text in texts)
    if named == "duty" and demands * 2 > len(texts):
        return "must"
    if named == "perk" and proofs * 2 > max(len(texts), 2):
        return "must"
    if named and named != "about":
        return named
    if named and cue("company_heading").search(heading) and proofs * 2 <= len(texts):
        return "perk"
    hint = "perk" if cue("label").fullmatch(heading.rstrip(":：")) else None if named else hinted(heading)
    if hint in (None, "nice") and not named and not demands + proofs:
        # Perks follow the requirements under a playful heading, and name no skill.
        playful = bool(heading) and not hint and current in ("must", "nice") and not votes["must"] + votes["duty"]
        if votes["perk"] > votes["must"] + votes["duty"] or (playful and marked and not any(map(find_terms, texts))):
            return "perk"
    if hint:
        votes["must" if hint == "nice" else hint] += len(texts) // 2 + 1 if hint != "must" else len(texts)
    elif not heading and current != "about":
        votes["must" if current == "nice" else current] += 1
    if not votes:
        return "about" if named else "must" if marked and current != "nice" else current
    order: tuple[Zone, ...] = ("must", "perk", "duty")
    winner = max(order, key=votes.__getitem__)
    if winner == "must" and (hint == "nice" or (current == "nice" and not hint)):
        return "nice"
    return winner


def sections(row: str) -> Iterator[tuple[str, str]]:
    """A paragraph cut at the headings that have run into it."""
    heading, start = "", 0
    for match in built(_INLINE_HEADING).finditer(row):
        if _is_heading(match, row[max(start, match.start() - 40) : match.start()], row[match.end() :][:80].lstrip()):
            yield heading, row[start : match.start()].rstrip("【")
            heading, start = match[1], match.end()
    yield heading, row[start:]


def _is_heading(match: re.Match[str], before: str, after: str) -> bool:
    if HAN.match(match[1]):
        return not HAN.match(before[-1:]) or (len(match[1]) > 3 and match[0] != match[1])
    last_word = "".join(before.split()[-1:])
    if cue("joiner", "en").fullmatch(last_word) or last_word in ("&", "/"):
        return False
    if match[0].endswith(":"):  # but "Driving Licence: Yes" is one phrase
        return not (last_word.istitle() and last_word.isalpha() and cue("asked").fullmatch(match[1]))
    if not heading_zone(match[1]):
        return False
    if match.start() < 80 and len(match.string) > 600 and heading_zone(match[1]) == "perk":
        return False  # a job board's strip of tags: "Clerk £24,000 Benefits Bonus Leeds"
    if MARKER.match(after):
        return not built("(?i:experience|education|knowledge|skills|background)").fullmatch(match[1])
    if " " in match[1]:
        return True
    fits = (
        cue("perk").search(after) if heading_zone(match[1]) == "perk" else built(r"<item_start>|\d|An? ").match(after)
    )
    return bool(_PLAINLY_A_HEADING.fullmatch(match[1]) and (fits or last_word.endswith((".", "!"))))
