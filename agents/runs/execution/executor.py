"""Executes one run in this process, from its start or from wherever its journal ends."""

import asyncio
import operator
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from ... import crowd, engine
from ...engine.events import Reviewed, StepFinished, Stop, TimedOut
from ...errors import InputError, ModelError, RedraftError
from ...models.choice import MissingKey, connect, found_key
from ...models.faults import FOR_THE_OPERATOR
from ...workflows.spec import WorkflowSpec
from ..access import policy
from ..access.allowance import LONGEST_REPLY, Allowance
from ..errors import StorageError
from ..store import log
from ..store.database import Database
from ..store.events import Began, Entry, Finished, Replied, Resumed, Waiting
from ..store.records import RunSettings
from .journal import Journal, Superseded
from .logs import log_failure
from .replies import Remembering, Replies

_FLUSH_SECONDS = 0.1
_FLUSHES_A_CHECK = 4
_ABANDON_SECONDS = 2
_MOST_FRUITLESS_STARTS = 5
_KEPT = "What it had finished is kept."

executing: dict[str, Journal] = {}
"""The runs that this process is executing, by id."""


def execute(
    database: Database, run_id: str, worker: str, keys: Mapping[str, str], claimed: Callable[[], None] | None = None
) -> None:
    """Does nothing unless the run is queued and free for this worker, so calling it twice is harmless."""
    journal = Journal(database, run_id)
    executing.setdefault(run_id, journal)
    try:
        with suppress(Superseded):
            _claim_and_run(journal, worker, keys, claimed)
    finally:
        journal.closed.set()
        if executing.get(run_id) is journal:
            del executing[run_id]
            crowd.leave(run_id)


@crowd.turn(crowd.AT_ONCE)
def _claim_and_run(journal: Journal, worker: str, keys: Mapping[str, str], claimed: Callable[[], None] | None) -> None:
    journal.claim(worker)
    executing[journal.run_id] = journal
    crowd.join(journal.run_id)
    threading.Thread(target=_attend, args=(journal,), daemon=True).start()
    if claimed:
        claimed()
    with asyncio.Runner(loop_factory=lambda: crowd.event_loop(lambda: journal.gives_way)) as runner:
        runner.run(_run_to_its_end(journal, keys))


def abandon(run_ids: Collection[str]) -> None:
    """Cut these runs short if they are executing here, record nothing more of them, and give them a moment to end."""
    for run_id in run_ids:
        if journal := executing.get(run_id):
            journal.closed.set()
    deadline = time.monotonic() + _ABANDON_SECONDS
    while any(run_id in executing for run_id in run_ids) and time.monotonic() < deadline:
        time.sleep(_FLUSH_SECONDS)


def models_for(
    database: Database, owner: str, settings: RunSettings, keys: Mapping[str, str], private: Sequence[str] = ()
) -> dict[str, engine.Model]:
    """The model of each role. Raises if the owner may not use one, or its key is missing."""
    models: dict[str, engine.Model] = {}
    for role, choice in settings.roles.items():
        key = keys.get(choice.name)
        offered = policy.operator_model() if policy.is_on_the_operator(owner, choice, key) else None
        try:
            model = connect(offered or choice, policy.operator_key(offered) if offered else key, private=private)
        except MissingKey:
            if offered:
                raise ModelError(f"This site's model has no usable key. {FOR_THE_OPERATOR}") from None
            raise
        if model:
            if offered:
                model.charge_to_operator(Allowance(database, owner).reserve, LONGEST_REPLY)
            models[role] = model
    return models


async def _run_to_its_end(journal: Journal, keys: Mapping[str, str]) -> None:
    # The end is recorded inside the event loop, because closing the loop waits for any thread of a stopped step.
    try:
        journal.record(await _run(journal, keys))
    except Superseded:
        raise
    except MissingKey as error:
        journal.record(Waiting(reason=str(error)))
    except RedraftError as error:
        journal.record(Finished(stop=Stop(code="error", reason=str(error))))
    except (Exception, asyncio.CancelledError, SystemExit) as error:
        log_failure(f"Run {journal.run_id} failed", error)
        reason = f"The run ended on an unexpected {type(error).__name__}. {_KEPT}"
        journal.record(Finished(stop=Stop(code="error", reason=reason)))


async def _run(journal: Journal, keys: Mapping[str, str]) -> Finished:
    from ...cv.llm.privacy import details_to_hide
    from ...workflows.build import prepare

    owner, history = journal.load()
    if _fruitless_starts(history) > _MOST_FRUITLESS_STARTS:
        reason = f"Redraft went down at the same step several times, perhaps for lack of memory. {_KEPT}"
        return Finished(stop=Stop(code="error", reason=reason))
    created, inputs, settings = log.definition(history)
    journal.hide([*keys.values(), *map(found_key, settings.roles.values())])
    if offered := policy.operator_model():
        journal.hide([policy.operator_key(offered)])
    if policy.is_visitor(owner):
        longest = max(1, policy.number("VISITOR_RUN_SECONDS"))
        settings = settings.model_copy(update={"seconds": min(settings.seconds or longest, longest)})
        journal.bytes_left = policy.VISITOR_RUN_BYTES
    prepared = prepare(WorkflowSpec.model_validate(created.spec), inputs)
    remote = any(choice.is_remote or policy.as_sent(choice).is_remote for choice in settings.roles.values())
    replies = Replies(journal, history)
    models = models_for(journal.database, owner, settings, keys, details_to_hide(inputs) if remote else ())
    result = await engine.run(
        prepared.node,
        prepared.inputs,
        model={role: Remembering(model, replies) for role, model in models.items()},
        output=prepared.output,
        on_event=replies.on_event,
        history=_replayable(history),
        limits=_limits(settings),
        cancelled=lambda: journal.stop_asked or journal.closed.is_set(),
    )
    cause = result.error and result.error.__cause__
    if cause and not isinstance(cause, RedraftError | Superseded):
        log_failure(f"A step of run {journal.run_id} failed", cause)
    state = {key: value for key, value in result.state.items() if key not in inputs or inputs[key] != value}
    bad_input = isinstance(cause, InputError)
    return Finished(stop=result.stop, state=state, output=result.output, bad_input=bad_input, question=result.question)


def _replayable(history: Sequence[Entry]) -> list[object]:
    """A resume gives fresh time. One with new inputs also reports its reviews afresh, so that its leg is whole."""
    events: list[object] = []
    for event in (entry.event for entry in history):
        if isinstance(event, Resumed) and event.answer:
            events.append(event.answer)
        elif isinstance(event, Resumed):
            stale = (TimedOut, Reviewed) if event.inputs else (TimedOut,)
            events = [earlier for earlier in events if not isinstance(earlier, stale)]
        elif isinstance(event, StepFinished | TimedOut | Reviewed):
            events.append(event)
    return events


def _fruitless_starts(history: Sequence[Entry]) -> int:
    count = 0
    for entry in history:
        count = (
            0 if isinstance(entry.event, StepFinished | Replied | Resumed) else count + isinstance(entry.event, Began)
        )
    return count


def _limits(settings: RunSettings) -> engine.Condition | None:
    limits = [
        *([engine.time_limit(settings.seconds)] if settings.seconds else []),
        *([engine.token_limit(settings.max_tokens)] if settings.max_tokens else []),
        *([engine.cost_limit(settings.max_cost)] if settings.max_cost else []),
    ]
    return reduce(operator.or_, limits) if limits else None


def _attend(journal: Journal) -> None:
    """On a thread of its own, so that text reaches the page and Stop is noticed even while a step blocks."""
    began = checked = time.monotonic()
    while not journal.closed.wait(pause := crowd.pause(_FLUSH_SECONDS, 3, a_second=20, age=time.monotonic() - began)):
        crowd.join(journal.run_id)
        with suppress(StorageError, Superseded), crowd.turn(journal.gives_way):
            journal.flush()
            if time.monotonic() - checked >= _FLUSHES_A_CHECK * pause:
                checked = time.monotonic()
                journal.check()
