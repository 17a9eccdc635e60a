"""Plain text, with each line verbatim."""

from collections.abc import Sequence

from ..model import Block
from .layout import Subtitle


def write_text(blocks: Sequence[Block]) -> bytes:
    lines: list[str] = []
    for above, block in zip((None, *blocks), blocks, strict=False):
        opens_entry = block.kind == "entry" and not isinstance(block, Subtitle)
        if above and (block.kind == "heading" or (opens_entry and above.kind != "heading")):
            lines.append("")
        lines.append(f"- {block.text}" if block.kind == "bullet" else block.text)
    return ("\n".join(lines) + "\n").encode(errors="replace")
