"""How English duties open: their tense, "I", and weak first words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...model import Cv, Line
from .english import can_be, use, verb
from .fault import Fault, jobs
from .sentences import opens_with_verb

_VERBS = re.compile(r"(?:[A-Z][a-z]+ly,? )?([A-Za-z]+(?:(?:,? (?:and|&|or) |, |/)[A-Za-z]+){0,6})(?= (\S+))")
_JOINED = re.compile(r"(?:[,;]|\band|\bor|&|\.) (?:[a-z]+ly )?([A-Za-z]+)\b(?= ?(\S*))")
# After these, a verb may not be the writer's own: "helped pupils read and write", "timely and complete".
_INFINITIVE = re.compile(r"(?i)\b(?:to (?!the\b|an?\b)(?-i:[a-z])|help|let\b|made\b)")
_OTHER_SUBJECT = re.compile(r"\b(?:to|that|who|which|by|while|including|can|will)\b|ly,? \w{0,2}$")
_SPEAKER = re.compile(
    r"\bI(?=(?:['’](?:ve|m|d))? [a-z]+\b)(?<![A-Z][a-z]{3} I)(?<![a-z]{4} I)|\b(?:[Mm]y|myself)\b(?! [A-Z])"
)
_WEAK = re.compile(
    r"(?i)(?:(?:i )?(?:was |am )?(?:responsible for|in charge of|tasked with)"
    r"|(?:\w+ )?(?:duties|responsibilities|tasks) "
    r"(?:included?|were)|(?:handled?|perform(?:ed)?) (?:the )?(?:tasks|responsibilities|duties) of):? "
)


def voice(cv: Cv) -> Iterator[Fault]:
    ended = {entry.id for entry in cv.entries if entry.end and not entry.ongoing}
    uses_past = any(_in_past(line) for job in jobs(cv) for line in job)
    for job in jobs(cv):
        over, in_past = job[0].entry in ended, sum(map(_in_past, job))
        for line in job:
            yield from _first_person(line)
            if weak := _WEAK.match(line.text):
                yield _weak_opening(line, weak.end(), past=over or 2 * in_past > len(job))
        if over and uses_past:
            found = [fault for line in job if (fault := _tense(line))]
            # A job that is all in the present is changed whole or not at all, or the mend would mix its tenses.
            whole = sum(bool(fault.mend) for fault in found) == sum(opens_with_verb(line.text) for line in job)
            yield from found if in_past or whole else (replace(fault, mend=None) for fault in found[:1])


def _in_past(line: Line) -> bool:
    action = verb(line.text.partition(" ")[0].rstrip(","))
    return bool(action and action.tense == "past" and action.past != action.base)


def _first_person(line: Line) -> Iterator[Fault]:
    if speakers := list(_SPEAKER.finditer(line.text)):
        plain = re.match(r"I (?:was |am )?(?=responsible|in charge)|I (?=([a-z]+) )", line.text)
        action = verb(plain[1]) if plain and plain[1] else None
        doing = plain and (
            not plain[1] or (action and action.base not in ("be", "have", "do") and use(action.past).opening)
        )
        advice = "Duties read better without “I” and “my”. Start with what you did."
        if plain and doing and sum(speaker[0] == "I" for speaker in speakers) == 1:
            why = "Starts with what you did, without “I”."
            yield Fault("first_person", line, advice, 1, (0, plain.end() + 1), line.text[plain.end()].upper(), why)
        else:
            yield Fault("first_person", line, advice, 1, speakers[0].span())


def _weak_opening(line: Line, end: int, *, past: bool) -> Fault:
    """To be responsible for meeting a target is not to have met it, so that mend is only offered."""
    rest, weak = line.text[end:], line.text[:end].strip()
    mend = _in_tense(rest, ("ing",), past=past) if not re.match(r"\w+ (?:of|for|to)\b", rest) else None
    advice = f"“{weak}” says what the job was. Start with what you did."
    if not mend:
        return Fault("weak_opening", line, advice, 1, (0, end - 1))
    sure = weak.lower().startswith(("handle", "perform"))
    why = "Starts with what you did." + ("" if sure else " Accept it if you did this yourself.")
    return Fault("weak_opening", line, advice, 1, None, mend[0].upper() + mend[1:], why, sure)


def _tense(line: Line) -> Fault | None:
    opening = _VERBS.match(line.text)
    action = verb(re.split(r"\W", opening[1])[0]) if opening else None
    if not (opening and action and action.tense != "ing" and line.text[0].isupper() and use(action.past).opening):
        return None
    mend = _in_tense(line.text, ("base", "s"), past=True)
    if mend == line.text or (
        mend is None and not _is_verb(opening[1].split()[0].rstrip(","), opening[2], ("base", "s"))
    ):
        return None
    advice = "This job has ended, but this point is in the present tense."
    return Fault("tense", line, advice, 1, None, mend, "Puts a job that has ended into the past tense.")


def _in_tense(text: str, tenses: tuple[str, ...], *, past: bool) -> str | None:
    """The text with every verb that the writer is the subject of changed, or None where one is in doubt."""
    opening = _VERBS.match(text)
    if not opening:
        return None
    chain = [
        w
        for w in re.finditer(r"[A-Za-z]+", text[: opening.end()])
        if w.start() >= opening.start(1) and w[0] not in ("and", "or")
    ]
    actions = [verb(word[0]) for word in chain]
    if not all(action and action.tense in (*tenses, "past") and use(action.past).documents for action in actions):
        return None
    done = any(action and action.tense == "past" and action.past != action.base for action in actions)
    if not (done or any(_is_verb(word[0], opening[2], tenses) for word in chain)):
        return None
    spans = [word.span() for word in chain]
    for joined in _JOINED.finditer(text, opening.end()):
        action = verb(joined[1])
        if not action or action.tense not in tenses or not use(action.past).opening:
            continue
        earlier = re.split(r"[;.] ", text[max(0, joined.start() - 300) : joined.start() + 2])[-1]
        if _INFINITIVE.search(earlier) and "ing" not in tenses:
            continue
        has_object = text[joined.end(1) :][:1] == " " and joined[2][:1].isalnum() and joined[2] != "up"
        certain = _is_verb(joined[1], joined[2], tenses, opens=False)
        if certain and has_object and not _OTHER_SUBJECT.search(earlier):
            spans.append(joined.span(1))
        elif not done and (certain or has_object):
            return None
    if not done and re.search(r"\b(?:is|are)\b", text):
        return None
    for start, end in reversed(spans):
        action = verb(text[start:end])
        if action and action.tense in tenses:
            form = action.past if past else action.base
            text = (
                text[:start]
                + (
                    form.capitalize()
                    if text[start].isupper() and text[max(0, start - 2) : start] in ("", ". ")
                    else form
                )
                + text[end:]
            )
    return text


def _is_verb(word: str, following: str, tenses: tuple[str, ...], *, opens: bool = True) -> bool:
    action = verb(word)
    if not action or action.tense not in tenses or following == "of" or action.base in ("be", "have"):
        return False
    if following in ("the", "a", "an", "all", "new") or following[:1].isdigit():
        return True
    if action.tense == "ing":
        return use(action.past).opening > 10 and not use(word).listed > 8
    next_verb = verb(following)
    if can_be(word, "noun") and (
        following in ("in", "with")
        or (next_verb and next_verb.tense in ("past", "ing") and not can_be(following, "noun"))
    ):
        return following == "with" and use(action.past).opening > use(word).opening
    mostly_verb = (
        opens and use(word).opening > 10 and use(action.past).opening > 10 and use(word).opening * 4 > use(word).small
    )
    return not (can_be(word, "noun") or can_be(word, "adj")) or (
        mostly_verb and not can_be(word, "adj") and following[:1].isalpha()
    )
