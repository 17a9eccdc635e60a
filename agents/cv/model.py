"""The CV loop's shared records. Runs store them, so add fields only with defaults."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ..documents.model import BlockKind, Link

Section = Literal[
    "header", "summary", "experience", "education", "skills", "certificates", "languages", "projects", "interests",
    "other",
]  # fmt: skip
Verdict = Literal["met", "partial", "missing"]
RequirementKind = Literal["skill", "years", "education", "credential", "language", "trait"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Line(Record):
    """One non-blank line of a CV, without its list marker."""

    id: str  # "L7" is the CV's line at index 7 as uploaded; other ids belong to drafted lines and stated facts
    text: str
    kind: BlockKind
    section: Section
    entry: str | None = None  # the id of the first line of the job, course or project that it belongs to
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()  # in the uploaded file; a drafted line has those of the line whose place it takes
    margin: bool = False  # from a page's header or footer
    sources: tuple[str, ...] = ()  # of a drafted line: the original lines and the facts that it rests on
    replaces: tuple[str, ...] = ()  # of a drafted line: the original lines that it stands for
    runs_on: bool = False  # a sentence that is checked alone, but printed in one paragraph with its like

    @property
    def rests_on(self) -> tuple[str, ...]:
        """An original line is its own source."""
        return self.sources or (self.id,)


class Entry(Record):
    """What the head lines of a job, a course or a project say. The words are verbatim from those lines."""

    id: str  # of its first line
    kind: Literal["job", "course", "project", "employer", "other"] = "other"  # an employer only heads several roles
    title: str = ""
    employer: str = ""  # or school; a nested role repeats its parent's
    place: str = ""  # or way of working
    dates: str = ""
    start: str | None = None  # "2019" or "2019-03"
    end: str | None = None
    ongoing: bool = False
    parent: str | None = None  # the employer's entry


def _entries_of(lines: tuple[Line, ...]) -> tuple[Entry, ...]:
    """A CV that was stored in format 1 has only its lines."""
    from .parse.heads import read_entries

    return read_entries(lines)


class Cv(Record):
    """The one document that every stage reads. A draft is another version of it."""

    lines: tuple[Line, ...]
    language: str = "en"
    name: str | None = None
    email: str | None = None
    entries: tuple[Entry, ...] = Field(default_factory=lambda given: _entries_of(given.get("lines", ())))
    pages: int | None = None  # of the uploaded file

    @property
    def paragraphs(self) -> list[Line]:
        """The lines as they are printed."""
        found: list[Line] = []
        for line in self.lines:
            if not (found and found[-1].runs_on and line.runs_on):
                found.append(line)
                continue
            last = found.pop()
            both = {
                part: tuple(dict.fromkeys(getattr(last, part) + getattr(line, part)))
                for part in ("links", "anchors", "sources", "replaces")
            }
            gap = "" if last.text.endswith("。") else " "
            found.append(last.model_copy(update={"text": last.text + gap + line.text, **both}))
        return found

    @property
    def text(self) -> str:
        """A rendering for people to read."""
        rows: list[str] = []
        lines = self.paragraphs
        for previous, line in zip((None, *lines), lines, strict=False):
            if previous and (line.kind == "heading" or (line.id == line.entry and previous.kind != "heading")):
                rows.append("")
            rows.append(f"- {line.text}" if line.kind == "bullet" else line.text)
        return "\n".join(rows) + "\n"

    def line(self, line_id: str) -> Line | None:
        return next((line for line in self.lines if line.id == line_id), None)

    def entry_title(self, entry: str | None) -> str:
        """The lines that head an entry (title, employer, dates), joined."""
        return ", ".join(line.text for line in self.lines if entry and line.entry == entry and line.kind == "entry")


class Fact(Record):
    """The person's own statement, in answer to a question or against a verdict. A denial earns nothing."""

    id: str
    text: str
    entry: str | None = None  # the job that it belongs to, if any
    requirement: str = ""  # the text of the requirement that it answers
    denied: bool = False
    shown_by: str | None = None  # the person says that this line of the CV shows the requirement already
    of_requirement: bool = True  # False where `requirement` holds a question about a line
    said: str = ""  # the person's rough answer, where a model made `text` of it


class Requirement(Record):
    """One thing that an advert asks for. "A or B" is one requirement; "A and B" is two with the same source."""

    id: str
    text: str  # stands on its own, in the advert's words and language
    source: str  # the advert's whole line or sentence, verbatim
    importance: Literal["must", "nice"] = "must"
    kind: RequirementKind = "skill"
    knockout: bool = False  # a licence, registration or right to work, without which an application is refused
    duty: bool = False  # taken from what the job involves, not from what the advert demands


class Support(Record):
    """How far the facts, never a draft, bear out one requirement."""

    requirement: Requirement
    verdict: Verdict
    evidence: tuple[str, ...] = ()  # ids of lines or facts, strongest first
    reason: str = ""  # one plain sentence for the person
    certain: bool = False  # safe to build a claim on without asking the person
    unsure: bool = False  # the judge cannot tell, so the person is asked
    declined: bool = False  # the person has said no to this in other words, so is not asked


class Finding(Record):
    """The guard's view of one line. Proved is applied, unproved is held for the person, unfounded is blocked."""

    line: str
    status: Literal["proved", "unproved", "unfounded"]
    reason: str = ""


class Flaw(Record):
    """One thing that is wrong with the writing."""

    kind: str  # such as "spelling"
    line: str | None = None  # its id; None where something is absent, or the whole CV is meant
    section: Section | None = None
    quote: str = ""  # the words at fault, verbatim
    advice: str
    weight: Literal[1, 2, 3] = 1  # 1 is polish, 2 is noticed, 3 alone stops a careful person from sending the CV
    needs_person: bool = False  # no rewording can mend it, so the advice is put as a question


class Credit(Record):
    """A language model was asked to do one task of a run."""

    task: str  # in the past tense, such as "read the advert"
    model: str
    used: bool  # False where it declined, or its reply could not be used
