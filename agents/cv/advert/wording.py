"""Turn a passage into the demands that it states, without the words around them."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from textwrap import wrap

from .compounds import clauses, distributed
from .cues import HAN, built, cue, masked
from .kinds import Importance
from .layout import Passage
from .routes import has_routes, route_demands
from .sentences import FINITE, sentences
from .trimming import EDGES, trimmed, without_padding

_LONGEST = 800  # characters; no real sentence is longer, and splitting one costs the square of its length
_CLOSED = r"(?<!\bas )(?<!\bwhere )(?<!\bif )(?<!\bwhen )<closing>(?=$|[.,;)。；，]| and | as | but )"
_STATEMENT_END = (
    r";|(?:(?=(?:is|are|ist|sind) )|(?<= )(?=required|essential|preferred))<closing>(?:,| (?=and |as |but ))"
    r"(?! ?(?:but|(?:al)?though|aber) (?:\w+ is |is )?(?:not|kein|nicht))"
)
_REMARK = re.compile(r"(?:and |but )?(?:we |(?:the|this|it|full|training) .*\b(?:is|are|will)\b)")
_EMPTY = r"(?i:(?:\w+ ){1,2}(?:with|in|of|mit)(?: the following)?|<must_heading>(?: level)?|<and>|none\b.*|n/a)"


def demands(passage: Passage) -> list[tuple[str, Importance]]:
    text = " ".join(passage.text.split())
    default: Importance = "nice" if passage.zone == "nice" else "must"
    if passage.zone == "perk" and passage.form == "bullet":
        return []
    if has_routes(text) and passage.zone in ("must", "nice"):
        return [(trimmed(route), default) for route in route_demands(text)]
    found: list[tuple[str, Importance]] = []
    for position, sentence in enumerate([text] if HAN.search(text) else sentences(text)):
        sentence = built(r",? <concession>.*").sub("", sentence)
        form = "prose" if position else passage.form
        remark = position and re.match("(?:You|Du|Sie) ", sentence)
        if stated := _demand_in(Passage(sentence, "about" if remark else passage.zone, form)):
            wished = cue("nice").search(sentence[: len(sentence) - len(stated)])
            found += _parts(stated, "nice" if wished else default)
        # "With two years in retail, you will...": the demand is made in passing.
        passing = re.match(r"(?:With|As) (.{5,90}?),? you\b", sentence)
        if passing and stated != sentence and built("<proof>|<years>").search(passing[1]) and passage.zone != "perk":
            found += _parts(passing[1], default)
        status = cue("status").search(sentence) if passage.zone == "about" else None
        if status and (standing := next(filter(None, status.groups()))) not in stated:
            found += _parts(standing, "nice" if sentence[status.end() :].startswith(" or ") else default)
    return found


def _demand_in(passage: Passage) -> str:
    """The end of the sentence from where its demand starts, or nothing."""
    text, zone = passage.text, passage.zone
    asked = zone in ("must", "nice")
    opens = built("(?:<opening> ?)?<demand>").match(text)
    sure = asked and passage.form == "bullet"
    if cue("boilerplate").search(text):
        proved = sure and cue("proof").search(text) and not built("<narrative>|<perk>").match(text)
        if not (proved or (opens and asked and passage.form != "prose")):
            return ""
    if not sure and cue("aside").search(masked(text)):
        return ""
    if not sure and text.endswith("?"):
        question = cue("question").match(text)
        return text[question.end() :].strip() if question else ""
    lead_in = cue("lead_in").search(text)
    if lead_in and not (opens or re.search(r"(?i)\b(?:if|whether|where|when|as|that) $", text[: lead_in.start()])):
        rest = text[lead_in.end() :].strip()
        if (sure and lead_in.start() > 12) or (asked and built(r"You .* and $").fullmatch(text[: lead_in.start()])):
            return text
        concrete = built("<proof>|<credential>|<years>|<trait>|<demand>|skills|^worked |literate").search(rest)
        firm = re.search(r"(?i)\b(?:must|need|needs|should|it|who$)\b", lead_in[0]) and zone == "about"
        if asked or firm or (concrete and not (zone == "perk" and cue("perk").search(rest))):
            return rest
    if sure:
        return "" if built("<label>[:：]").match(text) and not built("<proof>|<demand>").search(text) else text
    if zone == "perk":
        return ""
    if _is_closed(text) and not built("(?i:we|there|it|this|if|wir) ").match(text):
        return text
    if cue("narrative").match(text):
        return ""
    if asked:
        fragment = not FINITE.search(masked(text)) and not cue("perk").search(text)
        return text if opens or fragment or passage.form == "item" else ""
    if HAN.search(text):
        known = [clause for clause in text.split("，") if cue("list_head").match(clause)]
        return text if zone == "about" and opens else "，".join(known)
    if (named := re.match(r"(.{5,60}?)(?:--| – |: ) ?[a-z]", text)) and built("<trait>|skills").search(named[1]):
        return named[1] if passage.form != "prose" else ""  # a quality, then what it means
    if opens and not (cue("perk").search(text) and not cue("proof").search(text)):
        plain = zone == "about" or built("<proof>|skills|(?i:abilit|able)").search(text[:60])
        return text if plain and not FINITE.search(text) and not cue("verb").match(text) else ""
    return ""


def _is_closed(text: str) -> bool:
    """Whether it ends, or a clause of it does, in words such as "is essential"."""
    closing = built(_CLOSED).search(text)
    if not closing or closing[0] == "mit":
        return False
    return bool(re.match(r"is |are |would ", closing[0]) or built("<proof>|<credential>|<nice>|skills").search(text))


def _parts(text: str, default: Importance) -> Iterator[tuple[str, Importance]]:
    for statement in chain.from_iterable(map(_statements, wrap(text, _LONGEST))):
        statement, shared = (statement, None) if HAN.search(statement) else _bare(statement)
        for clause in clauses(statement):
            clause, own = _bare(clause)
            if not cue("waived").search(clause) and re.search(r"\w", clause) and not built(_EMPTY).fullmatch(clause):
                yield from ((trimmed(part), own or shared or default) for part in distributed(trimmed(clause)))


def _statements(text: str) -> list[str]:
    """Cut at semicolons, and after "is essential" where the sentence goes on."""
    if HAN.search(text):
        return [text]
    ends = built(_STATEMENT_END)
    cuts = [0, *(end.end() for end in ends.finditer(masked(text))), len(text)]
    parts = [text[start:end].strip() for start, end in pairwise(cuts)]
    # What follows "as" or "because" is the reason for the demand.
    parts = [re.sub(r"^as (?:well as|is|are) |^(?:as|because|since|although|while) .*", "", part) for part in parts]
    return parts[:1] + [part for part in parts[1:] if _is_closed(part) or not _REMARK.match(part)]


def _bare(text: str) -> tuple[str, Importance | None]:
    """Without "must have" and "is a plus", and with the importance that those words gave."""
    text = text.strip(EDGES)
    cut = ""
    if cue("waived").search(text) and not cue("nice").search(text):
        return text, None
    while opening := built(r"(?:<opening>)[ ,:]*(?=[^\s-])(?!of )").match(text):
        cut, text = cut + opening[0], text[opening.end() :]
    if closing := built(r"(?<=.)[ ,(（–-]*(?<!\bas )(?:<closing>)[)）]?$").search(text):
        cut, text = f"{cut} {closing[0]}", text[: closing.start()]
    text = without_padding(text)
    if cue("nice").search(cut) or "bonus" in cut.lower():
        return text.strip(EDGES), "nice"
    return text.strip(EDGES), "must" if re.search(r"(?i)essential|required|must|erforderlich|必须", cut) else None
