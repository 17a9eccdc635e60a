"""Widgets that show a value of the draft and write it back, each with its mistakes under it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from agents.workflows.editing.tree import within
from agents.workflows.parts import FieldPath, Problem

from ..text import literal
from .bench import Bench


@dataclass(frozen=True)
class Slot:
    """One place in the draft. `write` is handed what the person entered."""

    path: FieldPath
    label: str
    value: Any
    write: Callable[[Any], object]
    help: str | None = None


class Widgets:
    def __init__(self, bench: Bench, problems: Iterable[Problem]) -> None:
        self.bench = bench
        self.unshown = list(problems)

    def has_mistakes(self, path: FieldPath) -> bool:
        return any(within(problem.path, path) for problem in self.unshown)

    def mistakes(self, path: FieldPath, *, inside: bool = True) -> None:
        found = [p for p in self.unshown if p.path == path or (inside and within(p.path, path))]
        for message in dict.fromkeys(problem.message for problem in found):
            st.markdown(f":red[:material/error: {literal(message)}]")
        self.unshown = [problem for problem in self.unshown if problem not in found]

    def line(self, slot: Slot, read: Callable[[str], Any] = str) -> None:
        self._draw(st.text_input, slot, slot.value, read, value=slot.value)

    def prose(self, slot: Slot, read: Callable[[str], Any] = str) -> None:
        height = 100 if len(slot.value) < 100 and "\n" not in slot.value else 170 if len(slot.value) < 600 else 380
        look = {"height": height, "placeholder": slot.help}
        self._draw(st.text_area, replace(slot, help=None), slot.value, read, value=slot.value, **look)

    def lines(self, slot: Slot) -> None:
        def read(text: str) -> list[str]:
            return [line.strip() for line in text.splitlines() if line.strip()]

        shown = "\n".join(map(str, slot.value))
        self._draw(st.text_area, slot, shown, read, value=shown, placeholder="One on each line")

    def tick(self, slot: Slot) -> None:
        self._draw(st.checkbox, slot, slot.value, bool, value=slot.value)

    def number(self, slot: Slot, *, whole: bool, scale: int = 1) -> None:
        """Limits are left to the spec, which words them beside the field."""
        number = slot.value if isinstance(slot.value, int | float) and abs(slot.value) < 1e15 else None
        shown = None if number is None else int(number) if whole else round(float(number) * scale, 9)

        def read(entered: float | None) -> float | None:
            return entered if entered is None or whole else round(entered / scale, 11)

        look = {"step": 1} if whole else {"step": 1.0 if scale > 1 or (shown or 0) >= 1 else 0.1, "format": "%g"}
        self._draw(st.number_input, slot, shown, read, whole, value=shown, **look)

    def one_of(self, slot: Slot, options: Mapping[Any, str]) -> None:
        """A value that is no longer on offer is still shown, so that its mistake makes sense."""
        words = dict(options) | ({slot.value: str(slot.value)} if slot.value and slot.value not in options else {})
        labels = _distinct(words)
        shown = labels.get(slot.value)
        values = {label: value for value, label in labels.items()}
        index = list(values).index(shown) if shown is not None else None
        self._draw(st.selectbox, slot, shown, lambda label: values.get(label, ""), options=list(values), index=index)

    def some_of(self, slot: Slot, options: Mapping[str, str]) -> None:
        labels = _distinct({value: value for value in slot.value} | dict(options))
        values = {label: value for value, label in labels.items()}
        shown = [labels[value] for value in dict.fromkeys(slot.value)]

        def read(chosen: list[str]) -> list[str]:
            return [values[label] for label in chosen]

        self._draw(st.multiselect, slot, shown, read, options=list(values), default=shown, placeholder="None")

    def _draw(
        self, widget: Callable[..., Any], slot: Slot, shown: Any, read: Callable[[Any], Any], *sort: object, **more: Any
    ) -> None:
        bench, hint = self.bench, slot.help and literal(slot.help)
        key = bench.watch(
            shown, lambda entered: bench.change(slot.write, read(entered)), *slot.path, widget.__name__, *sort
        )
        # A container of its own, so that a mistake under one field does not move the next and take its cursor.
        with st.container(gap="xsmall"):
            widget(literal(slot.label), key=key, help=hint, on_change=bench.collect, **more)
            self.mistakes(slot.path)


def menu(bench: Bench, label: str, actions: Mapping[str, Callable[[], None]], *slot: object, **look: Any) -> None:
    """A button that opens a list of things to do. The keys of `actions` are Markdown."""
    key = bench.key("menu", *slot)
    st.menu_button(label, list(actions), key=key, on_click=lambda: actions[st.session_state[key]](), **look)


def _distinct(words: Mapping[Any, str]) -> dict[Any, str]:
    labels = list(words.values())
    return {value: f"{label} ({value})" if labels.count(label) > 1 else label for value, label in words.items()}
