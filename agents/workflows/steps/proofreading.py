"""Steps of the proofreading loop."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from ...cv.lang.language import detect_language
from ...cv.lang.words import HAN, is_stop_word, stem, tokens
from ...engine import Context, Review, Step
from ...errors import ModelError

_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")
_PREAMBLE = re.compile(r"\A[^\n]{0,80}[:：]\n+")
_NO_FAULTS = "No faults."
_ALIKE = 0.5  # how near a correction is to what it corrects


def list_faults(text: str, critique: str, context: Context, reviews: list[Review] | None = None) -> dict[str, Any]:
    """List where the corrected copy in 'critique' differs from 'text', as 'faults' and a review."""
    copy = _without_preamble(critique, text)
    if SequenceMatcher(None, text.casefold(), copy.casefold()).quick_ratio() < _ALIKE:
        raise ModelError("The critic did not give the text back with its corrections. Try again, or change model.")
    earlier = {gap for review in reviews or () for gap in review.gaps}
    # A small model tends to reword what is already correct.
    wary, language = getattr(context.model("reviewer"), "small", False), detect_language(text)
    faults, doubts = [], []
    for wrong, right in dict.fromkeys(_differences(text, copy)):
        if f"{right} -> {wrong}" not in earlier and (not wary or _is_a_correction(wrong, right, language)):
            faults.append(f"{wrong} -> {right}")
        else:
            doubts.append(f"The critic would write “{right}” for “{wrong}”.")
    for typed, mend, sure in _typos(text, copy) if language == "en" else ():
        # A capable critic may know a word that the dictionary does not.
        if sure and wary and f"{mend} -> {typed}" not in earlier:
            faults.append(f"{typed} -> {mend}")
        else:
            doubts.append(f"Did you mean “{mend}” where it says “{typed}”?")
    context.say(listed := "\n".join(faults) or _NO_FAULTS)
    review = {"approved": not faults, "gaps": faults, "advice": doubts, "feedback": _NO_FAULTS * (not faults)}
    return {"faults": listed, "review": review, "revision": ""}


def _typos(text: str, copy: str) -> Iterator[tuple[str, str, bool]]:
    """Those that the critic left in its copy, each with its mend and whether that is sure."""
    from ...cv.assess.health.spelling import spelling
    from ...cv.model import Cv, Line

    lines = [Line(id=f"L{n}", text=line, kind="text", section="summary") for n, line in enumerate(text.splitlines(), 1)]
    for fault in spelling(Cv(lines=tuple(lines), language="en"), ""):
        typed = fault.line.text[slice(*fault.place)]
        if fault.mend and re.search(rf"\b{re.escape(typed)}\b", copy):
            yield typed, fault.mend, fault.sure


def _without_preamble(reply: str, text: str) -> str:
    """Without an opening such as "Here is the corrected text:"."""
    return reply if _PREAMBLE.match(text.lstrip()) else _PREAMBLE.sub("", reply)


def _differences(text: str, copy: str) -> Iterator[tuple[str, str]]:
    """Words that were added or cut come with a neighbour, to show where."""
    old, new = list(_WORD.finditer(text)), list(_WORD.finditer(copy))
    matcher = SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new], autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            before, after = (0, 0) if change == "replace" else (1, 0) if start else (0, 1)
            yield _span(old[start - before : end + after]), _span(new[new_start - before : new_end + after])


def _span(words: list[re.Match[str]]) -> str:
    return " ".join(words[0].string[words[0].start() : words[-1].end()].split()) if words else ""


def _is_a_correction(wrong: str, right: str, language: str) -> bool:
    """Whether it changes only spellings, forms of a word, and small words."""
    before, after = ([token.text.casefold() for token in tokens(words)] for words in (wrong, right))
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        kept, added = ([stem(word, language) for word in ws if not is_stop_word(word, language)] for ws in (old, new))
        respelt = abs(len(old) - len(new)) < 2 and SequenceMatcher(None, "".join(old), "".join(new)).ratio() >= _ALIKE
        if kept != added and not respelt and not (not new and len(set(before)) < len(before)):
            return False
    return True


def accept_text(text: str, review: Review, context: Context, revision: str = "") -> dict[str, Any]:
    """Make 'revision' the new 'text', unless there were no faults or it is far from the same length."""
    if not revision and review.approved:  # the refiner called exit_loop, and rightly
        context.exit_loop()
    revision = _without_preamble(revision, text)
    revision = revision if text.startswith("Text:") else revision.removeprefix("Text:").strip()
    if review.approved or not revision or abs(len(revision) - len(text)) > len(text) / 4 + 20:
        context.say("The text stays as it was.")
        return {"text": text}
    context.say("The corrected text goes back to the critic.")
    return {"text": revision}


STEPS = [
    Step(list_faults, writes=("faults", "review", "revision"), title="List the faults", thread=True),
    Step(accept_text, writes="text", title="Check the corrected text"),
]
