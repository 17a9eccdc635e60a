"""Edits the person's own Word file in place, so that only the accepted changes differ.

Every edit is made as a tracked change. The clean file is that same file with the changes accepted, so the two agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..model import Block
from ..read import read_document
from ..writers.spans import writable
from .editor import Editor
from .package import WordFile
from .sources import sources_in, targets_for

__all__ = ["EditedWord", "accept_changes", "edit_word"]


@dataclass(frozen=True)
class EditedWord:
    data: bytes
    unplaced: tuple[str, ...]  # each change that is not in the file, as an instruction for making it by hand
    notes: tuple[str, ...] = ()  # what else the person should know before sending it


def edit_word(original: bytes, before: Sequence[Block], after: Sequence[Block], *, tracked: bool = False) -> EditedWord:
    """`before` is the CV as uploaded, perhaps corrected by hand. Lines are found by their anchors.

    Raises InputError if the file cannot be edited at all.
    """
    file = WordFile(original)
    sources = sources_in(file, read_document(original).paragraphs, before)
    after = [replace(block, text=writable(block.text)) for block in after]
    editor = Editor(sources, targets_for(after, before, sources))
    editor.apply()
    notes = []
    if file.had_revisions:
        notes.append("Your Word file had tracked changes of its own. They were accepted first.")
    if lines := file.added_to_text_boxes():
        quoted = "; ".join(f"“{line}”" for line in lines)
        notes.append(
            "A text box hides what does not fit in it. Before you send your Word file, check the boxes that hold "
            f"these longer or new lines, and enlarge any whose end is cut off: {quoted}"
        )
    data = file.save()
    return EditedWord(data if tracked else accept_changes(data), tuple(editor.unplaced), tuple(notes))


def accept_changes(tracked: bytes) -> bytes:
    """The clean file for one that `edit_word` gave with tracked changes."""
    return WordFile(tracked).save()
