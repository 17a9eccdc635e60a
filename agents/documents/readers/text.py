"""Plain text in whatever encoding it was saved."""

import codecs
import re
from contextlib import suppress

from ...errors import InputError
from ..model import Document
from ..plain import clean, damage_warnings, repaired, split_marker
from ..sections import split_run_in
from .limits import MAX_CHARACTERS, check_length

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip


def read(data: bytes) -> Document:
    """Blank lines and indents stay, since they are all the layout that plain text has."""
    check_length(len(data) // 4)
    text = repaired(decode(data)).replace("\r\r\n", "\n")
    check_length(len(text))
    lines = []
    for line in (part for typed in text.splitlines() for part in split_run_in(typed)):
        marked, rest = split_marker(clean(line))
        indent = min(len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()), 40)
        lines.append((" " * indent + ("- " if marked else "") + rest).rstrip())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    if not any(map(str.isalnum, text)):
        raise InputError("This file is empty: it holds no text. Choose another file, or paste the text.")
    return Document(text + "\n", "txt", warnings=tuple(damage_warnings(text)))


def decode(data: bytes, *, partial: bool = False) -> str:
    """`partial` allows the bytes to end in the middle of a character."""

    def attempt(encoding: str, errors: str = "strict") -> str:
        return codecs.getincrementaldecoder(encoding)(errors).decode(data, final=not partial)

    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return attempt(encoding, "replace")
    sample = data[:MAX_CHARACTERS].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 50, 3 * min(even, odd)):
        return attempt("utf-16-le" if odd > even else "utf-16-be", "replace")
    utf8 = attempt("utf-8-sig", "replace")
    broken = utf8.count("\ufffd") - data.count("\ufffd".encode())
    if broken * 3 <= len(utf8) - len(utf8.encode("ascii", "ignore")) - broken or not broken:
        return utf8
    # In Western text accented letters stand alone among plain ones; in other scripts, high bytes come in runs.
    high = re.findall(rb"[\x80-\xff]+", sample)
    if sum(len(run) for run in high if len(run) > 3) < sum(map(len, high)) / 3:
        return max((attempt(encoding, "replace") for encoding in ("cp1252", "mac-roman", "cp850")), key=_western)
    with suppress(UnicodeDecodeError):
        chinese = attempt("gb18030")
        common = chinese.encode("gb2312", "ignore").decode("gb2312")
        if len(common) > len(chinese) * 0.98 and not re.search("[ぁ-ヿ]{2}", chinese):
            return chinese
    from charset_normalizer import from_bytes

    guess = from_bytes(sample).best()
    return attempt(guess.encoding if guess else "cp1252", "replace")


def unwrapped(text: str) -> str:
    """Without the code fence that a chat assistant puts around a whole file, or comments before JSON."""
    text = re.sub(r"(?s)\A\s*```\w*\s*\n(.*)```\s*\Z", r"\1", text.replace("\0", ""))
    return re.sub(r"\A(?:\s*(?://|```).*[\r\n])+(?=\s*\{)", "", text)


def _western(text: str) -> int:
    """How much it reads like Western text: accents inside words, and the usual punctuation around them."""
    return len(re.findall(r"(?<=[a-zA-Z])[ß-öø-ü’]|[ÄÖÜÉ](?=[a-z])|(?<!\w)[•–—“„·]|[£€]", text[:MAX_CHARACTERS]))
