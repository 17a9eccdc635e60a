"""The head of a job or a course as two rows: what it was, then where and when.

The entry's fields only say where to cut its lines, so a field that was misread loses no word.
"""

import re
from collections.abc import Sequence

from ..model import Head
from ..periods import SEPARATORS
from ..plain import CJK

_CUT = "\n"


def head_rows(lines: Sequence[str], head: Head) -> tuple[str, list[str]]:
    """The words to set in bold, and the details that follow them, which end in the dates."""
    text = _CUT.join(lines)
    if head.title not in text and not lines[0].startswith(_as_written(head.title, text)) and head.dates in lines[0]:
        # A title pieced together from behind other words may be several things. Moving it could change their sense.
        return closed_up(lines[0]), [closed_up(line) for line in lines[1:]]
    dates = head.dates if head.dates and head.dates in text else ""
    if dates:
        text = _without_dates(text, dates)
    title, employer, place = (_as_written(field, text) for field in (head.title, head.employer, head.place))
    # An employer on a line of its own above the title may stand for the roles below as well.
    if title and not (employer and text.lstrip().startswith(employer) and _CUT + title in text.lstrip()):
        before, _, after = text.partition(title)
        if _parts_cleanly(before, after):
            text = _CUT.join((title, before, after))
    for field in filter(None, (employer, place)):
        text = re.sub(
            rf"(?<!\S)([^\Wa-z]\S{{0,40}}[\w).]) (?:[-–—|] )?(?={re.escape(field)})", r"\1" + _CUT, text, count=1
        )
    parts = [closed_up(part) for part in (part.strip(SEPARATORS + ":：") for part in text.split(_CUT)) if part]
    first, *details = [*parts, *filter(None, [dates])] or [""]
    return first, details


def closed_up(text: str) -> str:
    """Without the space that a template leaves before a comma or inside brackets: "Leeds , UK"."""
    return re.sub(r" (?=,|\)|: )|(?<=\() ", "", text)


def _without_dates(text: str, dates: str) -> str:
    """Brackets go with the dates, unless they hold other words too."""
    before, _, after = text.rpartition(dates)
    if before.endswith(("(", "（", "[")) and after.startswith((")", "）", "]")):
        return before[:-1] + _CUT + after[1:]
    if after.startswith((")", "）")):
        return before.rstrip(SEPARATORS) + after
    if before.endswith(("(", "（")):
        return before + after.lstrip(SEPARATORS)
    return before + _CUT + after


def _as_written(field: str, text: str) -> str:
    """A field may join several stretches of the head with commas. This is the first."""
    while field and field not in text:
        field = field.rpartition(", ")[0]
    return field


def _parts_cleanly(before: str, after: str) -> bool:
    """Whether a title can leave its line. It cannot in "Cook at The Elm", or in "Chef (nights)"."""
    before, after = before.rpartition(_CUT)[2], after.partition(_CUT)[0]
    bracketed = before.count("(") > before.count(")") or after.lstrip().startswith(("(", "（"))
    return not (bracketed or re.match(rf" [a-z]+\b|[^\W{CJK}]", after) or re.search(r"\b[a-z]+ $", before))
