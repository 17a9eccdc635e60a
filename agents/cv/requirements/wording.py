"""Turn a passage into the demands or the duty that it states, without the words around them."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from textwrap import wrap

from .compounds import clauses, distributed
from .cues import HAN, built, cue, length, masked, telling_words
from .kinds import Importance, kind_of
from .layout import Passage
from .sentences import sentences

_EDGES = " .,;:!*-–。，；：、！"
_DUTY_WORDS = 24
_LONGEST = 800  # characters; no real sentence is longer, and splitting one costs the square of its length
_FINITE = re.compile(r"\b(?:is|are|was|will|has|offers|provides|receives?|ist|sind|wird|bietet)\b")
_NO_DUTY = re.compile(rf"{_FINITE.pattern}|\b(?:we|wir|you)\b|^(?:[A-Z]\w+ ?)+$")
_CROSS_REFERENCE = re.compile(r",? (?:in an area related to the duties )?(?:as )?described (?:in \S+ )?above")
_ROUTES = r";\s+<or>,?\s+"
_CLOSED = r"(?<!\bas )(?<!\bwhere )(?<!\bif )(?<!\bwhen )<closing>(?=$|[.,;)。；，]| and | as | but )"
_STATEMENT_END = (
    r";|(?:(?=(?:is|are|ist|sind) )|(?<= )(?=required|essential|preferred))<closing>(?:,| (?=and |as |but ))"
    r"(?! ?(?:but|(?:al)?though|aber) (?:\w+ is |is )?(?:not|kein|nicht))"
)
_REMARK = re.compile(r"(?:and |but )?(?:we |(?:the|this|it|full|training) .*\b(?:is|are|will)\b)")
_PADDING = re.compile(
    r", (?:as|because|since) (?:the|this|you|we) .*|,? (?:to apply )?for this (?:role|position|post)$"
    r"|^Due to [^,]+, | the following(?: areas)?:?(?= \w)|,? (?:and )?etc$| and will \w+ \w+$| is$"
)
_EMPTY_STEM = re.compile(r"(?i)(?:\w+ ){1,2}(?:with|in|of|mit)(?: the following)?")
_DUTY_TAIL = r",? <duty_tail>|[;；]|, (?:and |then )?(?=<verbing> |<verb> \w+ \w)|, and (?=the )"


def demands(passage: Passage) -> list[tuple[str, Importance]]:
    text = " ".join(passage.text.split())
    default: Importance = "nice" if passage.zone == "nice" else "must"
    if passage.zone == "perk" and passage.form == "bullet":
        return []
    if built(_ROUTES).search(text) and passage.zone in ("must", "nice"):
        return [(_routes(text), default)]
    found: list[tuple[str, Importance]] = []
    for position, sentence in enumerate([text] if HAN.search(text) else sentences(text)):
        form = "prose" if position else passage.form
        remark = position and re.match("(?:You|Du|Sie) ", sentence)
        if stated := _demand_in(Passage(sentence, "about" if remark else passage.zone, form)):
            wished = cue("nice").search(sentence[: len(sentence) - len(stated)])
            found += _parts(stated, "nice" if wished else default)
        # "With two years in retail, you will...": the demand is made in passing.
        passing = re.match(r"(?:With|As) (.{5,90}?),? you\b", sentence)
        if passing and stated != sentence and built("<proof>|<years>").search(passing[1]) and passage.zone != "perk":
            found += _parts(passing[1], default)
    return found


def _routes(text: str) -> str:
    """Several ways to qualify, as one requirement. A way that only points back at the others adds nothing."""
    routes = [_CROSS_REFERENCE.sub("", route).strip(_EDGES) for route in built(_ROUTES).split(text)]
    own = [
        route[:1].lower() + route[1:] for route in routes[1:] if not re.search(r"equivalent (?:to|combination)", route)
    ]
    joint = built(_ROUTES).findall(text)[0]
    return str(joint.join([routes[0], *own])) + (", or equivalent" if len(own) < len(routes) - 1 else "")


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
    if not sure and (cue("aside").search(masked(text)) or text.endswith("?")):
        return ""
    lead_in = cue("lead_in").search(text)
    if lead_in and not (opens or re.search(r"(?i)\b(?:if|whether|where|when|as|that) $", text[: lead_in.start()])):
        rest = text[lead_in.end() :].strip()
        if sure and lead_in.start() > 12:
            return text
        concrete = built("<proof>|<credential>|<years>|<trait>|<demand>|skills").search(rest)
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
        fragment = not _FINITE.search(masked(text)) and not cue("perk").search(text)
        return text if opens or fragment or passage.form == "item" else ""
    if HAN.search(text):
        known = [clause for clause in text.split("，") if cue("list_head").match(clause)]
        return text if zone == "about" and opens else "，".join(known)
    if (named := re.match(r"(.{5,60}?)(?:--| – |: ) ?[a-z]", text)) and built("<trait>|skills").search(named[1]):
        return named[1] if passage.form != "prose" else ""  # a quality, then what it means
    if opens and not (cue("perk").search(text) and not cue("proof").search(text)):
        plain = zone == "about" or built("<proof>|skills|(?i:abilit|able)").search(text[:60])
        return text if plain and not _FINITE.search(text) and not cue("verb").match(text) else ""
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
            if cue("waived").search(clause) or not re.search(r"\w", clause) or _EMPTY_STEM.fullmatch(clause):
                continue
            for part in distributed(_without_preference(clause)):
                yield _capitalised(part), own or shared or default


def _statements(text: str) -> list[str]:
    """Cut at semicolons, and after "is essential" where the sentence goes on."""
    if HAN.search(text):
        return [text]
    ends = built(_STATEMENT_END)
    cuts = [0, *(end.end() for end in ends.finditer(masked(text))), len(text)]
    parts = [text[start:end].strip() for start, end in pairwise(cuts)]
    # What follows "as" or "because" is the reason for the demand.
    parts = [re.sub(r"^as well as |^(?:as|because|since|although|while) .*", "", part) for part in parts]
    return parts[:1] + [part for part in parts[1:] if _is_closed(part) or not _REMARK.match(part)]


def _bare(text: str) -> tuple[str, Importance | None]:
    """Without "must have" and "is a plus", and with the importance that those words gave."""
    text = text.strip(_EDGES)
    cut = ""
    if cue("waived").search(text) and not cue("nice").search(text):
        return text, None
    while opening := built(r"(?:<opening>)[ ,:]*(?=[^\s-])(?!of )").match(text):
        cut, text = cut + opening[0], text[opening.end() :]
    if closing := built(r"(?<=.)[ ,(（–-]*(?<!\bas )(?:<closing>)[)）]?$").search(text):
        cut, text = f"{cut} {closing[0]}", text[: closing.start()]
    text = _PADDING.sub("", text)
    if cue("nice").search(cut) or "bonus" in cut.lower():
        return text.strip(_EDGES), "nice"
    return text.strip(_EDGES), "must" if re.search(r"(?i)essential|required|must|erforderlich|必须", cut) else None


def _without_preference(text: str) -> str:
    """Any degree meets "a degree, ideally in law"."""
    shorter = built(r" ?\((?:<preference>) [^()]*\)|,? (?:<preference>) .*").sub("", text)
    return shorter if telling_words(shorter) else text


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def duty(passage: Passage) -> str:
    """The work that a passage describes, if it says what experience would matter."""
    text = "".join(sentences(" ".join(passage.text.split()))[:1])
    if passage.zone not in ("duty", "about") or built("<boilerplate>|<aside>").search(text):
        return ""
    text = re.sub(r"^[Tt]o |^(?:[A-Z]\w+ ){0,2}[A-Z]\w+: ", "", text)
    if not built("<verb>|<verbing>").match(text) and passage.form != "bullet":
        if lead_in := cue("duty_lead_in").search(text):
            text = text[lead_in.end() :]
        elif passage.zone != "duty" or cue("narrative").match(text) or _NO_DUTY.search(text):
            return ""
    elif passage.zone == "about" and passage.form == "prose" and (cue("perk").search(text) or length(text) < 4):
        return ""
    text = _shortened(text.strip(_EDGES))
    if cue("vague_duty").search(text) or _FINITE.search(text) or length(text) > _DUTY_WORDS or kind_of(text) == "trait":
        return ""
    return _capitalised(text) if telling_words(cue("bland").sub(" ", text)) else ""


def _shortened(text: str) -> str:
    mask = masked(text)
    for tail in built(_DUTY_TAIL).finditer(mask):
        if length(text[: tail.start()]) > 2 and not built(r"(?:,|and|or) (?:<verb>|<verbing>)$").search(
            text[: tail.start()]
        ):
            return text[: tail.start()].strip(_EDGES)
    if HAN.search(text) and length(text) > _DUTY_WORDS // 2:
        parts = text.split("，")
        return next((part for part in parts if len(part) > 7 and not part.startswith(("根据", "并", "按照"))), text)
    return text
