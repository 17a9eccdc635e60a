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
    faults = [
        f"{wrong} -> {right}"
        for wrong, right in dict.fromkeys(_differences(text, copy))
        if f"{right} -> {wrong}" not in earlier and (not wary or _is_a_correction(wrong, right, language))
    ]
    context.say(listed := "\n".join(faults) or _NO_FAULTS)
    return {"faults": listed, "review": {"approved": not faults, "gaps": faults, "feedback": _NO_FAULTS * (not faults)}}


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


def accept_text(text: str, revision: str, review: Review, context: Context) -> dict[str, Any]:
    """Make 'revision' the new 'text', unless there were no faults or it is far from the same length."""
    revision = _without_preamble(revision, text)
    revision = revision if text.startswith("Text:") else revision.removeprefix("Text:").strip()
    if review.approved or abs(len(revision) - len(text)) > len(text) / 4 + 20:
        context.say("The text stays as it was.")
        return {"text": text}
    context.say("The corrected text goes back to the critic.")
    return {"text": revision}


STEPS = [
    Step(list_faults, writes=("faults", "review"), title="List the faults", thread=True),
    Step(accept_text, writes="text", title="Check the corrected text"),
]
