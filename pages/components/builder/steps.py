"""The outline of a draft's steps, and the form of the selected one."""

from collections.abc import Callable, Collection, Iterable

import streamlit as st

from agents.workflows.editing import edits
from agents.workflows.editing.tree import (
    KIND_NAMES,
    TEAM,
    Data,
    at,
    is_agent,
    is_group,
    lineage,
    parent_of,
    title_of,
    walk,
)
from agents.workflows.nodes import RouteSpec
from agents.workflows.parts import FieldPath
from agents.workflows.spec import MAX_NESTING

from ..text import literal
from .bench import Bench
from .forms import STEP_MODELS, Form, summary
from .widgets import menu

_NEW_STEPS = {
    "agent": "Agent that writes",
    "reviewer": "Agent that scores",
    "refine": KIND_NAMES["refine"],
    "panel": "Panel of critics",
    "person": "Ask the person for a message",
    "scorer": "Ask the person for a score",
    "team": TEAM,
} | {kind: name for kind, name in KIND_NAMES.items() if kind not in ("agent", "person")}
_ICONS = {
    "agent": "person", "reviewer": "rate_review", "panel": "groups", "step": "settings", "refine": "autorenew",
    "sequence": "format_list_numbered", "parallel": "call_split", "loop": "repeat", "for_each": "checklist",
    "router": "alt_route", "graph": "account_tree", "person": "face", "scorer": "thumbs_up_down", "team": "forum",
}  # fmt: skip
_BUILT_IN_AGENT = (
    "An agent: a capable language model follows these instructions, and code checks its reply. "
    "Without such a model, Redraft's own checks do its work."
)
_ROLES = {"judge": "judges", "revise": "revises", "then": "afterwards"}
_INDENTS = "".join(
    f'[class*="st-key-outline-{depth}-"] {{ padding-left: {0.8 * (depth - 1):.1f}rem; }}'
    for depth in range(2, MAX_NESTING + 1)
)


def outline(bench: Bench, faulty: Collection[FieldPath]) -> None:
    st.html(f"<style>{_INDENTS}</style>")
    with st.container(key="outline", gap="xxsmall"):
        for number, (path, step) in enumerate(walk(bench.draft["flow"])):
            role = f" :small[({_ROLES[str(path[-1])]})]" if path[-1] in _ROLES else ""
            st.button(
                literal(title_of(step)) + role + " :red-badge[mend]" * (path in faulty),
                f"outline-{len(lineage(bench.draft, path))}-{number}",
                on_click=bench.later,
                args=(bench.select, path),
                type="primary" if path == bench.selected else "tertiary",
                icon=f":material/{_ICONS['agent' if is_agent(step) else step['kind']]}:",
            )


def step_form(form: Form) -> None:
    bench, path = form.bench, form.bench.selected
    step = at(bench.draft, path)
    model = STEP_MODELS[step["kind"]]
    st.subheader(literal(title_of(step)), anchor=False)
    st.caption(_BUILT_IN_AGENT if step["kind"] == "step" and is_agent(step) else literal(summary(model)))
    _actions(bench, step)
    above = st.container()
    if path[-1] == "step":
        form.part(RouteSpec, at(bench.draft, path[:-1]), path[:-1])
    form.part(model, step, path)
    if step["kind"] == "parallel" and not step["then"]:
        on_click = bench.on_click(edits.add_afterwards, bench.draft, step)
        st.button("Add a step that sees all their results", on_click=on_click, type="tertiary", icon=":material/add:")
    with above:
        for where in dict.fromkeys(problem.path for problem in form.unshown):
            if step_at_fault(bench.draft, where) == path:
                form.mistakes(where, inside=False)


def step_at_fault(draft: Data, path: FieldPath) -> FieldPath | None:
    """The step whose form has this field. A route's description is on the form of the route's step."""
    if not (steps := lineage(draft, path)):
        return None
    where = steps[-1][0]
    rest = path[len(where) :]
    return (*where, *rest[:2], "step") if len(rest) > 1 and rest[0] == "routes" else where


def _actions(bench: Bench, step: Data) -> None:
    draft = bench.draft

    def by_kind(edit: Callable[..., Data], kinds: Iterable[str] = _NEW_STEPS) -> dict[str, Callable[[], None]]:
        labels = {kind: f":material/{_ICONS[kind]}: {_NEW_STEPS[kind]}" for kind in kinds}
        return {label: bench.on_click(edit, draft, step, kind) for kind, label in labels.items()}

    with st.container(horizontal=True, gap="xsmall"):
        if is_group(step):
            label = "Add a route" if step["kind"] == "router" else "Add a step"
            menu(bench, label, by_kind(edits.add_inside), "inside", icon=":material/add:")
        if parent_of(draft, bench.selected) or step["kind"] != "sequence":
            menu(bench, "Add after", by_kind(edits.add_after), "after", icon=":material/add:")
        menu(bench, "Wrap in", by_kind(edits.wrap, edits.wrappers(step)), "wrap")
        menu(bench, "Replace", by_kind(edits.replace), "replace")
        menu(bench, "Arrange", _arrangements(bench, step), "arrange")


def _arrangements(bench: Bench, step: Data) -> dict[str, Callable[[], None]]:
    draft, actions = bench.draft, {}
    for label, by in (("Move up", -1), ("Move down", 1)):
        if edits.can_shift(draft, step, by):
            actions[label] = bench.on_click(edits.shift, draft, step, by)
    groups = edits.destinations(draft, step)
    titles = [title_of(group) for group in groups]
    for index, (title, group) in enumerate(zip(titles, groups, strict=True)):
        which = f" ({titles[: index + 1].count(title)})" if titles.count(title) > 1 else ""
        actions[literal(f"Move into “{title}”{which}")] = bench.on_click(edits.move_into, draft, step, group)
    actions["Duplicate"] = bench.on_click(edits.duplicate, draft, step)
    if edits.can_unwrap(draft, step):
        actions["Unwrap, keeping its steps"] = bench.on_click(edits.unwrap, draft, step)
    if edits.can_remove(draft, step):
        actions["Remove"] = bench.on_click(edits.remove, draft, step)
    return actions
