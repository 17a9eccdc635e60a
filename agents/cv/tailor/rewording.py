"""Small changes inside a line: the advert's term beside the CV's, a plain verb, the wanted skills first."""

import re
from collections.abc import Iterator, Sequence

from ..changes import Edit, is_editable, mid_list
from ..model import Cv, Line, Support, Wording
from ..phrasebook import PAST_TENSE, phrasebook
from ..score import coverage
from ..terms import advert_phrase, pairings, product_of
from ..vetting import Vetting
from ..vocabulary import find_terms, implies
from ..words import stem

_RECORD = re.compile(r"@|\b(?:19|20)\d\d\b")
_FEWEST_TO_SORT = 5
_LIST = re.compile(r"(?P<label>[^:：,，]{2,30}[:：] ?)?(?P<items>[^:：;；]+?)(?P<stop>[.。]?)")
_COMMA = re.compile(r"(?:, |[，、])(?![^(（]*[)）])")
# Such a word may govern the items after it, so they must stay where they are.
_GOVERNS = re.compile(
    r"(?i)\b(?:of|in|with|using|and|or|including|basic|some|advanced|fluent|learning|und|mit|von)\b|熟|精通|了解|掌握"
)
_DUTY_OPENER = re.compile(
    r"(?:(?:I was|Was) r|R)esponsible for (?P<verb>[a-z]+ing) (?P<rest>(?!and |or |of )(?!.*(?:,| and) \w+ing\b).+)"
)
# Only words that cannot also describe a noun, as "marketing" and "training" can.
_REGULAR = frozenset(
    """managing preparing developing creating maintaining coordinating supervising organising organizing handling
    providing delivering producing implementing reviewing updating answering resolving assisting supporting ensuring
    installing repairing analysing analyzing conducting completing negotiating reconciling designing""".split()
)
_IRREGULAR = {"leading": "led", "overseeing": "oversaw", "keeping": "kept", "taking": "took", "making": "made"}


def rewordings(vetting: Vetting, supports: Sequence[Support]) -> Iterator[Edit]:
    """One edit for a line, of the steps that the guard proves. What is uncertain is offered as a second."""
    cv = vetting.original
    glosses = _glosses(cv, supports)
    for line in filter(is_editable, cv.lines):
        if line.kind == "text" and _RECORD.search(line.text):
            continue  # a dated line outside a list is a record of a job, course or certificate
        edit = start = Edit(kind="reword", line=line.id, text=line.text, rests_on=(line.id,))
        if supports and (plain := _with_plain_verb(line, cv)):
            edit = _if_proved(edit, _then(edit, plain, "A verb says what you did."), vetting)
        if led := _wanted_first(line, supports, cv.language):
            edit = _if_proved(edit, _then(edit, led, "The skills that this employer asks for come first."), vetting)
        for support, wording in glosses.get(line.id, ()):
            if support.certain:
                edit = _if_proved(edit, _paired(edit, support, wording, cv.language), vetting)
        for support in supports if line.section == "skills" else ():
            edit = _if_proved(edit, _with_kind(edit, support, cv), vetting)
        doubtful = edit
        for support, wording in glosses.get(line.id, ()):
            if not support.certain:
                doubtful = _paired(doubtful, support, wording, cv.language)
        if edit != start:
            yield edit
        if doubtful.text != edit.text:
            yield doubtful.model_copy(update={"ask_first": True})


def _then(edit: Edit, text: str, why: str, *serves: str) -> Edit:
    return edit.model_copy(update={"text": text, "why": f"{edit.why} {why}".strip(), "serves": edit.serves + serves})


def _if_proved(edit: Edit, further: Edit, vetting: Vetting) -> Edit:
    return further if further.text != edit.text and vetting.proves(further) else edit


def _with_plain_verb(line: Line, cv: Cv) -> str | None:
    """Only where the job's other lines are in the past tense, or it has no others."""
    opener = _DUTY_OPENER.fullmatch(line.text)
    if not opener or not line.entry or opener["verb"] not in {*_REGULAR, *_IRREGULAR}:
        return None
    others = [o for o in cv.lines if o.entry == line.entry and is_editable(o) and "esponsible for" not in o.text]
    if others and not any(re.match(PAST_TENSE, other.text.lower()) for other in others):
        return None
    return f"{_IRREGULAR.get(opener['verb'], opener['verb'][:-3] + 'ed').capitalize()} {opener['rest']}"


def _wanted_first(line: Line, supports: Sequence[Support], language: str) -> str | None:
    listed = _LIST.fullmatch(line.text) if line.section == "skills" else None
    items = _COMMA.split(listed["items"]) if listed else []
    if not listed or len(items) < _FEWEST_TO_SORT or _GOVERNS.search(items[0]) or any(map(_is_no_item, items)):
        return None
    cited = [support for support in supports if support.verdict == "met" and line.id in support.evidence]
    names = [support.requirement.text for support in cited] + [w.cv_term for s in cited for w in s.wordings]
    asked = {term.concept for name in names for term in find_terms(name, language)}
    wanted = [i for i in items if any(implies(t.concept, a) for t in find_terms(i, language) for a in asked)]
    if not wanted or items.index(wanted[-1]) < max(len(wanted), _FEWEST_TO_SORT - 1) or _GOVERNS.search(wanted[0]):
        return None
    order = wanted + [item for item in items if item not in wanted]
    if order[0] != items[0] and not listed["label"] and language == "en":
        order[order.index(items[0])] = mid_list(line.text, language)[: len(items[0])]
        order = [order[0][0].upper() + order[0][1:] if order[0].islower() else order[0], *order[1:]]
    separator = _COMMA.findall(listed["items"])[0]
    return f"{listed['label'] or ''}{separator.join(order)}{listed['stop']}"


def _is_no_item(text: str) -> bool:
    return (
        not text or len(text.split()) > 5 or bool(re.match(r"(?:and|or|including|und|with|both|all) |\d|.*\. ", text))
    )


def _with_kind(edit: Edit, support: Support, cv: Cv) -> Edit:
    """A listed product gets the advert's name for its kind: "Docker (containers)"."""
    phrase = advert_phrase(support, cv) if support.certain else None
    product = product_of(support, phrase) if phrase else None
    opening = [line for line in cv.lines if line.section in ("summary", "skills")]
    if not phrase or not product or coverage(phrase, opening, cv.language) == 1 or phrase.endswith("skills"):
        return edit
    item = re.search(rf"(?:^|(?<=[,:] )|(?<=[，、：])){re.escape(product)}(?=[,，、]|\.?$)", edit.text)
    if not item:
        return edit
    kind = re.sub(r"(?<=tool|stem|form|base|work)s$", "", phrase)
    text = edit.text[: item.start()] + phrasebook(cv.language).paired.format(product, kind) + edit.text[item.end() :]
    return _then(edit, text, f"The advert asks for “{phrase}”, which {product} shows.", support.requirement.id)


def _glosses(cv: Cv, supports: Sequence[Support]) -> dict[str, list[tuple[Support, Wording]]]:
    """Each of the advert's terms that the CV lacks, at the first line that has another name for it."""
    wanted: dict[str, list[tuple[Support, Wording]]] = {}
    known: set[str] = set()
    for support in supports:
        for wording in pairings(support, cv.language) if advert_phrase(support, cv) else ():
            if stem(wording.advert_term) not in known and coverage(wording.advert_term, cv.lines, cv.language) < 1:
                known.add(stem(wording.advert_term))
                wanted.setdefault(wording.line, []).append((support, wording))
    return wanted


def _paired(edit: Edit, support: Support, wording: Wording, language: str) -> Edit:
    ours, theirs, text = wording.cv_term, wording.advert_term, edit.text
    match = re.search(rf"(?<![A-Za-z0-9(-]){re.escape(ours)}(?![A-Za-z0-9)-]| ?[(（])", text)
    if not match or theirs.casefold() in ours.casefold():
        return edit
    longer_spelling = theirs.casefold().startswith(ours.casefold()) and " " not in theirs
    if longer_spelling or ours in theirs.split() or ours.replace("MS ", "Microsoft ") == theirs:
        pair = theirs  # Postgres and PostgreSQL: the longer spelling serves for both
    elif len(ours) < len(theirs) and not re.search(r"\ban? $", text[: match.start()], re.IGNORECASE):
        pair = phrasebook(language).paired.format(theirs if match.start() else theirs[0].upper() + theirs[1:], ours)
    else:
        pair = phrasebook(language).paired.format(ours, theirs)
    why = f"The advert says “{theirs}” for your “{ours}”."
    return _then(edit, text[: match.start()] + pair + text[match.end() :], why, support.requirement.id)
