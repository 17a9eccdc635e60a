"""The draft being worked on. It lives apart from the widgets, which Streamlit forgets once they leave the screen."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from agents.errors import RedraftError
from agents.workflows.editing.edits import require_within_limits
from agents.workflows.editing.tree import FLOW, Data, lineage, path_of
from agents.workflows.parts import FieldPath

from ..identity import my_runs

_MOST_UNDONE = 50
_STORED = ("draft", "kept", "saved_as", "section", "selected")


@dataclass(eq=False)
class Bench:
    """`kept` is the draft as it was opened or last saved. `saved_as` names the saved workflow that Save replaces.

    `stored` is the unsaved draft as the database last had it.
    """

    draft: Data
    kept: Data | None = None
    saved_as: str | None = None
    section: str = "Steps"
    selected: FieldPath = FLOW
    news: str = ""
    refusal: str = ""
    id: str = field(default_factory=lambda: uuid4().hex[:8])
    earlier: list[tuple[Data, FieldPath]] = field(default_factory=list)
    stored: Data | None = None
    _waiting: list[Callable[[], object]] = field(default_factory=list)
    _watched: dict[str, tuple[object, Callable[[Any], object]]] = field(default_factory=dict)
    _editions: dict[str, int] = field(default_factory=dict)

    @property
    def unsaved(self) -> bool:
        return self.draft != self.kept

    def change(self, edit: Callable[..., object], *arguments: Any) -> None:
        """Makes an edit that Undo takes back. If the edit returns a step, that step is selected."""
        before = copy.deepcopy(self.draft), self.selected
        try:
            step = edit(*arguments)
            require_within_limits(self.draft)
        except RedraftError as error:
            (self.draft, self.selected), self.refusal = before, str(error)
            return
        if self.draft != before[0]:
            self.earlier = [*self.earlier[1 - _MOST_UNDONE :], before]
        self.select(path_of(self.draft, step) if isinstance(step, dict) else self.selected)

    def store(self) -> None:
        """Unsaved work is written down at each change, so that a reload or a restart loses none."""
        wanted = self.draft if self.unsaved else None
        if wanted == self.stored:
            return
        try:
            if wanted:
                my_runs().save_draft(self.id, {name: getattr(self, name) for name in _STORED})
            else:
                my_runs().delete_draft(self.id)
        except RedraftError as error:
            self.refusal = f"Your latest changes are kept only while this tab is open. {error}"
        else:
            self.stored = copy.deepcopy(wanted)

    def undo(self) -> None:
        if self.earlier:
            self.draft, self.selected = self.earlier.pop()

    def select(self, path: FieldPath) -> None:
        self.selected = lineage(self.draft, path)[-1][0]

    def later(self, action: Callable[..., object], *arguments: Any) -> None:
        """A button's callback. A click can arrive together with the text typed just before it, which must go first."""
        self._waiting.append(partial(action, *arguments))

    def on_click(self, edit: Callable[..., object], *arguments: Any) -> Callable[[], None]:
        return partial(self.later, self.change, edit, *arguments)

    def collect(self) -> None:
        """Takes in what differs from what was shown. Callbacks alone will not do: a page switch repeats them."""
        for key, (shown, write) in list(self._watched.items()):
            if key not in st.session_state:
                self._watched.pop(key, None)
            elif (entered := st.session_state[key]) != shown:
                self._watched[key] = entered, write
                write(entered)
        self.store()

    def catch_up(self) -> None:
        self.collect()
        while self._waiting:
            try:
                self._waiting.pop(0)()
            except RedraftError as error:
                self.refusal = str(error)
        self.store()

    def key(self, *slot: object) -> str:
        return "-".join(map(str, (self.id, *slot)))

    def watch(self, shown: object, write: Callable[[Any], object], *slot: object) -> str:
        """The key for a widget. It is new only if the draft differs from the widget, so others keep their cursor."""
        stem = self.key(*slot)
        if st.session_state.get(f"{stem}-{self._editions.setdefault(stem, 0)}", shown) != shown:
            self._editions[stem] += 1
        key = f"{stem}-{self._editions[stem]}"
        self._watched[key] = copy.copy(shown), write
        return key
