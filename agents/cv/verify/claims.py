"""Each clause of a new line must be borne out by one source, in words that add nothing to it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..lang.words import is_chinese
from .cuts import cut_faults
from .evidence import Evidence, Source
from .lexicon import RANKS
from .links import Match, link
from .paraphrase import Doubt, is_paraphrase
from .qualifiers import qualifier_faults
from .quantities import number_faults
from .reading import Fault, Reading, Word, phrases
from .verbs import borrowed_skill_faults, lost_action_faults, verb_faults


def claim_faults(
    new: Reading, replaced: Sequence[Reading], entry: str | None, evidence: Evidence, *, as_item: bool = False
) -> list[Fault]:
    """`replaced` are the statements of the line that it replaces. With an `entry`, only that job counts."""
    allowed = [source for source in evidence.sources if entry in (None, source.entry)]
    links = {reading: link(new, reading) for reading in dict.fromkeys([*replaced, *(each.reading for each in allowed)])}
    if not links:
        return [Fault("unfounded", "Nothing in your CV says this.")] if new.words else []
    stated = {source.reading for source in allowed if source.stated}

    def best(clause: list[Word]) -> Doubt:
        matches = sorted((Match(new, clause, reading, links[reading]) for reading in links), key=lambda m: m.fit)
        whole = [match for match in matches if not match.unaccounted and _draws_on(match)]
        if any(match.source in replaced for match in whole):
            # Another line cannot excuse a qualifier dropped from this one. The person's own answer can.
            whole = [match for match in whole if match.source in replaced or match.source in stated]
        own = [match for match in matches if match.source in replaced and match.fit[1] < 0]
        nearest = own[:1] if own and own[0].fit[1] <= matches[0].fit[1] + 1 else matches[:1]
        attempts = [_doubt(match, allowed, entry, evidence, as_item) for match in whole or nearest]
        # A summary may take a few words from a job's line, and the items of a list have a check of their own.
        for match, found, _ in attempts if whole else ():
            if not found and not as_item and (entry or match.source in replaced):
                found += cut_faults(match)
        return min(attempts, key=lambda doubt: bool(doubt.faults))

    if as_item:
        return best(list(new.words)).faults
    by_source: dict[Reading, list[Doubt]] = {}
    for clause in new.clauses:
        doubts = [best(clause)]
        if doubts[0].words and len(parts := _merged_parts(clause)) > 1:
            apart = [best(part) for part in parts]
            if len({doubt.match.source for doubt in apart}) > 1 and all(
                _retells_a_deed(each.match) for each in apart[1:]
            ):
                doubts = apart
        for doubt in doubts:
            by_source.setdefault(doubt.match.source, []).append(doubt)
    unproved = (doubts for doubts in by_source.values() if not is_paraphrase(doubts, evidence.models))
    return [fault for doubts in unproved for doubt in doubts for fault in doubt.faults]


def _merged_parts(clause: list[Word]) -> list[list[Word]]:
    """ "Closed tickets, fixing printers" may be two lines in one. ", cutting costs" would make one the cause."""
    parts: list[list[Word]] = [clause[:1]]
    for previous, word in pairwise(clause):
        is_joined = "," in word.gap or previous.low in ("while", "whilst")
        if is_joined and word.low.endswith("ing") and not word.grammar and "change" not in word.marks:
            parts.append([])
        parts[-1].append(word)
    return parts


def _retells_a_deed(match: Match) -> bool:
    """Whether it has a verb and more from its source, and is not a word or two that happen to be there."""
    olds = {old for word in match.clause if not word.grammar for old in match.links[word]}
    return len(olds) > 1 and any(old.past and match.source.opens_clause(old) for old in olds)


def _draws_on(match: Match) -> bool:
    weighty = [word for word in match.clause if word.weighty and "help" not in word.marks]
    said = weighty or [word for word in match.clause if not word.grammar]
    return all(match.links[word] for word in said) if not weighty else any(match.links[word] for word in said)


def _doubt(match: Match, allowed: list[Source], entry: str | None, evidence: Evidence, as_item: bool) -> Doubt:
    faults = [*number_faults(match), *qualifier_faults(match, as_item=as_item), *verb_faults(match)]
    if as_item:
        faults = [fault for fault in faults if fault.kind != "several"] + [*borrowed_skill_faults(match)]
    else:
        faults += lost_action_faults(match)
    words = match.unaccounted
    if not words and not _draws_on(match):
        words = [word for word in match.clause if not word.grammar and not match.links[word]]
    job = entry or next((each.entry for each in allowed if each.reading is match.source), None)
    if job and not as_item and not any(old.weighty and not old.past for old in match.lost):
        words = [word for word in words if not _is_setting(word, match, job, evidence)]
    return Doubt(match, faults + [_explain(run, match, allowed, evidence, as_item) for run in phrases(words)], words)


def _is_setting(word: Word, match: Match, entry: str, evidence: Evidence) -> bool:
    """The job's employer and the people that it serves go without saying in each of its lines."""
    if word.amount or word.marks & (RANKS | {"boast"}) or any(each.amount for each in match.new.run(word.index, -1)):
        return False
    title = evidence.read(evidence.cv.entry_title(entry))
    if word.named and any(old.low == word.low for old in title.words):
        return True
    lines = (each.reading for each in evidence.sources if each.entry == entry)
    return "served" in word.marks and any(old.base == word.base for line in lines for old in line.words)


def _explain(run: list[Word], match: Match, allowed: list[Source], evidence: Evidence, as_item: bool) -> Fault:
    new = match.new
    for word in run:
        if word.amount:
            return Fault("unfounded", f"The number {word.text} is not in your CV for this.", "number")
    for word in run:
        if re.fullmatch(r"[A-Z]\d" if not word.index else r"[A-Z]\d?", word.text):
            return Fault("unfounded", f"“{word.text}” is not in your CV for this.", "number")
        if "boast" in word.marks:
            if not as_item and any(source in allowed for source in _holders([word], new, evidence)):
                return Fault("unproved", f"Your CV says “{word.phrase}”, but not of this.", "boast")
            return Fault("unfounded", f"“{word.phrase}” claims more than your CV says.", "boast")
        if "interest" in word.marks:
            return Fault("unfounded", f"“{word.phrase}” claims a feeling that your CV does not state.", "boast")
        if word.marks & RANKS and not as_item and (new.language != "en" or word.past or _is_gerund(new, word)):
            return Fault("unfounded", f"“{word.phrase}” claims a responsibility that your CV does not show here.")
    text = _whole_words(run, new, as_item)
    holders = [source for source in _holders(run, new, evidence) if source.reading is not match.source]
    if any(source in allowed for source in holders):
        return Fault("unproved", f"“{text}” is elsewhere in your CV, but no one line says all of this.", "wording")
    if holders:
        place = evidence.cv.entry_title(holders[0].entry)
        where = f"belongs to “{place}”" if place else "is elsewhere in your CV"
        clear = any(word.named or word.concepts for word in run) or len(run) > 1
        reason = f"“{text}” {where}, not in this job."
        return Fault("unfounded", reason) if clear else Fault("unproved", reason, "wording")
    if as_item or any(word.named for word in run):
        is_unknown_name = any(word.named and not word.concepts and not word.text.istitle() for word in run)
        return Fault("unfounded", f"“{text}” is not in your CV.", "name" if is_unknown_name else "")
    if any("change" in word.marks for word in run):
        return Fault("unfounded", f"“{text}” claims a result that your CV does not state.", "wording")
    return Fault("unproved", f"Your CV does not say “{text}”.", "wording")


def _is_gerund(new: Reading, word: Word) -> bool:
    return word.low.endswith("ing") and new.at(word.index - 1).low not in ("a", "the")


def _whole_words(run: list[Word], new: Reading, as_item: bool) -> str:
    """A Chinese character may be half a word, so it is quoted with its neighbours."""
    text = max(new.quote(run), run[0].phrase, key=len)
    if not is_chinese(text) or (len(text) > 1 and not as_item):
        return text
    return new.text if as_item else new.quote([*new.run(run[0].index, -1)[:1], *run, *new.run(run[-1].index)[:1]])


def _holders(run: list[Word], new: Reading, evidence: Evidence) -> Iterator[Source]:
    """The sources that hold these very words. One Chinese character or a common verb shows nothing."""
    if len(new.quote(run)) < 2 or all(word.past or not word.weighty for word in run):
        return
    for source in evidence.sources:
        if {word.base for word in run} <= {old.base for old in source.reading.words}:
            yield source
