"""Plain text, with each line's words in their order."""

from collections.abc import Sequence

from ..model import Block
from .heads import closed_up
from .spans import address, safe_links


def write_text(blocks: Sequence[Block]) -> bytes:
    lines: list[str] = []
    for above, block in zip((None, *blocks), blocks, strict=False):
        opens_entry = block.kind == "entry" and not block.continues
        if above and (block.kind == "heading" or (opens_entry and above.kind != "heading")):
            lines.append("")
        text = closed_up(block.text) if block.kind == "entry" else block.text
        text += "".join(f" ({address(link)})" for link in safe_links(block.links) if _is_hidden(address(link), text))
        lines.append(f"- {text}" if block.kind == "bullet" else text)
    return ("\n".join(lines) + "\n").encode(errors="replace")


def _is_hidden(target: str, text: str) -> bool:
    return "".join(filter(str.isalnum, target.casefold())) not in "".join(filter(str.isalnum, text.casefold()))
