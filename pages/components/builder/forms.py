"""Forms drawn from the spec's own models: a field that is added there appears here, with its title and type."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import streamlit as st

from agents.workflows import nodes, replies, stops
from agents.workflows.editing.edits import set_field
from agents.workflows.editing.starters import blank, new_part
from agents.workflows.editing.tree import Data, as_key, is_agent, lineage
from agents.workflows.editing.variables import available
from agents.workflows.inputs import FILES, NUMBERS
from agents.workflows.parts import FieldPath, Part
from agents.workflows.spec import InputSpec

from ..text import literal
from .offers import explanation, offered, words_for
from .widgets import Slot, Widgets, menu

_SELDOM_NEEDED: dict[type[Part], tuple[str, ...]] = {
    InputSpec: ("help", "optional", "default", "sample_files", "minimum", "maximum", "max_length"),
    nodes.AgentSpec: (
        "title",
        "examples",
        "max_tool_calls",
        "history",
        "append",
        "role",
        "max_tokens",
        "temperature",
        "unless",
    ),
    nodes.PersonSpec: ("title", "optional", "only_if"),
    nodes.StepSpec: ("name", "title"),
    nodes.LoopSpec: ("name", "test_each_step", "review"),
    nodes.RefineSpec: ("name", "review"),
    nodes.ForEachSpec: ("name", "max_items"),
    nodes.RouterSpec: ("name", "output", "role"),
    nodes.GraphSpec: ("name", "max_steps", "document", "review"),
    replies.ReplyField: ("max_length", "max_items"),
}
_ROWS: dict[type[Part], str] = {
    InputSpec: "an input",
    nodes.Example: "an example",
    nodes.EdgeSpec: "an arrow",
    replies.ReplyField: "a field",
    replies.Criterion: "a criterion",
}
_COMBINED = {"any": "Any of several conditions holds", "all": "All of several conditions hold"}
_NOTHING = {"until": "The limit is reached", "when": "Always"}
_LONGEST_LINE = 300


def types_in(annotation: Any) -> list[Any]:
    """The plain types that an annotation allows."""
    if get_origin(annotation) is Annotated:
        return types_in(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [plain for member in get_args(annotation) for plain in types_in(member)]
    return [annotation]


def models_in(annotation: Any) -> dict[str, type[Part]]:
    """The members of a union of parts, by kind."""
    models = [plain for plain in types_in(annotation) if plain is not NoneType]
    return {kind: model for model in models for kind in get_args(model.model_fields["kind"].annotation)}


def summary(model: type[Part]) -> str:
    return (model.__doc__ or "").splitlines()[0]


STEP_MODELS = models_in(nodes.NodeSpec)


class Form(Widgets):
    def part(self, model: type[Part], part: Data, path: FieldPath, skip: Collection[str] = ()) -> None:
        names = [name for name in model.model_fields if name not in skip and _applies(model, part, name)]
        seldom = [name for name in names if name in _SELDOM_NEEDED.get(model, ())]
        usual = [name for name in names if name not in seldom]
        if model in _ROWS:
            for column in st.columns(2):
                with column:
                    self.fields(model, part, path, [usual.pop(0)])
        self.fields(model, part, path, usual)
        if seldom:
            with st.expander("More settings", expanded=any(self.has_mistakes((*path, name)) for name in seldom)):
                self.fields(model, part, path, seldom)

    def fields(self, model: type[Part], part: Data, path: FieldPath, names: Iterable[str]) -> None:
        for name in names:
            field = model.model_fields[name]
            if name not in part:  # a draft that was stored before this field existed
                part[name] = blank(model)[name]
            write = partial(set_field, self.bench.draft, part, name)
            slot = Slot((*path, name), field.title or name, part[name], write, field.description)
            if model is InputSpec and name in ("default", "sample"):
                self._input_value(slot, part)
            else:
                self._field(model, part, name, slot)

    def _field(self, model: type[Part], part: Data, name: str, slot: Slot) -> None:
        field = model.model_fields[name]
        first, *others = types = types_in(field.annotation)
        options = offered(self.bench.draft, slot.path, part)
        if get_origin(first) is Literal:
            self.one_of(slot, words_for(self.bench.draft, name, get_args(first)))
        elif get_origin(first) is list:
            self._list(slot, get_args(first)[0], options)
        elif issubclass(first, Part):
            self._one_kind(slot, field.annotation)
        elif first is bool:
            self.tick(slot)
        elif first in (int, float):
            self._number(slot, field.default, first is int, options if str in others else None)
        elif options is not None:
            self.one_of(slot, ({None: "None"} if NoneType in types else {}) | options)
        elif any((getattr(rule, "max_length", None) or 0) > _LONGEST_LINE for rule in field.metadata):
            self.prose(slot)
            if model in STEP_MODELS.values() and model is not nodes.StepSpec:
                self._variables(part, name, slot.path)
        else:
            is_name = any(getattr(rule, "pattern", None) for rule in field.metadata)
            self.line(slot, as_key if is_name and len(slot.path) > 1 else str)
        if words := explanation(name, part):
            st.caption(literal(words))

    def _number(self, slot: Slot, default: object, whole: bool, inputs: dict[str, str] | None) -> None:
        # Scores are 0 to 1 in a spec, and 0 to 100 on screen.
        is_score = slot.path[-1] in ("at_least", "delta")
        named = isinstance(slot.value, str)
        if inputs or named:
            write = slot.write
            source = replace(slot, value=slot.value if named else None, write=lambda name: write(name or default))
            sources = {name: f"Taken from {name}" for name in [*(inputs or ()), *[slot.value] * named]}
            self.one_of(replace(source, help=None), {None: "A fixed number"} | sources)
        if not named:
            shown = replace(slot, label=f"{slot.label}, out of 100", help=None) if is_score else slot
            self.number(shown, whole=whole, scale=100 if is_score else 1)

    def _list(self, slot: Slot, item: Any, options: dict[str, str] | None) -> None:
        if options is not None:
            self.some_of(slot, options)
        elif types_in(item) == [str]:
            self.lines(slot)
        else:
            st.markdown(f"**{slot.label}**")
            self.rows(slot.value, slot.path, item)

    def rows(self, rows: list[Data], path: FieldPath, item: Any) -> None:
        for index, row in enumerate(rows):
            where = (*path, index)
            with st.container(border=True, gap="xsmall", key=self.bench.key("row", *where)):
                if item in _ROWS:
                    self.part(item, row, where)
                else:
                    self._one_kind(Slot(where, "Condition", row, partial(rows.__setitem__, index)), item)
                self.mistakes(where)
                with st.container(horizontal=True):
                    self._row_button("Remove", "delete", where, rows.__delitem__, index)
                    if index:
                        self._row_button("Move up", "arrow_upward", where, _move_up, rows, index)
        self.mistakes(path)
        new = partial(new_part, item if item in _ROWS else stops.Plateau, rows)
        self._row_button(f"Add {_ROWS.get(item, 'a condition')}", "add", path, lambda: rows.append(new()))

    def _row_button(self, label: str, icon: str, path: FieldPath, *edit: Any) -> None:
        key, on_click = self.bench.key(icon, *path), self.bench.on_click(*edit)
        st.button(label, key, on_click=on_click, type="tertiary", icon=f":material/{icon}:")

    def _one_kind(self, slot: Slot, annotation: Any) -> None:
        """A reply or a condition: first its kind, then the fields of that kind."""
        models, old = models_in(annotation), slot.value
        words: dict[str | None, str] = {None: _NOTHING[str(slot.path[-1])]} if NoneType in types_in(annotation) else {}
        words |= {kind: _COMBINED.get(kind) or summary(model).split(".")[0] for kind, model in models.items()}

        def choose(kind: str | None) -> None:
            new = new_part(models[kind], kind=kind) if kind else None
            if new and old and "of" in new:  # what was there becomes the first of the conditions
                new["of"] = old.get("of") or [old]
            slot.write(new)

        self.one_of(Slot((*slot.path, "kind"), slot.label, old and old["kind"], choose, slot.help), words)
        self.mistakes(slot.path, inside=False)
        if old:
            self.part(models[old["kind"]], old, slot.path)

    def _variables(self, step: Data, name: str, path: FieldPath) -> None:
        def insert(placeholder: str) -> None:
            step[name] = f"{step[name].rstrip()} {placeholder}".lstrip()

        known = available(self.bench.draft, lineage(self.bench.draft, path)[-1][0])
        actions = {
            literal(variable.placeholder + ("" if variable.sure else " if there is one yet")): self.bench.on_click(
                insert, variable.placeholder
            )
            for variable in known
            if variable.kind != "database"
        }
        if actions:
            label = f"Add an input or a result to the {'instructions' if name == 'instructions' else 'task'}"
            menu(self.bench, label, actions, *path, type="tertiary", icon=":material/data_object:")

    def _input_value(self, slot: Slot, item: Data) -> None:
        """A default or a sample, entered as the input itself would be."""
        if item["kind"] in NUMBERS:
            is_score = item["kind"] == "score"
            shown = replace(slot, label=slot.label + ", out of 100" * is_score)
            self.number(shown, whole=item["kind"] == "integer", scale=100 if is_score else 1)
        elif item["kind"] == "yes_no":
            self.one_of(slot, {None: "None", True: "Yes", False: "No"})
        elif item["kind"] == "choice":
            value = None if slot.value is None else str(slot.value)
            self.one_of(replace(slot, value=value), {None: "None"} | {choice: choice for choice in item["choices"]})
        else:
            parts = slot.value if isinstance(slot.value, list) else [] if slot.value is None else [slot.value]
            widget = self.line if item["kind"] == "line" else self.prose
            widget(replace(slot, value="\n".join(map(str, parts))), lambda text: text or None)


def _move_up(rows: list[Data], index: int) -> None:
    rows.insert(index - 1, rows.pop(index))


def _applies(model: type[Part], part: Data, name: str) -> bool:
    """Steps inside a step are the outline's business, and some settings matter only for one kind."""
    if name in ("steps", "routes", "step", "body", "judge", "revise", "then"):
        return False
    if model is nodes.StepSpec and name == "instructions":
        return is_agent(part)
    if name == "kind":
        return model is InputSpec
    if model is InputSpec:
        kind = part["kind"]
        applies: dict[str, bool] = {
            "choices": kind == "choice",
            "minimum": kind in ("number", "integer") or part["minimum"] is not None,
            "maximum": kind in ("number", "integer") or part["maximum"] is not None,
            "max_length": kind in ("text", "line", "code", "list"),
            "default": kind not in (*FILES, "json"),
            "sample": kind not in (*FILES, "json"),
            "sample_files": bool(part["sample_files"]),
        }
        return applies.get(name, True)
    if model is replies.ReplyField:
        kinds = {"choices": ("choice",), "max_length": ("text", "list"), "max_items": ("list",)}
        return name not in kinds or part["type"] in kinds[name]
    return not (model is nodes.ParallelSpec and name == "output" and not part["average"])
