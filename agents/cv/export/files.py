"""A finished CV, or any text, as files to download. One format's failure never costs the others."""

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ...documents.model import Block
from ...documents.read import read_document
from ...documents.write import Format, write_document
from ...documents.writers.layout import PROSE
from ...documents.writers.markdown import inert_markdown
from ...documents.writers.templates import DEFAULT_TEMPLATE, Template, look_up
from ...errors import InputError
from ..model import Cv
from .blocks import blocks, with_anchors
from .json_resume import write_json_resume

_log = logging.getLogger(__name__)

_MIME = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "md": "text/markdown",
    "txt": "text/plain",
    "json": "application/json",
}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def mime(self) -> str:
        return _MIME[self.name.rsplit(".", 1)[1]]


@dataclass(frozen=True)
class Exports:
    """`files` has the keys docx, pdf, md, txt and json, less any that failed.

    Where the upload could be edited in place, docx is that file, "tracked" is the same with tracked changes, and
    "restyled" is a new Word file in the template.
    """

    files: Mapping[str, File]
    notes: tuple[str, ...] = ()
    unplaced: tuple[str, ...] = ()  # changes that the person must make in their own Word file by hand
    pages: int | None = None  # of the PDF

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.notes, *(f"Not in your Word file, so do it by hand: {change}" for change in self.unplaced))


def export_all(
    original: Cv,
    final: Cv,
    upload: bytes | None = None,
    *,
    template: str = DEFAULT_TEMPLATE,
    paper: str = "a4",
    pages: int | None = None,
    employer: str = "",
    role: str = "",
) -> Exports:
    """`upload` is the file that `original` was read from, in any format.

    The layout is tightened to fit `pages`, or else the upload's own length. `employer` and `role` name the files.
    """
    batch = _Batch(final.name or "", "CV", employer, role)
    lines = blocks(final)
    look = _fitted(final, template, paper, pages)
    write = partial(write_document, lines, language=final.language, template=look, paper=paper)
    if upload and _is_word(upload):
        batch.add_edited(upload, original, final)
    if "docx" in batch.files:
        batch.add("restyled", f"-{template}.docx", "Word file in the template", partial(write, "docx"))
    else:
        batch.add("docx", ".docx", "Word file", partial(write, "docx"))
    batch.add_pdf(write, lines)
    batch.add("md", ".md", "Markdown file", partial(write, "md"))
    batch.add("txt", ".txt", "text file", partial(write, "txt"))
    batch.add("json", ".json", "JSON Resume file", partial(write_json_resume, final))
    batch.note_length(pages, final.pages)
    return batch.result()


def preview(cv: Cv, *, template: str = DEFAULT_TEMPLATE, paper: str = "a4", pages: int | None = None) -> list[bytes]:
    """A PNG of each page of a PDF that `export_all` could make."""
    from ...documents.writers.pdf import page_images

    return page_images(blocks(cv), cv.language, *look_up(_fitted(cv, template, paper, pages), paper))


def _fitted(cv: Cv, template: str, paper: str, pages: int | None) -> Template:
    from ...documents.writers.pdf import fitted

    look, sheet = look_up(template, paper)
    try:
        return fitted(blocks(cv), cv.language, look, sheet, pages or cv.pages)
    except Exception:  # writing the PDF will report it, and the other formats need no fitting
        return look


def export_text(text: str, name: str) -> Exports:
    """A letter or an article. The text file holds it exactly as it is."""
    from ..lang.language import detect_language

    batch = _Batch(re.sub(r"\.(?:txt|md|docx|pdf)$", "", name))
    lines = _paragraphs(text)
    write = partial(write_document, lines, language=detect_language(text))
    batch.add_prose(write, lines, text)
    return batch.result()


def export_letter(
    cv: Cv, text: str, *, template: str = DEFAULT_TEMPLATE, paper: str = "a4", employer: str = "", role: str = ""
) -> Exports:
    """A cover letter under the CV's own name and contact details, in the CV's template."""
    batch = _Batch(cv.name or "", "Letter", employer, role)
    head = [block for block in blocks(cv) if block.kind in ("name", "contact") and block.section == "header"]
    subject = ", ".join(filter(None, (role, employer)))
    lines = [*head, *([Block("heading", subject)] if subject else []), *_paragraphs(text)]
    write = partial(write_document, lines, language=cv.language, template=template, paper=paper)
    batch.add_prose(write, lines, text)
    return batch.result()


def _paragraphs(text: str) -> list[Block]:
    """Models write in light Markdown, whose signs would look out of place on a page."""
    found: list[Block] = []
    for paragraph in re.split(r"\n\s*\n", re.sub(r"(?<!\w)\*\*(\w[^*\n]*)\*\*", r"\1", text)):
        goes_on = False
        for line in filter(None, map(str.strip, paragraph.splitlines())):
            marked = re.match(r"(#{1,6}|[-*•]) +(.+)", line)
            if marked:
                found.append(Block("heading" if "#" in marked[1] else "bullet", marked[2]))
            else:
                found.append(Block("text", f"{found.pop().text}\n{line}" if goes_on else line, PROSE))
            goes_on = not marked
    return found


def _is_word(upload: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(upload)) as archive:
            return any(name.startswith("word/") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


def _for_file_name(name: str) -> str:
    """Short enough in bytes that three of them suit any file system."""
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name[:200]).split()
    return "-".join(words).encode()[:60].decode(errors="ignore").rstrip("-")


class _Batch:
    """Collects files, and a note in place of each that cannot be made."""

    def __init__(self, *names: str) -> None:
        self.files: dict[str, File] = {}
        self._stem = "-".join(filter(None, map(_for_file_name, names))) or "text"
        self._notes: list[str] = []
        self._unplaced: tuple[str, ...] = ()
        self._pages: int | None = None

    def add(self, key: str, ending: str, description: str, make: Callable[[], bytes]) -> bool:
        try:
            self.files[key] = File(self._stem + ending, make())
        except InputError as error:
            self._notes.append(str(error))
        except Exception as error:
            _log.error("Writing the %s failed with %s", description, type(error).__name__)  # its text may quote the CV
            self._notes.append(f"The {description} could not be made. The other downloads are complete.")
        return key in self.files

    def add_prose(self, write: Callable[[Format], bytes], lines: Sequence[Block], text: str) -> None:
        self.add("docx", ".docx", "Word file", partial(write, "docx"))
        self.add_pdf(write, lines)
        self.add("md", ".md", "Markdown file", partial(inert_markdown, text))
        self.add("txt", ".txt", "text file", text.encode)

    def add_pdf(self, write: Callable[[Format], bytes], lines: Sequence[Block]) -> None:
        if self.add("pdf", ".pdf", "PDF", partial(write, "pdf")):
            from ...documents.writers.pdf import page_count, unprintable_icons

            self._pages = page_count(self.files["pdf"].data)
            if icons := unprintable_icons(lines):
                self._notes.append(f"The PDF leaves out symbols that no installed font has: {' '.join(icons)}")

    def note_length(self, asked: int | None, uploaded: int | None) -> None:
        if self._pages and asked and self._pages > asked:
            self._notes.append(
                f"The PDF has {self._pages} pages. It does not fit on {asked} at a size that is easy to read, "
                "unless lines are cut."
            )
        elif self._pages and uploaded and not asked and self._pages > uploaded:
            self._notes.append(
                f"The PDF has {self._pages} pages, and your upload had {uploaded}. Cut lines to shorten it."
            )
        if asked and "tracked" in self.files:
            self._notes.append("Your own Word file keeps its margins and type, so check its length in Word.")

    def add_edited(self, upload: bytes, original: Cv, final: Cv) -> None:
        from ...documents.word_edit import accept_changes, edit_word

        def edit() -> bytes:
            is_anchored = any(line.anchors for line in original.lines)
            before, after = (original, final) if is_anchored else with_anchors(original, final, read_document(upload))
            edited = edit_word(upload, blocks(before), blocks(after), tracked=True)
            self._unplaced = edited.unplaced
            self._notes += edited.notes
            return edited.data

        if self.add("tracked", "-tracked.docx", "edited copy of your Word file", edit):
            clean = partial(accept_changes, self.files["tracked"].data)
            self.add("docx", ".docx", "clean copy of your Word file", clean)
        else:
            self._notes[-1] += " The Word download is a new file in Redraft's template."

    def result(self) -> Exports:
        return Exports(self.files, tuple(dict.fromkeys(self._notes)), self._unplaced, self._pages)
