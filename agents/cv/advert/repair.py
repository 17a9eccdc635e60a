"""Undo what job boards and copying do to an advert's characters and lines."""

import re

MARKER = re.compile(
    r"\s*(?:[•●▪■◦○·‣►▶➢➤→✓✔✅☑★◆◇❖]\ufe0f?\s*|[-–—*+]+\s+|-+(?=[^\W\d])|\*(?=\w[^*]*$)|o\s+(?=[A-Z])|[a-h]\)\s+"
    r"|[\U0001f300-\U0001faff]\ufe0f?\s*|[(（]\d{1,2}[)）]\s*|\d{1,2}[、)）．]\s*"
    r"|\d{1,2}\.(?!\d+\+? ?years)\s*|[①-⑳]\s*)"
)
_MENDS = (
    (r"(?i)<li\b[^<>]*>", "\n- "),
    (r"(?i)</?(?:br|p|div|ul|ol|h\d)\b[^<>]*>", "\n"),
    (r"(?i)</?(?:li|b|i|u|em|strong|span|a)\b[^<>]*>", ""),
    (r"(?i)-lrb-", "("),
    (r"(?i)-rrb-", ")"),
    ("[\ue000-\uf8ff]", "•"),  # Word's bullets, from symbol fonts
    ("[\u200b-\u200d\u00ad\ufeff]", ""),
    ("(?<=[a-z])\ufffd(?=(?:s|ll|re|ve|t)\\b)", "’"),
    ("(?m)^ *\ufffd", "•"),
    ("[\ufffd\u00a0\u3000\t]", " "),
    (r"(?m)^#{1,6} +|^[-=_*]{3,} *$|\*{2,}|__", ""),
    (r" {3,}", "  "),
    (r"\b([Yy]ou|[Ww]e) (ll|re|ve)\b", r"\1’\2"),
    (r"(?<=[A-Za-z]{2}) s\b(?= [a-z]|,)", "’s"),
    (r"\b(the|in|of)([A-Z]{2,})((?:[a-z]{3,})?)\b", r"\1 \2 \3"),
    (r"\b([a-z]{4,})(?=[A-Z][a-z]{2})", r"\1  "),  # a line break that was deleted
    (r"(?<=[a-z]{2}[.!?])(?=(?!Net)[A-Z][a-z]{2,} )", " "),
    (r"[;,]\.(?= |$)", "."),
)
_UNFINISHED = re.compile(r"(?:[,，、]|\b(?:and|or|of|in|with|the|an?|to|for|und|oder|mit|der))$")
_WRAP_WIDTH = 55


def repaired(advert: str) -> str:
    from ftfy import fix_text

    text = fix_text(advert, unescape_html=True, uncurl_quotes=False, fix_character_width=False)
    for fault, mend in _MENDS:
        text = re.sub(fault, mend, text)
    return text


def unwrapped(text: str) -> list[str]:
    """The rows of a text, with those that were wrapped to a page's width joined again."""
    rows: list[str] = []
    previous = ""
    for raw in text.splitlines():
        row = raw.strip()
        if previous and row and (MARKER.fullmatch(previous) or (not MARKER.match(row) and _runs_on(rows[-1], raw))):
            rows[-1] += f" {row}"
        elif row or not MARKER.fullmatch(previous):
            rows.append(row)
        else:
            continue
        previous = row
    return rows


def _runs_on(previous: str, raw: str) -> bool:
    if previous.endswith((":", "：", ".", "。", ";", "；")):
        return False
    in_bullet = bool(MARKER.match(previous))
    if _UNFINISHED.search(previous[-8:]) or (in_bullet and raw.startswith(" ")):
        return True
    return raw.lstrip()[0].islower() and (in_bullet or len(previous) >= _WRAP_WIDTH)
