"""What a run looks like now, folded from its events. Pages, tables and the command line all read this."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ... import crowd
from ...engine.events import (
    ModelCalled,
    Noticed,
    Question,
    Reviewed,
    StepFinished,
    StepStarted,
    Stop,
    TextStreamed,
    Usage,
)
from ..store.events import Annotation, Began, Created, Entry, Finished, Resumed, Waiting
from ..store.records import Status


@dataclass(frozen=True)
class StepView:
    """`round` is the number of reviews before the step began, so it leads up to the review at that index."""

    address: str
    title: str
    text: str = ""
    notices: tuple[str, ...] = ()
    warning: str = ""  # the notice that belongs beside the result
    progress: float | None = None
    done: bool = False
    usage: Usage | None = None
    model: str = ""
    round: int = 0
    began: float = 0.0
    seconds: float = 0.0

    @property
    def in_loop(self) -> bool:
        return "[" in self.address


@dataclass
class RunView:
    """`seq` grows whenever anything happens. `problem` says why an unfinished run is not moving.

    A resume with new inputs opens a leg: `reviews[leg_start:]` are all the reviews of the run on those inputs.
    """

    status: Status = "queued"
    seq: int = 0
    queue_place: int | None = None
    problem: str = ""
    steps: list[StepView] = field(default_factory=list)
    reviews: list[Reviewed] = field(default_factory=list)
    marks: list[tuple[int, str]] = field(default_factory=list)
    leg_start: int = 0
    values: dict[str, Any] = field(default_factory=dict)
    stop: Stop | None = None
    bad_input: bool = False
    question: Question | None = None
    output: Any = None
    usage: Usage = field(default_factory=Usage)
    annotations: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    past_annotations: tuple[tuple[str, dict[str, Any]], ...] = ()  # of earlier legs
    past_start: int = 0  # of the last earlier leg that had a review
    past_values: dict[str, Any] = field(default_factory=dict, repr=False)  # as that leg left them
    _inputs: dict[str, Any] = field(default_factory=dict, repr=False)
    _open: dict[str, int] = field(default_factory=dict, repr=False)  # address -> index of an unfinished step
    _worked: float = field(default=0.0, repr=False)
    _worked_until: float = field(default=0.0, repr=False)

    @property
    def active(self) -> bool:
        """Whether more will happen without the person doing anything."""
        return self.status in ("queued", "running")

    @property
    def gives_way(self) -> float:
        """For how long, in a crowd: the more that a person has to read, the longer the rest can wait."""
        return (crowd.AT_ONCE, crowd.SOON, crowd.LATER)[min(2, sum(bool(step.text) for step in self.steps))]

    @property
    def seconds(self) -> float:
        """Time spent working, without time in the queue or between resumes."""
        return self._worked + (max(0.0, time.time() - self._worked_until) if self.status == "running" else 0.0)

    def after(self, entries: Iterable[Entry]) -> "RunView":
        """A new view. This one stays as it is."""
        view = replace(
            self,
            steps=list(self.steps),
            reviews=list(self.reviews),
            marks=list(self.marks),
            values=dict(self.values),
            annotations=list(self.annotations),
            _open=dict(self._open),
        )
        for entry in entries:
            view._apply(entry)
        return view

    def _apply(self, entry: Entry) -> None:
        self.seq, event = entry.seq, entry.event
        if self.status == "running" and not isinstance(event, Began | Waiting | Annotation):
            self._worked += max(0.0, entry.at - self._worked_until)
            self._worked_until = entry.at
        match event:
            case Created():
                self._inputs, self.values = event.inputs, dict(event.inputs)
            case Began():
                self.status, self.problem, self._worked_until = "running", "", entry.at
            case StepStarted():
                step = StepView(event.address, event.title, round=len(self.reviews), began=entry.at)
                index = self._open.setdefault(event.address, len(self.steps))
                if index < len(self.steps):  # started again: its partial text goes, but what it spent stays
                    step = replace(step, usage=self.steps[index].usage, model=self.steps[index].model)
                self.steps[index : index + 1] = [step]
            case TextStreamed() | Noticed() | ModelCalled() | StepFinished():
                self._apply_to_step(event, entry.at)
            case Reviewed():
                self.reviews.append(event)
            case Waiting():
                self.status, self.problem = "waiting", event.reason
            case Finished():
                self.status, self.problem, self.stop, self.output = "finished", "", event.stop, event.output
                self.bad_input, self.question = event.bad_input, event.question
                if event.state is not None:
                    self.values = self._inputs | event.state
            case Resumed():
                self.status, self.problem, self.stop, self.output = "queued", "", None, None
                self.question = None
                self.marks.append((len(self.reviews), event.note))
                if event.inputs:
                    if len(self.reviews) > self.leg_start:
                        self.past_start, self.past_values = self.leg_start, dict(self.values)
                    self.past_annotations += tuple(self.annotations)
                    self._inputs = self._inputs | event.inputs
                    self.values.update(event.inputs)
                    self.leg_start, self.annotations = len(self.reviews), []
                    self.steps, self._open = [step for step in self.steps if step.done or step.usage], {}
            case Annotation():
                self.annotations.append((event.kind, event.data))

    def _apply_to_step(self, event: TextStreamed | Noticed | ModelCalled | StepFinished, at: float) -> None:
        if isinstance(event, ModelCalled):
            self.usage += event.usage
        if (index := self._open.get(event.address)) is None:
            return
        step = self.steps[index]
        match event:
            case TextStreamed():
                step = replace(step, text=event.text if event.replace else step.text + event.text)
            case Noticed():
                # News of progress replaces the last such news, or a download would leave hundreds of lines.
                updates = event.progress is not None and step.progress is not None
                kept = step.notices[:-1] if updates or step.notices[-1:] == (event.text,) else step.notices
                warning = event.text if event.lasts else step.warning
                step = replace(step, notices=(*kept, event.text), progress=event.progress, warning=warning)
            case ModelCalled():
                step = replace(step, usage=(step.usage or Usage()) + event.usage, model=event.model)
            case StepFinished():
                step = replace(step, done=True, progress=None)
                del self._open[event.address]
                self.values.update(event.writes)
                for key, items in event.appends.items():
                    earlier = self.values.get(key)
                    self.values[key] = [*(earlier if isinstance(earlier, list) else ()), *items]
        self.steps[index] = replace(step, seconds=max(0.0, at - step.began))
