"""When several new lines divide an old one, each gets its share of the old words to fall back on."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..changes import Edit
from ..lang.words import content_words
from ..model import Cv

_SENTENCES = re.compile(r"(?<=[.!?;]) +(?=[^\W\d_])|(?<=[。；])")
_ITEMS = re.compile(r"[,;、，] *(?![^()]*\))(?!\d{3})")
_WORDS_IN_AN_ITEM = 4


def with_fallbacks(edits: Sequence[Edit], draft: Cv) -> list[Edit]:
    heirs: dict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        for line_id in edit.replaces:
            heirs[line_id].append(edit)
    shares: dict[str, list[str]] = defaultdict(list)
    for line in (line for line in draft.lines if len(heirs[line.id]) > 1):
        for line_id, share in _divided(line.text, heirs[line.id], draft.language).items():
            shares[line_id].append(share)
    return [
        edit.model_copy(update={"fallback": _tidy(shares[edit.line])}) if edit.kind == "write" else edit
        for edit in edits
    ]


def _divided(text: str, heirs: Sequence[Edit], language: str) -> dict[str, str]:
    def words(piece: str) -> set[str]:
        return set(content_words(piece, language))

    listed = _ITEMS.split(text)
    is_list = len(listed) > 3 and len(text.split()) <= _WORDS_IN_AN_ITEM * len(listed)
    pieces = [piece for piece in (listed if is_list else _SENTENCES.split(text)) if piece.strip()]
    said = {edit.line: words(edit.text) for edit in heirs}
    taken: dict[str, list[str]] = defaultdict(list)
    for piece in pieces:
        own = words(piece)
        if own & said[heir := max(said, key=lambda line_id: len(own & said[line_id]))]:
            taken[heir].append(piece)
    for heir in said.keys() - taken.keys() if not is_list else ():
        # It shares one sentence with another line. The whole of it repeats a little, but a part could mislead.
        taken[heir].append(max(pieces, key=lambda piece: len(words(piece) & said[heir])))
    return {heir: (", " if is_list else " ").join(some) for heir, some in taken.items()}


def _tidy(shares: Sequence[str]) -> str:
    ended = [share if share.endswith((".", ";", "。", "；")) else f"{share};" for share in shares]
    return " ".join(ended).rstrip(";；")
