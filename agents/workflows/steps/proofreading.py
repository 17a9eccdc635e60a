"""Steps of the proofreading loop."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from ...cv.language import detect_language
from ...cv.words import is_stop_word, stem, tokens
from ...engine import Context, Review, Step

_FAULT = re.compile(r"(?:[-*•]|\d+[.)])?\s*(.+?)\s*(?:->|→|=>)\s*(.*)")
_QUOTES = "\"'“”‘’`*"
_NO_FAULTS = "No faults."
_ALIKE = 0.5  # how near a mended word is to the faulty one


def confirm_faults(text: str, critique: str, context: Context, reviews: list[Review] | None = None) -> dict[str, Any]:
    """Keep the faults in 'critique' whose words really are in 'text', as 'faults' and a review."""
    earlier = {gap for review in reviews or () for gap in review.gaps}
    # A small model always finds something: asked to check a correct text, it rewords it.
    wary, language = getattr(context.model("reviewer"), "small", False), detect_language(text)
    faults = list(
        dict.fromkeys(
            f"{wrong} -> {right}"
            for wrong, right in _listed(critique)
            if _is_in(wrong, right, text)
            and f"{right} -> {wrong}" not in earlier
            and (not wary or _is_a_correction(wrong, right, language))
        )
    )
    context.say(listed := "\n".join(faults) or _NO_FAULTS)
    return {"faults": listed, "review": {"approved": not faults, "gaps": faults, "feedback": _NO_FAULTS * (not faults)}}


def _listed(critique: str) -> Iterator[tuple[str, str]]:
    for found in filter(None, (_FAULT.fullmatch(" ".join(line.split())) for line in critique.splitlines())):
        wrong, right = found[1].strip(_QUOTES), found[2].strip(_QUOTES)
        if wrong and wrong != right:
            yield wrong, right


def _is_in(wrong: str, right: str, text: str) -> bool:
    """As whole words, and not as a part of their own correction."""
    plain = " ".join((text.replace(right, "\0") if wrong in right else text).split())
    return bool(re.search(rf"(?<![A-Za-z]){re.escape(wrong)}(?![A-Za-z])", plain))


def _is_a_correction(wrong: str, right: str, language: str) -> bool:
    """Whether it changes only spellings, forms of a word, and small words."""
    before, after = ([token.text.casefold() for token in tokens(words)] for words in (wrong, right))
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[start:end], after[new_start:new_end]
        kept, added = ([stem(word, language) for word in ws if not is_stop_word(word, language)] for ws in (old, new))
        respelt = abs(len(old) - len(new)) < 2 and SequenceMatcher(None, "".join(old), "".join(new)).ratio() >= _ALIKE
        if kept != added and not respelt and not (not new and old == before[start - 1 : start]):
            return False
    return True


def accept_text(text: str, revision: str, review: Review, context: Context) -> dict[str, Any]:
    """Make 'revision' the new 'text', unless there were no faults or it is far from the same length."""
    revision = revision if text.startswith("Text:") else revision.removeprefix("Text:").strip()
    if review.approved or abs(len(revision) - len(text)) > len(text) / 4 + 20:
        context.say("The text stays as it was.")
        return {"text": text}
    context.say("The corrected text goes back to the critic.")
    return {"text": revision}


STEPS = [
    Step(confirm_faults, writes=("faults", "review"), title="Check the faults against the text"),
    Step(accept_text, writes="text", title="Check the corrected text"),
]
