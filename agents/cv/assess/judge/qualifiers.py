"""Words that take back part of a claim: "expired", "studying for", "helped with"."""

import re
from datetime import date
from typing import Literal

Qualifier = Literal["negated", "expired", "learning", "hobby", "watched", "assisted", "basic", "mentioned"]

_SERVED = (
    r"(?:(?:the|our|new|over|up to|around|about|young|older|\d[\d,+]*|one|two|three|four|five|six|eight|ten|"
    r"[a-z-]+(?:ly|ous|ble|less|al|ic|ing)) ){0,3}?"
    r"(?:customer|client|patient|resident|guest|student|pupil|child|user|people|famil|visitor|caller|member|passenger|"
    r"learner|tenant|shopper|adult|staff|colleague|employee|owner|parent|them)"
)
_PATTERNS: dict[Qualifier, str] = {
    "learning": r"\b(?:(?:study|prepar|revis)ing (?:for|towards?)(?! (?:audits?|inspections?))|studying|"
    r"working towards?|(?:currently|now|am|started|still) (?:learning|completing|taking|undertaking|pursuing)|"
    r"^learning(?! (?:and|&|disab|support|manag|diffic))|(?<!work )in progress|in training|enrolled (?:on|in)|"
    r"(?:keen|eager|willing|hoping|hope|planning|plan|want|looking|aiming|due|happy|like) to "
    r"(?:learn|gain|train|study|take|sit|start|move|complete|get|obtain)|interested in|part[- ]qualified|"
    r"(?:sitting|resitting) (?:in|the|this|next)|(?:not yet|yet to be|still to be) (?:taken|sat|passed|awarded)|"
    r"(?:test|exam|course|assessment) (?:is )?(?:booked|scheduled)|booked (?:on|onto)(?= .*course)|awaiting|pending|"
    r"provisional|applied for|"
    r"expected(?: \w+)?:? (?:\w+ )?20\d\d|unfinished|incomplete|dropped out|(?:did not|not yet|not) "
    r"(?:complete|finish|graduate)d?|(?:no|without a) degree|aspiring)\b|\((?:learning|ongoing|expected|booked)|"
    r"\b(?:laufend\)|in (?:vorbereitung|ausbildung|planung)|angestrebt|geplant\)|voraussichtlich|abgebrochen|"
    r"ohne abschluss|nicht abgeschlossen|angehende|(?:derzeit|zurzeit|aktuell) (?:in|im) |interesse an)|"
    r"备考|在读|正在学|正在考|学习中|待考|肄业|报考|计划考|预计|在考",
    "expired": r"\b(?:expired(?! (?:stock|goods|food|product|item|medic))|lapsed(?! (?:cust|client|donor|member|acc))|"
    r"(?<=\()ran out|(?<=, )ran out|"
    r"revoked|suspended(?! ceil)|out of date|no longer (?:valid|held|current)|not renewed|needs? renew\w+|"
    r"abgelaufen\b|ungültig|entzogen|verfallen)|过期|失效|吊销|已到期",
    "negated": r"\b(?:no(?![.-])|not(?![- ](?:only|for|limited))|never|without(?! (?:an? |any )"
    "(?:single )?(?:accident|incident))|"
    r"lack(?:ing|s)?|cannot|none|\w+n['’]t|"
    r"kein(?:e[mnrs]?)?|nicht|nie|ohne)\b|没有|从未|尚未|未曾|未通过|未取得|不会|不熟悉|不懂|没做过|没用过|"
    r"无(?![人线机菌损锡障纸])",
    "hobby": r"\b(?:hobby|hobbies|hobbyist|(?:spare|free|own) time|for fun|home ?lab|weekend project|tried|dabbled|"
    r"^(?:followed|watched|did)(?= .*\b(?:tutorials?|videos)\b)|"
    r"(?:played|tinkered|experimented) (?:around )?with|freizeit|ausprobiert|privat)\b|业余|爱好|尝试过",
    "watched": r"\b(?:shadow(?:ed|ing)|^observed|^watched(?= (?:an?|one|two) )|sat in on|read about|"
    r"(?:referred|passed|escalated|forwarded)(?= .* to (?:the |a |our )?(?:[\w-]+ ){0,3}(?:specialists?|team|"
    r"department|manager)\b)|"
    r"attended (?:an?|one|two) (?:[\w-]+ ){0,3}(?:talk|webinar|demo\w*|taster|seminar|introduction|workshop)s?|"
    r"hospit(?:ation|ierte)|einblicke?|an (?:\w+ ){1,3}weiterge(?:geben|leitet)|"
    r"^(?:gab|leitete)(?= .* an .* weiter\b))\b|观摩|旁听|见习|转交给?|转给",
    "assisted": rf"\b(?:(?<!which )(?<!that )(?:helped|assisted|helping|assisting|^helps?|^assists?) (?!{_SERVED})|"
    r"(?:took|taken|taking) part|participat(?:ed|ing)|contribut(?:ed|ing) to|covered for|stood in|deputi[sz]ed|"
    r"involved in|occasionally|"
    r"(?:was|^)\s?(?:a )?(?:part|member) of (?:the|a)|under (?:the |close )?supervision|"
    r"supported (?:the |a |an )?(?:[\w-]+ ){0,2}(?:manager|lead|director|head|partner|solicitor|rollout|launch|"
    r"\w+tion)s?\b|"
    r"mitarbeit (?:bei|an|in|im|am)|mitwirkung|wirkte(?= .* mit\b)|nahm(?= .* teil\b)|assistierte|"
    r"mithilfe (?:bei|im|in)|half|mitgewirkt|mitgearbeitet|teilnahme|"
    r"beteiligt|beteiligung an|vertretung de[rs]|unterstütz(?:ung|te) (?:bei|de[rsn]|die|das) (?!kund|patient|bewohn)|"
    r"unter (?:anleitung|aufsicht)|gelegentlich)|协助|参与|配合|辅助|偶尔",
    "basic": r"\b(?:basic(?! life| food| first)|basics|beginner|elementary(?! school)|rudimentary|"
    r"limited (?:exp|know)\w+|"
    r"(?:theory|coursework|practicals|classroom|university|college|school|training|course) only|"
    r"a little|a few (?:words|phrases)|some exposure|"
    r"introduct(?:ion|ory)|grundkenntnisse|grundlagen|anfänger)\b|入门|初步了解|略懂|"
    r"(?:^|(?<=[，、：（(]))了解",
}
_ANY = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _PATTERNS.items()}
_VALID_UNTIL = re.compile(
    r"(?:valid (?:until|to|through)|expir(?:es|y)|gültig bis|有效期[至到])\D{0,12}(?:\d\d?\D){0,2}(20\d\d)", re.I
)
_LOOKS_BACK = re.compile(
    r"(?i)an .* weiterge|转[交给]|under |unter |mitge|beteiligt|occasionally|gelegentlich|"
    r"not\b|nicht|nie|none|\w+n['’]t"
)


def find_qualifier(text: str, language: str) -> tuple[Qualifier, int] | None:
    """The strongest qualifier, and where its reach begins: words before that stand unqualified."""
    until = _VALID_UNTIL.search(text)
    if until and int(until[1]) < date.today().year:
        return "expired", 0
    for name, pattern in _ANY.items():
        for match in pattern.finditer(text):
            if match[0].lower() == "half" and language != "de":
                continue  # German for "helped"
            bracketed = text.count("(", 0, match.start() + 1) > text.count(")", 0, match.start())
            trailing = len(text) - match.end() < 3 or name in ("expired", "hobby", "learning")
            return name, 0 if bracketed or trailing or _LOOKS_BACK.match(match[0]) else match.start()
    return None
