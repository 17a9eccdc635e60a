"""What a reader gives, and what a writer takes."""

from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["name", "contact", "heading", "entry", "bullet", "text"]


@dataclass(frozen=True)
class Document:
    """A file's text in reading order: one paragraph a line, wrapped lines joined, list items starting with "- "."""

    text: str
    format: str
    headings: tuple[str, ...] = ()  # lines that the layout marks as section headings
    title: str | None = None  # the most prominent line, usually a CV's name
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Block:
    """One line of a CV to write, without a list marker. An `entry` line heads a job, a course or a project."""

    kind: BlockKind
    text: str
    section: str = "other"  # as in the CV's structure: "experience", "skills", ...
    origin: int | None = None  # its index among the blocks of the CV as uploaded; None for a new line
