"""Names, contact details, titles, employers and dates may be set out differently, but never changed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...documents.sections import section_of
from ..lang.dates import date_ranges, without_dates
from ..lang.words import fold
from ..model import Line
from ..parse.contacts import EMAIL, phones
from .evidence import Evidence
from .lexicon import LIMITS
from .lists import is_label, item_faults
from .numerals import YEAR
from .reading import Fault, Reading, Word

_CONTACT_LABELS = (
    r"(?i)\b(?:e-?mail|mail|phone|tel(?:ephone|efon)?|mobile?|location|address|adresse|wohnort|name|web(?:site)?"
    r"|linkedin|github)\s*[:：]|(?:联系)?(?:电话|手机|邮箱|地址|姓名|现居地?|所在地|城市)[:：]?|mailto:|https?://|www\."
)


def heading_faults(text: str, evidence: Evidence) -> list[Fault]:
    known = any(fold(line.text) == fold(text) for line in evidence.cv.lines)
    return [] if known or section_of(text) or is_label(text, evidence) else item_faults(text, (), evidence)


def contact_faults(text: str, evidence: Evidence) -> Iterator[Fault]:
    known = "\n".join(
        line.text for line in evidence.cv.lines if line.kind in ("name", "contact") or line.section == "header"
    )
    whole = evidence.cv.text
    for email in (found[0] for found in EMAIL.finditer(text)):
        if email.casefold() not in (found[0].casefold() for found in EMAIL.finditer(whole)):
            yield Fault("unfounded", f"The email address {email} is not the one in your CV.")
        text = text.replace(email, " ")
    for phone in phones(text):
        if re.sub(r"\D", "", phone) not in (re.sub(r"\D", "", old) for old in phones(whole)):
            yield Fault("unfounded", f"The phone number {phone} is not the one in your CV.")
        text = text.replace(phone, " ")
    had = {word.low for word in evidence.read(EMAIL.sub(" ", known)).words}
    new = evidence.read(re.sub(_CONTACT_LABELS, " ", text))
    for word in new.words:
        is_post_nominal = "," in word.gap and word.text[1:] != word.low[1:]  # "Denise Akinwale, MA"
        if word.low not in had and (not is_post_nominal or item_faults(word.text, (), evidence)):
            yield Fault("unfounded", f"“{word.text}” is not in your name or contact details.")
            return


def entry_faults(text: str, heads: Sequence[Line], evidence: Evidence, *, others: str = "") -> Iterator[Fault]:
    """`text` stands for the `heads` of a job or course. It may repeat words from `others`, the entry's other heads."""
    original = ", ".join(line.text for line in heads)
    if _dates(text) != _dates(original) and (_dates(original) or _dates(text) != _dates(others)):
        yield Fault("unfounded", f"The dates differ from your CV, which says “{original}”.")
    new, old, rest = (evidence.read(without_dates(each)) for each in (text, original, others))
    # Short forms are known by their capitals, which taking out the dates has lost.
    same = {word.low for word in evidence.read(text).words if word.concepts & _concepts(evidence.read(original))}
    same |= {word.low for word in evidence.read(original).words if word.concepts & _concepts(evidence.read(text))}
    added = [word for word in _absent(new, [*old.words, *rest.words]) if word.low not in same or word.marks & LIMITS]
    dropped = [word for word in _absent(old, new.words) if word.low not in same or word.marks & LIMITS]
    if heads[0].section == "education":
        gives, needs = (set[int]().union(*(word.gives for word in each.words)) for each in (old, new))
        filler = ("degree", "graduated", "completed", "currently", "abschluss")
        added = [word for word in added if word.low not in filler and not word.needs & gives]
        dropped = [word for word in dropped if word.low not in filler and not word.needs & needs]
    if added:
        yield Fault("unfounded", f"“{_as_typed(added[0], text)}” is not in your CV, which says “{original}”.")
    elif dropped:
        yield Fault("unfounded", f"This drops “{_as_typed(dropped[0], original)}” from “{original}”.")
    elif re.search(r"(?i)\b(?:assistant|deputy|secretary) to\b", original) and " to " not in without_dates(text):
        yield Fault("unfounded", f"The title differs from your CV, which says “{original}”.")


def headline_faults(parts: Sequence[str], evidence: Evidence) -> list[Fault]:
    """ "Data Analyst | SQL | Python" under the name: each part is a title held, or a skill."""
    return [fault for part in parts if not evidence.is_title(part) for fault in item_faults(part, (), evidence)]


def _dates(text: str) -> tuple[object, ...]:
    periods = [(period.start, None if period.ongoing else period.end) for period in date_ranges(text)]
    return (*periods,) or (*YEAR.findall(text),)


def _concepts(reading: Reading) -> set[str]:
    return {concept for word in reading.words for concept in word.concepts}


def _absent(reading: Reading, others: Sequence[Word]) -> list[Word]:
    """A word of rank must come no more often: the "Senior" of Senior Care Ltd makes nobody a Senior Nurse."""
    had = Counter(word.amount or word.base for word in others)
    has = Counter(word.amount or word.base for word in reading.words if word.marks & {"boast", "junior", "lead"})
    said = (word for word in reading.words if not word.grammar)
    return [word for word in said if had[word.amount or word.base] < max(1, has[word.amount or word.base])]


def _as_typed(word: Word, text: str) -> str:
    found = re.search(re.escape(word.text), text, re.IGNORECASE)
    return found[0] if found else word.text
