"""The part of a requirement that names the thing asked for."""

import re

from ...lang.vocabulary import find_terms

_QUALITY = (
    r"a|an|the|some|any|very|strong|solid|good|great|excellent|exceptional|outstanding|superb|effective|sound|proven|"
    r"demonstrable|demonstrated|previous|prior|recent|relevant|extensive|significant|substantial|considerable|deep|"
    r"thorough|broad|in-depth|hands[- ]on|practical|professional(?= exp| prof)|commercial(?= exp)|current|valid|"
    r"up[- ]to[- ]date|work(?:ing)?(?= (?:knowledge|exp|understanding|prof))|highly|fully|ideally|preferably|"
    r"(?:advanced|basic|expert|intermediate)(?= (?:knowledge|understanding|prof|use))"
)
_HAVING = (
    r"experienced?|knowledge(?:able)?|understanding|familiar(?:ity)?|proficien(?:t|cy)|competen(?:t|ce|cy)|"
    r"confiden(?:t|ce)|comfort(?:able)?|skill(?:ed|s)|expert(?:ise)?|background|track record|history|exposure|"
    r"record(?= of)|awareness|ability|able|capable|command|grasp|evidence|fluen(?:t|cy)|adept|use|possession"
)
_YEARS = r"(?:at least |minimum (?:of )?|over |more than )?(?:\d+|one|two|three|four|five|ten)[\d\s+–-]*(?:or more )?"
_LEAD = {
    "en": rf"(?:(?:you(?:'ll|’ll| will| must| should)?|must|should)(?: have| be| hold| possess| need| are| bring)|"
    rf"holds?|have|{_YEARS}(?:years?|months?)['’]?(?: of| in| as)?|{_QUALITY}|"
    rf"(?:{_HAVING})(?: (?:and|or) (?:{_HAVING}))?(?: (?:of|in|with|to|at|as|on|within|using))+|"
    r"experience(?= \w+ing\b)|(?:confident|comfortable)(?= \w+ing\b)),?\s+",
    "de": r"(?:(?:sie|du) (?:haben|hast|verfügen über|verfügst über|besitzen|besitzt|bringen|bringst|sind|bist)|"
    r"(?:mindestens |mind\. )?\d+\+? jahren?|eine?[nmrs]?|de[rmn]|die|das|sehr|idealerweise|"
    r"(?:gut|fundiert|sicher|erst|mehrjährig|langjährig|einschlägig|praktisch|umfassend|gültig|ausgeprägt|"
    r"nachweisbar|nachweislich|routiniert|solid|aktuell)e[mnrs]?|"
    r"(?:(?:berufs|praxis)?erfahrung(?:en)?|kenntnisse?|umgang|sicherheit|vertraut|fähigkeit)"
    r" (?:in|im|mit|als|von|bei|beim|zur|zum|de[rs])(?: bereich)?)\s+",
    "zh": r"(?:至少)?[\d一二两三四五六七八九十-]+年(?:及?以上)?的?|具有|具备|拥有|持有|熟练掌握|熟练使用|熟练操作|"
    r"熟练运用|熟练|熟悉|"
    r"精通|掌握|了解|擅长|能够|能(?![源力耗])|会(?![计议展务员])|有(?![限机色])|(?:良好|较强|丰富|优秀|扎实|一定)的?",
}
_TAIL = {
    "en": r"(?:\s+(?:experience|skills?|knowledge|expertise|background)|"
    r"[\s,(–-]+(?:(?:is|are|would be) )?(?:an? |highly )?(?:essential|required|preferred|desirable|plus|bonus|"
    r"advantage(?:ous)?|must|beneficial)\)?)$",
    "de": r"(?:-(?:kenntnisse|erfahrung)|\s+(?:(?:ist|sind|wäre) )?(?:von vorteil|wünschenswert|erforderlich|mit))$",
    "zh": r"(?:者?优先(?:考虑)?|(?:方面)?的?(?:相关)?(?:工作|从业)?(?:经验|经历)|的?能力)$",
}


def core_phrase(requirement_text: str, language: str = "en") -> str:
    """Give "working nights" for "Experience of working nights". The result is always a verbatim part of the text."""
    phrase = requirement_text.strip().rstrip(".;,。；，")
    rules = language if language in _LEAD else "en"
    while lead := re.match(_LEAD[rules], phrase, re.IGNORECASE):
        # "Good Manufacturing Practice" keeps its first word, and "User experience" its last.
        if lead.end() == len(phrase) or any(
            term.start == 0 and term.end > lead.end() for term in find_terms(phrase, language)
        ):
            break
        phrase = phrase[lead.end() :].strip()
    while tail := re.search(_TAIL[rules], phrase, re.IGNORECASE):
        if not tail.start() or any(
            t.start < tail.start() and t.end == len(phrase) for t in find_terms(phrase, language)
        ):
            break
        phrase = phrase[: tail.start()].strip()
    return phrase
