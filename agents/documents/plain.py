"""Plain-text habits shared by the readers and the CV parser: list markers, stray characters, wrapped lines."""

import re
import unicodedata

CJK = "\u2e80-\u9fff\uff00-\uffef"
YEAR = re.compile(r"(?<!\d)(?:19[5-9]|20\d)\d(?!\d)")
DOCUMENT_TITLE = re.compile(
    r"(?i)\b(?:personal )?(?:curriculum|vit(?:ae|æ)|r[eé]sum[eé]|cv|lebenslauf|europass)\b"
    r"(?: of\b| von\b)?|(?:个人|求职)?简历(?:模板)?"
)
NAME_LABEL = re.compile(
    r"(?i)(?:(?:full |first |sur|vor- und nach)?name(?:\(s\))?"
    r"(?: ?[/,] ?(?:sur|vor|first )name(?:\(s\))?)?|姓\s*名)\s*[:：|]\s*(.+)"
)
PAGE_NUMBER = re.compile(
    r"(?i)\b(?:page|seite) ?\d+(?: ?(?:/|of|von) ?\d+)?(?! ?\w)|^[-– ]*\d{1,2}[-– ]*$"
    r"|(?:^|[-–|·•] )\d{1,2} ?(?:/|of|von) ?\d{1,2}$"
    r"|第 ?\d+ ?页|^page(?: of)?$"
)
_MARKER = re.compile(
    r"(?:[•◦▪▫■□●○◆◇❖►▶▸▹‣⁃∙·・➢➤➔→⇒✓✔☑★☆✦✧♦»§✅🔹🔸\ue000-\uf8ff]\ufe0f?\s*|[-–—*+>]\s+"
    r"|[oØü]\s+(?=[A-Z])|[-–*](?=[^\W\d_]{2})(?!.*\*)"
    r"|\(?\d{1,2}[.)]\s+(?!\d|(?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez)\w*\.? \d)"
    r"|（\d{1,2}）|\d{1,2}[、）]\s*"
    rf"|\d{{1,2}}\.(?=[{CJK}])|[①-⑳]\s*)"
)
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff\ud800-\udfff\U000e0000-\U000e007f]"
)
_LOOKALIKES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2e80-\u2fdf\uf900-\ufaff\U0001d400-\U0001d7ff]")
_LINKING = frozenset(
    "a an and as at by for from in including into of on or the to using with across through that which while & "
    "between than within during via per their its "
    "und oder der die das den dem des von mit für bei zur zum im sowie eine einer eines einem".split()
)
# First halves that keep their hyphen when a line breaks after them.
_COMPOUND = frozenset(
    "self cross full part high low well long short real end non multi e on in-house client customer data user front "
    "back fast large small world first third year day hands decision problem award cost open time detail post".split()
)
_COMPOUND_END = frozenset(
    "based driven facing focused oriented led level time term scale site house friendly wide related functional "
    "quality making solving winning effective critical centred centered specific free owned"
    " sensitive paced up off".split()
)
# UTF-8 that was opened as Windows-1252 shows each byte as a character. That has none for five bytes, and two more are
# invisible, so copying often loses them: "●" becomes "â—", and a no-break space a lone "Â".
_BYTES = {bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0x100)}
_BYTES |= {chr(byte): byte for byte in range(0x80, 0xA0)}
_LOST_BYTES = b"\x81\x8d\x8f\x90\x9d\xa0\xad"
_TAIL = "[" + "".join(character for character, byte in _BYTES.items() if byte < 0xC0) + "]"
_WHOLE = re.compile(f"(?!(?<=[A-Z])Ã[”’»](?![a-z]))[ÂÃ]{_TAIL}|[âï]{_TAIL}{{2}}|ðŸ{_TAIL}{{2}}")
_CUT_SHORT = re.compile(
    rf"(?:[âï]{_TAIL}|Â(?![^\W\dÂÃâï]|\.)|Â(?=[A-Z][a-z])|(?<=[a-z])[ÂÃ]|(?<!\w)Ã(?=\s))(?!{_TAIL})[\u200b\ufffd]?"
)
_LIKELIEST = "\xa0”●■➝❏✍⭐－àí\ufe0f"  # of the characters that end in such a byte


def repaired(text: str) -> str:
    """Undo a wrong encoding ("JÃ¶rg", "â€¢"), also where it lost bytes. Marks from symbol fonts become bullets."""
    if text.isascii():
        return text
    for _ in range(3):  # it may have happened more than once
        text, count = _WHOLE.subn(lambda match: _decoded(match[0]) or match[0], text)
        if not count:
            break
    text = _CUT_SHORT.sub(_completed, text)
    if re.search(f"[Ä-ï]{_TAIL}|[√‚][^ -~]", text):  # other scripts and encodings, where real text looks much the same
        from ftfy import fix_encoding

        text = fix_encoding(text, restore_byte_a0=False)
    return re.sub("[\uf021-\uf0ff]", "•", text.replace("\uf020", " "))


def _decoded(shown: str, lost: bytes = b"") -> str:
    return (bytes(_BYTES[character] for character in shown) + lost).decode("utf-8", "ignore")


def _completed(match: re.Match[str]) -> str:
    candidates = {_decoded(match[0].rstrip("\u200b\ufffd"), bytes([byte])) for byte in _LOST_BYTES}
    after = match.string[match.end() : match.end() + 1]
    likeliest = "‐í" + _LIKELIEST if after.isalpha() else _LIKELIEST
    best = next((one for one in likeliest if one in candidates), match[0])
    return {"‐": "-", "－": "–"}.get(best, best)


def clean(text: str) -> str:
    """The same words, without damage, ligatures, control characters and runs of spaces."""
    text = _INVISIBLE.sub("", repaired(text))
    text = _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def damage_warnings(text: str) -> list[str]:
    """What to tell the person where a reading does not look like ordinary writing."""
    words = re.findall(r"(?<!\S)[A-Za-zÀ-ÿ]+(?=[,.;:]?(?!\S))", text)
    run_on = [word for word in words if len(word) > 24]
    faults = {
        "Some characters in this file could not be read, and show as �.": "\ufffd" in text,
        "Some words in this file seem to have lost the spaces between them.": (
            sum(map(len, run_on)) > max(50, sum(map(len, words)) * 0.05)
        ),
        "Some words in this file seem to have fallen apart into letters.": (
            sum(len(word) == 1 for word in words) > max(30, len(words) * 0.3)
        ),
    }
    return [f"{fault} Check the text." for fault, found in faults.items() if found]


def split_marker(text: str) -> tuple[bool, str]:
    """Whether the line starts as a list item, and its text without the marker."""
    start = 0
    while match := _MARKER.match(text, start):
        start = match.end()
    return start > 0, text[start:]


def breadth(text: str) -> int:
    """Its length in Latin letters, of which a Chinese character is as wide as two."""
    return len(text) + len(re.findall(f"[{CJK}]", text))


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)）").endswith((".", "!", "?", "。", "！", "？", "；"))


def ends_open(text: str) -> bool:
    """Whether the line stops where no line would end: at a comma, a hyphen or a word such as "and"."""
    return (
        text.endswith((",", "，", "、")) or text.rpartition(" ")[2] in _LINKING or bool(re.search(r"\w-$", text[-2:]))
    )


def starts_lower(text: str) -> bool:
    """Whether the line starts like the middle of a sentence. "iOS" and addresses do not."""
    word = text.partition(" ")[0]
    return word[:1].islower() and not re.search(r"[A-Z@]|\.\w\w|:", word)


def join_wrapped(first: str, second: str, vocabulary: frozenset[str] = frozenset()) -> str:
    """Mend a line break. `vocabulary`, the document's own words, settles whether a hyphen belongs to the word."""
    if broken := re.search(r"([^\W\d_][\w-]*)[-‐]$", first[-60:]):
        head, tail = broken[1].lower(), re.split(r"[^\w]", second, maxsplit=1)[0]
        if tail in ("und", "oder", "and", "or"):
            return f"{first} {second}"
        compound = (
            head in _COMPOUND
            or tail in _COMPOUND_END
            or "-" in head
            or broken[1].isupper()
            or (head in vocabulary and tail in vocabulary and len(head) > 3)
        )
        return first[:-1] + second if tail.islower() and (head + tail in vocabulary or not compound) else first + second
    if re.search(rf"[{CJK}]", first[-1:] + second[:1]) or re.search(r"\w[-/–]$", first[-2:]):
        return first + second
    return f"{first} {second}"


def words_of(text: str) -> frozenset[str]:
    """Whole words, leaving out the halves of those that a line end splits."""
    return frozenset(re.findall(r"\w+", re.sub(r"\b\w+[-‐]\n\s*\w+", " ", text).lower()))


def without_markdown(line: str) -> str:
    """One line without emphasis, code and link marks."""
    line = re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", line)
    line = re.sub(r"(?<!\\)\[([^\[\]]+)\]\(([^()\s]+)\)", lambda link: with_address(link[1], link[2]), line)
    line = re.sub(r"(?<![\\*])(\*{2,3})(?=[^\s*])([^*]+)(?<![\s\\])\1", r"\2", line)
    return re.sub(r"(?<![\w\\*`])(\*|_{1,2}|`)(?=[^\s*_`])([^*_`]+)(?<![\s\\])\1(?![\w*`])", r"\2", line)


def bare_address(url: str) -> str:
    return re.sub(r"^(?:mailto:|https?://(?:www\.)?)", "", url).partition("?")[0].rstrip("/")


def with_address(label: str, target: str) -> str:
    """A link's text. An email or profile address that hides behind a word such as "LinkedIn" is shown after it."""
    generic = re.fullmatch(r"(?i)\W*(?:my )?(?:e-?mail(?: me)?|linkedin|github|xing|website|portfolio)\W*", label)
    return f"{label} ({bare_address(target)})" if generic and target.startswith(("mailto:", "http")) else label
