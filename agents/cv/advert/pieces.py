"""Cuts an advert into headings, list items and sentences, also where copying has lost its line breaks."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ...documents.plain import repaired
from ...models.fitted import scorer
from ..lang.words import HAN

MARKER = re.compile(
    r"\s*(?:[•●▪■◦○·‣►▶➢➤→✓✔✅☑★◆◇❖]\ufe0f?\s*|[-–—*+]+\s+|-+(?=[^\W\d])|\*(?=\w[^*]*$)|o\s+(?=[A-Z])|[a-h]\)\s+"
    r"|[\U0001f300-\U0001faff]\ufe0f?\s*|[(（]\d{1,2}[)）]\s*|\d{1,2}[、)）．]\s*"
    r"|\d{1,2}\.(?!\d+\+? ?years)\s*|[①-⑳]\s*)"
)
_MARKUP = (
    (r"(?i)<li\b[^<>]*>", "\n- "),
    (r"(?i)</?(?:br|p|div|ul|ol|h\d)\b[^<>]*>", "\n"),
    (r"(?i)</?(?:li|b|i|u|em|strong|span|a)\b[^<>]*>|[\u200b-\u200d\u00ad\ufeff]", ""),
    ("[\ue000-\uf8ff]|(?m:^ *\ufffd)", "•"),  # Word's bullets, from symbol fonts
    ("[\ufffd\u00a0\u3000\t]", " "),
    (r"(?m)^#{1,6} +|^[-=_*]{3,} *$|\*{2,}|__", ""),
    (r" {3,}", "  "),
)
_INNER_BULLET = re.compile(r"[•●▪■◦►➢➤✓✔★◆]|(?<= )--|·(?=\s+[A-Z])")
_INNER_MARKERS = (  # these count only where a row has several
    re.compile(r"(?:(?:^|\s)[-–*·o]|(?<=[a-z.:)])[-*·]|(?<=[.:])o)\s+(?=[A-ZÄÖÜ\d])"),
    re.compile(
        r"(?:^|(?<=[a-z\s;；。:：]))(?!\(\d+\) (?:[a-z]|Years))"  # but not "four (4) years"
        rf"(?:[(（]?\d{{1,2}}(?:[、)）．]|\.(?=\s*[A-ZÄÖÜ{HAN}]|\d+年))|[①-⑳])"
    ),
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])\s+(?=[\"“(]?[A-ZÄÖÜ\d])|(?<=[。！？])|(?<=[A-Za-z).,][A-Za-z)][.!?])(?=(?!Net|NET)[A-Z][A-Za-z ]|\d)"
)
_ABBREVIATION = re.compile(
    r"(?i)(?:\b(?:incl|approx|min|max|no|vs|st|sr|jr|mr|mrs|dr|ca|bzw|ggf|inkl|mind|dept|ph\.d|ex|z)|\b\w\. ?\w)\.$"
)
_GAP = re.compile(r"(?<=\S) +(?=[A-ZÄÖÜ\d])|(?<=[a-z):])(?=[A-Z\d])|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})")
_UNFINISHED = re.compile(r"(?:[,，、]|\b(?:and|or|of|in|with|the|an?|to|for|und|oder|mit|der))$")
_WRAP_WIDTH = 55
_RUN_ON_WORDS = 28


@dataclass(frozen=True)
class Piece:
    text: str
    marked: bool  # a list marker stands before it, or before the item that it goes on with
    whole_row: bool
    after_blank: bool


def cleaned(advert: str) -> str:
    text = repaired(html.unescape(advert))
    for fault, mend in _MARKUP:
        text = re.sub(fault, mend, text)
    return text


def length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(text.split()) + len(re.findall(f"[{HAN}]", text)) // 2


def pieces(text: str, language: str) -> list[Piece]:
    """Of a cleaned advert. Each is verbatim, but for line wraps."""
    found: list[Piece] = []
    rows = _unwrapped(text)
    for above, row in pairwise(["", *rows]):
        parts = [
            (part, marked)
            for item, marked in _items(row)
            for sentence in _sentences(item)
            for part in (_run_ons(sentence, length(item), text) if language == "en" else [sentence])
            if re.search(r"\w", part)
        ]
        for index, (part, marked) in enumerate(parts):
            found.append(Piece(part, marked, len(parts) == 1, not index and not above))
    return found


def _unwrapped(text: str) -> list[str]:
    rows: list[list[str]] = []
    for raw in text.splitlines():
        row, last = raw.strip(), rows[-1] if rows else [""]
        if MARKER.fullmatch(last[-1]) or (last[-1] and row and _goes_on(last, raw)):
            last += [row] if row else []
        else:
            rows.append([row])
    return [" ".join(row) for row in rows]


def _goes_on(above: list[str], raw: str) -> bool:
    """Whether a row was only wrapped to the width of a page."""
    if MARKER.match(raw) or above[-1].endswith((":", "：", ".", "。", ";", "；")):
        return False
    in_bullet = bool(MARKER.match(above[0]))
    if _UNFINISHED.search(above[-1][-8:]) or (in_bullet and raw.startswith(" ")):
        return True
    return raw.lstrip()[0].islower() and (in_bullet or len(above[-1]) >= _WRAP_WIDTH)


def _items(row: str) -> Iterator[tuple[str, bool]]:
    inner = [_INNER_BULLET.pattern, *(marker.pattern for marker in _INNER_MARKERS if len(marker.findall(row)) > 1)]
    leading = MARKER.match(row)
    for index, item in enumerate(re.split("|".join(inner), row[leading.end() if leading else 0 :])):
        yield item.strip(), bool(index or leading)


def _sentences(text: str) -> list[str]:
    found: list[str] = []
    for part in _SENTENCE_END.split(text):
        if found and _ABBREVIATION.search(found[-1][-12:]):
            found[-1] += f" {part}"
        else:
            found.append(part.strip())
    return found


def _run_ons(sentence: str, row_words: int, advert: str) -> list[str]:
    """Items with nothing between them but a capital letter. The longer the stretch, the likelier a lost break."""
    found, cuts = list(gaps(sentence)), []
    needed = 1 if row_words <= _RUN_ON_WORDS else 0.85 if sentence.endswith(".") and length(sentence) < 45 else 0.5
    for (at, _), chance in zip(found, scorer("line_breaks")([signs for _, signs in found])[:, 1], strict=False):
        left, right = sentence[max(0, at - 40) : at].rpartition(" ")[2], sentence[at : at + 4]
        glued = left.islower() and len(left) > 3
        is_name = left and not glued and advert.count(left + right) > 1  # as in PowerPoint
        if chance > (0.5 if glued else min(needed, 0.7) if left else needed) and not is_name:
            cuts.append(at)
    return [sentence[start:end].strip() for start, end in pairwise([0, *cuts, len(sentence)])]


def gaps(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each place where a line break may have been lost, and the signs by which to tell."""
    for gap in _GAP.finditer(text):
        behind = text[max(0, gap.start() - 80) : gap.start()]
        two, one = ["", "", *behind.split()][-2:]
        first, second, third = [*text[gap.end() : gap.end() + 80].split(), "", ""][:3]
        shapes = [re.sub(r"(.)\1+", r"\1", _shape(word)) for word in (two, one, first, second, third)]
        signs = [f"a {one.lower()}", f"b {first}", f"c {second}", f"ab {one} {first}", f"bc {first} {second}"]
        signs += [f"z {two.lower()}", f"a- {one[-3:]}", f"a. {one[-1:]}", f"b- {first[-3:]}", f"b {first} {shapes[3]}"]
        signs += [f"{start} {shapes[start:end]}" for start, end in ((0, 2), (1, 3), (1, 4), (2, 4), (2, 5))]
        signs += [f"open {behind.rfind('(') > behind.rfind(')')}"]
        yield gap.end(), signs if gap[0] else [*signs, "glued", f"glued {shapes[1:3]}", f"glued {one} {first[:4]}"]


def _shape(word: str) -> str:
    return "".join("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word)
