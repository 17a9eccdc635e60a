"""Where dates stand in a line as written, for laying it out. What they mean is for `cv.dates` to say."""

import re

_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz?|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?"
    r"|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?|spring|summer|autumn|fall|winter)\.?"
)
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"(?:{_YEAR} ?年(?: ?\d\d? ?月)?|{_YEAR}(?:[./-]\d\d?){{0,2}}|(?:\d\d?[./]){{1,2}}{_YEAR}|\d\d/\d\d"
    rf"|(?:\d\d?\.? )?{_MONTH},? ?(?:{_YEAR}|['’]\d\d))"
)
_NOW = r"(?:present|current|now|(?:to )?date|today|ongoing|heute|jetzt|aktuell|至今|现在|今)"
_DASH = r" ?(?:[-–—~～至]{1,2}|to|until|bis) ?"
PERIOD = re.compile(
    rf"(?<![a-z\d])(?:(?:since|seit|from|von|expected) )?(?P<start>{_DATE}|{_MONTH}(?={_DASH}))"
    rf"(?:(?:{_DASH}| ?(?=至今))(?P<end>{_DATE}|{_NOW}))?(?![a-z\d])",
    re.IGNORECASE,
)
SEPARATORS = " ,，;|·•–—-"


def is_period(text: str) -> bool:
    """Whether the text is a start and an end, and nothing else."""
    return bool((found := PERIOD.fullmatch(text)) and found["end"])


def split_dates(text: str) -> tuple[str, str]:
    """An entry line's words, and the dates that end it, start it or have a cell of their own ("" if none do)."""
    cells = text.split(" | ")
    dated = [cell for cell in cells if PERIOD.fullmatch(cell)]
    if len(dated) == 1:
        return " | ".join(cell for cell in cells if cell != dated[0]), dated[0]
    if dated:
        return text, ""
    if (first := PERIOD.match(text)) and first["end"] and re.match("[ ,:：]", rest := text[first.end() :]):
        return (text, "") if PERIOD.search(rest) or "(" in rest[:2] else (rest.lstrip(SEPARATORS + ":："), first[0])
    found = next((match for match in PERIOD.finditer(text) if text[match.end() :] in ("", ")", "）")), None)
    if not found:
        return text, ""
    words = text[: found.start()].rstrip()
    if found.end() < len(text):
        return (words[:-1].rstrip(SEPARATORS), found[0]) if words.endswith(("(", "（")) else (text, "")
    # A lone year needs punctuation before it: "Windows Server 2019" ends in no date.
    is_part_of_name = found[0].isdigit() and words and words[-1] not in SEPARATORS
    is_second_half = re.search(rf"{_YEAR}\D{{0,8}}$", words)
    return (text, "") if is_part_of_name or is_second_half else (words.rstrip(SEPARATORS), found[0])
