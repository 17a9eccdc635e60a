"""Whether a line only mentions a skill: "Recruited machine learning engineers" shows no machine learning."""

import re
from collections.abc import Sequence

from ....models.fitted import Numbers, scorer
from ...advert.roles import word_signs
from .measures import Comparison, Index

_GAP = "something"


def masked(found: Comparison, index: Index, column: int) -> str | None:
    """The passage with a gap where it names the subject. None if it does not, or if the subject is what was done."""
    passage = index.passages[column]
    alike = {word.text: found.alike[index.column[word.stem]] for word in passage.words}
    enough = min(0.4, max(alike.values(), default=0))
    named = [word for word, likeness in alike.items() if likeness >= max(enough, 0.1)]
    if passage.is_item or passage.is_title or not named:
        return None
    text = re.sub("|".join(map(re.escape, sorted(named, key=len, reverse=True))), "\0", passage.text)
    text = re.sub("\0(?:[ /-]?\0)*", f" {_GAP} " if passage.language == "en" else " X ", text)
    return None if text.startswith(" ") and passage.language != "de" else " ".join(text.split()[:24])


def mention_signs(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    gaps = [at for at, word in enumerate(words) if word in (_GAP, "x")]
    around = [f"{step} {words[at + step][:6]}" for at in gaps for step in (-2, -1, 1) if 0 <= at + step < len(words)]
    return [*word_signs(text), *around, f"opens {words[0][:5]}"]


def only_mention(texts: Sequence[str], index: Index) -> Numbers:
    meanings = index.embed(texts) if index.models else None
    return scorer(f"mention_{index.reader}")([mention_signs(text) for text in texts], meanings)[:, 1]
