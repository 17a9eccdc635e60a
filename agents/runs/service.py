"""Everything that pages and the command line do with runs, for one owner."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from ..engine.events import Answered
from ..errors import InputError, RedraftError
from ..models.choice import found_key
from ..workflows.catalog import is_example
from ..workflows.spec import WorkflowSpec, spec_from
from .access import policy
from .access.allowance import Allowance
from .applications.tracking import details_from
from .errors import Busy, NotFound, StorageError
from .execution import executor, worker
from .sharing import shares, transfer
from .sharing.shares import Share
from .store import log
from .store.database import database
from .store.events import Annotation, Created, Resumed, encode
from .store.library import Library, SavedCv
from .store.records import LOCAL_OWNER, RunInfo, RunSettings, RunSummary, moment, one_line, title_by_opening
from .store.turns import Lane
from .store.uploads import Upload
from .views.view import RunView

__all__ = [
    "LOCAL_OWNER", "Busy", "NotFound", "RunInfo", "RunSettings", "RunSummary", "Runs", "SavedCv", "Share", "SharedRun",
    "StorageError", "Upload", "is_shared", "open_share",
]  # fmt: skip

_FOLLOW_SECONDS = 0.05
_PATIENCE_SECONDS = 15
_MOST_UPLOAD_BYTES = 25 * 1024 * 1024
_MOST_ANNOTATION_BYTES = 2 * 1024 * 1024
Queue = Callable[[Lane, str | None], str]


@dataclass(frozen=True)
class SharedRun:
    """The whole run. Whoever shows it leaves out all that `share.include` does not name."""

    info: RunInfo
    view: RunView
    share: Share


class Runs(Library):
    """Cheap to make. Any method may raise StorageError, and one that is given another's id raises NotFound."""

    def start(
        self,
        spec: WorkflowSpec,
        inputs: Mapping[str, Any],
        settings: RunSettings | None = None,
        *,
        keys: Mapping[str, str] | None = None,
        uploads: Mapping[str, Upload] | None = None,
        title: str = "",
        link: str = "",
        foreground: bool = False,
    ) -> str:
        """Check everything, queue the run and return its id. `keys` are by model name, and stay in memory.

        With `foreground`, or in a process that is no worker, the run executes on a thread here and skips the queue.
        A CV run joins the application for its job, and `link` is where the advert came from.
        """
        settings, uploads = settings or RunSettings(), uploads or {}
        if sum(len(upload.data) for upload in uploads.values()) > _MOST_UPLOAD_BYTES:
            raise InputError(f"A run's files can be {_MOST_UPLOAD_BYTES // 2**20} MB in all. Choose smaller ones.")
        values, used_keys = self._checked(spec, inputs, settings, keys)
        created = Created(spec=spec.model_dump(mode="json"), inputs=values, settings=settings)
        row = _listed_as(spec, values, settings, title)

        def queue(lane: Lane, holder: str | None) -> str:
            return self._store.create(log.now(created), uploads, status="queued", lane=lane, worker=holder, **row)

        self._keep_cv(values, uploads)
        self._mark_used(spec)
        run_id = self._dispatch(queue, settings, used_keys, foreground)
        if spec.view == "cv" and isinstance(job := values.get("job"), str) and not is_example(str(values.get("cv"))):
            with suppress(StorageError, NotFound):  # the run is under way, and its page offers to track it
                self.applications.file_run(run_id, job, details_from(job, link))
        return run_id

    def resume(
        self,
        run_id: str,
        *,
        inputs: Mapping[str, Any] | None = None,
        settings: RunSettings | None = None,
        keys: Mapping[str, str] | None = None,
        note: str = "",
        answer: Answered | None = None,
        foreground: bool = False,
    ) -> None:
        """Go on with a finished or waiting run. Steps whose inputs have not changed are not done again."""
        info = self.get(run_id)
        settings = settings or info.settings
        values, used_keys = self._checked(info.spec, info.inputs | dict(inputs or {}), settings, keys)
        changed = {key: value for key, value in values.items() if key not in info.inputs or info.inputs[key] != value}
        event = Resumed(inputs=changed, settings=settings, note=note, answer=answer)
        self._dispatch(partial(self._store.resume, run_id, event), settings, used_keys, foreground)

    def run_again(self, run_id: str, *, keys: Mapping[str, str] | None = None) -> str:
        """A new run from the inputs and files that this one began with."""
        info, files = self.get(run_id), self._store.uploads(run_id)
        return self.start(info.spec, info.first_inputs, info.settings, keys=keys, uploads=files, title=info.title)

    def get(self, run_id: str) -> RunInfo:
        row, entries = self._store.read(run_id, types=("created", "resumed"))
        created, inputs, settings = log.definition(entries)
        spec = spec_from(created.spec)
        return RunInfo(run_id, row.title, spec, inputs, created.inputs, settings, row.status, moment(row.created))

    def view(self, run_id: str, previous: RunView | None = None) -> RunView:
        """Given the last view of this run, reads only what has happened since."""
        row, entries = self._store.read(run_id, after=previous.seq if previous else 0)
        view = (previous or RunView()).after(entries)
        view.queue_place = None
        if row.status == "queued" and row.last_seq == view.seq:  # also after its worker died, which no event tells
            view.status, view.queue_place = "queued", self._store.queue_place(row)
        if view.active:
            source = executor.executing.get(run_id) or worker.current(self._database)
            view.problem = source.problem if source else ""
        return view

    def follow(self, run_id: str) -> Iterator[RunView]:
        """Each new view, until the run has finished or waits for a key."""
        view, well_at = self.view(run_id), time.monotonic()
        yield view
        while view.active:
            time.sleep(_FOLLOW_SECONDS)
            seen, view = view.seq, self.view(run_id, view)
            if view.seq != seen:
                yield view
            if not view.problem:
                well_at = time.monotonic()
            elif time.monotonic() - well_at > _PATIENCE_SECONDS:
                raise StorageError(view.problem)

    def wait(self, run_id: str) -> RunView:
        for view in self.follow(run_id):
            last = view
        return last

    def stop(self, run_id: str) -> None:
        """Interrupts any call in flight, and keeps the best so far. The run ends shortly after this returns."""
        self._store.stop(run_id)
        if journal := executor.executing.get(run_id):
            journal.stop_asked = True

    def upload(self, run_id: str, key: str) -> Upload | None:
        return self._store.uploads(run_id, key).get(key)

    def annotate(self, run_id: str, kind: str, data: Mapping[str, Any]) -> None:
        event = Annotation(kind=kind, data=to_jsonable_python(data))
        if len(encode(event)) > _MOST_ANNOTATION_BYTES:
            raise InputError("That is too long to save. The run is as it was.")
        self._store.annotate(run_id, event)

    def history(self, search: str = "", limit: int = 100, offset: int = 0) -> list[RunSummary]:
        """Newest first. Each word of `search` must be in the title, the job, the workflow's name or the model's."""
        return self._store.summaries(search, limit, offset)

    def count(self, search: str = "") -> int:
        return self._store.count(search)

    def rename(self, run_id: str, title: str) -> None:
        if not one_line(title):
            raise InputError("A run needs a name. It has kept its old one.")
        self._store.rename(run_id, one_line(title))

    def delete(self, run_id: str) -> None:
        """Ends it if it is going, and withdraws its links. Its CV stays among the saved ones."""
        self._store.delete(run_id)
        self._leave_no_trace([run_id])

    def delete_everything(self) -> None:
        """Runs, links, files, CVs, facts, applications and workflows."""
        self._leave_no_trace(self._store.delete_everything())

    def share(self, run_id: str, *, days: float = 7, include: Iterable[str] = ()) -> str:
        """Returns the token for `open_share`. It cannot be read again later."""
        return shares.create(self._store, run_id, days, include)

    def shares(self, run_id: str) -> list[Share]:
        return shares.of_run(self._store, run_id)

    def revoke(self, share_id: str) -> None:
        shares.revoke(self._store, share_id)

    def export_run(self, run_id: str) -> bytes:
        """With its application, and the runs that its annotations name, such as its cover letter."""
        run, linked = self._whole(run_id), {}
        for other in transfer.linked_ids(run.entries):
            with suppress(NotFound):  # the person has deleted it
                linked[other] = self._whole(other)
        if application := self.applications.of_run(run_id):
            run = replace(run, application=application.details, sent=self.applications.files(application.id))
        return transfer.exported(run, linked)

    def import_run(self, data: bytes) -> str:
        """Adds an exported run as a finished run of this owner, and returns its new id."""
        run, linked = transfer.imported(data)
        _, inputs, _ = log.definition(run.entries)
        facts, corrections = transfer.master_in(inputs, run.entries)
        new_ids: dict[str, str] = {}
        try:
            for old_id, other in linked.items():
                new_ids[old_id] = self._add(other)
            run_id = new_ids[""] = self._add(transfer.relinked(run, new_ids))
            if run.application:
                application = self.applications.file_run(run_id, str(inputs.get("job")), run.application)
                self.applications.keep_files(application, run.sent)
            if cv := self._keep_cv(inputs, run.uploads):
                known = {fact.id for fact in self.facts(cv)}  # what was said here may be newer
                for fact in (fact for fact in facts if fact.id not in known):
                    self.save_fact(cv, fact)
                known = {item.id for item in self.corrections(cv)}
                for item in (item for item in corrections if item.id not in known):
                    self.save_correction(cv, item)
        except RedraftError:
            for added in new_ids.values():
                self._store.delete(added)
            raise
        return run_id

    def tokens_left(self) -> int | None:
        """Of today's use of the operator's model. None where there is no such model."""
        return Allowance(self._database, self.owner).left() if policy.operator_model() else None

    def _keep_cv(self, inputs: Mapping[str, Any], uploads: Mapping[str, Upload]) -> str | None:
        cv, headings = inputs.get("cv"), inputs.get("headings")
        if not isinstance(cv, str) or not cv.strip():
            return None
        marked = list(map(str, headings)) if isinstance(headings, list) else []
        self.save_cv(cv, uploads.get("cv"), marked, inputs.get("document"))
        return cv

    def _whole(self, run_id: str) -> transfer.WholeRun:
        row, entries = self._store.read(run_id)
        return transfer.WholeRun(row.title, entries, self._store.uploads(run_id))

    def _add(self, run: transfer.WholeRun) -> str:
        created, inputs, settings = log.definition(run.entries)
        row = _listed_as(spec_from(created.spec), inputs, settings, run.title)
        row |= log.summary(RunView().after(run.entries)) | {"created": min(time.time(), run.entries[0].at)}
        timed = [(entry.at, entry.event) for entry in run.entries]
        return self._store.create(timed, run.uploads, status="finished", lane="shared", **row)

    def _checked(
        self, spec: WorkflowSpec, inputs: Mapping[str, Any], settings: RunSettings, keys: Mapping[str, str] | None
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """The inputs as they will be stored, and those keys that the run needs."""
        from ..workflows.build import prepare

        given = {choice: (keys or {}).get(choice.name, "").strip() for choice in settings.roles.values()}
        # A key that this computer finds by itself is not held, so that run can go on unattended after a restart.
        used = {
            choice.name: key
            for choice, key in given.items()
            if key and key != found_key(choice) and not policy.is_on_the_operator(self.owner, choice, key)
        }
        values = to_jsonable_python(prepare(spec, inputs).inputs)
        if "writer" not in executor.models_for(self._database, self.owner, settings, used) and spec.needs_llm:
            raise InputError("This workflow needs a language model, which the built-in one is not. Choose another.")
        return values, used

    def _dispatch(self, queue: Queue, settings: RunSettings, keys: Mapping[str, str], foreground: bool) -> str:
        if foreground or (here := worker.current(self._database)) is None:
            return worker.run_in_foreground(self._database, lambda holder: queue("foreground", holder), keys)
        only_waits = all(policy.as_sent(choice).is_remote for choice in settings.roles.values())
        lane: Lane = "keyed" if keys else "remote" if only_waits else "shared"
        return here.submit(self.owner, lambda: queue(lane, here.id if keys else None), keys)

    def _leave_no_trace(self, run_ids: list[str]) -> None:
        executor.abandon(run_ids)
        if here := worker.current(self._database):
            here.forget(set(run_ids))
        self._database.scrub()


def open_share(token: str) -> SharedRun:
    """Raises NotFound for a link that is unknown, expired or revoked. The run's id is left out."""
    owner, run_id, share = shares.find(database(), token)
    runs = Runs(owner)
    return SharedRun(replace(runs.get(run_id), id=""), runs.view(run_id), share)


def is_shared(token: str) -> bool:
    with suppress(NotFound):
        return bool(shares.find(database(), token))
    return False


def _listed_as(spec: WorkflowSpec, inputs: Mapping[str, Any], settings: RunSettings, title: str) -> dict[str, Any]:
    job = ""
    if isinstance(advert := inputs.get("job"), str):
        from ..cv.advert import job_title

        job = one_line(job_title(advert[:20_000]))
    title = one_line(title) or job or title_by_opening(spec, inputs)
    return {"title": title, "job": job, "workflow": spec.name, "model": one_line(settings.label)}
