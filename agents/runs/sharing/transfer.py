"""A run as one JSON file. What comes in is untrusted: it is bounded, checked, and never executed on arrival."""

import base64
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NoReturn

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from ...cv.edit.corrections import Correction
from ...cv.model import Fact
from ...engine import Stop
from ...engine.events import ModelCalled, Noticed, Reviewed
from ...errors import InputError
from ...models.choice import ModelChoice
from ...workflows.spec import spec_from
from ..store.applications import MOST_FILES, Details
from ..store.events import FORMAT, Annotation, Created, Entry, Finished, Replied, Resumed, RunEvent, decode, encode
from ..store.records import RunSettings, one_line
from ..store.uploads import Upload
from ..views.view import RunView

MAX_BYTES = 40 * 1024 * 1024
_MOST_EVENTS = 100_000
_MOST_VALUES = 2_000_000  # an empty list is two bytes in the file and sixty in memory
_MOST_DEPTH = 64
_MOST_LINKED = 20
_MOST_FACTS = 500
_NOT_A_RUN = "This file is not a run exported from Redraft, or it has been damaged. Nothing was imported."
_UNFINISHED = Stop(code="interrupted", reason="The run had not ended when it was exported.")


class _File(BaseModel):
    name: str
    data: str


class _Timed(BaseModel):
    at: float = Field(ge=0, le=1e11)
    event: dict[str, Any]


class _Run(BaseModel):
    title: str
    uploads: dict[str, _File] = Field(max_length=30)
    events: list[_Timed] = Field(min_length=1, max_length=_MOST_EVENTS)


class _Export(_Run):
    redraft: Literal["run"]
    format: int = Field(ge=1)
    linked: dict[str, _Run] = Field(default_factory=dict, max_length=_MOST_LINKED)
    application: Details | None = None
    sent: list[_File] = Field(default_factory=list, max_length=MOST_FILES)


@dataclass(frozen=True)
class WholeRun:
    title: str
    entries: Sequence[Entry]
    uploads: Mapping[str, Upload]
    application: Details | None = None
    sent: Sequence[Upload] = ()


def linked_ids(entries: Sequence[Entry]) -> list[str]:
    """An annotation names another run, such as a cover letter's, under the key `run`."""
    named = (entry.event.data.get("run") for entry in entries if isinstance(entry.event, Annotation))
    return list(dict.fromkeys(run_id for run_id in named if isinstance(run_id, str) and run_id))[-_MOST_LINKED:]


def relinked(run: WholeRun, new_ids: Mapping[str, str]) -> WholeRun:
    def renamed(event: RunEvent) -> RunEvent:
        if isinstance(event, Annotation) and (new_id := new_ids.get(str(event.data.get("run")))):
            return event.model_copy(update={"data": event.data | {"run": new_id}})
        return event

    return replace(run, entries=[replace(entry, event=renamed(entry.event)) for entry in run.entries])


def master_in(inputs: Mapping[str, Any], entries: Sequence[Entry]) -> tuple[list[Fact], list[Correction]]:
    """The person's answers and corrections, as the run last knew them. Another workflow may use those names too."""
    told = dict(inputs)
    for event in (entry.event for entry in entries):
        if isinstance(event, Resumed) and "facts" in event.inputs:
            told["facts"] = event.inputs["facts"]
        elif isinstance(event, Annotation) and event.kind == "master":
            told |= event.data
    try:
        facts = TypeAdapter(list[Fact]).validate_python(told.get("facts"))
        corrections = TypeAdapter(list[Correction]).validate_python(told.get("corrections", []))
    except ValidationError:
        return [], []
    return facts[:_MOST_FACTS], corrections[:_MOST_FACTS]


def exported(run: WholeRun, linked: Mapping[str, WholeRun]) -> bytes:
    document = {"redraft": "run", "format": FORMAT, **_written(run)}
    if run.application:
        document |= {"application": run.application.model_dump(mode="json"), "sent": list(map(_encoded, run.sent))}
    if linked:
        document["linked"] = {run_id: _written(other) for run_id, other in linked.items()}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def imported(data: bytes) -> tuple[WholeRun, dict[str, WholeRun]]:
    """The run, and those that it names by their ids where they came from. Each has ended."""
    if len(data) > MAX_BYTES or data.count(b",") + data.count(b"[") > _MOST_VALUES:
        raise InputError(f"This file is too large for a run: the limit is {MAX_BYTES // 2**20} MB.")
    try:
        export = _parsed(json.loads(data, parse_constant=_refuse))
        run = _checked(export, export.format)
        run = replace(run, application=export.application, sent=list(map(_decoded, export.sent)))
        named = linked_ids(run.entries)
        return run, {key: _checked(other, export.format) for key, other in export.linked.items() if key in named}
    except (ValueError, RecursionError, OverflowError):
        raise InputError(_NOT_A_RUN) from None


def _written(run: WholeRun) -> dict[str, Any]:
    events = [
        {"at": round(entry.at, 3), "event": json.loads(encode(_portable(entry.event)))}
        for entry in run.entries
        if not isinstance(entry.event, Replied)
    ]
    return {"title": run.title, "uploads": {key: _encoded(it) for key, it in run.uploads.items()}, "events": events}


def _encoded(file: Upload) -> dict[str, str]:
    return {"name": file.name, "data": base64.b64encode(file.data).decode()}


def _decoded(file: _File) -> Upload:
    return Upload(file.name, base64.b64decode(file.data, validate=True))


def _parsed(document: object) -> _Export:
    version = document.get("format") if isinstance(document, dict) and document.get("redraft") == "run" else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError("This run was exported by a newer version of Redraft. Update Redraft to open it.")
    _require_plain(document, _MOST_DEPTH)
    # Written and read again, because JSON can spell half a surrogate pair, which no table or page can hold.
    return _Export.model_validate(json.loads(json.dumps(document, ensure_ascii=False).encode(errors="replace")))


def _checked(run: _Run, version: int) -> WholeRun:
    timed = [(item.at, _portable(decode(item.event, version))) for item in run.events]
    created = timed[0][1]
    if not isinstance(created, Created) or any(isinstance(event, Created) for _, event in timed[1:]):
        _refuse()
    if not all(_is_in_range(event) for _, event in timed):
        _refuse()
    spec_from(created.spec)
    entries = [Entry(seq, at, event) for seq, (at, event) in enumerate(timed, 1)]
    if RunView().after(entries).status != "finished":
        entries.append(Entry(len(entries) + 1, min(time.time(), entries[-1].at), Finished(stop=_UNFINISHED)))
    return WholeRun(run.title, entries, {one_line(key): _decoded(file) for key, file in run.uploads.items()})


def _portable(event: RunEvent) -> RunEvent:
    """Addresses do not travel. One may hold a password, and a stranger's would receive the importer's key."""
    if not isinstance(event, Created | Resumed):
        return event
    choices = {role: ModelChoice(name=choice.name) for role, choice in event.settings.roles.items()}
    settings: RunSettings = event.settings.model_copy(update=choices)
    return event.model_copy(update={"settings": settings})


def _is_in_range(event: RunEvent) -> bool:
    match event:
        case ModelCalled(usage=usage):
            counts = (usage.calls, usage.input_tokens, usage.output_tokens, usage.cost or 0)
            return all(0 <= count <= 1e9 for count in counts)
        case Noticed(progress=fraction) | Reviewed(target=fraction):
            return 0 <= (fraction or 0) <= 1
    return True


def _require_plain(value: object, depth: int) -> None:
    if depth < 0 or (isinstance(value, int | float) and abs(value) > 1e300):
        _refuse()
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _require_plain(item, depth - 1)


def _refuse(*_: object) -> NoReturn:
    raise ValueError
