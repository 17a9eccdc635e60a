"""Markdown in which the person's own characters never become markup."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from ..model import Block
from .layout import Row, lay_out
from .spans import LINK, Span, writable

# An underscore inside a word, as in an email address, is not markup and stays readable.
_INLINE = re.compile(r"[\\`*\[\]<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_OPENING = re.compile(r"^[#>+=|-]|(?<= )#(?=#*$)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_FENCED = re.compile(r"(?ms)(^```\w*\n.*?(?:^ {0,3}```+[ \t]*$|\Z))")
_PREFIXES = {"name": "# ", "title": "# ", "heading": "## ", "bullet": "- "}


def write_markdown(blocks: Sequence[Block]) -> bytes:
    rows = lay_out(blocks)
    lines: list[str] = []
    for above, row in zip((None, *rows), rows, strict=False):
        if above and not above.kind == row.kind == "bullet":
            lines.append("")
        lines.append(_line(row))
    return ("\n".join(lines) + "\n").encode()


def inert_markdown(text: str) -> bytes:
    """A model's own Markdown. Headings, lists, tables, bold and fenced code stay, and all else is plain text."""
    parts = _FENCED.split(writable(text))
    for index in range(0, len(parts), 2):
        pieces = re.split(r"(?m)(^ *\* |(?<!\w)\*\*(?=\w)|(?<=[^\s*])\*\*(?![\w*]))", parts[index])
        parts[index] = "".join(piece if number % 2 else _escaped(piece) for number, piece in enumerate(pieces))
    return "".join(parts).encode()


def _line(row: Row) -> str:
    text = " ".join("".join(map(_span, row.spans)).split())
    return _PREFIXES.get(row.kind, "") + _NUMBERED.sub(r"\1\\\2", _OPENING.sub(r"\\\g<0>", text))


def _span(span: Span) -> str:
    text = _escaped(span.text)
    if span.link and not (LINK.fullmatch(span.text) and span.link.endswith(span.text)):
        text = f"[{text}]({quote(span.link, safe='%/:?#@!$&+,;=~')})"
    elif text.endswith("!"):  # before a link, it would make that an image
        text = text[:-1] + "\\!"
    return re.sub(r"(?s)\S(?:.*\S)?", r"**\g<0>**", text) if span.bold else text


def _escaped(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)
