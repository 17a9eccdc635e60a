"""What an owner keeps between runs: CVs, the facts and corrections of each, workflows, and drafts of those."""

import hashlib
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from ...cv.edit.corrections import Correction
from ...cv.model import Cv, Fact
from ...errors import InputError
from ...workflows.catalog import is_example
from ...workflows.spec import WorkflowSpec, spec_from
from ..access import policy
from ..errors import NotFound
from .applications import Applications
from .database import database
from .owned import Store, drop_unused_files
from .records import moment, one_line
from .schema import corrections, cvs, drafts, facts, files, workflows
from .uploads import Upload

_MOST_FOR_A_VISITOR = {"cvs": 200, "facts": 2000, "corrections": 2000, "workflows": 100, "drafts": 100}
_MOST_CHARACTERS = 1_000_000
_SHARED_PHRASES = 0.6  # of all the phrases in either text, for one to be a correction of the other


@dataclass(frozen=True)
class SavedCv:
    """`file_name` is None for pasted text. `Runs.cv_upload` gives the file itself."""

    id: str
    name: str
    text: str
    headings: tuple[str, ...]
    file_name: str | None
    used: datetime


class Library:
    def __init__(self, owner: str) -> None:
        self.owner = owner
        self._database = database()
        self._store = Store(self._database, owner)
        self.applications = Applications(self._database, owner)

    def cvs(self) -> list[SavedCv]:
        """Last used first. Starting a run saves its CV. The examples are left out."""
        with self._database.read() as connection:
            rows = self._cv_rows(connection)
        return [
            SavedCv(row.id, row.name, body["text"], tuple(body["headings"]), row.file_name, moment(row.used))
            for row, body in ((row, json.loads(row.body)) for row in rows)
            if not is_example(body["text"])
        ]

    def save_cv(
        self, text: str, upload: Upload | None = None, headings: Sequence[str] = (), document: Any = None
    ) -> str:
        """The same text is saved once. Returns its id. `document` is the reading of the upload, as JSON data."""
        _body(text=text, document=document)  # refuses what is too long before it is parsed
        cv = _parsed(text, headings, document)
        row: dict[str, Any] = {"owner": self.owner, "id": _cv_id(text), "used": time.time()}
        row["name"] = one_line(upload.name if upload else cv.name or text)
        row["body"] = _body(text=text, headings=list(headings), document=document, person=cv.name, email=cv.email)
        changing = ["used", *(["body"] if headings or document else [])]
        row["family"] = self._family(text) or row["id"]
        with self._database.write(alone=True) as connection:
            if upload:
                row |= {"file_name": one_line(upload.name, 255), "digest": self._store.keep_file(connection, upload)}
                changing += ["name", "file_name", "digest"]
            self._put(connection, cvs, row, *changing)
            if upload:
                drop_unused_files(connection, files.c.owner == self.owner)
        return str(row["id"])

    def cv_upload(self, cv_id: str) -> Upload | None:
        query = sa.select(cvs.c.file_name, files.c.data).where(
            cvs.c.owner == self.owner, cvs.c.id == cv_id, files.c.owner == self.owner, files.c.digest == cvs.c.digest
        )
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return Upload(row.file_name, row.data) if row else None

    def delete_cv(self, cv_id: str) -> None:
        """Its facts and corrections go with its last version. Runs keep their own copy of the text."""
        with self._database.write(alone=True) as connection:
            if not connection.execute(cvs.delete().where(cvs.c.owner == self.owner, cvs.c.id == cv_id)).rowcount:
                raise NotFound("CV")
            families = sa.select(cvs.c.family).where(cvs.c.owner == self.owner)
            for table in (facts, corrections):
                connection.execute(table.delete().where(table.c.owner == self.owner, table.c.family.not_in(families)))
            drop_unused_files(connection, files.c.owner == self.owner)
        self._database.scrub()

    def facts(self, cv_text: str) -> list[Fact]:
        """Oldest first, from this CV and its corrections. Each fact's `entry` is a line id of this text."""
        mine = [facts.c.owner == self.owner, facts.c.family == self._family(cv_text)]
        with self._database.read() as connection:
            rows = connection.scalars(sa.select(facts.c.body).where(*mine).order_by(facts.c.created)).all()
        stored = [json.loads(row) for row in rows]
        cv = self.parsed_cv(cv_text) if any(item["under"] or item.get("shown_by") for item in stored) else Cv(lines=())
        titles = _entry_titles(cv)
        found = []
        for item in stored:
            fact = Fact.model_validate(item["fact"])
            if item["under"] and titles.get(fact.entry or "") != item["under"]:
                # Lines have moved, so find the job by its title.
                closest = get_close_matches(item["under"], list(titles.values()), n=1, cutoff=0.75)
                entry = next((entry for entry, title in titles.items() if [title] == closest), None)
                fact = fact.model_copy(update={"entry": entry})
            if words := item.get("shown_by"):
                if not (line := next((line for line in cv.lines if line.text == words), None)):
                    continue  # this version lacks the line, so the question is open again
                fact = fact.model_copy(update={"shown_by": line.id})
            found.append(fact)
        return found

    def save_fact(self, cv_text: str, fact: Fact) -> None:
        """Replaces any fact of this CV with the same id."""
        self.save_cv(cv_text)
        cv = self.parsed_cv(cv_text)
        under, shown = cv.entry_title(fact.entry), cv.line(fact.shown_by or "")
        row = {"owner": self.owner, "id": one_line(fact.id), "family": self._family(cv_text), "created": time.time()}
        row["body"] = _body(fact=fact.model_dump(), under=under, shown_by=shown and shown.text)
        with self._database.write(alone=True) as connection:
            self._put(connection, facts, row, "body")

    def delete_fact(self, cv_text: str, fact_id: str) -> None:
        mine = [facts.c.owner == self.owner, facts.c.family == self._family(cv_text)]
        with self._database.write() as connection:
            connection.execute(facts.delete().where(*mine, facts.c.id == one_line(fact_id)))

    def corrections(self, cv_text: str) -> list[Correction]:
        """Oldest first. Every version of a CV shares them."""
        mine = [corrections.c.owner == self.owner, corrections.c.family == self._family(cv_text)]
        with self._database.read() as connection:
            rows = connection.scalars(sa.select(corrections.c.body).where(*mine).order_by(corrections.c.created))
            return [Correction.model_validate(json.loads(row)) for row in rows]

    def save_correction(self, cv_text: str, correction: Correction) -> None:
        self.save_cv(cv_text)
        row: dict[str, Any] = {"owner": self.owner, "id": one_line(correction.id), "family": self._family(cv_text)}
        row |= {"created": time.time(), "body": _body(**correction.model_dump())}
        with self._database.write(alone=True) as connection:
            self._put(connection, corrections, row, "body")

    def delete_correction(self, cv_text: str, correction_id: str) -> None:
        mine = [corrections.c.owner == self.owner, corrections.c.family == self._family(cv_text)]
        with self._database.write() as connection:
            connection.execute(corrections.delete().where(*mine, corrections.c.id == one_line(correction_id)))

    def remembered(self, cv_text: str) -> dict[str, Any]:
        """What a new run on this CV starts with, by the name of the input."""
        return {
            "facts": [fact.model_dump() for fact in self.facts(cv_text)],
            "corrections": [item.model_dump() for item in self.corrections(cv_text)],
        }

    def workflows(self) -> list[WorkflowSpec]:
        query = sa.select(workflows.c.body).where(workflows.c.owner == self.owner).order_by(workflows.c.name)
        with self._database.read() as connection:
            return [spec_from(json.loads(body)) for body in connection.scalars(query).all()]

    def save_workflow(self, spec: WorkflowSpec) -> None:
        """Replaces any saved workflow of the same name."""
        row = {
            "owner": self.owner,
            "name": spec.name,
            "used": time.time(),
            "body": _body(**spec.model_dump(mode="json")),
        }
        with self._database.write(alone=True) as connection:
            self._put(connection, workflows, row, "used", "body")

    def delete_workflow(self, name: str) -> None:
        with self._database.write() as connection:
            connection.execute(workflows.delete().where(workflows.c.owner == self.owner, workflows.c.name == name))

    def drafts(self) -> dict[str, dict[str, Any]]:
        """Unsaved work by id, last changed first. A draft need not be a valid workflow."""
        query = drafts.select().where(drafts.c.owner == self.owner).order_by(drafts.c.used.desc())
        with self._database.read() as connection:
            return {row.id: json.loads(row.body) for row in connection.execute(query)}

    def save_draft(self, draft_id: str, fields: dict[str, Any]) -> None:
        row = {"owner": self.owner, "id": draft_id, "used": time.time(), "body": _body(**fields)}
        with self._database.write(alone=True) as connection:
            self._put(connection, drafts, row, "used", "body")

    def delete_draft(self, draft_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(drafts.delete().where(drafts.c.owner == self.owner, drafts.c.id == draft_id))

    def _mark_used(self, spec: WorkflowSpec) -> None:
        mine = [workflows.c.owner == self.owner, workflows.c.name == spec.name]
        with self._database.write() as connection:
            connection.execute(workflows.update().where(*mine).values(used=time.time()))

    def _put(self, connection: sa.Connection, table: sa.Table, row: dict[str, Any], *changing: str) -> None:
        connection.execute(self._database.upsert(table, row, *changing))
        most, count = _MOST_FOR_A_VISITOR[table.name], sa.select(sa.func.count()).where(table.c.owner == self.owner)
        if policy.is_visitor(self.owner) and (connection.scalar(count) or 0) > most:
            raise InputError(
                f"This site keeps at most {most} {table.name.replace('cv', 'CV')} each. Delete some first."
            )

    def _cv_rows(self, connection: sa.Connection) -> Sequence[sa.Row[Any]]:
        return connection.execute(cvs.select().where(cvs.c.owner == self.owner).order_by(cvs.c.used.desc())).all()

    def parsed_cv(self, text: str) -> Cv:
        """With the layout of the file that it was saved from."""
        query = sa.select(cvs.c.body).where(cvs.c.owner == self.owner, cvs.c.id == _cv_id(text))
        with self._database.read() as connection:
            body = connection.scalar(query)
        saved = json.loads(body or "{}")
        return _parsed(text, saved.get("headings", ()), saved.get("document"))

    def _family(self, text: str) -> str | None:
        exact = sa.select(cvs.c.family).where(cvs.c.owner == self.owner, cvs.c.id == _cv_id(text))
        with self._database.read() as connection:
            if family := connection.scalar(exact):
                return str(family)
            rows = self._cv_rows(connection)
        phrases, alike = _phrases(text), []
        for row in rows:
            body = json.loads(row.body)
            others = _phrases(body["text"])
            if (share := len(phrases & others) / max(1, len(phrases | others))) >= _SHARED_PHRASES:
                alike.append((share, row.family, body))
        cv = _parsed(text) if alike else None
        matches = [(share, family) for share, family, body in alike if cv and _same_person(cv, body)]
        return str(max(matches)[1]) if matches else None


def _parsed(text: str, headings: Sequence[str] = (), document: Any = None) -> Cv:
    from ...cv.parse.structure import parse_cv
    from ...documents.model import Document

    try:
        return parse_cv(text, headings, TypeAdapter(Document).validate_python(document) if document else None)
    except ValidationError:  # another workflow's input of the same name
        return parse_cv(text, headings)


def _body(**fields: Any) -> str:
    if len(body := json.dumps(fields)) > _MOST_CHARACTERS * 6:  # an escaped character takes up to six
        raise InputError(f"That is too long to save: the limit is about {_MOST_CHARACTERS:,} characters.")
    return body


def _cv_id(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:24]


def _phrases(text: str) -> set[tuple[str, str]]:
    words = re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", text.casefold())
    return set(pairwise(words))


def _same_person(cv: Cv, saved: dict[str, Any]) -> bool:
    """An adviser may fill one template for two people, and what one has said is not true of the other."""
    if cv.email and cv.email == saved["email"]:
        return True
    names = (cv.name or "").casefold(), (saved["person"] or "").casefold()
    if cv.email and saved["email"]:
        return bool(names[0]) and names[0] == names[1]
    return SequenceMatcher(None, *names).ratio() >= 0.85


def _entry_titles(cv: Cv) -> dict[str, str]:
    return {line.id: cv.entry_title(line.id) for line in cv.lines if line.id == line.entry}
