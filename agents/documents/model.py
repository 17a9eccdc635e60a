"""What a reader gives, and what a writer takes."""

from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["name", "headline", "contact", "heading", "entry", "bullet", "text"]


@dataclass(frozen=True)
class Link:
    """An address behind words. Where a line no longer holds the words, writers print the address at its end."""

    text: str
    url: str


@dataclass(frozen=True)
class Paragraph:
    """One paragraph of a file, whole and literal: it has no list marker, and nothing in it is Markdown."""

    text: str
    bullet: bool = False
    heading: bool = False  # the layout marks it as a section heading
    bold: tuple[str, ...] = ()  # its stretches in bold type
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()  # where it stands in the file; only the format's own reader and editor read these
    margin: bool = False  # from a page's header or footer


@dataclass(frozen=True)
class Document:
    """A file's text in reading order: one paragraph a line, wrapped lines joined, list items starting with "- ".

    `paragraphs` is the same with what the file knows of each. Plain text has none, as only its words can tell.
    """

    text: str
    format: str
    headings: tuple[str, ...] = ()  # lines that the layout marks as section headings
    title: str | None = None  # the most prominent line, usually a CV's name
    warnings: tuple[str, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    pages: int | None = None  # where the format has pages


@dataclass(frozen=True)
class Head:
    """What the lines above a job, a course or a project say, in their own words."""

    title: str = ""
    employer: str = ""
    place: str = ""
    dates: str = ""


@dataclass(frozen=True)
class Block:
    """One line of a CV to write, without a list marker. An `entry` line heads a job, a course or a project."""

    kind: BlockKind
    text: str
    section: str = "other"  # as in the CV's structure: "experience", "skills", ...
    links: tuple[Link, ...] = ()
    head: Head | None = None  # on the first line of an entry
    anchors: tuple[str, ...] = ()  # of the uploaded paragraphs whose place it takes
    margin: bool = False
    id: str = ""
    entry: str | None = None  # the id of the first line of its entry
    replaces: tuple[str, ...] = ()  # ids of the uploaded lines that it stands for

    @property
    def continues(self) -> bool:
        """Whether it goes on from the entry line above it, as an employer does under a job title."""
        return self.kind == "entry" and self.entry not in (None, self.id)
