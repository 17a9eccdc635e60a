"""Steps of the proofreading loop."""

import re
from typing import Any

from ...engine import Context, Review, Step

_FAULT = re.compile(r"(?:[-*•]|\d+[.)])?\s*(.+?)\s*(?:->|→|=>)\s*(.*)")
_QUOTES = "\"'“”‘’`*"
_NO_FAULTS = "No faults."


def confirm_faults(text: str, critique: str, context: Context, reviews: list[Review] | None = None) -> dict[str, Any]:
    """Keep the faults in 'critique' whose words really are in 'text', as 'faults' and a review."""
    earlier = {gap for review in reviews or () for gap in review.gaps}
    faults = []
    for found in filter(None, map(_FAULT.fullmatch, map(str.strip, critique.splitlines()))):
        wrong, right = found[1].strip(_QUOTES), found[2].strip(_QUOTES)
        undoes_a_correction = f"{right} -> {wrong}" in earlier
        if wrong and wrong != right and _is_in(wrong, right, text) and not undoes_a_correction:
            faults.append(f"{wrong} -> {right}")
    faults = list(dict.fromkeys(faults))
    listed = "\n".join(faults) or _NO_FAULTS
    context.say(listed)
    return {"faults": listed, "review": {"approved": not faults, "gaps": faults}}


def _is_in(wrong: str, right: str, text: str) -> bool:
    """As whole words, and not as a part of their own correction."""
    plain = " ".join((text.replace(right, "\0") if wrong in right else text).split())
    return bool(re.search(rf"(?<![A-Za-z]){re.escape(' '.join(wrong.split()))}(?![A-Za-z])", plain))


STEPS = [Step(confirm_faults, writes=("faults", "review"), title="Check the faults against the text")]
