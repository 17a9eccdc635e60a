"""Several ways to qualify, as public employers list them: "1. A degree and two years; or 2. Six years"."""

import re

from .cues import built, cue, length
from .trimming import EDGES, without_padding

_JOINT = r";\s+<or>,?\s+"
_READABLE = 25  # words
_SCHOOLING_AND_YEARS = r"(?P<schooling>.+?),? <and> (?P<experience>(?:[\w()-]+ ){0,3}?<years>.*)"
_SHARE = re.compile(r",? ((?:at least )?\S+ (?:years?|months)) of which must (?:have been|be) ")


def has_routes(text: str) -> bool:
    return bool(built(_JOINT).search(text))


def route_demands(text: str) -> list[str]:
    """One requirement where that can be read at a glance; otherwise the first way, and the last as its alternative."""
    first, *others = (without_padding(route.strip(EDGES)) for route in built(_JOINT).split(text))
    own = [route[:1].lower() + route[1:] for route in others if not re.search(r"equivalent (?:to|combination)", route)]
    whole = str(built(_JOINT).findall(text)[0].join([first, *own]))
    if length(whole) <= _READABLE:
        return [whole + (", or equivalent" if len(own) < len(others) else "")]
    schooling, experience = _halves(first)
    instead = "equivalent"
    for other, years in map(_halves, own):
        if amount := built(".*?<years>").match(years):
            lesser = re.split(r" or (?:its|equivalent|completion)", other)[0]
            instead = f"{lesser} with {amount[0]} of experience" if lesser else instead
    if not schooling:
        return [f"{first}, or {instead}"]
    return [f"{schooling}, or {instead}", *filter(None, _with_share(experience))]


def _halves(route: str) -> tuple[str, str]:
    """The schooling and the experience that one way asks for."""
    both = built(_SCHOOLING_AND_YEARS).fullmatch(route)
    if both and cue("education").search(both["schooling"]):
        return both["schooling"], both["experience"]
    return (route, "") if cue("education").search(route) else ("", route)


def _with_share(experience: str) -> list[str]:
    """Two things are asked by "five years in X, two years of which must be in Y"."""
    share = _SHARE.search(experience)
    return [experience[: share.start()], f"{share[1]} {experience[share.end() :]}"] if share else [experience]
