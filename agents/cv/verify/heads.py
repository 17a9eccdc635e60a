"""Names, contact details, titles, employers and dates may be set out differently, but never changed."""

import re
from collections.abc import Iterator, Sequence

from ..lang.dates import has_date, without_dates
from ..lang.words import fold, is_stop_word
from ..model import Line
from ..parse.contacts import EMAIL, phones
from .basis import Basis
from .figures import periods
from .words import Wordstock, words_of

_CONTACT_LABEL = re.compile(r"[^\W\d]+(?:-\w+)? ?[:：](?://)?|www\.")


def contact_faults(text: str, basis: Basis) -> Iterator[str]:
    whole = "\n".join([basis.cv.text, *(link.url for line in basis.cv.lines for link in line.links)])
    for email in (found[0] for found in EMAIL.finditer(text)):
        if email.casefold() not in (found[0].casefold() for found in EMAIL.finditer(whole)):
            yield f"The email address {email} is not the one in your CV."
        text = text.replace(email, " ")
    for phone in phones(text):
        if re.sub(r"\D", "", phone) not in (re.sub(r"\D", "", old) for old in phones(whole)):
            yield f"The phone number {phone} is not the one in your CV."
        text = text.replace(phone, " ")
    words = words_of(_CONTACT_LABEL.sub(" ", text))
    for place in Wordstock(whole.splitlines(), basis.language).lacks(words)[:1]:
        yield f"“{words[place]}” is not in your name or contact details."


def head_faults(text: str, heads: Sequence[Line], basis: Basis) -> Iterator[str]:
    """`text` stands for `heads`, some of the lines that head one job or course."""
    entry, original = heads[0].entry, ", ".join(line.text for line in heads)
    own = [line for line in basis.cv.lines if entry and line.entry == entry] or list(heads)
    parent = next((each.parent for each in basis.cv.entries if each.id == entry), None)
    # An employer or a date that was read as the job's first line is still part of its head.
    near = [line.text for at, line in enumerate(own) if line.kind == "entry" or (at < 4 and _is_detail(line))]
    near += [original, basis.cv.entry_title(parent)]
    known = periods(" ".join(near)).union(*map(periods, near))
    if not periods(text) <= known:
        yield f"The dates differ from your CV, which says “{original}”."
    elif added := absent(text, near, basis.language):
        yield f"“{added[0]}” is not in your CV, which says “{original}”."
    else:
        title = next((each.title for each in basis.cv.entries if each.id == entry), "")
        for word in [word for word in absent(original, [text], basis.language) if word in words_of(title)][:1]:
            yield f"This drops “{word}” from “{original}”."


def absent(text: str, others: Sequence[str], language: str) -> list[str]:
    """The words of `text`, dates apart, that the others lack."""
    undated = set(words_of(without_dates(text)))
    words = words_of(text)
    found = (words[place] for place in Wordstock(others, language).lacks(words))
    undated = {fold(word) for word in undated}
    said = (word for word in found if (fold(word) in undated or word.isupper()) and not is_stop_word(word, language))
    return [word for word in said if not (word.isdigit() and len(word) <= 2 and has_date(text))]


def _is_detail(line: Line) -> bool:
    return line.kind == "text" and len(line.text) < 80 and not line.text.endswith(".")
