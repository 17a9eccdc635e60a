"""Markdown in which the person's own characters never become markup."""

import re
from collections.abc import Sequence

from ..model import Block
from .layout import Subtitle, writable

# An underscore inside a word, as in an email address, is not markup and stays readable.
_MARKUP = re.compile(r"[\\`*\[\]<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=|-]|(?<= )#(?=#*$)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def write_markdown(blocks: Sequence[Block]) -> bytes:
    lines: list[str] = []
    for above, block in zip((None, *blocks), blocks, strict=False):
        if above and not above.kind == block.kind == "bullet":
            lines.append("")
        lines.append(_line(block))
    return ("\n".join(lines) + "\n").encode()


def _line(block: Block) -> str:
    text = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(writable(block.text).split())))
    if block.kind == "entry" and not isinstance(block, Subtitle):
        return f"**{text}**"
    return {"name": "# ", "heading": "## ", "bullet": "- "}.get(block.kind, "") + text
