"""Skills and summaries draw on the whole CV, and each item in them is a claim of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..advert import make_requirement
from ..assess.judge import judge
from ..lang.dates import date_ranges, years_covered
from ..lang.words import content_words
from ..model import Support
from ..parse.words import ROLE
from .claims import claim_faults
from .evidence import Evidence, split_outside_brackets
from .lexicon import LIMITS, RANKS
from .links import link
from .reading import Fault, Reading, Word

_AND = r"\s(?:and|und|sowie|&)\s|[和及]"
_SENTENCE_END = r"(?<=[a-zß-ü\d)]{2}[.!?])\s+(?=[A-ZÄÖÜ\d])|(?<=[A-Z]{3}\.)\s+(?=[A-Z])|。"
# No reading of the CV can excuse these.
_FINAL = ("lapsed", "pending", "negated", "basic", "informal", "boast", "number", "name")
_RULED_ON = re.compile(r"current|valid|gueltig\w*|degree|bachelor|undergraduate|abgeschlossen\w*|spoken|written")
_YEARS = re.compile(
    r"(?i)(?:(?:with|has|have|bringing|mit)\s+)?(?P<span>(?:(?:over|more than|über|mehr als)\s+)?\w+\+?[ -]"
    r"(?:years?['’]?|jahren?))\s+(?:of\s+)?(?:professional\s+|work\s+)?(?:experience|(?:berufs)?erfahrung)\b"
    r"|berufserfahrung:\s*(?P<german>\w+ jahre?)"
    r"|(?:拥有|具有|具备)?(?P<chinese>[\d一二两三四五六七八九十]+年)(?:以上)?(?:工作)?经验"
)
_AFTER_YEARS = re.compile(
    r"(?i)[\s,，]*(?:(?P<list>including|covering|darunter)|zuletzt als|(?P<field>in|across|as an?|as|als|im))?\s*"
)


def list_faults(text: str, replaced: Sequence[Reading], evidence: Evidence) -> Iterator[Fault]:
    label, items = evidence.items(text)
    words = evidence.read(label).words
    if any(word.marks & (LIMITS - {"help"} | {"boast"}) and "label" not in word.marks for word in words):
        items = [f"{item} ({label})" for item in items]  # "Fluent: French, German"
    else:
        yield from label_faults(label, replaced, evidence)
    for item in items:
        yield from item_faults(item, replaced, evidence)
    yield from _trimmed(label, items, replaced, evidence)
    plain = [item.casefold() for item in items]
    had = [reading.text.casefold() for reading in replaced]
    if twice := next(
        (item for item in items if plain.count(item.casefold()) > max(1, had.count(item.casefold()))), None
    ):
        yield Fault("unproved", f"“{twice}” is listed twice.")


def _trimmed(label: str, items: Sequence[str], replaced: Sequence[Reading], evidence: Evidence) -> Iterator[Fault]:
    """An item is short, so a word cut from it is likely to have been a limit: "French - GCSE level"."""
    had = [old.text for old in replaced]
    everything = evidence.read(", ".join([label, *items]))
    for old in replaced:
        if old.text in items or re.search(_AND, old.text):
            continue
        used = {each for olds in link(everything, old).values() for each in olds}
        lost = [word for word in old.words if word.weighty and word not in used and not word.marks & {"boast", "label"}]
        if not lost or all(word.aside and (word.concepts or word.amount or word.named) for word in lost):
            continue
        for new in (evidence.read(item) for item in items if item not in had):
            links = link(new, old)
            said = [word for word in new.words if word.weighty]
            if said and all(any(each.base == word.base for each in links[word]) for word in said):
                yield Fault("unproved", f"Your CV says “{old.text}”. Leaving part of it out may claim more.")


def is_label(text: str, evidence: Evidence) -> bool:
    return all(word.marks & {"label", "grammar"} or word.text == "IT" for word in evidence.read(text).words)


def label_faults(label: str, replaced: Sequence[Reading], evidence: Evidence) -> list[Fault]:
    """ "Databases:" only sorts what follows. "PRINCE2:" and "Team leadership:" claim something."""
    words = evidence.read(label).words
    names = any(word.amount or word.concepts or ROLE.fullmatch(word.text) for word in words)
    claims = names or len(words) > 3 or any(word.marks & {*RANKS, "boast", "change"} for word in words)
    if not claims or is_label(label, evidence):
        return []
    return [fault for fault in item_faults(label, replaced, evidence) if fault.kind != "suggested"]


def item_faults(item: str, replaced: Sequence[Reading], evidence: Evidence) -> list[Fault]:
    new = evidence.read(item)
    if not new.words:
        return []
    faults = claim_faults(new, replaced, None, evidence, as_item=True)
    if not faults:
        return []
    limited = any(fault.kind in LIMITS for fault in faults)
    may_share_a_word = limited or any(word.marks & (RANKS | {"boast"}) for word in new.words[:1])
    for joint in (joint for joint in _joints(item) if not may_share_a_word or _are_two_activities(*joint)):
        parts = [item_faults(part, replaced, evidence) for part in joint]
        if not any(parts):
            return []
        if not all(parts) and not any(word.concepts for word in new.words if word.grammar):
            return parts[0] or parts[1]  # one half must not carry the other
    changes_an_item = any(_is_changed(new, old) for old in replaced)
    if changes_an_item or any(fault.kind in _FINAL for fault in faults):
        return faults
    [support] = judge([make_requirement("R1", item)], evidence.cv, evidence.facts, evidence.models)
    if support.verdict != "met" or (limited and not support.certain):
        return faults
    if stray := _overlooked(new, support, evidence):
        return [Fault("unfounded", f"Your CV does not show “{stray.phrase}” for this.")]
    doubt = Fault("unproved", f"Your CV suggests “{item}”, but does not clearly say it.", "suggested")
    return [] if support.certain else [doubt]


def _overlooked(new: Reading, support: Support, evidence: Evidence) -> Word | None:
    """A licence, degree or language is judged by its own rule, which passes over any other word in the item."""
    cited = [line.text for line in evidence.cv.lines if line.id in support.evidence]
    cited += [fact.text for fact in evidence.facts if fact.id in support.evidence]
    links = link(new, evidence.read("; ".join(cited)))
    for word in new.words:
        unshown = word.weighty and not links[word] and "label" not in word.marks and not _RULED_ON.fullmatch(word.low)
        is_name = (word.named and not word.concepts and not new.text.istitle()) or ROLE.fullmatch(word.text)
        if unshown and (is_name or support.requirement.kind != "skill"):
            return word
    return None


def _joints(item: str) -> list[tuple[str, str]]:
    """Each way to read "A and B" as two items."""
    joints = [
        found
        for found in re.finditer(_AND, item)
        if item[: found.start()].count("(") == item[: found.start()].count(")")
    ]
    return [(item[: found.start()], item[found.end() :]) for found in joints[-3:]]


def _are_two_activities(first: str, second: str) -> bool:
    """Each half has its own verb and object, so neither borrows a word from the other."""
    return all(re.match(r"\w+ing \w", half) for half in (first, second))


def _is_changed(new: Reading, old: Reading) -> bool:
    """Whether this is the old item with another level, number or note."""
    shared = {each for word, olds in link(new, old).items() if word.weighty for each in olds if each.base == word.base}
    graded = any(word.aside or word.amount or word.marks & LIMITS for word in old.words)
    return graded and bool(shared) and len(old.words) < 12


def summary_faults(text: str, replaced: Sequence[Reading], evidence: Evidence) -> Iterator[Fault]:
    known = "\n".join(old.text for old in replaced)
    for sentence in filter(str.strip, re.split(_SENTENCE_END, text)):
        if sentence.strip() in known.split("\n") or any(
            sentence in re.split(_SENTENCE_END, old.text) for old in replaced
        ):
            continue
        faults = claim_faults(evidence.read(sentence), replaced, None, evidence)
        framed = _framed(sentence.strip(), replaced, evidence) if faults else None
        yield from faults if framed is None else framed
        yield from _borrowed_title(evidence.read(sentence.strip()), evidence)


def _borrowed_title(sentence: Reading, evidence: Evidence) -> Iterator[Fault]:
    """Someone who "reported to the class teacher" may not open a summary with "Teacher"."""
    first = sentence.at(0)
    title = [first, *sentence.run(0)][-1]
    if sentence.language != "en" or first.past or not ROLE.fullmatch(title.text):
        return
    duties = [line.text for line in evidence.cv.lines if line.entry and line.kind != "entry"]
    holders = [source for source in evidence.sources if any(old.base == title.base for old in source.reading.words)]
    if holders and all(s.reading.text in duties and f"as a {title.low}" not in s.reading.text.lower() for s in holders):
        yield Fault("unproved", f"Your CV mentions “{title.text}”, but not as your own role.")


def _framed(sentence: str, replaced: Sequence[Reading], evidence: Evidence) -> list[Fault] | None:
    """The faults of a sentence that gives years of experience or a list. None for any other."""
    if years := _YEARS.search(sentence):
        tail = _AFTER_YEARS.match(sentence, years.end())
        assert tail
        rest = sentence[tail.end() :].strip(" .。")
        faults = _part_faults(sentence[: years.start()], replaced, evidence)
        span = years["span"] or years["german"] or years["chinese"]
        field = rest if tail["field"] else ""
        faults += _years_faults(evidence.read(span), field, sentence[: years.start()], evidence)
        listed = tail["list"] or tail["field"]
        return faults + (_items(rest, evidence) if listed else _part_faults(rest, replaced, evidence))
    label, items = evidence.items(sentence)
    if label and is_label(label, evidence):
        return [fault for item in items for fault in item_faults(item, (), evidence)]
    reading = evidence.read(sentence)
    opener = [word for word in reading.words if "opener" in word.marks]
    if not opener:
        return None
    last = next(word for word in opener if "opener" not in reading.at(word.index + 1).marks)
    head = re.sub(r"(?i)\b(?:with|mit|and|und)(?: an?)?\s*$", "", sentence[: opener[0].start])
    return _part_faults(head, replaced, evidence) + _items(sentence[last.end :], evidence)


def _part_faults(text: str, replaced: Sequence[Reading], evidence: Evidence) -> list[Fault]:
    reading = evidence.read(text.strip(" ,，.。"))
    if all(word.grammar for word in reading.words):
        return []
    faults = claim_faults(reading, replaced, None, evidence)
    # A title is true of the person even where the summary used it with other words.
    if not faults or not claim_faults(reading, (), None, evidence):
        return []
    return [] if _is_a_described_title(reading, replaced, evidence) else faults


def _is_a_described_title(head: Reading, replaced: Sequence[Reading], evidence: Evidence) -> bool:
    """ "Part-qualified ACCA Management Accountant": a title held, after words from the summary or the certificates."""
    start = next((word.start for word in head.words[1:] if evidence.is_title(head.text[word.start :])), None)
    if start is None:
        return False
    rest = evidence.read(head.text[:start])
    if any("lead" in word.marks or word.low in ("senior", "principal", "chief") for word in rest.words):
        return False
    lines = tuple(line for line in evidence.cv.lines if line.section != "experience")
    about_them = replace(evidence, cv=evidence.cv.model_copy(update={"lines": lines}))
    return not claim_faults(rest, replaced, None, about_them, as_item=True)


def _items(text: str, evidence: Evidence) -> list[Fault]:
    items = split_outside_brackets(text, r"[,;，；、](?:\s*(?:and|und|including|darunter)\s)?")
    return [fault for item in items for fault in item_faults(item, (), evidence)]


def _years_faults(span: Reading, field: str, title: str, evidence: Evidence) -> list[Fault]:
    number = next((word for word in span.words if word.amount), None)
    if number is None or number.amount is None:
        return [Fault("unproved", f"Your CV does not say “{span.text}”.")]
    stated = [_YEARS.search(source.reading.text) for source in evidence.sources]
    if not field and any(found and span.text.casefold() in found[0].casefold() for found in stated):
        return []
    jobs = {line.entry for line in evidence.cv.lines if line.section == "experience" and line.entry}
    if field:
        wanted = evidence.read(field)
        shown = (s for s in evidence.sources if any(olds for w, olds in link(wanted, s.reading).items() if w.weighty))
        jobs &= {source.entry for source in shown}
        if not jobs:
            return [Fault("unproved", f"No job in your CV mentions “{field}”, so the years cannot be counted.")]
    elif span.language == "en":  # the German and Chinese forms speak of all work
        jobs = _jobs_as(title, jobs, evidence) or jobs
    years = years_covered(period for job in jobs for period in date_ranges(evidence.cv.entry_title(job)))
    more = "+" in span.text or any("at least" in word.marks for word in span.words)
    if number.amount.value < years or (number.amount.value == years and not more):
        return []
    return [Fault("unfounded", f"The dates in your CV show {int(years)} years for this, not “{span.text}”.")]


def _jobs_as(title: str, jobs: set[str], evidence: Evidence) -> set[str]:
    """The jobs that count for "Staff Nurse with 6 years of experience": those as a nurse of any kind."""
    trade = content_words(re.split(r"[,(]| (?:in|at|for|of|who) ", title)[0], evidence.cv.language)[-1:]
    return {job for job in jobs if {*trade} & {*content_words(evidence.cv.entry_title(job), evidence.cv.language)}}
